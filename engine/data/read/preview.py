"""A file's first rows as they stand, and the table that a choice of options would find among them."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from engine.core import InputError, Note, Progress
from engine.data.options import Reading, ReadOptions
from engine.data.ranges import EVERYTHING
from engine.data.read.contents import Sheet, Text
from engine.data.read.delimited import first_rows, read_line, to_end_of_row
from engine.data.read.reader import opened_file, pasted, read_contents
from engine.data.read.sheet import sheet_rows

SHOWN_ROWS = 1000
SHOWN_COLUMNS = 200
_MOST_CELLS = 100_000
_MOST_CHARACTERS = 500_000


@dataclass(frozen=True)
class Preview:
    cells: list[list[str]]
    """A list for each line or sheet row, from the first."""
    has_more_columns: bool
    found: ReadOptions
    """What was detected, as far as the reading got."""
    reading: Reading | None = None
    trouble: Note | None = None


@dataclass(frozen=True)
class Sample:
    """The top of a file, which is quick to read again and again."""

    top: str | Sheet
    is_whole: bool
    found: ReadOptions
    sheets: tuple[str, ...]

    def preview(self, options: ReadOptions, progress: Progress) -> Preview:
        options = replace(options, kinds={})
        cells, separator = self._cells(options)
        is_wider = any(len(row) > SHOWN_COLUMNS for row in cells)
        shown = Preview(
            [row[:SHOWN_COLUMNS] for row in cells], is_wider, replace(self.found, separator=separator)
        )
        try:
            reading = read_contents("", self._contents(), options, progress)
        except InputError as error:
            start = max((options.cell_range or EVERYTHING).top, options.header_row or 0)
            return replace(shown, trouble=error.note if self.is_whole or start + 2 < len(cells) else None)
        found = replace(reading.detected, encoding=self.found.encoding, sheet=self.found.sheet)
        return replace(shown, found=found, reading=reading)

    def _contents(self) -> Text | Sheet:
        return pasted(self.top) if isinstance(self.top, str) else self.top

    def _cells(self, options: ReadOptions) -> tuple[list[list[str]], str | None]:
        if isinstance(self.top, Sheet):
            return [list(row.cells) for row in sheet_rows(self.top.texts, 1, SHOWN_ROWS)], None
        # Lines that cannot be split are shown whole.
        cells = [[line] for line in self.top.removesuffix("\n").split("\n")]
        for tried in (options, replace(options, cell_range=None, header_row=None)):
            try:
                dialect, _ = first_rows(pasted(self.top).stream, tried)
                rows = {row.line: list(row.cells) for row in dialect.rows(self.top)}
            except InputError:
                continue
            return [rows.get(line + 1, []) for line in range(len(cells))], dialect.separator
        return cells, None


def sample_of(origin: Path | str, options: ReadOptions, progress: Progress) -> Sample:
    """Of the options, only the encoding and the sheet count."""
    opened = (
        opened_file(origin, options, progress) if isinstance(origin, Path) else nullcontext(pasted(origin))
    )
    with opened as contents:
        found = ReadOptions(sheet=contents.name)
        if isinstance(contents, Sheet):
            count = max(4, min(SHOWN_ROWS, _MOST_CELLS // max(contents.texts.width, 1)))
            texts, numbers = (cells.head(count).rechunk() for cells in (contents.texts, contents.numbers))
            top = replace(contents, texts=texts, numbers=numbers, notes=())
            return Sample(top, contents.texts.height <= count, found, contents.sheets)
        lines: list[str] = []
        length = 0
        while len(lines) < SHOWN_ROWS and (length < _MOST_CHARACTERS or len(lines) < 4):
            lines.append(read_line(contents.stream))
            length += len(lines[-1])
        text = to_end_of_row("".join(lines), contents.stream).removeprefix("\ufeff")
        found = replace(found, encoding=contents.stream.encoding if isinstance(origin, Path) else None)
        return Sample(text, not contents.stream.read(1), found, contents.sheets)
