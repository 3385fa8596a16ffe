import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument, QTextTable

from bundle import resource_files
from gui.dialogs.manual import PAGES, Manual
from gui.dialogs.manual_pages import blocks, fragments, heading_at
from resources import MANUAL

FOR_DEVELOPERS = {"architecture.md", "building.md"}


@pytest.fixture
def manual(user):
    opened = user.window.pop_ups.manual()
    opened.resize(700, 500)
    user.settle()
    return opened


def top_line(manual):
    reader = manual.reader
    return reader.cursorForPosition(reader.viewport().rect().adjusted(40, 20, 0, 0).topLeft()).block().text()


def click_link(user, manual, text):
    reader = manual.reader
    assert reader.seek(text)
    cursor = reader.textCursor()
    cursor.setPosition(cursor.selectionStart() + 2)
    reader.setTextCursor(cursor)
    place = manual.place
    user.qtbot.mouseClick(reader.viewport(), Qt.MouseButton.LeftButton, pos=reader.cursorRect().center())
    user.settle()
    return place


def test_it_opens_once_at_the_guide_and_leaves_the_window_in_use(user, manual):
    assert manual.reader.toPlainText().startswith("User guide")
    assert not manual.isModal()
    assert user.window.pop_ups.manual() is manual
    assert len(user.window.findChildren(Manual)) == 1


def test_every_page_for_users_is_listed_and_goes_into_the_app():
    assert {page.name for page in MANUAL.glob("*.md")} - FOR_DEVELOPERS == PAGES.keys()
    places = {place.as_posix() for place in resource_files()}
    assert {f"manual/{name}" for name in (*PAGES, "images/window.png")} <= places


def test_every_link_finds_its_page_and_heading(manual):
    links = [
        (QUrl(link).path() or page.name, QUrl(link).fragment())
        for page in MANUAL.glob("*.md")
        for link in re.findall(r"(?<!!)\[[^]]*\]\(([^):]+)\)", page.read_text("utf-8"))
    ]
    assert len(links) > 20
    for page, anchor in sorted(set(links)):
        manual.follow(QUrl(page))
        assert manual.reader.document().begin().blockFormat().headingLevel() == 1, page
        assert not anchor or heading_at(manual.reader.document(), anchor), (page, anchor)


def test_a_click_follows_a_link_and_back_returns_to_the_same_place(user, manual):
    before = click_link(user, manual, "Reading files")
    assert manual.place == ("reading-files.md", 0)
    assert manual.contents.currentItem().text() == "Reading files"
    manual.follow(QUrl("methods.md#formulas"))
    user.settle()
    assert top_line(manual) == "Formulas"
    for _ in range(2):
        user.press("Back", within=manual)
    assert manual.place == before
    assert not manual.back.isEnabled()


def test_every_page_fits_a_narrow_window_with_its_tables_and_pictures(user, manual):
    pictures = tables = 0
    for place, page in enumerate(PAGES):
        manual.contents.setCurrentRow(place)
        user.settle()
        reader, document = manual.reader, manual.reader.document()
        assert reader.page == page
        assert "|---" not in reader.toPlainText()
        for table in (frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable)):
            corner = table.cellAt(0, 0)
            assert corner.firstCursorPosition().block() == corner.lastCursorPosition().block()
            tables += 1
        for style in (piece.charFormat() for block in blocks(document) for piece in fragments(block)):
            if style.isImageFormat():
                shape = style.toImageFormat()
                picture = document.resource(QTextDocument.ResourceType.ImageResource, QUrl(shape.name()))
                assert 300 < shape.width() < reader.viewport().width()
                assert picture.width() == round(shape.width() * reader.devicePixelRatioF())
                pictures += 1
    assert pictures >= 2
    assert tables > 10


def test_find_goes_on_through_the_other_pages(user, manual):
    user.type("Find in the manual", "longley", within=manual, enter=False)
    assert (manual.reader.page, manual.remark.text) == ("guide.md", "Enter finds it on another page.")
    user.press("Find next", within=manual)
    assert manual.reader.page != "guide.md"
    assert manual.reader.textCursor().selectedText() == "Longley"
    assert manual.reader.viewport().rect().contains(manual.reader.cursorRect())
    user.type("Find in the manual", "no such words", within=manual)
    assert manual.remark.text == "Not found."
    assert manual.isVisible()


def test_it_reads_nothing_outside_its_folder(user, manual, tmp_path, monkeypatch):
    folder = tmp_path / "manual"
    folder.mkdir()
    outside = user.write("outside.md", "# Outside")
    QImage(str(MANUAL / "images" / "window.png")).save(str(tmp_path / "outside.png"))
    address = QUrl.fromLocalFile(tmp_path / "outside.png").toString()
    (folder / "page.md").write_text(f"![a](../outside.png) ![b]({address}) [away]({address})", "utf-8")
    monkeypatch.setattr("gui.dialogs.manual_reader.MANUAL", folder)
    manual.follow(QUrl("page.md"))
    user.settle()
    document = manual.reader.document()
    for name in ("../outside.png", address):
        assert document.resource(QTextDocument.ResourceType.ImageResource, QUrl(name)).width() == 1
    assert not any(piece.charFormat().isAnchor() for piece in fragments(document.begin()))
    for link in (QUrl.fromLocalFile(outside), QUrl("../outside.md"), QUrl("absent.md")):
        manual.follow(link)
        assert "Outside" not in manual.reader.toPlainText()
    assert "missing" in manual.reader.toPlainText()


def test_it_follows_the_theme_and_the_language_on_the_same_page(user, manual):
    manual.follow(QUrl("methods.md"))
    size = manual.reader.document().defaultFont().pixelSize()
    user.state.preferences.projector = True
    user.state.preferences.choose(theme="dark", language="zh_CN")
    user.settle()
    assert manual.reader.page == "methods.md"
    assert manual.reader.document().defaultFont().pixelSize() > 1.3 * size
    assert manual.reader.grab().toImage().pixelColor(3, 3).lightness() < 60
    user.press("后退", within=manual)
    assert manual.reader.page == "guide.md"
