"""Compressed files and archives: what they hold, and unpacking one of their files within the limit."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from tempfile import TemporaryFile
from typing import Any, BinaryIO, cast

from engine.core import InputError, Progress
from engine.data import limits
from engine.data.read.decoding import decode_all
from engine.data.read.parsers.book import Format
from engine.data.read.signatures import Packing
from engine.data.suffixes import DATA_SUFFIXES

_CHUNK = 1 << 20
_DECOMPRESSORS: dict[str, Callable[[BinaryIO], Any]] = {"gzip": gzip.open, "bzip2": bz2.open, "xz": lzma.open}
_SYSTEM_FILE = re.compile(r"(?i)(?:^|/)(?:__MACOSX/|\.[^./]|~\$|Thumbs\.db$|desktop\.ini$)")
_ABOUT_THE_DATA = re.compile(
    r"(?i)(?:read.?me|licen[cs]e|description|codebook|metadata|submission|(?<![a-z])test|说明|测试集)[^/]*$"
)
_NAME_IS_UTF8 = 0x800


@dataclass(frozen=True)
class Member:
    name: str
    size: int
    """As the archive gives it, which may be false."""
    open: Callable[[], Any]


def members(file: BinaryIO, packing: Packing) -> Sequence[Member]:
    with _refusing_damage():
        if packing == "zip":
            found = _in_zip(zipfile.ZipFile(file))
        elif packing == "tar":
            found = _in_tar(tarfile.TarFile(fileobj=file, encoding="utf-8"))
        else:
            found = [
                Member(
                    "", _gzip_size(file) if packing == "gzip" else 0, partial(_DECOMPRESSORS[packing], file)
                )
            ]
    if not (found := [member for member in found if not _SYSTEM_FILE.search(member.name)]):
        raise InputError("There is no data: the file is empty.")
    return found


def workbook_format(inside: Sequence[Member]) -> Format | None:
    """Workbooks are zip files too."""
    names = {member.name.lower() for member in inside}
    if "content.xml" in names:
        return "ods"
    return "excel" if names & {"[content_types].xml", "xl/workbook.xml"} else None


def likeliest(inside: Sequence[Member]) -> Member:
    """The largest of the files that are named like data. A .txt may be prose."""

    def promise(member: Member) -> tuple[bool, bool, bool, int]:
        return (
            not _ABOUT_THE_DATA.search(member.name),
            member.name.lower().endswith(DATA_SUFFIXES),
            not member.name.lower().endswith(".txt"),
            member.size,
        )

    return max(inside, key=promise)


@contextmanager
def unpacked(member: Member, progress: Progress) -> Iterator[tuple[BinaryIO, int]]:
    """A temporary copy, and its size."""
    limits.check_bytes(member.size, limits.TEXT_BYTES)
    with cast(BinaryIO, TemporaryFile()) as copy:
        for chunk in _chunks(member):
            size = copy.tell() + len(chunk)
            if size > limits.TEXT_BYTES:
                raise InputError(
                    "Unpacked, the file holds more than the limit of {limit} MB.",
                    limit=limits.TEXT_BYTES // limits.MEGABYTE,
                )
            progress(min(size / (member.size or limits.TEXT_BYTES), 1))
            copy.write(chunk)
        size = copy.tell()
        copy.seek(0)
        yield copy, size


def _chunks(member: Member) -> Iterator[bytes]:
    with _refusing_damage(), member.open() as stream:
        yield from iter(partial(stream.read, _CHUNK), b"")


def _in_zip(archive: zipfile.ZipFile) -> list[Member]:
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    # Windows writes names in its own code page, and Python takes them for code page 437.
    written = [
        entry.filename.encode("utf-8" if entry.flag_bits & _NAME_IS_UTF8 else "cp437", "replace")
        for entry in entries
    ]
    return [
        Member(
            entry.filename if entry.flag_bits & _NAME_IS_UTF8 else name,
            entry.file_size,
            partial(_open_entry, archive, entry),
        )
        for entry, name in zip(entries, decode_all(written), strict=True)
    ]


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Any:
    # Python unpacks the rarer methods without any bound.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or entry.flag_bits & 1:
        raise InputError("This archive has a password or an unusual compression. Unpack the file first.")
    return archive.open(entry)


def _in_tar(archive: tarfile.TarFile) -> list[Member]:
    entries = [entry for entry in archive if entry.isfile()]
    names = decode_all([entry.name.encode(errors="surrogateescape") for entry in entries])
    return [
        Member(name, entry.size, partial(archive.extractfile, entry))
        for entry, name in zip(entries, names, strict=True)
    ]


def _gzip_size(file: BinaryIO) -> int:
    """Its last four bytes hold the size, but are noise if it is cut off. Its start shows what is plausible."""
    start = file.read(1 << 14)
    growth = len(zlib.decompressobj(wbits=31).decompress(start)) / len(start)
    length = file.seek(-4, io.SEEK_END)
    size = int.from_bytes(file.read(), "little")
    file.seek(0)
    return size if size <= 4 * growth * length else 0


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        tarfile.TarError,
        zlib.error,
        lzma.LZMAError,
        EOFError,
        OSError,
        ValueError,
        NotImplementedError,
    ):
        raise InputError("This file cannot be unpacked: it is damaged or cut off.") from None
