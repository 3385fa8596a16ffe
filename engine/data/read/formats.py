"""From a file of any format to its text or its cells."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from engine.core import InputError, Note, Progress, within
from engine.core.saving import opened
from engine.data import limits
from engine.data.options import ReadOptions
from engine.data.read.contents import Sheet, Text
from engine.data.read.decoding import open_text
from engine.data.read.parsers.book import NoSuchSheet, find_sheet
from engine.data.read.signatures import Packing, identify

_DEEPEST_ARCHIVE = 3
_WITHIN = ": "
"""Stands between the name of a workbook in an archive and the name of its sheet."""


@contextmanager
def open_contents(path: Path, options: ReadOptions, progress: Progress) -> Iterator[Text | Sheet]:
    with opened(path) as (file, size), ExitStack() as cleanup:
        try:
            contents = _contents(file, size, options, progress, cleanup, depth=0)
        except NoSuchSheet as error:
            name, names = error.args
            raise InputError(
                "There is no sheet “{name}”. The sheets are: {names}.", name=name, names=names
            ) from None
        if contents.sheets[1:] and options.sheet is None:
            note = Note(
                "The sheet “{sheet}” is read. The sheets are: {sheets}.",
                sheet=contents.name,
                sheets=contents.sheets,
            )
            contents = replace(contents, notes=(note, *contents.notes))
        yield contents


def _contents(
    file: BinaryIO, size: int, options: ReadOptions, progress: Progress, cleanup: ExitStack, depth: int
) -> Text | Sheet:
    limits.check_bytes(size, limits.TEXT_BYTES)
    match format := identify(file):
        case "text":
            return Text(cleanup.enter_context(open_text(file, options.encoding)), size)
        case "zip" | "tar" | "gzip" | "bzip2" | "xz":
            return _from_archive(file, format, options, progress, cleanup, depth)
        case _:
            from engine.data.read.parsed import read_parsed

            return read_parsed(file, size, format, options, progress)


def _from_archive(
    file: BinaryIO, packing: Packing, options: ReadOptions, progress: Progress, cleanup: ExitStack, depth: int
) -> Text | Sheet:
    # Imported late, as plain text needs neither.
    from engine.data.read import archives
    from engine.data.read.parsed import read_parsed

    members = archives.members(file, packing)
    if format := archives.workbook_format(members):
        return read_parsed(file, sum(member.size for member in members), format, options, progress)
    if depth == _DEEPEST_ARCHIVE:
        raise InputError("This archive holds further archives. Unpack the file first.")
    names = [member.name for member in members]
    member, sheet = archives.likeliest(members), options.sheet
    if names[1:] and sheet is not None:
        place, sheet = _find_member(names, sheet)
        member = members[place]
    copy, size = cleanup.enter_context(archives.unpacked(member, within(progress, 0, 0.2)))
    contents = _contents(
        copy, size, replace(options, sheet=sheet), within(progress, 0.2, 1), cleanup, depth + 1
    )
    return _among(names, member.name, contents) if names[1:] else contents


def _find_member(names: Sequence[str], wanted: str) -> tuple[int, str | None]:
    """Its place, and the sheet that is wanted of it."""
    for place, name in enumerate(names):
        if wanted not in names and wanted.startswith(name + _WITHIN):
            return place, wanted.removeprefix(name + _WITHIN)
    return find_sheet(names, wanted), None


def _among(names: Sequence[str], name: str, contents: Text | Sheet) -> Text | Sheet:
    """An archive's files are offered as sheets, followed by the sheets of the one that is open."""
    if not contents.sheets[1:]:
        return replace(contents, name=name, sheets=tuple(names))
    sheets = (*names, *(name + _WITHIN + sheet for sheet in contents.sheets))
    return replace(contents, name=f"{name}{_WITHIN}{contents.name}", sheets=sheets)
