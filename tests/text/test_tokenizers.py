import string
import unicodedata
from itertools import product

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from w2v_viz import InputError, read
from w2v_viz.text.reading import tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("“Well,” said the King—slowly…", "well said the king slowly"),
        ("Don’t, 'don't', don´t; the dogs’ _own_", "don't don't don't the dogs own"),
        ("well-known 3.14, 1,000 and 2. B2B", "well known 3.14 1,000 and 2 b2b"),
        ("Cafe\u0301 CAFÉ ﬁne ＡＢＣ", "café café fine abc"),
        ("Straße ΛΌΓΟΣ İstanbul Привет", "straße λόγος istanbul привет"),
        ("hy\u00adphen \u200eleft zero\u200bwidth Brand™ ❤️", "hyphen left zero width brand"),
        ("हिन्दी भाषा। مَرْحَبًا، جمـــيل", "हिन्दी भाषा مَرْحَبًا جميل"),
        ("می\u200cخواهم 한국어 말", "می\u200cخواهم 한국어 말"),
        ("我爱NLP，在2024年。", "我 爱 nlp 在 2024 年"),
        ("コーヒーを飲む", "コーヒー を 飲 む"),
        ("Word\n\nOther", "word other"),
        ("corpus.txt", "corpus txt"),
    ],
)
def test_words(text, tokens):
    assert tokenize(text) == tokens.split()


def test_whitespace_keeps_a_prepared_corpus():
    assert tokenize("New_York ,\tU.S. </s>", "whitespace") == ["New_York", ",", "U.S.", "</s>"]


def test_characters_keep_case_spaces_and_marks():
    assert tokenize("Ab, e\u0301\r\nकि", "characters") == ["A", "b", ",", " ", "é", "कि"]


def test_a_function_gets_whole_lines():
    corpus = read("a b,,c\r\n\r\nd", tokenizer=lambda line: iter(line.split(",")))
    assert list(corpus) == [["a b", "c"], ["d"]]


@pytest.mark.parametrize(
    ("tokenizer", "message"),
    [
        ("word", "Did you mean 'words'"),
        (None, "or a function"),
        (str.lower, "list of strings, not str"),
        (len, "list of strings, not int"),
    ],
)
def test_bad_tokenizers(tokenizer, message):
    with pytest.raises(InputError, match=message) as caught:
        read("a b", tokenizer=tokenizer)
    assert caught.value.setting == "tokenizer"


@given(st.text())
def test_composed_and_decomposed_text_agree(text):
    assert tokenize(unicodedata.normalize("NFD", text)) == tokenize(text)


def test_ascii_words_end_where_others_do():
    for sign, rest in product(string.printable + "é’\u200c我", ["", "1", "б"]):
        tokens = tokenize(f"ъ{sign}{rest} ъ{sign}")
        assert tokenize(f"q{sign}{rest} q{sign}") == [token.replace("ъ", "q") for token in tokens]


def test_real_languages(data):
    hindi, arabic, chinese = (read(data / f"languages/{name}.txt") for name in ("hi", "ar", "zh"))
    assert {"सुरक्षा", "विशेषज्ञों"} <= set(hindi.words)
    assert {"الأمن", "أيضاً"} <= set(arabic.words)
    assert {len(word) for word in chinese.words if "一" <= word[0] <= "鿿"} == {1}
    assert "安全" in read(data / "languages/zh-segmented.txt", tokenizer="whitespace").words
    assert hindi.sentences == arabic.sentences == chinese.sentences == 1000


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r\n"), max_size=4))
def test_characters_are_unicode_graphemes(text):
    assert tokenize(text, "characters") == regex.findall(r"\X", unicodedata.normalize("NFC", text))
