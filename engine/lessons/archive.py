"""The zip archive of a lesson file: `lesson.json`, and each column's cells."""

import hashlib
import zlib
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from engine.core import Progress
from engine.data import limits
from engine.lessons.cells import new_member, read_column, read_keys, write_column, write_keys
from engine.lessons.lesson import Lesson
from engine.lessons.manifest import FORMAT_VERSION, Heading, Manifest
from engine.lessons.migration import migrated, migrated_manifest

MANIFEST = "lesson.json"
MANIFEST_BYTES = 16 * limits.MEGABYTE
MOST_CELLS_COMPRESSED = 500_000  # Compressing more would make saving slow.
FREE_BYTES, LARGEST_RATIO = 50 * limits.MEGABYTE, 20
"""An archive may unpack to the first, plus the second times its own size."""
DAMAGE = (
    BadZipFile,
    zlib.error,
    msgspec.MsgspecError,
    ValueError,
    KeyError,
    EOFError,
    OverflowError,
    RuntimeError,
)
"""The last is what zipfile raises for passwords and other features that we never write."""


class NewerFormatError(Exception):
    """The file was written by a later Fitscope."""


def write_archive(lesson: Lesson, stream: BinaryIO, progress: Progress) -> None:
    table, manifest = lesson.experiment.table, Manifest.of(lesson).encoded()
    limits.check_bytes(len(manifest), MANIFEST_BYTES)
    compress = table.row_count * len(table.columns) <= MOST_CELLS_COMPRESSED
    with ZipFile(stream, "w") as archive:
        with new_member(archive, MANIFEST, compress=True) as member:
            member.write(manifest)
        for index, column in enumerate(table.columns):
            progress(index / len(table.columns))
            write_column(archive, index, column, compress)
        if table.keys is not None:
            write_keys(archive, table.keys, compress)


def read_archive(stream: BinaryIO, size: int, progress: Progress) -> Lesson:
    with ZipFile(stream) as archive:
        text = _manifest_text(archive)
        manifest = msgspec.json.decode(text, type=Manifest)
        stored = manifest.table
        limits.check_shape(stored.rows, len(stored.columns))
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.check_bytes(unpacked, FREE_BYTES + LARGEST_RATIO * size)
        columns = []
        for index, column in enumerate(stored.columns):
            progress(index / len(stored.columns))
            columns.append(read_column(archive, index, column, stored.rows))
        lesson = manifest.lesson(tuple(columns), read_keys(archive, stored.rows) if stored.keyed else None)
    return migrated(lesson, manifest.version, text)


def stamp_of(stream: BinaryIO) -> str:
    """It changes with the contents, and costs nothing: the archive lists a checksum for each member.

    A file's time would not do. Memory sticks round it, and copying or syncing changes it.
    """
    try:
        with ZipFile(stream) as archive:
            members = [(member.filename, member.file_size, member.CRC) for member in archive.infolist()]
    except DAMAGE:
        members = []
    return hashlib.sha256(repr(members).encode()).hexdigest()


def _manifest_text(archive: ZipFile) -> bytes:
    # Other methods unpack without regard to the size that they declare.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in archive.infolist()):
        raise ValueError("Unknown kind of compression")
    limits.check_bytes(archive.getinfo(MANIFEST).file_size, MANIFEST_BYTES)
    with archive.open(MANIFEST) as member:
        text = member.read(MANIFEST_BYTES + 1)
    if (version := msgspec.json.decode(text, type=Heading).version) > FORMAT_VERSION:
        raise NewerFormatError
    return migrated_manifest(text, version)
