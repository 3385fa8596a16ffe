"""Colours and sizes: light or dark, for a desk or for a projector."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from engine.solvers.registry import SOLVERS
from gui.look.styles import DASHES, HOLLOW, Style

# After Okabe and Ito, whose colours stay apart for colour-blind eyes. Light and dark, in the registry's order.
SOLVER_COLOURS = (
    ("#1b1f27", "#f2f4f8"),
    ("#8a6d3b", "#c4a772"),
    ("#0072b2", "#3d95e0"),
    ("#45aee8", "#93d6fb"),
    ("#009e73", "#1fc495"),
    ("#d55e00", "#f5772e"),
    ("#e69f00", "#f0c23c"),
    ("#cc79a7", "#e693c1"),
    ("#7447c7", "#a98af0"),
    ("#882255", "#d9608f"),
    ("#7d8500", "#bdc74a"),
)
MARKERS = ("h", "p", "o", "t", "s", "t1", "t2", "t3", "+", "x", "p")
"""One for each colour. The star is kept for the best fit, and the diamond for rows that are held out."""
LENT_COLOURS = (4, 5, 7, 8, 6, 2, 3, 10, 9, 1)
"""A solver's further runs take the first of these that is not in use."""
FALLBACK_FONTS = [
    "Noto Sans",
    "Liberation Sans",
    "DejaVu Sans",
    "Microsoft YaHei UI",
    "PingFang SC",
    "Noto Sans CJK SC",
]
"""The last three give Chinese its mainland letter forms."""


@dataclass
class Colour:
    light: str
    dark: str

    def __get__(self, theme: "Theme", owner: type) -> QColor:
        return theme.pick(self.light, self.dark)


@dataclass(frozen=True)
class Theme:
    dark: bool
    projector: bool

    window = Colour("#f1f3f6", "#171a21")
    paper = Colour("#ffffff", "#21252e")
    ink = Colour("#1b1f27", "#e9ecf2")
    muted = Colour("#566070", "#a3acbb")
    rule = Colour("#d5dae2", "#394050")
    accent = Colour("#1463c7", "#5aa2f7")
    danger = Colour("#c22a2a", "#ff8078")
    caution = Colour("#c77700", "#f0b441")
    dots = Colour("#5b6b84", "#9aa9c2")
    hand = Colour("#c2185b", "#ff6f9f")
    held_out = Colour("#00838f", "#4fd6e0")

    def pick(self, light: str, dark: str) -> QColor:
        return QColor(dark if self.dark else light)

    @property
    def zoom(self) -> float:
        return 1.4 if self.projector else 1.0

    @property
    def widening(self) -> float:
        """Of the columns beside the plots: less than their type grows, so that the plots keep some room."""
        return 1.15 if self.projector else 1.0

    @property
    def line_width(self) -> float:
        return 4.5 if self.projector else 2.4

    def faded(self, colour: QColor, strength: float) -> QColor:
        """Blended into the paper. Real transparency would show where a curve's pieces overlap."""
        channels = zip(_channels(colour), _channels(self.paper), strict=True)
        return QColor(*(round(strength * own + (1 - strength) * paper) for own, paper in channels))

    def style(self, colour: int, rank: int = 0) -> Style:
        """By its place in the palette, and among the runs of one solver."""
        return Style(self.pick(*SOLVER_COLOURS[colour]).name(), MARKERS[colour], DASHES[rank % len(DASHES)])

    def solver_style(self, solver: str) -> Style:
        return self.style(own_colour(solver))

    def solver_colour(self, solver: str) -> QColor:
        return self.solver_style(solver).colour

    @property
    def hand_style(self) -> Style:
        return Style(self.hand.name())

    @property
    def held_out_style(self) -> Style:
        return Style(self.held_out.name(), HOLLOW, line=False)

    def apply(self) -> None:
        palette = QPalette(self.pick("#fbfcfd", "#2c313d"), self.window)
        role = QPalette.ColorRole
        for roles, colour in (
            ((role.Base, role.ToolTipBase), self.paper),
            ((role.AlternateBase,), self.faded(self.ink, 0.035)),
            ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), self.ink),
            ((role.PlaceholderText,), self.muted),
            ((role.Highlight, role.Link, role.Accent), self.accent),
            ((role.HighlightedText,), self.paper),
        ):
            for one in roles:
                palette.setColor(one, colour)
        for one in (role.Text, role.WindowText, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, one, self.faded(self.ink, 0.4))
        QApplication.setPalette(palette)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
        # By their real names, which an exported SVG repeats.
        names = (font.family(), *FALLBACK_FONTS)
        font.setFamilies([name for name in names if name != "Sans Serif" and QFontDatabase.hasFamily(name)])
        font.setPixelSize(round(13 * self.zoom))
        font.setStyleHint(QFont.StyleHint.SansSerif)
        QApplication.setFont(font)

    @property
    def style_sheet(self) -> str:
        paper, rule, accent = self.paper.name(), self.rule.name(), self.accent.name()
        tint, size = self.faded(self.accent, 0.16).name(), round(13 * self.zoom)
        return f"""
            QToolBar {{ background: {paper}; border: 0; border-bottom: 1px solid {rule}; padding: 3px; spacing: 2px; }}
            QMenuBar {{ background: {paper}; }}
            QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 3px 4px; }}
            QToolButton:hover, QToolButton:checked {{ background: {tint}; }}
            QToolButton:focus {{ border-color: {accent}; }}
            QToolButton::menu-indicator {{ image: none; }}
            QToolButton#primary {{ background: {accent}; color: {paper}; font-weight: 600; padding: 3px 6px; }}
            QToolButton#primary:disabled {{ background: {rule}; }}
            QToolButton#section, QToolButton#fold {{ background: none; padding: 1px 0; }}
            QToolButton#section {{ font-weight: 600; }}
            QToolButton#fold, #muted {{ color: {self.muted.name()}; }}
            QToolButton#link {{ color: {accent}; padding: 0 2px; }}
            #drawer {{ background: {paper}; border: 1px solid {self.muted.name()}; border-radius: 8px; }}
            #pages {{ background: {self.window.name()}; border-radius: 7px; }}
            QToolButton#page {{ font-weight: 600; padding: 2px 1px; }}
            QToolButton#page:checked {{ background: {paper}; color: {accent}; border-color: {accent}; }}
            QToolButton#link:disabled {{ color: {self.faded(self.ink, 0.4).name()}; }}
            #heading {{ font-weight: 600; }}
            #title {{ font-size: {2 * size}px; font-weight: 600; }}
            #large {{ font-size: {round(1.3 * size)}px; font-weight: 600; }}
            #danger {{ color: {self.danger.name()}; }}
            #card, #tile {{ background: {paper}; border: 1px solid {rule}; border-radius: 8px; }}
            #tile {{ text-align: left; padding: 7px 12px; }}
            #tile:hover, #tile:focus {{ border-color: {accent}; background: {tint}; }}
            #drop {{ background: {paper}; border: 2px dashed {accent}; border-radius: 12px; }}
            #banner {{ background: {self.faded(self.accent, 0.1).name()}; border-radius: 8px; }}
            #news {{ background: {tint}; border: 1px solid {accent}; border-radius: 6px; }}
            #alert {{ background: {self.faded(self.danger, 0.14).name()}; border-radius: 6px;
                      border: 1px solid {self.danger.name()}; }}
            #advice {{ background: {self.faded(self.caution, 0.18).name()}; border-radius: 6px; }}
            QTableView, QListView {{ selection-background-color: {tint}; selection-color: {self.ink.name()}; }}
            QListView::indicator:unchecked, QCheckBox::indicator:unchecked {{
                border: 1px solid {self.muted.name()}; border-radius: 2px; background: {paper}; }}
            QTableView {{ border: 0; }}
            QHeaderView::section {{ background: {paper}; color: {self.muted.name()}; border: 0;
                                    border-bottom: 1px solid {rule}; padding: 2px 4px; }}
            QTabWidget::pane {{ background: {paper}; border: 1px solid {rule}; }}
            QTabBar::tab {{ padding: 4px 11px; border: 0; border-bottom: 2px solid transparent; }}
            QTabBar::tab:selected {{ color: {accent}; border-bottom-color: {accent}; }}
            QSplitter::handle {{ background: none; }}
        """


def own_colour(solver: str) -> int:
    return list(SOLVERS).index(solver) % len(SOLVER_COLOURS)


def system_is_dark() -> bool:
    return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


def _channels(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()
