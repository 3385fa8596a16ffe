import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest
import xlsxwriter

from engine.core import InputError, unwatched
from engine.data import limits
from engine.data.options import ReadOptions
from engine.data.read.formats import open_contents

CSV = "面积,总价\r\n62,183\r\n75,231\r\n88,259\r\n".encode("gbk")


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(content):
    packed, entry = io.BytesIO(), tarfile.TarInfo("./data/flats.csv")
    entry.size = len(content)
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def workbook(*names):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        for name in names:
            sheet = book.add_worksheet(name)
            sheet.write_column(0, 0, [name, 1, 2, 3])
            sheet.write_column(0, 1, ["y", 3, 5, 8])
    return saved.getvalue()


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        bz2.compress,
        lzma.compress,
        tarred,
        lambda text: gzip.compress(text[:20]) + gzip.compress(text[20:]),
        lambda text: zipped(
            {"data/": "", "data/a.csv": text, "__MACOSX/data/._a.csv": "x" * 999, ".DS_Store": ""}
        ),
        lambda text: zipped({"a.csv.gz": gzip.compress(text)}),
    ],
)
def test_a_packed_table_is_the_table(read, pack):
    table = read(pack(CSV)).table
    assert table.names == ["面积", "总价"]
    assert table.columns[1].values.tolist() == [183, 231, 259]
    assert not table.notes


def test_the_largest_data_file_is_read_unless_another_is_chosen(read):
    members = {
        "README.txt": "words " * 99,
        "a.pdf": "%PDF" * 99,
        "test.csv": "a,b\n" + "1,2\n3,5\n" * 99,
        "train.csv": CSV,
    }
    reading = read(zipped(members))
    assert reading.table.names == ["面积", "总价"]
    assert "test.csv" in str(reading.table.notes[0])
    for choice in ("test.csv", "3"):
        assert read(zipped(members), sheet=choice).table.names == ["a", "b"]
    with pytest.raises(InputError, match=r"no sheet.*train\.csv"):
        read(zipped(members), sheet="other.csv")


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_are_decoded_though_the_archive_does_not_say_how(tmp_path, encoding):
    names = ("北京房价.csv", "上海房价.csv")
    written = [name.encode(encoding) for name in names]
    stand_ins = [letter * len(name) for letter, name in zip("QZ", written, strict=True)]
    content = zipped(dict.fromkeys(stand_ins, CSV))
    for stand_in, name in zip(stand_ins, written, strict=True):
        content = content.replace(stand_in.encode(), name)
    (tmp_path / "a.zip").write_bytes(content)
    with open_contents(tmp_path / "a.zip", ReadOptions(sheet=names[1]), unwatched) as contents:
        assert (contents.name, contents.sheets) == (names[1], names)


def test_the_sheets_of_a_workbook_inside_can_be_chosen(read):
    book = workbook("first", "second")
    assert read(zipped({"b.xlsx": book}), sheet="second").table.names == ["second", "y"]
    both = zipped({"a.csv": CSV, "b.xlsx": book})
    reading = read(both)
    assert reading.detected.sheet == "b.xlsx: first"
    assert reading.sheets == ("a.csv", "b.xlsx", "b.xlsx: first", "b.xlsx: second")
    assert read(both, sheet="b.xlsx: second").table.names == ["second", "y"]


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        (gzip.compress, "holds 3 MB"),
        (lambda text: zipped({"a.csv": text}), "holds 3 MB"),
        (lambda text: gzip.compress(text) + gzip.compress(b"1,2\n"), "more than the limit"),
        (bz2.compress, "more than the limit"),
        (
            lambda text: zipped({"a.csv": text}).replace(len(text).to_bytes(4, "little"), b"\x09\0\0\0"),
            "damaged",
        ),
    ],
)
def test_the_limit_holds_whatever_size_is_declared(read, monkeypatch, pack, cause):
    monkeypatch.setattr(limits, "TEXT_BYTES", limits.MEGABYTE)
    with pytest.raises(InputError, match=cause):
        read(pack(b"1,2\n" * 750_000))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(CSV)[:-12], "cut off"),
        (zipped({"a.csv": CSV})[:-30], "cut off"),
        (gzip.compress(b"1,2\n" * 10**6, 0)[:-99] + b"\xee" * 4, "cut off"),
        (zipped({}), "empty"),
        (gzip.compress(b""), "empty"),
        (zipped({"a.csv": CSV}, zipfile.ZIP_BZIP2), "Unpack the file"),
        (zipped({"a.csv": CSV}).replace(b"\x14\0\0\0\x08\0", b"\x14\0\x01\0\x08\0"), "password"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(CSV)))), "further archives"),
        (zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": "<a/>"}), "something else"),
        (b"Rar!\x1a\x07\0", "RAR"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_gets_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
