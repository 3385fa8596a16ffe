"""The choices of how a file is split and understood, each showing what was detected."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSpinBox, QWidget

from engine.core import Note
from engine.data.options import ENCODINGS, SEPARATORS, SPACES, ReadOptions
from engine.data.table import Kind
from gui.look.language import say, tr
from gui.widgets import Choice, Field, describe, form

if TYPE_CHECKING:
    from engine.data.read.preview import Preview, Sample

KINDS = {Kind.NUMBER: Note("number"), Kind.DATE: Note("date"), Kind.TEXT: Note("text")}
SEPARATOR_NAMES = {",": Note("comma"), ";": Note("semicolon"), "\t": Note("tab"), SPACES: Note("spaces")}
DECIMALS = {".": Note("decimal point"), ",": Note("decimal comma")}
ENCODING_NAMES = {"gb18030": "GBK", "big5": "Big5", "cp1252": "Windows-1252", "utf-8-sig": "UTF-8"}


def separator_name(separator: str) -> str:
    return say(SEPARATOR_NAMES[separator]) if separator in SEPARATOR_NAMES else f"“{separator}”"


def encoding_name(encoding: str) -> str:
    return ENCODING_NAMES.get(encoding, encoding.upper())


class ReadingForm(QWidget):
    def __init__(
        self, options: ReadOptions, changed: Callable[[], object], sheet_changed: Callable[[], object]
    ) -> None:
        super().__init__()
        self.sheet_changed, self.shown = sheet_changed, options
        self.found_kinds: dict[str, Kind] = {}
        self.kinds = dict(options.kinds)
        self.offers: dict[str, dict[object, str]] = {
            "separator": {separator: separator_name(separator) for separator in SEPARATORS},
            "decimal": {mark: say(name) for mark, name in DECIMALS.items()},
            "encoding": {encoding: encoding_name(encoding) for encoding in ENCODINGS},
            "day_first": {True: tr("3 April"), False: tr("4 March")},
        }
        names = (tr("Separator"), tr("Decimal mark"), tr("Encoding"), tr("03/04/2024 is"))
        self.choices = {
            key: Choice(name, name, lambda _: changed(), letters=16).offer(
                {None: tr("automatic")} | offered, getattr(options, key)
            )
            for name, (key, offered) in zip(names, self.offers.items(), strict=True)
        }
        self.sheet_name = options.sheet
        self.sheet = Choice(tr("Sheet"), tr("The workbook's sheet to read."), self._choose_sheet)
        self.header_row = QSpinBox(minimum=-1, maximum=1_000_000)
        self.header_row.setSpecialValueText(tr("automatic"))
        describe(self.header_row, tr("Row with the names"), tr("0 if the file has no names."))
        self.header_row.setValue(-1 if options.header_row is None else options.header_row)
        self.header_row.valueChanged.connect(lambda _: changed())
        self.missing = Field(
            tr("Also missing"),
            tr("Markers of a missing value, with spaces between."),
            lambda _: None,
            tr("such as -200"),
        )
        self.missing.show_text(" ".join(options.missing))
        self.column = Choice(tr("Column"), tr("The column whose type to change."), self._show_kind)
        self.kind = Choice(
            tr("Its type"), tr("Text is fitted as categories, with an indicator for each."), self._set_kind
        ).offer({kind: say(name) for kind, name in KINDS.items()})
        self.fields = form(
            self.sheet, *self.choices.values(), self.header_row, self.missing, self.column, self.kind
        )
        self.fields.setVerticalSpacing(8)
        self.fields.setRowWrapPolicy(self.fields.RowWrapPolicy.DontWrapRows)
        self.setLayout(self.fields)
        self.fields.setRowVisible(self.sheet, False)

    def options(self) -> ReadOptions:
        options = ReadOptions(
            header_row=None if self.header_row.value() < 0 else self.header_row.value(),
            sheet=self.sheet_name,
            missing=tuple(self.missing.text().split()),
            **{key: choice.key for key, choice in self.choices.items()},
        )
        return replace(options, kinds=self._kinds_under(options))

    def forget_columns(self) -> None:
        """Another table has its own row of names, and its own columns."""
        self.header_row.setValue(-1)
        self.kinds = {}

    def show_found(self, options: ReadOptions, sample: "Sample", preview: "Preview") -> None:
        for key, choice in self.choices.items():
            found = self.offers[key].get(getattr(preview.found, key)) if choice.key is None else None
            automatic = tr("automatic: {found}", found=found) if found else tr("automatic")
            choice.offer({None: automatic} | self.offers[key], choice.key)
        for key in ("separator", "encoding"):
            self.fields.setRowVisible(self.choices[key], isinstance(sample.top, str))
        self.sheet.offer({name: name for name in sample.sheets}, sample.found.sheet)
        self.fields.setRowVisible(self.sheet, len(sample.sheets) > 1)

        if preview.reading:
            table = preview.reading.table
            by_place = dict(zip(map(str, range(1, len(table.names) + 1)), table.names, strict=True))
            named = (
                (key if key in table.names else by_place.get(key), kind)
                for key, kind in options.kinds.items()
            )
            self.kinds = {name: kind for name, kind in named if name}
            self.found_kinds, self.shown = {column.name: column.kind for column in table.columns}, options
            self.column.offer({name: name for name in table.names}, self.column.keys and self.column.key)
            self._show_kind(self.column.key)
        for field in (self.column, self.kind):
            self.fields.setRowVisible(field, preview.reading is not None)

    def _kinds_under(self, options: ReadOptions) -> dict[str, Kind]:
        """If the columns on show may get other names, the choices of type go by position."""
        if all(
            getattr(options, key) == getattr(self.shown, key)
            for key in ("header_row", "separator", "encoding")
        ):
            return dict(self.kinds)
        places = enumerate(self.found_kinds, 1)
        return {str(place): self.kinds[name] for place, name in places if name in self.kinds}

    def _choose_sheet(self, name: str) -> None:
        self.sheet_name = name
        self.sheet_changed()

    def _show_kind(self, name: str) -> None:
        self.kind.show_key(self.kinds.get(name, self.found_kinds[name]))

    def _set_kind(self, kind: Kind) -> None:
        self.kinds[self.column.key] = kind
