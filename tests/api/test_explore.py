import re
import threading

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA

import w2v_viz as w2v
from w2v_viz.api.explore import sights
from w2v_viz.render.brush import Brush
from w2v_viz.scenes.typeset import plain, width


@pytest.fixture(scope="module")
def model():
    return w2v.train(w2v.builtin("grammar"), vector_size=16, seed=0, progress=False)


def marks(explorer):
    return {mark.key: mark for mark in explorer.frame().marks}


def caption(explorer):
    return plain(explorer.frame().caption)


def units(vectors, words):
    rows = vectors[words].astype(float)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def test_bars_and_strips_show_the_real_numbers(model):
    vectors, explorer = model.vectors, w2v.explore(model, "paris", topn=5)
    cosines = 1 - cdist(vectors[["paris"]], vectors.matrix, "cosine")[0]
    rows, drawn = np.argsort(-cosines)[:6], marks(explorer)
    assert [word for word, _ in explorer.result] == [vectors.words[row] for row in rows[1:]]
    for row in rows:
        assert drawn[f"bar:{row}"].w / drawn[f"bar:{rows[0]}"].w == pytest.approx(cosines[row])
        assert drawn[f"cosine:{row}"].text == f"{cosines[row]:.2f}"
        strip = drawn[f"strip:{row}"]
        (vector,) = units(vectors, [vectors.words[row]])
        assert strip.values == pytest.approx(vector[list(map(int, strip.columns))])
    assert (np.diff(drawn[f"strip:{rows[0]}"].values) >= 0).all()
    binned = sum(int(mark.tip.split()[0]) for key, mark in drawn.items() if key.startswith("bin:"))
    assert binned == len(vectors) - 6


def test_an_analogy_is_drawn_true_to_scale(model):
    explorer = w2v.explore(model, analogy="man king woman")
    assert explorer.result == model.vectors.analogy("man", "king", "woman", 6)
    assert explorer.result[0][0] == "queen"
    a, b, c, d = units(model.vectors, ["man", "king", "woman", "queen"])
    drawn = marks(explorer)
    dots = [drawn[key] for key in ("dot:0", "dot:1", "dot:2", "sum")]
    ratios = pdist([(dot.x, dot.y) for dot in dots]) / pdist([a, b, c, b - a + c])
    assert ratios == pytest.approx(ratios[0], rel=1e-4)
    off = np.sqrt(np.linalg.lstsq(np.column_stack([b - a, c - a]), d - a)[1][0])
    note = " ".join(plain(mark.text) for key, mark in drawn.items() if key.startswith("note:"))
    assert f"{off:.2f} off the plane and {np.linalg.norm(b - a + c - d):.2f} from the sum" in note


def test_a_word_of_the_question_that_would_win_is_shown_as_excluded():
    vectors = w2v.Vectors("abcd", [[1, 0, 0], [0, 1, 0], [1, 0, 0.1], [0, 1, 1]])
    explorer = w2v.explore(vectors, analogy=["a", "b", "c"])
    assert [word for word, _ in explorer.result] == ["d"]
    assert "otherwise b itself would win" in caption(explorer)
    assert marks(explorer)["excluded:1"].text == "excluded"


@pytest.mark.parametrize("seed", range(10))
def test_an_analogys_labels_keep_off_its_lines(model, seed):
    words = np.random.default_rng(seed).choice(model.vectors.words, 3, replace=False).tolist()
    drawn = marks(w2v.explore(model, analogy=words))
    lines = [drawn[key].points for key in ("side:a", "side:b", "step", "copy")]
    x, y = np.vstack([np.linspace(*line, 500) for line in lines]).T
    assert {f"label:{i}" for i in range(4)} <= drawn.keys()
    for label in (mark for key, mark in drawn.items() if re.fullmatch(r"label:\d", key)):
        w = width(label.text, label.size, label.bold)
        assert not any((abs(x - label.x) < w / 2) & (abs(y - label.y) < label.size / 2))


@pytest.mark.parametrize("view", [{}, {"analogy": "the king was"}, {"map": "pca"}])
@pytest.mark.parametrize("epochs", [5, 500])
def test_words_that_all_point_one_way_bring_a_warning(view, epochs):
    model = w2v.train(w2v.builtin("story"), epochs=epochs, sample=0, seed=0, progress=False)
    explorer = w2v.explore(model, "king", **view)
    hints = [plain(mark.text) for key, mark in marks(explorer).items() if key.startswith("hint")]
    warned = "point the same way" in " ".join([caption(explorer), *hints])
    assert warned == (np.median(pdist(model.vectors.matrix, "cosine")) < 0.1) == (epochs == 5)


def test_a_saved_map_names_every_neighbour_even_in_a_huddle(model, monkeypatch, tmp_path):
    explorer, drawn = w2v.explore(model, "king", map="pca", topn=6), []
    monkeypatch.setattr(Brush, "letter", lambda _, mark, *at, **style: drawn.append(mark))
    explorer.save(tmp_path / "map.svg")
    labels = {mark.text for mark in drawn if mark.key == "" and mark.bold}
    assert labels == {"king", *dict(model.vectors.most_similar("king", topn=6))}


def test_a_pca_map_says_what_it_leaves_out(model):
    explorer = w2v.explore(model, "wizard", words=20, topn=3)
    first, added = model.words[:20], ["wizard", *dict(model.vectors.most_similar("wizard", topn=3))]
    assert list(explorer.result) == first + added
    reference = PCA(2).fit(units(model.vectors, first))
    expected = reference.transform(units(model.vectors, first + added))
    assert np.array(list(explorer.result.values())) == pytest.approx(expected, abs=1e-5)
    assert f"shows {reference.explained_variance_ratio_.sum():.0%}" in caption(explorer)
    assert f"first 20 words and 4 for the search. Left out: {len(model.words) - 24}" in caption(
        explorer
    )


def test_pair_axes_give_cosines_with_the_mean_step(model):
    x, y = [("he", "she"), ("man", "woman")], "man king"
    explorer = w2v.explore(model, words="nurse, pilot", x=x, y=y)
    places = explorer.result
    he, she, man, woman, king = units(model.vectors, ["he", "she", "man", "woman", "king"])
    steps = [she - he + woman - man, king - man]
    expected = 1 - cdist(model.vectors[["nurse", "pilot"]], steps, "cosine")
    assert np.array([places["nurse"], places["pilot"]]) == pytest.approx(expected, abs=1e-5)
    assert len(places) == 2
    assert f"±{np.abs(expected[:, 0]).max():.2f}" in plain(marks(explorer)["across"].text)


def test_tsne_runs_in_the_background_and_only_when_it_must(model, monkeypatch):
    release, sizes = threading.Event(), []

    def tsne(rows):
        release.wait(20)
        sizes.append(len(rows))
        return rows[:, :2]

    monkeypatch.setattr(sights, "tsne", tsne)
    model = model.snapshot()
    explorer = w2v.explore(model, "the", map="tsne", words=20)
    picture = explorer.widget.picture
    assert "Working out t-SNE" in plain(picture.frame.caption)
    assert not sizes
    release.set()
    before = explorer.result
    assert "t-SNE tries" in plain(picture.frame.caption)
    assert picture.poll is None
    assert explorer.map(word=model.words[5]).result == before
    assert len(sizes) == 1
    assert "wizard" in explorer.map(word="wizard").result
    model.syn0[0] *= -1
    assert explorer.map().result["the"] == pytest.approx(-np.array(before["the"]))


def test_files_open_and_pictures_save(model, tmp_path):
    model.save(tmp_path / "run.npz")
    model.vectors.save(tmp_path / "v.bin")
    for name in "run.npz", "v.bin":
        assert w2v.explore(tmp_path / name).result == model.vectors.most_similar("king")
    explorer = w2v.explore(str(tmp_path / "v.bin"), map="tsne", words=30)
    assert explorer.save(tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    assert "<title>Map of words" in explorer.save(tmp_path / "map.html").read_text()
    assert explorer.analogy("man", "king", "woman").figure("dark").get_facecolor()[0] < 0.2


@pytest.mark.parametrize(
    "matrix", [np.zeros((4, 3)), np.ones((4, 3)), [[1], [-1], [2], [0]], np.eye(4), np.eye(2)]
)
def test_degenerate_vectors_give_no_nan(matrix):
    explorer = w2v.explore(w2v.Vectors("abcd"[: len(matrix)], matrix))
    for change in (
        lambda: explorer.search("b"),
        lambda: explorer.analogy("a", "a", "a"),
        *(lambda by=by: explorer.map(by) for by in ("pca", "tsne", "pairs")),
    ):
        assert "nan" not in repr(change().frame()).lower()


@pytest.mark.parametrize(
    ("options", "setting", "message"),
    [
        ({"word": "kign"}, "word", "Did you mean 'king'"),
        ({"analogy": "man king"}, "analogy", "three words"),
        ({"analogy": ("man", "king", "womn")}, "analogy", "Did you mean 'woman'"),
        ({"map": "umap"}, "map", "'pca' or 'tsne' or 'pairs'"),
        ({"x": "he she man"}, "x", "pairs of words"),
        ({"y": "he he"}, "y", "different words"),
        ({"x": "he she", "map": "pca"}, "map", "'pairs' only"),
        ({"words": 1}, "words", "from 2 up"),
        ({"words": ["king"]}, "words", "two or more"),
        ({"topn": 99}, "topn", "from 1 to 15"),
    ],
)
def test_mistakes_are_named(model, options, setting, message):
    with pytest.raises(w2v.InputError, match=message) as raised:
        w2v.explore(model, **options)
    assert raised.value.setting == setting


def test_other_sources_and_maps_too_large_are_refused():
    with pytest.raises(w2v.InputError, match=r"Vectors\(words, matrix\)"):
        w2v.explore(np.eye(3))
    explorer = w2v.explore(w2v.Vectors(map(str, range(6000)), np.ones((6000, 2))))
    with pytest.raises(w2v.InputError, match="5,000 words at most"):
        explorer.map("tsne", words=6000)
    assert explorer.query.view == "neighbours"
