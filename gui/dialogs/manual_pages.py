"""Sets a page of the manual as a book would. Qt reads Markdown, but gives it no spacing, colours or anchors."""

import re
from collections.abc import Iterator

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFragment,
    QTextFrameFormat,
    QTextTable,
)

from gui.look.theme import Theme

HEADING_SIZES = {1: 2.0, 2: 1.4, 3: 1.15}
CODE_FONTS = ["Consolas", "Menlo", "Liberation Mono", "DejaVu Sans Mono", "Courier New"]


def set_page(document: QTextDocument, markdown: str, theme: Theme) -> None:
    features = QTextDocument.MarkdownFeature
    document.setMarkdown(markdown, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
    size, edit = document.defaultFont().pixelSize(), QTextCursor(document)
    edit.beginEditBlock()
    for block in blocks(document):
        _set_block(block, size, theme)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _set_table(frame, size, theme)
    edit.endEditBlock()


def blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def fragments(block: QTextBlock) -> list[QTextFragment]:
    found, place = [], block.begin()
    while not place.atEnd():
        found.append(place.fragment())
        place += 1
    return found


def heading_at(document: QTextDocument, anchor: str) -> QTextBlock | None:
    """Anchors are named as GitHub names them, so the same links work in both places."""
    headings = (block for block in blocks(document) if block.blockFormat().headingLevel())
    return next(
        (b for b in headings if re.sub(r"[^\w -]", "", b.text().lower()).replace(" ", "-") == anchor), None
    )


def restyle(document: QTextDocument, start: int, length: int, style: QTextCharFormat) -> None:
    cursor = QTextCursor(document)
    cursor.setPosition(start)
    cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
    cursor.setCharFormat(style)


def _set_block(block: QTextBlock, size: int, theme: Theme) -> None:
    cursor, shape = QTextCursor(block), block.blockFormat()
    level, is_code = shape.headingLevel(), _is_code(block)
    above, below = (1.5 * (level > 1), 0.6) if level else (0.0, 0.3) if block.textList() else (0.7, 0.7)
    if cursor.currentTable():
        above = below = 0
    elif is_code:
        above, below = 0.5 * (not _is_code(block.previous())), 0.5 * (not _is_code(block.next()))
        shape.setBackground(theme.faded(theme.ink, 0.06))
        shape.setNonBreakableLines(False)
    shape.setTopMargin(above * size)
    shape.setBottomMargin(below * size)
    if not (level or is_code):
        shape.setLineHeight(1.45 * size, QTextBlockFormat.LineHeightTypes.MinimumHeight.value)
    cursor.setBlockFormat(shape)
    for start, length, style in [(f.position(), f.length(), f.charFormat()) for f in fragments(block)]:
        if level:
            style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
            style.setProperty(QTextFormat.Property.FontPixelSize, round(size * HEADING_SIZES.get(level, 1)))
            style.setFontWeight(QFont.Weight.DemiBold)
        if is_code or style.fontFixedPitch():
            style.setFontFamilies(CODE_FONTS)
            style.clearProperty(QTextFormat.Property.FontPointSize)
            style.setProperty(
                QTextFormat.Property.FontPixelSize, round(0.92 * size * HEADING_SIZES.get(level, 1))
            )
            style.setBackground(Qt.BrushStyle.NoBrush if is_code or level else theme.faded(theme.ink, 0.09))
        elif not (level or style.isAnchor()):
            continue
        if style.isAnchor():
            # A link out of the manual is only text here.
            inside = QUrl(style.anchorHref()).isRelative()
            style.setForeground(theme.accent if inside else theme.ink)
            style.setFontUnderline(inside)
            style.setAnchor(inside)
            style.setToolTip("" if inside else style.anchorHref())
        restyle(block.document(), start, length, style)


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _set_table(table: QTextTable, size: int, theme: Theme) -> None:
    first = table.cellAt(0, 0).firstCursorPosition()
    if not first.block().text() and first.position() < table.cellAt(0, 0).lastPosition():
        # After a block of code, Qt starts the first heading with an empty line, and in plain type.
        first.deleteChar()
        first.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        bold = QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        first.mergeCharFormat(bold)
    shape = table.format()
    shape.setBorder(0)
    shape.setBorderCollapse(True)
    shape.setCellSpacing(0)
    shape.setCellPadding(0.4 * size)
    shape.setTopMargin(0.9 * size)
    shape.setBottomMargin(0.6 * size)
    shape.setHeaderRowCount(0)
    table.setFormat(shape)
    for row in range(table.rows()):
        for column in range(table.columns()):
            cell = table.cellAt(row, column)
            style = cell.format().toTableCellFormat()
            style.setBottomBorder(1)
            style.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            style.setBottomBorderBrush(theme.rule)
            style.setBackground(theme.faded(theme.ink, 0.06) if row == 0 else Qt.BrushStyle.NoBrush)
            cell.setFormat(style)
