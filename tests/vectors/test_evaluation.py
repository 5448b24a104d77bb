from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2v_viz import InputError, Vectors, load_vectors
from w2v_viz.text.grammar import questions as grammar_questions
from w2v_viz.vectors.questions import read_questions

ANALOGIES = ": first\nw1 w2 w3 w4\nw5 w6 w7 absent\n: second\nw8 w9 w10 w11\n"
PAIRS = "w1\tw2\t1.5\nw3\tw4\t7\nw5\tabsent\t3\nnaïve\tw7\t2.25\nw8\tw9\t9\n"


@pytest.fixture
def file(tmp_path):
    def write(content, encoding="utf-8"):
        (path := tmp_path / "questions.txt").write_bytes(content.encode(encoding))
        return path

    return write


@pytest.mark.parametrize("options", [{}, {"case_insensitive": False}, {"restrict_vocab": 900}])
def test_analogy_scores_equal_gensims(in_gensim, file, options):
    random = np.random.default_rng(1)
    matrix = random.normal(size=(1300, 8))
    matrix[1200:] = matrix[:100] + random.normal(scale=0.3, size=(100, 8))
    vectors = Vectors([f"w{n}" for n in range(1200)] + [f"W{n}" for n in range(100)], matrix)
    lines = []
    for n in range(400):
        a, b, c = (f"w{n}" for n in random.integers(110, size=3))
        d = vectors.analogy(a, b, c)[random.integers(2)][0] if n % 9 else "absent"
        lines += [f": part {n}"] * (n % 100 == 0) + [f"{a} {b} {c} {d}"]
    path = file("\n".join(lines))

    score, sections = in_gensim(vectors).evaluate_word_analogies(path, **options)
    result = vectors.evaluate(path, **options)
    assert 0.2 < result.score == score < 0.8
    assert result.total == 400
    assert list(result.sections) == [section["section"] for section in sections[:-1]]
    for ours, theirs in zip([*result.sections.values(), result], sections, strict=True):
        assert ours.correct == len(theirs["correct"])
        assert ours.covered == len(theirs["correct"]) + len(theirs["incorrect"])


def test_standard_sets_score_as_in_gensim(data, in_gensim):
    vectors = load_vectors(data / "formats/euclidean_vectors.bin")
    theirs = in_gensim(vectors)
    analogies, pairs = data / "eval/questions-words.txt", data / "eval/wordsim353.tsv"
    assert vectors.evaluate(analogies).score == theirs.evaluate_word_analogies(analogies)[0]
    _, spearman, unknown_percent = theirs.evaluate_word_pairs(pairs)
    result = vectors.evaluate(pairs)
    assert result.score == pytest.approx(spearman[0])
    assert (result.total, result.coverage) == (353, pytest.approx(1 - unknown_percent / 100))


def test_pair_scores_equal_gensims(vectors, in_gensim, file):
    result = vectors.evaluate(path := file(PAIRS))
    assert result.score == pytest.approx(in_gensim(vectors).evaluate_word_pairs(path)[1][0])
    assert (result.measure, result.covered, result.total) == ("Spearman", 4, 5)


@pytest.mark.parametrize("clean", [ANALOGIES, PAIRS])
@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (lambda text: text.replace("\n", "\r\n"), "utf-8-sig"),
        (lambda text: text.replace("\n", "\n\n").upper(), "utf-16"),
        (lambda text: text.replace("ï", "i\u0308").rstrip(), "utf-8"),
        (lambda text: "# a comment\nfirst,second,score\n" + ",".join(text.split("\t")), "utf-8"),
        (lambda text: text.replace("\t", ";").replace(".", ","), "utf-8"),
        (lambda text: text.replace("\t", "  "), "utf-8"),
        (lambda text: text.replace("\t", ", "), "utf-8"),
        (
            lambda text: text.replace(" w", ",w").replace(" a", ",a").replace("t\n", "t,,\n"),
            "utf-8",
        ),
    ],
)
def test_files_as_people_save_them(vectors, file, clean, change, encoding):
    expected = repr(vectors.evaluate(file(clean)))
    assert repr(vectors.evaluate(file(change(clean), encoding))).lower() == expected.lower()


def test_named_columns_are_picked_from_a_wider_table(vectors, file):
    rows = (line.split("\t") for line in PAIRS.splitlines())
    table = "".join(f"{a}\t{b}\tN\t{score}\t0.4\n" for a, b, score in rows)
    expected = vectors.evaluate(file(PAIRS))
    assert vectors.evaluate(file("word1\tword2\tPOS\tSimLex999\tSD(SimLex)\n" + table)) == expected


@pytest.mark.parametrize(
    "table",
    [
        "A,B,C,D\nw1,w2,w3,w4\n",
        "word1 word2 word3 word4\nw1 w2 w3 w4\n",
        "id;d;c;b;a\n7;w4;w3;w2;w1\n",
    ],
)
def test_a_header_over_analogies_is_no_question(file, table):
    assert read_questions(file(table)) == {"": [("w1", "w2", "w3", "w4")]}
    assert read_questions(file("a b c d\n")) == {"": [tuple("abcd")]}


@given(st.sampled_from([ANALOGIES, PAIRS]), st.integers(0, 60), st.integers(0, 4), st.data())
@settings(max_examples=200)
def test_a_damaged_file_is_refused_or_sound(tmp_path_factory, clean, start, length, data):
    patch = data.draw(st.binary(max_size=4) | st.text(' \t\n",;:#.1', max_size=4).map(str.encode))
    path, content = tmp_path_factory.getbasetemp() / "damaged.txt", clean.encode()
    path.write_bytes(content[:start] + patch + content[start + length :])
    with suppress(InputError):
        questions = [question for part in read_questions(path).values() for question in part]
        assert set(map(len, questions)) in ({3}, {4})


def test_sections_show_themselves():
    vectors = Vectors("abcd", [[1, 0, 0], [1, 1, 0], [0, 0, 1], [0, 1, 1]])
    result = vectors.evaluate({"<b>": ["a b c d", ("a", "b", "c", "a")], "rare": ["a b c x"]})
    assert repr(result).splitlines() == [
        "section  accuracy  asked  of  coverage",
        "<b>         50.0%      2   2      100%",
        "rare            -      0   1        0%",
        "all         50.0%      2   3       67%",
    ]
    assert "&lt;b&gt;" in result._repr_html_()


def test_sets_by_name(vectors, file, monkeypatch):
    monkeypatch.setattr("w2v_viz.vectors.questions.dataset", {"wordsim353": file(PAIRS)}.get)
    assert vectors.evaluate("wordsim353").total == 5
    words = sorted({word for rows in grammar_questions().values() for row in rows for word in row})
    assert Vectors(words, np.eye(len(words))).evaluate("grammar").coverage == 1
    with pytest.raises(FileNotFoundError, match="Did you mean 'wordsim353'"):
        vectors.evaluate("wordsim.tsv")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ANALOGIES + "w1 w2 w3\n", "line 6: expected four words"),
        (PAIRS + "w1\tw2\tnan\n", "line 6: expected two words and a score"),
        ("w1\t3\n" + PAIRS, "line 1: expected two words and a score"),
        ("w1\tw2\tn/a\n" + PAIRS, "line 1: expected two words and a score"),
        (PAIRS.replace("\n", "\tnoun\n"), "four columns"),
        ('"w1\nw2"\tw3\t4\n' + PAIRS, "line 1: expected two words and a score"),
        ("", "no questions"),
        ("%PDF-1.4\n", "PDF"),
        ("x y z w1\n", "None of the 1 questions.*'x'"),
        ("w1 w2 3\nw1 x 4\n", "only 1 of the 2 pairs"),
    ],
)
def test_bad_files_are_explained(vectors, file, content, message):
    with pytest.raises(InputError, match=message):
        vectors.evaluate(file(content))


@pytest.mark.parametrize("questions", [[], {"a": []}, 5, [("a", "b")], ["a b c d", "a b 1"]])
def test_bad_questions_are_refused(vectors, questions):
    with pytest.raises(InputError, match=r"[Qq]uestion"):
        vectors.evaluate(questions)


@pytest.mark.parametrize("question", [("x", "y", "z", "w1"), ("x", "w1", 3)])
def test_without_strict_no_question_gives_no_score(vectors, question):
    result = vectors.evaluate({"some": [question]}, strict=False)
    assert np.isnan(result.score) and (result.covered, result.total) == (0, 1)
    assert repr(result).splitlines()[-1].split() == ["all", "-", "0", "1", "0%"]


def test_an_ambiguous_encoding_has_a_remedy_that_exists(tmp_path):
    (path := tmp_path / "pairs.csv").write_bytes("да,cup,6\n".encode("koi8-r"))
    with pytest.raises(InputError, match=r"ambiguous\. Save it again as UTF-8\.$"):
        read_questions(path)
