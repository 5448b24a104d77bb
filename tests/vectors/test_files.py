import gzip
import pickle
import warnings
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2v_viz import InputError, Vectors, builtin, load_vectors
from w2v_viz.vectors import reading

TEXT = b"2 3\ncat 1 2.5 -3\ndog 0.25 5e-1 6\n"
VALUES = np.array([[1, 2.5, -3], [0.25, 0.5, 6]], "<f4")


def binary(words=(b"cat", b"dog"), header=b"2 3\n", end=b"\n", values=VALUES):
    return header + b"".join(
        w + b" " + v.tobytes() + end for w, v in zip(words, values, strict=True)
    )


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "file"

    def load(content, **options):
        path.write_bytes(content)
        return load_vectors(path, **options)

    return load


def assert_same(vectors, words, matrix):
    assert vectors.words == list(words)
    assert vectors.matrix.tobytes() == np.asarray(matrix, np.float32).tobytes()


@pytest.mark.parametrize(
    "name", ["v.txt", "v.bin", "v.txt.gz", "v.bin.gz", "v.bin.bz2", "v.vec.xz"]
)
def test_gensim_and_we_read_each_others_files(vectors, keyed, in_gensim, tmp_path, name):
    path, is_binary = str(tmp_path / name), ".bin" in name
    vectors.save(path)
    theirs = keyed.load_word2vec_format(path, binary=is_binary)
    assert_same(vectors, theirs.index_to_key, theirs.vectors)
    assert_same(load_vectors(path), vectors.words, vectors.matrix)
    in_gensim(vectors).save_word2vec_format(path, binary=is_binary)
    assert_same(load_vectors(path), vectors.words, vectors.matrix)
    assert_same(load_vectors(path, limit=7), vectors.words[:7], vectors.matrix[:7])


def test_real_files_load_as_in_gensim(data, keyed):
    paths = [path for path in (data / "formats").iterdir() if "not-vectors" not in path.name]
    assert len(paths) >= 7
    for path in paths:
        if path.name == "high_precision.kv.bin":
            options = {"binary": True, "datatype": np.float32}
        else:
            options = {"binary": path.suffix == ".bin", "no_header": "glove" in path.name}
        theirs = keyed.load_word2vec_format(path, **options)
        assert_same(load_vectors(path), theirs.index_to_key, theirs.vectors)
    with pytest.raises(InputError, match="fastText model"):
        load_vectors(data / "formats/not-vectors-fasttext-model.bin")


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_every_kind_of_float32_comes_back_exactly(tmp_path, name):
    values = (
        np.random.default_rng(0).integers(2**32, size=200_000, dtype=np.uint32).view(np.float32)
    )
    values[~np.isfinite(values)] = 0
    values[:6] = -0.0, 1e-45, np.finfo(np.float32).max, 7.0385307e-26, -7.0385307e-26, 2**24
    values[100_000:] = np.random.default_rng(0).normal(size=100_000)
    vectors = Vectors(map(str, range(50_000)), values.reshape(-1, 4))
    vectors.save(tmp_path / name)
    assert_same(load_vectors(tmp_path / name), vectors.words, vectors.matrix)


@given(
    st.from_regex(
        r"[-+]?([0-9]{1,25}(\.[0-9]{0,25})?|\.[0-9]{1,9})([eE][-+]?0{0,25}[0-9])?", fullmatch=True
    )
)
@settings(max_examples=200)
def test_numbers_read_as_python_reads_them(load, number):
    assert load(f"a {number} 0\n".encode())["a"][0] == np.float32(float(number))


@pytest.mark.parametrize(
    "content",
    [
        binary(),
        binary(end=b""),
        TEXT.replace(b"\n", b" \n"),
        TEXT.replace(b"\n", b"\r\n\r\n"),
        TEXT.replace(b"\n", b"\r"),
        TEXT.partition(b"\n")[2].decode().replace("\n", "\r").encode("utf-16"),
        TEXT.replace(b" ", b"\t"),
        TEXT.replace(b" ", b"  +").replace(b"+-", b"-").replace(b"+3", b"3"),
        TEXT.partition(b"\n")[2],
        b"\n" + TEXT,
        b"\xef\xbb\xbf" + TEXT,
        TEXT.decode().encode("utf-16"),
        gzip.compress(binary()),
    ],
)
def test_files_as_tools_save_them(load, content):
    assert_same(load(content), ["cat", "dog"], VALUES)
    assert_same(load(content, limit=1), ["cat"], VALUES[:1])
    assert_same(load(content, limit=5), ["cat", "dog"], VALUES)


def test_a_zip_of_one_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "v.zip", "w") as archive:
        archive.writestr("v.vec", TEXT)
    assert_same(load_vectors(tmp_path / "v.zip"), ["cat", "dog"], VALUES)


@pytest.mark.parametrize("block", [1, 2, 7, 50])
@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_rows_that_span_blocks(vectors, tmp_path, monkeypatch, name, block):
    Vectors(vectors.words[-9:], vectors.matrix[-9:]).save(tmp_path / name)
    monkeypatch.setattr(reading, "BLOCK", block)
    monkeypatch.setattr(reading, "MAX_ROW_BYTES", 300)
    assert_same(load_vectors(tmp_path / name), vectors.words[-9:], vectors.matrix[-9:])


def test_a_long_file_whose_lines_end_in_cr(load, monkeypatch):
    monkeypatch.setattr(reading, "BLOCK", 7)
    monkeypatch.setattr(reading, "MAX_ROW_BYTES", 30)
    words = [f"w{n}" for n in range(50)]
    assert_same(load("".join(f"{w} {w[1:]}\r" for w in words).encode()), words, range(50))


def test_glove_words_may_hold_spaces(load):
    assert load(b"the 1 2\n. . . 3 4\n").words == ["the", ". . ."]
    assert_same(load(b"New York\t1\t2\nthe\t3\t4\n"), ["New York", "the"], [1, 2, 3, 4])


def test_words_cut_inside_a_character_stay_distinct(load):
    words = ["да".encode()[:3], "дя".encode()[:3]]
    for content in (binary(words), b"%s 1 2\n%s 3 4\n" % tuple(words)):
        with pytest.warns(UserWarning, match="not valid utf-8.*row 1"):
            assert load(content).words == ["д\\xd0", "д\\xd1"]


def test_another_encoding(load):
    assert load("café 1 2\n".encode("cp1252"), encoding="cp1252").words == ["café"]
    with pytest.raises(InputError, match="encoding is ambiguous"):
        load("да 1 2\n".encode("koi8-r"))
    words = [*sorted({*builtin("grammar").words, *builtin("story").words}), "café", "fiancée"]
    with pytest.warns(UserWarning, match="read as cp1252"):
        assert load("".join(f"{word} 1 2\n" for word in words).encode("cp1252")).words == words
    with pytest.raises(InputError, match="not 'klingon'"):
        load(TEXT, encoding="klingon")


def test_a_repeated_word_keeps_its_first_row(load):
    with pytest.warns(UserWarning, match="'a'"):
        assert_same(load(b"3 1\na 1\na 2\nb 3\n"), "ab", [1, 3])


def test_a_missing_last_newline_may_be_a_cut(load):
    with pytest.warns(UserWarning, match="cut short"):
        assert_same(load(TEXT.rstrip()), ["cat", "dog"], VALUES)


BAD = {
    "line 1 declares 3 words, but the file has 2": TEXT.replace(b"2 3", b"3 3"),
    "line 1 declares 1 words, but the file has 2": binary(header=b"1 3\n"),
    "line 1 declares 1,000,000,000,000 words, but the file has 2": b"1000000000000" + TEXT[1:],
    "1,000,000,000,000 words, but the limit is 100,000,000": b"%d 1\n" % 10**12 + b"a 1\n" * 2**21,
    "line 1 gives 1,000,000,000 values .* 100,000": b"2 1000000000\n",
    "line 3 has 2 values after 'dog', but line 1 calls for 3": TEXT[:-3],
    "line 2 has 3 values after 'cat', but line 1 calls for 2": TEXT.replace(b"2 3", b"2 2"),
    "line 200,001 has 2 values": b"a 1\n" * 200_000 + b"b 1 2\n",
    "line 1 declares 2 words, but row 2 ends after 1 of its 3 values": binary()[:-7],
    "row 2 does not start with a word.* 2 values": binary(header=b"2 2\n"),
    "line 2 has '2,5'.*point": TEXT.replace(b"2.5", b"2,5"),
    "line 2 has 'nan'": TEXT.replace(b"2.5", b"nan"),
    "line 2 has '1e39'": TEXT.replace(b"2.5", b"1e39"),
    "row 1, 'cat', holds NaN": binary(values=VALUES * np.float32("inf")),
    "word of 100,001 bytes": b"x" * 100_001 + b" 1\n",
    "line 2 is longer than": b"1 1\n" + b"x" * 6_000_000,
    "row 3 has no word": binary() + b"x" * 200_000,
    "empty": b"",
    "no words": b"0 3\n",
    "HTML": b"\n<!DOCTYPE html>\n<html>",
    "pickle": pickle.dumps({"cat": 1}),
    "fastText model": b"\xba\x16\x4f\x2f\x0c\0\0\0",
    "PDF": b"%PDF-1.4\n",
    "line 1 is 'Once upon a time'": b"Once upon a time\n",
    "line 1 is 'cat 1 n/a'.*'n/a' is not a number": b"cat 1 n/a\n",
    "cut short": gzip.compress(TEXT)[:-9],
}


@pytest.mark.parametrize("message", BAD)
def test_bad_files_are_explained(load, message):
    with pytest.raises(InputError, match=message):
        load(BAD[message])


@given(st.sampled_from([TEXT, binary(), binary(end=b""), gzip.compress(TEXT)]), st.data())
@settings(max_examples=150)
def test_a_truncated_file_is_refused_or_right(load, content, data):
    with warnings.catch_warnings(action="error"):
        try:
            vectors = load(content[: data.draw(st.integers(0, len(content)))])
        except InputError, UserWarning:
            return
    assert_same(vectors, ["cat", "dog"], VALUES)


@given(st.sampled_from([TEXT, TEXT[4:], binary(), gzip.compress(binary())]), st.data())
@settings(max_examples=500)
@pytest.mark.filterwarnings("ignore")
def test_a_damaged_file_is_refused_or_sound(load, content, data):
    start = data.draw(st.integers(0, len(content)))
    patch = data.draw(st.binary(max_size=4) | st.text(" \n-+.e019", max_size=4).map(str.encode))
    try:
        vectors = load(content[:start] + patch + content[start + data.draw(st.integers(0, 4)) :])
    except InputError:
        return
    assert np.isfinite(vectors.matrix).all()
    assert all(vectors.words)


@pytest.mark.parametrize(
    "word", ["new york", "two\nlines", "tab\t", "", "\ud800", "é" * 60_000], ids=range(6)
)
@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_an_unfit_word_is_refused_before_writing(tmp_path, name, word):
    (path := tmp_path / name).write_text("earlier")
    with pytest.raises(InputError) as error:
        Vectors(["fine", word], VALUES).save(path)
    assert repr(word[:40]) in str(error.value)
    assert path.read_text() == "earlier"


def test_nan_and_misleading_names_are_not_saved(vectors, tmp_path):
    with pytest.raises(InputError, match=r"model\.save"):
        vectors.save(tmp_path / "v.npz")
    vectors.matrix[5, 5] = np.nan
    with pytest.raises(InputError, match="'w5' holds NaN"):
        vectors.save(tmp_path / "v.txt")
    assert not list(tmp_path.iterdir())
