from textwrap import fill

import pytest

import w2v_viz as w2v

pytestmark = pytest.mark.filterwarnings("error", "ignore:The text is not UTF-8")

LINES = [" ".join(line) + "." for line in w2v.builtin("story")] * 3
PARAGRAPHS = [" ".join(LINES[i : i + 6]) for i in range(0, len(LINES), 6)]
QUICK = {"epochs": 1, "vector_size": 4, "progress": False}


@pytest.mark.parametrize("width", [60, 72, 100])
def test_training_on_a_wrapped_book_names_the_setting(tmp_path, width):
    (book := tmp_path / "book.txt").write_text("\n\n".join(fill(p, width) for p in PARAGRAPHS))
    with pytest.warns(UserWarning, match="paragraphs=True"):
        w2v.train(book, **QUICK)
    for paragraphs in True, False:
        w2v.train(book, paragraphs=paragraphs, **QUICK)


@pytest.mark.parametrize("lines", [LINES, PARAGRAPHS, [p + "\n" for p in PARAGRAPHS]])
def test_lines_that_are_whole_are_not_wrapped(tmp_path, lines):
    (text := tmp_path / "text.txt").write_text("\n".join(lines))
    assert not w2v.read(text).wrapped


def test_books_are_wrapped_and_corpora_are_not(data):
    assert all(w2v.read(path).wrapped for path in (data / "books").iterdir())
    assert not any(w2v.read(path).wrapped for path in (data / "languages").iterdir())
