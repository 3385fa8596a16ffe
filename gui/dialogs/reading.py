"""How a file was read, and a form to read it in another way."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QSpinBox

from engine.core import Note
from engine.data.options import ENCODINGS, SEPARATORS, SPACES, ReadOptions
from engine.data.table import Kind
from gui.dialogs.files import Files
from gui.look.language import say, tr
from gui.state.document import Source
from gui.widgets import Choice, Field, describe, form
from gui.widgets.layouts import add_field, ask_to_confirm

KINDS = {Kind.NUMBER: Note("number"), Kind.DATE: Note("date"), Kind.TEXT: Note("text")}
SEPARATOR_NAMES = {",": Note("comma"), ";": Note("semicolon"), "\t": Note("tab"), SPACES: Note("spaces")}
DECIMALS = {".": Note("decimal point"), ",": Note("decimal comma")}
ENCODING_NAMES = {"gb18030": "GBK", "big5": "Big5", "cp1252": "Windows-1252", "utf-8-sig": "UTF-8"}


def separator_name(separator: str) -> str:
    return say(SEPARATOR_NAMES[separator]) if separator in SEPARATOR_NAMES else f"“{separator}”"


def encoding_name(encoding: str) -> str:
    return ENCODING_NAMES.get(encoding, encoding.upper())


def describe_reading(detected: ReadOptions) -> str:
    header = detected.header_row
    parts = [
        detected.encoding and encoding_name(detected.encoding),
        detected.separator and separator_name(detected.separator),
        detected.decimal == "," and say(DECIMALS[","]),
        (header != 1 or not detected.separator)
        and (tr("names in row {row}", row=header) if header else tr("no names")),
    ]
    return " · ".join(part for part in parts if isinstance(part, str) and part)


class ReadingDialog(QDialog):
    def __init__(self, files: Files, source: Source) -> None:
        super().__init__(files.window)
        self.setWindowTitle(tr("How to read it"))
        self.files, self.source = files, source
        options, reading = source.options, source.reading
        detected = reading.detected if reading else ReadOptions()
        self.found_kinds = {column.name: column.kind for column in reading.table.columns} if reading else {}
        self.kinds = (
            {reading.table.column(key).name: kind for key, kind in options.kinds.items()} if reading else {}
        )

        def choice(name: str, key: str, offered: dict[object, str]) -> Choice:
            found = offered.get(getattr(detected, key)) if getattr(options, key) is None else None
            automatic = tr("automatic: {found}", found=found) if found else tr("automatic")
            return Choice(name, name, lambda _: None, letters=22).offer(
                {None: automatic} | offered, getattr(options, key)
            )

        self.choices = {
            "separator": choice(tr("Separator"), "separator", {s: separator_name(s) for s in SEPARATORS}),
            "decimal": choice(
                tr("Decimal mark"), "decimal", {mark: say(name) for mark, name in DECIMALS.items()}
            ),
            "encoding": choice(tr("Encoding"), "encoding", {e: encoding_name(e) for e in ENCODINGS}),
            "day_first": choice(
                tr("03/04/2024 is"), "day_first", {True: tr("3 April"), False: tr("4 March")}
            ),
        }
        self.header_row = QSpinBox(minimum=-1, maximum=1_000_000)
        self.header_row.setSpecialValueText(tr("automatic"))
        describe(self.header_row, tr("Row with the names"), tr("0 if the file has no names."))
        self.header_row.setValue(-1 if options.header_row is None else options.header_row)
        self.missing = Field(
            tr("Also missing"),
            tr("Markers of a missing value, with spaces between."),
            lambda _: None,
            tr("such as -200"),
        )
        self.missing.show_text(" ".join(options.missing))
        fields = form(*self.choices.values(), self.header_row, self.missing)

        if reading:
            self.column = Choice(tr("Column"), tr("The column whose type to change."), self._show_kind)
            self.kind = Choice(
                tr("Its type"),
                tr("Text is fitted as categories, with an indicator for each."),
                self._set_kind,
            )
            self.kind.offer({kind: say(name) for kind, name in KINDS.items()})
            add_field(fields, self.column.offer({name: name for name in self.found_kinds}))
            add_field(fields, self.kind)
            self._show_kind(self.column.key)
        ask_to_confirm(self, tr("Read again"), fields)

    def accept(self) -> None:
        options = ReadOptions(
            header_row=None if self.header_row.value() < 0 else self.header_row.value(),
            sheet=self.source.options.sheet,
            missing=tuple(self.missing.text().split()),
            kinds=self.kinds,
            **{key: choice.key for key, choice in self.choices.items()},
        )
        if any(
            getattr(options, key) != getattr(self.source.options, key)
            for key in ("header_row", "separator", "encoding")
        ):
            # The columns may get other names, so earlier choices of type go by position.
            names = list(self.found_kinds)
            options = replace(
                options, kinds={str(names.index(n) + 1): k for n, k in self.kinds.items() if n in names}
            )
        super().accept()
        self.files.read(replace(self.source, options=options))

    def _show_kind(self, name: str) -> None:
        self.kind.show_key(self.kinds.get(name, self.found_kinds[name]))

    def _set_kind(self, kind: Kind) -> None:
        self.kinds[self.column.key] = kind
