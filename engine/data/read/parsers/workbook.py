"""xlsx, xlsm, xlsb, xls and ods, through calamine."""

from collections.abc import Sequence
from functools import partial
from typing import BinaryIO

from python_calamine import CalamineError, CalamineWorkbook, SheetMetadata, SheetTypeEnum, SheetVisibleEnum

from engine.data.read.parsers.book import Cells, Merge, Request, Tab, TooManyCells, check_size, from_rows


def tabs(file: BinaryIO, request: Request) -> Sequence[Tab]:
    ods_merges = None
    if request.format == "ods":
        from engine.data.read.parsers.ods import survey

        ods_merges = survey(file, request)
        file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    return [
        Tab(
            about.name,
            partial(_read, file, book, about, ods_merges, request),
            about.visible != SheetVisibleEnum.Visible,
        )
        for about in book.sheets_metadata
    ]


def _read(
    file: BinaryIO,
    book: CalamineWorkbook,
    about: SheetMetadata,
    ods_merges: dict[str, list[Merge]] | None,
    request: Request,
) -> Cells:
    if about.typ != SheetTypeEnum.WorkSheet:
        return Cells([])  # A chart keeps a copy of its points, which would pass for a table.
    try:
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=ods_merges is None)
    except CalamineError as error:
        raise (TooManyCells() if "limit exceeded" in str(error) else error) from None
    last_row, last_column = sheet.end or (0, 0)
    check_size(last_row + 1, last_column + 1, request)
    if ods_merges is None:
        merges = [(top, bottom, left) for (top, left), (bottom, _) in sheet.merged_cell_ranges]
    else:
        merges = ods_merges.get(about.name, [])
    rows = sheet.to_python(skip_empty_area=False, empty_as_none=True)
    del sheet  # Or the cells would be held three times over.
    if request.verbatim:
        from engine.data.read.parsers.padding import pad_with_zeros

        pad_with_zeros(rows, file, about.name)
    return from_rows(rows, merges)
