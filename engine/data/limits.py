"""The largest input that is read. Anything larger is refused before memory is spent on it."""

from engine.core import InputError

MEGABYTE = 10**6
TEXT_BYTES = 2_000 * MEGABYTE
WORKBOOK_BYTES = 1_000 * MEGABYTE  # Once unpacked.
LINE_LENGTH = 2 * MEGABYTE
ROWS = 20_000_000
COLUMNS = 10_000
CELLS = 250_000_000
SHEET_CELLS = 50_000_000


def parser_memory(size: int) -> int:
    """For the process that parses a file of this size. The least will hold a sheet that spans `SHEET_CELLS`."""
    return min(2_500 * MEGABYTE + 30 * size, 6_000 * MEGABYTE)


def check_bytes(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            "The file holds {size} MB of data, and the limit is {limit} MB.",
            size=-(-size // MEGABYTE),
            limit=limit // MEGABYTE,
        )


def check_shape(rows: int, columns: int) -> None:
    if columns > COLUMNS:
        raise InputError("The table has more columns than the limit of {limit}.", limit=COLUMNS)
    if rows > ROWS:
        raise InputError("The table has more rows than the limit of {limit}.", limit=ROWS)
    check_cells(rows * columns, CELLS)


def check_cells(count: int, limit: int) -> None:
    if count > limit:
        raise InputError("The table has more cells than the limit of {limit}.", limit=limit)
