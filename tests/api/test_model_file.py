import io
import json
import os
import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import w2v_viz as w2v
from w2v_viz.api.restoring import restore_tree, weights_of
from w2v_viz.api.training import training

# Written by the first release, and never to be replaced: every later one must read it.
VERSION_1 = Path(__file__).with_name("model-version-1.npz")
TEXT = ["the cat sat on the mat", "the dog sat on the cat", "a secret"] * 3 + ["zebra"]
SMALL = {"vector_size": 5, "min_count": 2, "sample": 0, "seed": 1, "progress": False}


def state(model):
    weights = {name: matrix.tobytes() for name, matrix in weights_of(model.network).items()}
    tree = [part.tolist() for part in model.network.vocabulary.tree.nodes]
    return (
        model.words,
        model.counts.tolist(),
        model.settings,
        model.seed,
        model.losses,
        weights,
        tree,
    )


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("models") / "model.npz"


def rewritten(path, compression=0, **changes):
    """The version-1 file with sound checksums, and some members or keys of its JSON replaced."""
    with ZipFile(VERSION_1) as old, ZipFile(path, "w", compression) as new:
        for name in old.namelist():
            content, change = old.read(name), changes.get(name.partition(".")[0])
            if isinstance(change, np.ndarray):
                np.save(buffer := io.BytesIO(), change)
                content = buffer.getvalue()
            elif isinstance(change, dict):
                content = json.dumps(json.loads(content) | change)
            elif change is not None:
                content = change
            new.writestr(name, content)
    return path


@pytest.mark.parametrize("kind", [{}, {"hs": True}, {"hs": True, "negative": 2}, {"softmax": True}])
def test_a_loaded_model_is_the_same_and_trains_on_the_same(path, kind):
    model = w2v.train(TEXT, **SMALL, **kind)
    model.save(path)
    loaded = w2v.load(path)
    assert state(loaded) == state(model)
    assert state(loaded.train(TEXT, epochs=1)) == state(model.train(TEXT, epochs=1))


def test_version_1_stays_readable():
    model = w2v.load(VERSION_1)
    assert model.words == ["the", "cat", "café", "sat"]
    assert (model.counts.tolist(), model.losses, model.seed) == ([9, 4, 4, 2], [2.5, 1.25], 7)
    assert (model.settings.sg, model.settings.negative, model.settings.window) == (True, 2, 2)
    assert np.array_equal(model.syn0 * 16, np.arange(12).reshape(4, 3))
    assert np.array_equal(model.syn1 * -16, np.arange(9).reshape(3, 3))
    assert np.array_equal(model.syn1neg * 32, np.arange(12).reshape(4, 3))
    tree = model.network.vocabulary.tree
    assert [tree.code(word) for word in range(4)] == ["00", "01", "10", "11"]
    assert tree.nodes.counts.tolist() == [9, 4, 4, 2, 13, 6, 19]


def test_the_file_is_plain_arrays_without_the_text(path):
    model = w2v.train(TEXT, **SMALL)
    model.save(path)
    with np.load(path, allow_pickle=False) as file:
        assert set(file) == {"w2v_viz.json", "words.json", "counts", "syn0", "syn1neg"}
        assert np.array_equal(file["syn0"], model.syn0)
    assert b"zebra" not in path.read_bytes()  # it fell under min_count
    with pytest.raises(w2v.InputError, match="source="):
        w2v.load(path).train()


def test_the_tokenizer_that_read_the_text_is_kept(path):
    w2v.Model(w2v.read(TEXT, tokenizer="characters"), **SMALL).save(path)
    assert w2v.load(path).settings.tokenizer == "characters"


def test_no_other_tokenizer_stands_in_for_a_function(path):
    w2v.Model(TEXT, tokenizer=str.split, **SMALL).save(path)
    w2v.load(path).save(path)
    with pytest.raises(w2v.InputError, match="function split"):
        w2v.load(path).train(TEXT)
    assert len(w2v.load(path).train(w2v.read(TEXT, tokenizer=str.split)).losses) == 5


def test_nan_is_never_saved(tmp_path):
    model = w2v.load(VERSION_1)
    model.syn1[0, 0] = np.nan
    with pytest.raises(w2v.InputError, match="syn1 holds NaN"):
        model.save(tmp_path / "model.npz")
    assert not list(tmp_path.iterdir())


def test_other_files_are_named(path):
    for content, message in (pickle.dumps([1]), "pickle"), (b"1 2\na 1 2\n", "load_vectors"):
        path.write_bytes(content)
        with pytest.raises(w2v.InputError, match=message):
            w2v.load(path)
    with pytest.raises(w2v.InputError, match=r"w2v\.load\(path\)\.vectors"):
        w2v.load_vectors(VERSION_1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"w2v_viz": {"version": 2}}, "version 2.*Upgrade"),
        ({"w2v_viz": {"settings": {"vector_size": 2000}}}, "syn0 is too small"),
        ({"w2v_viz": {"settings": {"window": 0}}}, "window"),
        ({"w2v_viz": "{}"}, "'version' is missing"),
        ({"words": '["a", "a", "b", "c"]'}, "repeated"),
        ({"words": "[" * 100_000}, "damaged or cut short: .* while decoding a JSON array"),
        ({"counts": np.array([1, 2, 3, 4])}, "descend"),
        ({"syn1": np.zeros((4, 3), np.float32)}, r"\(4, 3\), not float32 \(3, 3\)"),
        ({"syn1": np.full((3, 3), None)}, "syn1 is object"),
        ({"syn0": np.full((4, 3), np.inf, np.float32)}, "syn0 holds NaN"),
        ({"parents": np.array([4, 4, 5, 5, 6, 99, 6], np.int32)}, "not a binary tree"),
        ({"parents": np.array([6, 6, 5, 4, 5, 4, 6], np.int32)}, "not a binary tree"),
        ({"words": " " * 10**7, "compression": ZIP_DEFLATED}, "declares 10,00"),
    ],
)
def test_unsound_contents_are_refused(path, changes, message):
    with pytest.raises(w2v.InputError, match=message):
        w2v.load(rewritten(path, **changes))


def test_a_tree_too_deep_to_be_huffmans_is_refused():
    leaves = 200  # each inner node holds one word and the node before it
    parents = np.r_[leaves, leaves : 2 * leaves - 1, leaves + 1 : 2 * leaves - 1, 2 * leaves - 2]
    bits = np.r_[0, [1] * (leaves - 1), [0] * (leaves - 1)]
    with pytest.raises(w2v.InputError, match="deeper"):
        restore_tree(np.ones(leaves, np.int64), parents, bits)


@given(
    st.integers(0, VERSION_1.stat().st_size),
    st.integers(0, 3) | st.just(9999),
    st.binary(max_size=3),
)
@settings(max_examples=600)
def test_a_damaged_file_is_refused_or_right(path, start, length, patch):
    content = VERSION_1.read_bytes()
    path.write_bytes(content[:start] + patch + content[start + length :])
    try:
        model = w2v.load(path)
    except w2v.InputError:
        return
    assert state(model) == state(w2v.load(VERSION_1))


@given(
    st.sampled_from(["version", "seed", "losses", "own_tree", "settings", "tokenizer_function"]),
    st.recursive(
        st.none() | st.integers() | st.floats() | st.text(max_size=2),
        lambda values: st.lists(values) | st.dictionaries(st.sampled_from(["hs", "x"]), values),
        max_leaves=4,
    ),
)
@settings(max_examples=150)
def test_any_json_is_refused_or_usable(path, key, value):
    try:
        model = w2v.load(rewritten(path, w2v_viz={key: value}))
    except w2v.InputError:
        return
    assert len(model.predict("cat")) == 4


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
@pytest.mark.parametrize("killed", [False, True])
def test_a_full_disk_or_a_kill_leaves_the_earlier_files(tmp_path, killed):
    """At the size limit the system fails the write, as a full disk does, or kills the process."""
    script = f"""
import os, resource, signal, sys, w2v_viz as w2v
model = w2v.Model({{str(n): 1 for n in range(500)}})
import w2v_viz.api.model_file
signal.signal(signal.SIGXFSZ, signal.{"SIG_DFL" if killed else "SIG_IGN"})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
for path in sys.argv[1:]:
    if not os.fork():
        try:
            (model if path.endswith(".npz") else model.vectors).save(path)
        except OSError as error:
            os._exit(7 if error.filename == path else 1)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""
    paths = [tmp_path / name for name in ("model.npz", "v.bin", "v.txt", "v.txt.gz")]
    for path in paths:
        path.write_text("earlier")
    statuses = subprocess.check_output([sys.executable, "-c", script, *paths]).split()
    assert [int(status) < 0 if killed else int(status) == 7 for status in statuses] == [True] * 4
    assert [path.read_text() for path in paths] == ["earlier"] * 4
    assert killed or set(tmp_path.iterdir()) == set(paths)


def test_a_loaded_model_inspects_as_the_first_did_once_it_has_the_text(path):
    model = w2v.train(TEXT, hs=True, negative=2, **SMALL)
    model.save(path)
    with pytest.raises(w2v.InputError, match="source="):
        w2v.load(path).inspect("cat")
    before, after = model.inspect("cat"), w2v.load(path).inspect("cat", source=TEXT)
    gradients = [[(e.row, e.g) for e in s.events if hasattr(e, "label")] for s in (before, after)]
    assert gradients[0] == gradients[1] != []


def test_a_file_saved_during_training_is_of_one_moment(path):
    model = w2v.Model(TEXT, epochs=10**6, workers=2, **SMALL)
    with training(model) as run, ThreadPoolExecutor(1) as thread:
        finished = thread.submit(run.finish)
        try:
            while not (run.losses or finished.done()):
                time.sleep(0.01)
            with model.at_rest():
                model.save(path)
                moment = model.snapshot()
            model.save(path.with_name("running.npz"))
        finally:
            run.stop()
    assert state(w2v.load(path)) == state(moment)
    assert len(w2v.load(path.with_name("running.npz")).losses) >= len(moment.losses) > 0
