"""Putting each of the header's names over its own column."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from engine.data.read.rows import VALUES, Row, Shape, usual_width

_NAME_PATTERNS = (r"\S+", r"\S+(?: \S+)*", r"\S+(?:\s+[(\[]\S*)*", r"[^,\s][^,]*")
"""Among spaces, a name is one word, or ends at a wider gap, or has its unit in brackets, or ends at a comma."""
_PROSE = re.compile(
    r"(?i)[\s#%/]+(?:(?:\w+ed |made |written )?by |the |this |(?:author|source|note|作者|来源)\s*[:：]"
    r"|.*(?:\s(?:data|vs\.?|versus|against|law|experiment|results)(?:\s|$)|'s |实验|数据))"
)
"""A comment that is a credit or a title, even if it has a word for each column."""
_COMMENT_MARK = re.compile(r"\s*(?:#+(?! of )|%|//)\s*(?:\w+:\s)?|\s*\w+:\s")
_LABEL = re.compile(
    r"(?i)(?:.*[ _])?(?:name|id|label|city|country|student|sample)|no\.?|.*(?:名|名称|号|地区|城市)"
)
"""Such a name belongs over the labels."""
_TRIAL = re.compile(r"[0-9]{1,2}|第.{1,2}次")
_NO_NAME = ("Response", "Open-Ended Response")  # SurveyMonkey's, under a question that has no parts.
Span = tuple[int, int]


def with_whole_names(rows: list[Row]) -> list[Row]:
    """Above space-separated data, split the lines of words so that they have a cell for each column."""
    filled = [row for row in rows if row.filled]
    if not filled or (width := usual_width(filled)) < 2:
        return rows
    data = [row for row in filled if len(row.cells) == width and row.value_count and not row.is_comment]
    columns = _column_spans(data[:20], width)
    counts_rows = [row.texts[0] for row in data[:3]] == ["1", "2", "3"]

    def split_anew(row: Row) -> Row:
        if '"' in row.written or (row.texts[:1] == ["#"] and len(row.cells) == width and counts_rows):
            return row
        line = row.written.expandtabs()
        if line.lstrip().startswith(("#", "%", "//")) and _PROSE.match(line):
            return replace(row, cells=[" ".join(row.cells)])
        if mark := _COMMENT_MARK.match(line):
            line = " " * mark.end() + line[mark.end() :]
        splits = [list(re.finditer(pattern, line)) for pattern in _NAME_PATTERNS[: 3 + bool(mark)]]
        placed = [
            names for split in (splits[1], splits[0])[: 2 - bool(mark)] if (names := _placed(split, columns))
        ]
        counted = [[name[0] for name in split] for split in splits if len(split) == width]
        # Names that begin further right than the data may be as many as the columns by chance.
        for names in [names for names in placed if mark and not names[0]] + counted + placed:
            if not (new := replace(row, cells=[name.rstrip(", ") for name in names])).value_count:
                return new
        # With a cell too few, a comment cannot pass for names.
        return (
            replace(row, cells=[" ".join(row.cells)])
            if mark and not counted and row.filled[0][0] in "#%/"
            else row
        )

    end = rows.index(data[0]) if data else 0
    return [split_anew(row) if row.filled and not row.value_count else row for row in rows[:end]] + rows[end:]


def _column_spans(data: Sequence[Row], width: int) -> list[Span]:
    """Where each column stands in the lines; nowhere unless the cells are set under each other."""
    lines = [[cell.span() for cell in re.finditer(r"\S+", row.written.expandtabs())] for row in data]
    if not any("  " in row.written.expandtabs() for row in data) or any(len(line) != width for line in lines):
        return []
    spans = [(min(cells)[0], max(end for _, end in cells)) for cells in zip(*lines, strict=True)]
    return spans if all(left[1] <= right[0] for left, right in pairwise(spans)) else []


def _placed(names: Sequence[re.Match[str]], columns: Sequence[Span]) -> list[str]:
    """Each name at the column under it, if there is one for each."""
    if not 1 < len(names) <= len(columns) < 200:
        return []
    placed = [""] * len(columns)
    for name in names:
        overlaps = [min(end, name.end()) - max(start, name.start()) for start, end in columns]
        nearest = overlaps.index(max(overlaps))
        if placed[nearest] or overlaps[nearest] < -1 or sorted(overlaps)[-2] > 1:
            return []
        placed[nearest] = name[0]
    return placed


def names_of(header: Row, body: Sequence[Row], width: int) -> list[str]:
    """There may be fewer than `width`, or more."""
    names = list(header.texts)
    if len(names) == width + 1 and (names[0] in ("#", "%", "//") or names[0].endswith(":")):
        return names[1:]  # "#,x,y"
    names[0] = re.sub(r"^# ?(?=\w)(?!of )", "", names[0])
    lacks_one = 1 < len(header.cells) == width - 1 and not _LABEL.fullmatch(names[0])
    return ["", *names] if lacks_one and _begin_with_row_names(body, width) else names


def _begin_with_row_names(body: Sequence[Row], width: int) -> bool:
    """R writes no name over them."""
    if not all(row.texts[-1:] == row.texts[width - 1 :] for row in body):
        return False
    are_words = all(row.shapes[0] is Shape.WORD and row.shapes[-1] in VALUES for row in body)
    are_quoted = all(row.written.startswith('"') and row.written.count('"') < 2 * width for row in body)
    numbers = row_numbers(body)
    # Shuffled ones might as well be areas, in rows that end with a code.
    end_with_codes = all(len(row.texts[-1]) < 3 or row.shapes[-1] is Shape.WORD for row in body)
    return are_words or are_quoted or (bool(numbers) and (numbers == sorted(numbers) or not end_with_codes))


def row_numbers(body: Sequence[Row]) -> list[int]:
    """The first cells, if they could be those that R leaves to a table's rows after some are picked out."""
    # With commas, R writes an empty name.
    starts = [re.match(r"\s*([1-9][0-9]{0,8})[\s;]", row.written) for row in body]
    numbers = [int(start[1]) for start in starts if start]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    are_settings = (
        len(numbers) > 2 and steps != {1} and all(step % 5 == 0 or len(steps) == 1 for step in steps)
    )
    are_years = all(1900 <= number < 2100 for number in numbers)
    return [] if len(set(numbers)) < len(body) or are_settings or are_years else numbers


def with_groups(names: Sequence[str], above: Sequence[Row]) -> tuple[list[str], list[Row]]:
    """Completes the names from the headings over them, nearest first. Also gives the rows that were used."""
    names, used = list(names), []
    for row in above:
        uppers = [*row.texts, *[""] * len(names)][: len(names)]
        repeated = {name for name, count in Counter(names).items() if name and count > 1}
        if row.is_comment or len(row.filled) < 2 or (row.value_count and not repeated):
            break
        if names[0] in ("", uppers[0]) and not row.value_count:  # The names take up both rows.
            names = [
                "" if name in _NO_NAME and upper else name for name, upper in zip(names, uppers, strict=True)
            ]
            repeated |= set(filter(_TRIAL.fullmatch, names))
        # A heading merged across columns is stored in the first, and a name merged down in the upper row.
        groups = accumulate(uppers, _carried_across)
        completed = [
            f"{group} {name}".strip() if name in repeated and group != name else name or upper
            for name, upper, group in zip(names, uppers, groups, strict=True)
        ]
        if row.value_count and len(set(completed)) < len(set(names)) + len(repeated):
            break
        if completed != names:
            used.append(row)
        names = completed
    return names, used


def _carried_across(group: str, heading: str) -> str:
    return heading or group
