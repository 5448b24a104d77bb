import bz2
import gzip
import io
import lzma
import tarfile
import unicodedata
from contextlib import suppress
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2v_viz import InputError, builtin, read
from w2v_viz.text.decoding import BLOCK, SAMPLE
from w2v_viz.text.files import open_binary

pytestmark = pytest.mark.filterwarnings("ignore:The text is not UTF-8")

TEXT = "The naïve café owner’s résumé\nwas “très” long\n"
SENTENCES = [["the", "naïve", "café", "owner's", "résumé"], ["was", "très", "long"]]
GERMAN = "Am nächsten Morgen gingen wir über die Brücke in die Stadt, und die Straßen waren schön."
PROSE = {  # and the encodings that each is saved in
    "\n".join(map(" ".join, builtin("story"))) + TEXT: "cp1252",
    GERMAN: "cp1252 mac-roman cp850",
    "Le lendemain, ma sœur est allée à la rivière avec les élèves de son école.": "cp1252 latin9",
    "Wczoraj poszliśmy do sklepu, żeby kupić świeży chleb, mąkę i masło.": "cp1250 iso8859-2",
    "Вчера мы ходили в магазин за хлебом и молоком.": "cp1251 koi8-r cp866",
    "Χθες πήγαμε στην αγορά για να πάρουμε ψωμί και γάλα.": "cp1253 iso8859-7",
    "Dün akşam çarşıya gittik ve çocuklar için ekmek, yoğurt ve süt aldık.": "cp1254 iso8859-9",
    "昨天我们一起去商店买了面包和牛奶，然后回家做饭。": "gbk",
    "昨天我們一起去商店買了麵包和牛奶，然後回家做飯。": "big5",
    "昨日、私たちはパンと牛乳を買いに店へ行きました。": "cp932 euc-jp iso2022-jp",
}


def zipped(members):
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


PACKERS = [gzip.compress, bz2.compress, lzma.compress, lambda text: zipped({"a.txt": text})]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    def save(content):
        path.write_bytes(content)
        return path

    path = tmp_path_factory.mktemp("files") / "corpus.txt"
    return save


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(saved, encoding, newline):
    corpus = read(saved(TEXT.replace("\n", newline).encode(encoding)))
    assert list(corpus) == SENTENCES
    assert corpus.encodings == (encoding.removesuffix("-sig"),)


@pytest.mark.parametrize(
    "text",
    [
        TEXT.strip(),
        TEXT.replace(" ", "\t"),
        TEXT.replace(" ", "\u00a0"),
        unicodedata.normalize("NFD", TEXT),
        TEXT + "\x1a",
        TEXT + "\0",
    ],
)
def test_untidy_text(saved, text):
    assert list(read(saved(text.encode()))) == SENTENCES


@pytest.mark.parametrize(
    "text", ["café", "el niño comió piña", "größe und übermut", "cœur de bœuf"]
)
def test_a_few_words_in_cp1252(saved, text):
    with pytest.warns(UserWarning, match="read as cp1252"):
        assert list(read(saved(text.encode("cp1252")))) == [text.split()]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("déjà vu à noël", "cp1252"),
        ("è già là", "cp1252"),
        ("да", "koi8-r"),
        ("świeży chleb", "iso8859-2"),
        ("çok güzel değil", "cp1254"),
    ],
)
def test_a_few_words_that_fit_several_encodings_are_ambiguous(saved, text, encoding):
    path = saved(text.encode(encoding))
    with pytest.raises(InputError, match=r'corpus\.txt is not UTF-8.* ambiguous.*encoding="'):
        read(path)
    assert list(read(path, encoding=encoding)) == list(read([text]))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(text, encoding) for text, names in PROSE.items() for encoding in names.split()],
    ids=lambda value: value if value.isascii() else "",
)
def test_pages_in_old_encodings(saved, text, encoding):
    page = f"{text}\n" * 60
    assert list(read(saved(page.encode(encoding)))) == list(read([page]))


def test_a_late_curly_quote_tells_cp1252_from_its_twins(saved):
    book = f"{GERMAN}\n" * 3000 + "Wie geht’s?"
    assert list(read(saved(book.encode("cp1252"))))[-1] == ["wie", "geht's"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("offset", [-5, -4, -3, 1000])
def test_the_only_accent_comes_late(saved, encoding, offset):
    plain = ("the rain in the hills\n" * BLOCK)[: 2 * BLOCK + offset - 1]
    corpus = read(saved(f"{plain} café".encode(encoding)))
    assert (corpus.words[-1], corpus.encodings) == ("café", (encoding,))


@pytest.mark.filterwarnings("error")
def test_a_given_encoding_wins(saved):
    assert read(saved("да".encode("koi8-r")), encoding="koi8-r").words == ["да"]
    with pytest.raises(InputError, match="not valid utf-8 after 'The na'"):
        read(saved(TEXT.encode("cp1252")), encoding="utf-8")
    with pytest.raises(InputError, match="encoding must be"):
        read("a b", encoding="utf-9")


@pytest.mark.parametrize("offset", [-5, -3, 1000])
def test_utf8_may_start_after_the_sample(saved, offset):
    plain = ("the rain in the hills\n" * BLOCK)[: SAMPLE + offset - 1]
    assert read(saved(f"{plain} café".encode())).words[-1] == "café"


def test_another_encoding_after_the_sample_is_refused(saved):
    with pytest.raises(InputError, match=r"not valid utf-8 after .*a black caf'"):
        read(saved(b"the rain in the hills\n" * BLOCK + b"a black caf\xe9 noir"))


@pytest.mark.parametrize("copies", [1, 20_000])
def test_damaged_utf8_is_not_garbled(saved, copies):
    with pytest.raises(InputError, match=r"not valid utf-8 after .*caf'"):
        read(saved(TEXT.encode() * copies + b"caf\xe9 noir"))


def test_books_as_downloaded(data):
    alice = read(data / "books/alice.txt")
    assert alice.words[:2] == ["project", "gutenberg's"]
    assert {"née", "employé", "holmes"} <= set(read(data / "books/sherlock.txt").words)
    kafka = read(data / "books/verwandlung-de.txt")
    assert {"träumen", "daß"} <= set(kafka.words)
    assert "cp1252" in repr(kafka)


@pytest.mark.parametrize("pack", PACKERS)
def test_compression_is_found_by_content(saved, pack):
    path = saved(pack(TEXT.encode()))
    assert list(read(path)) == SENTENCES
    with open_binary(path) as stream:
        assert stream.read() == TEXT.encode()
    with pytest.raises(InputError, match="damaged or cut short"):
        read(saved(path.read_bytes()[:-9]))


def test_a_zip_is_read_like_a_folder(saved):
    path = saved(zipped({"b.txt": "b", "a.gz": gzip.compress(b"a"), "__MACOSX/._a": "\0\0\0"}))
    assert list(read(path)) == [["a"], ["b"]]
    with pytest.raises(InputError, match="zip of 2 files"), open_binary(path):
        pass


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>", "a file in PDF format"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "a file in PDF format"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(20), "an image in PNG format"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\1\1\0\0\1", "an image in JPG format"),
        (rb"{\rtf1\ansi the cat}", "a file in RTF format"),
        (zipped({"word/document.xml": "<w/>"}), "a Word document"),
        (gzip.compress(tarfile.TarInfo("a").tobuf()), "a file in TAR format"),
        (Random(0).randbytes(5000), "binary data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named(saved, content, kind):
    with pytest.raises(InputError, match=f"corpus.txt seems to be {kind}"):
        read(saved(content))


@pytest.mark.parametrize("start", ["BMW", "MZ", "GIF", "ID3", "BZh", "PK"])
def test_text_that_starts_like_a_signature(saved, start):
    assert read(saved(f"{start} is a word".encode())).tokens == 4


def test_an_empty_file_is_named(saved):
    with pytest.raises(InputError, match=r"corpus\.txt has no words"):
        read(saved(b""))


@pytest.mark.parametrize("pack", PACKERS)
@given(place=st.floats(0.2, 0.999), byte=st.integers(0, 255))
def test_a_damaged_archive_gives_its_text_or_an_error(saved, pack, place, byte):
    content = bytearray(pack(TEXT.encode()))
    content[int(place * len(content))] = byte
    with suppress(InputError):
        assert list(read(saved(content))) == SENTENCES


@given(st.binary(max_size=200))
def test_any_bytes_give_words_or_an_error(saved, content):
    with suppress(InputError):
        assert read(saved(content)).tokens > 0


def test_a_zip_whose_index_points_before_its_start_is_called_damaged(tmp_path):
    data = bytearray(zipped({"a.txt": b"the cat sat"}))
    data[-3] = 1  # the top byte of the index's offset
    (path := tmp_path / "a.zip").write_bytes(data)
    with pytest.raises(InputError, match="damaged"):
        read(path)
