import threading
from pathlib import Path

import pytest
import xlsxwriter
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QMimeData, QStandardPaths, Qt
from PySide6.QtGui import QGuiApplication, QTextDocument
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QWidget

from engine.data.read import reader
from engine.data.table import Kind
from gui.dialogs.questions import Answer
from gui.dialogs.reading import ReadingDialog

BASE = "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n"


def exact_fit(user):
    return user.player.problem.optimum.coefficients.tolist()


def test_a_dropped_file_is_fitted_with_no_further_click(user):
    event = user.drop(user.write("base.csv", BASE))
    user.finish()
    assert event.dropAction() == Qt.DropAction.CopyAction
    rows = user.results()
    assert rows[0]["Equation"] == "y = 2.2 + 0.6·x"
    assert [(row["MSE"], row["R²"]) for row in rows] == [("0.48", "0.6")] * 3
    assert all(row["Why it stopped"].startswith("converged") for row in rows)


def test_only_the_predict_tab_takes_a_drop_from_the_window(user):
    user.open_sample("seven")
    user.page("data")
    for name in ("notes", "step"):
        user.tab(name)
    user.setup.edit_model(family="polynomial")
    user.press("Model and loss")
    predict = user.workspace.tabs.panel("predict")
    assert [w for w in user.window.findChildren(QWidget) if w.acceptDrops()] == [predict]
    user.drop(user.write("base.csv", BASE), onto=user.plot("fit").canvas.viewport())
    user.answer(Answer.Discard)
    assert exact_fit(user) == pytest.approx([2.2, 0.6])


@pytest.mark.parametrize("tab", [None, "predict"])
@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("text/uri-list", b"https://example.org/houses.csv"),
        ("text/plain", b"1\t2"),
        # What Windows offers for a file inside a zip file or a mail.
        ('application/x-qt-windows-mime;value="FileGroupDescriptorW"', b"\x01\0\0\0"),
    ],
)
def test_a_drop_that_is_no_file_gets_a_message(user, tab, kind, content):
    user.open_sample("seven")
    mime = QMimeData()
    mime.setData(kind, content)
    event = user.drop_data(mime, onto=tab and user.tab(tab))
    assert (event.isAccepted(), event.dropAction()) == (True, Qt.DropAction.CopyAction)
    assert "not a file on this computer" in user.text_on_show()
    assert user.player.problem.rows_used == 7


def test_of_several_tables_the_one_that_was_opened_is_named(user):
    user.drop(user.write("base.csv", BASE), user.write("other.csv", "a,b\n1,1\n2,3\n"))
    user.finish()
    assert exact_fit(user) == pytest.approx([2.2, 0.6])
    assert "only “base.csv” was opened" in user.text_on_show()


def test_a_sample_is_one_click_from_a_running_fit(user):
    user.press("Eight points")
    user.finish()
    assert user.results()[0]["Equation"] == "y = 10.177 + 4.6774·x"
    assert user.workspace.deck.shown == ("fit", "loss")


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02\xff" * 100, b"a,b\nx,y\nz,w\n", b"x,y\n1,2\n"])
def test_a_bad_file_gets_a_message_and_the_data_stay(user, content):
    user.drop(user.write("base.csv", BASE))
    (user.folder / "bad.csv").write_bytes(content)
    user.drop(user.folder / "bad.csv")
    assert str(user.state.notice.note) in user.text_on_show()
    assert exact_fit(user) == pytest.approx([2.2, 0.6])


def test_rows_that_lack_a_chosen_value_are_counted_and_marked(user):
    user.drop(
        user.write(
            "房价.csv",
            "面积,备注,总价\n50平米,,160万\n80平米,,250万\n3室2厅,,9万\n100平米,好,310万\n,,1万\n",
            "gbk",
        )
    )
    assert exact_fit(user) == pytest.approx([10, 3])
    assert "5 rows · 2 left out" in user.text_on_show()
    assert "3室2厅" in user.text_on_show()
    assert "GBK" in user.text_on_show()
    assert user.plot("fit").x_axis.labelText == "面积 (平米)"
    cells = user.page("data").table.cells
    assert [cells.cell(row, 2).background is not None for row in range(5)] == [
        False,
        False,
        True,
        False,
        True,
    ]


def test_target_and_features_can_be_chosen(user):
    rows = [(a, b, 1 + 2 * a - 3 * b) for a, b in [(0, 1), (1, 5), (2, 2), (3, 7), (9, 0)]]
    user.drop(user.write("three.csv", "a,b,y\n" + "\n".join(",".join(map(str, row)) for row in rows)))
    assert exact_fit(user) == pytest.approx([1, 2, -3])
    user.choose("Target", "a")
    features = user.find("Features")
    features.setCurrentIndex(features.cells.index(1, 0))
    user.qtbot.keyClick(features, Qt.Key.Key_Space)
    user.settle()
    assert exact_fit(user) == pytest.approx([-0.5, 1.5, 0.5])


def test_use_all_is_a_click_away_from_many_features(user):
    lines = [",".join(str((row + 2) ** power % 97) for power in range(1, 16)) for row in range(40)]
    user.drop(
        user.write("wide.csv", ",".join([f"f{n}" for n in range(14)] + ["y"]) + "\n" + "\n".join(lines))
    )
    assert len(user.player.problem.features) == 1
    user.press("Use all")
    assert len(user.player.problem.features) == 14


def test_pasted_cells_are_fitted(user):
    QGuiApplication.clipboard().setText(BASE.replace(",", "\t"))
    user.keys("Ctrl+V")
    assert exact_fit(user) == pytest.approx([2.2, 0.6])


def test_pasting_nothing_says_so(user):
    QGuiApplication.clipboard().clear()
    user.keys("Ctrl+V")
    assert "There is no data" in user.text_on_show()


def test_a_workbook_offers_its_sheets(user):
    with xlsxwriter.Workbook(user.folder / "book.xlsx") as book:
        for name, slope in (("first", 2), ("second", 5)):
            sheet = book.add_worksheet(name)
            for row, cells in enumerate([("x", "y"), (1, slope), (2, 2 * slope), (4, 4 * slope)]):
                sheet.write_row(row, 0, cells)
        book.add_worksheet("empty")
    user.drop(user.folder / "book.xlsx")
    assert exact_fit(user) == pytest.approx([0, 2])
    user.choose("Sheet", "second")
    assert exact_fit(user) == pytest.approx([0, 5])
    user.choose("Sheet", "empty")
    assert user.state.notice.bad
    assert user.find("Sheet").key == "second"


def test_the_reading_can_be_overridden(user):
    user.drop(user.write("groups.csv", "group,y\n1,1\n1,3\n2,10\n2,12\n7,4\n7,-200\n"))
    user.press("Change…")
    dialog = user.window.findChild(QDialog)
    user.type("Also missing", "-200", dialog, enter=False)
    user.choose("Its type", Kind.TEXT, dialog)
    user.press("Read again", dialog)
    assert exact_fit(user) == pytest.approx([2, 9, 2])
    assert "The baseline of “group” is “1”." in user.text_on_show()


def test_the_generator_makes_data_from_chosen_coefficients(user):
    user.press("Generate data…")
    dialog = user.window.findChild(QDialog)
    for name, text in (("Intercept", "4"), ("Slopes", "2, -7"), ("Noise", "0"), ("Rows", "30")):
        user.type(name, text, dialog, enter=False)
    user.press("Generate", dialog)
    assert user.player.problem.rows_used == 30
    assert exact_fit(user) == pytest.approx([4, 2, -7])


def test_a_long_load_is_off_the_event_loop_and_can_be_cancelled(user, monkeypatch):
    user.open_sample("seven")
    threads = []

    def endless(path, options, progress):
        threads.append(threading.current_thread())
        while not threading.Event().wait(0.005):
            progress(0.4)

    monkeypatch.setattr(reader, "read_file", endless)
    user.window.files.open([user.write("base.csv", BASE)])
    user.wait(user.window.notices.progress.isVisible)
    assert user.window.notices.bar.value() == 40
    user.press("Cancel")
    assert threads[0] is not threading.main_thread()
    assert user.player.problem.rows_used == 7


def test_names_are_never_read_as_html(user):
    name, target = "<b>x</b>&amp;", "<img src=a>y"
    user.drop(user.write("tags.csv", f"{name},{target}\n1,2\n2,4\n3,5\n,1\n"))
    user.finish()
    user.tab("predict")

    def rendered(html):
        page = QTextDocument()
        page.setHtml(html)
        return page.toPlainText()

    assert user.plot("fit").x_axis.label.toPlainText().strip() == name
    assert user.plot("landscape").y_axis.label.toPlainText().startswith(f"slope of {name}")
    user.setup.edit_model(family="formula", formula="a*x")
    user.press("Model and loss")
    (marked_up,) = (w for w in user.window.findChildren(QLabel) if w.textFormat() != Qt.TextFormat.PlainText)
    assert rendered(marked_up.text()) == f"= a·{name}\nColumns: {name}. Parameters: a."
    tips = [w.toolTip() for w in QApplication.allWidgets() if "amp;" in w.toolTip()]
    tips.append(
        user.page("data").table.cells.headerData(0, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole)
    )
    assert len(tips) > 1
    assert all(name in rendered(tip) for tip in tips)


def test_open_starts_in_the_last_folder_unless_it_has_gone(user, monkeypatch):
    folders, stick = [], user.folder / "stick"
    monkeypatch.setattr(
        QFileDialog, "getOpenFileName", lambda _, __, folder, ___: (folders.append(folder), "")
    )
    stick.mkdir()
    user.drop(path := user.write("stick/base.csv", BASE))
    user.window.files.choose()
    path.unlink()
    stick.rmdir()
    user.window.files.choose()
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    assert [*map(Path, folders)] == [stick, Path(documents)]


TWO_TABLES = "Lab 3\nx,y\n1,2\n2,4\n3,5\n4,4\n5,5\n\nu,v,w\n1,1,13\n2,7,23\n4,2,43\n"
YEARBOOK = (
    "数据库：年度数据\n指标,2023年,2022年,2021年,2020年\n收入(元),130,120,110,100\n{}数据来源：国家统计局\n"
)


def change_reading(user, button="Change…"):
    user.press(button)
    return user.window.findChild(ReadingDialog)


def drag(user, cells, *corners):
    start, end = (cells.visualRect(cells.cells.index(*corner)).center() for corner in corners)
    user.qtbot.mousePress(cells.viewport(), Qt.MouseButton.LeftButton, pos=start)
    user.qtbot.mouseMove(cells.viewport(), end)
    user.qtbot.mouseRelease(cells.viewport(), Qt.MouseButton.LeftButton, pos=end)
    user.settle()


def test_the_table_is_outlined_and_another_can_be_dragged_over(user):
    user.drop(user.write("lab.csv", TWO_TABLES))
    assert exact_fit(user) == pytest.approx([2.2, 0.6])
    dialog = change_reading(user)
    assert (dialog.cells.cells.cell(0, 0).text, str(dialog.cells.outline)) == ("Lab 3", "A2:B7")
    drag(user, dialog.cells, (8, 0), (11, 2))
    assert (dialog.cell_range.text(), str(dialog.cells.outline)) == ("A9:C12", "A9:C12")
    user.press("Find the table", dialog)
    assert str(dialog.cells.outline) == "A2:B7"
    user.type("Range", "a9:", dialog)
    assert exact_fit(user) == pytest.approx([3, 10, 0])
    assert "A9:" in user.text_on_show()


def test_a_range_that_is_not_understood_keeps_the_dialog_open(user):
    user.drop(user.write("lab.csv", TWO_TABLES))
    dialog = change_reading(user)
    user.type("Range", "C9:A1", dialog)
    assert dialog.isVisible()
    assert "not a range" in dialog.remark.text()


def test_the_cells_follow_the_separator_and_the_encoding_and_types_stay(user):
    user.drop(user.write("groups.csv", "面积;价格\n1;1\n1;3\n2;10\n2;12\n", "gbk"))
    dialog = change_reading(user)
    user.choose("Its type", Kind.TEXT, dialog)
    user.choose("Separator", ",", dialog)
    assert dialog.cells.lines[0] == ["面积;价格"]
    user.choose("Separator", None, dialog)
    user.choose("Encoding", "cp1252", dialog)
    assert dialog.cells.lines[0][0] == "面积".encode("gbk").decode("cp1252")
    user.press("Read again", dialog)
    assert user.document.experiment.table.columns[0].kind is Kind.TEXT


def test_the_cells_follow_the_sheet(user):
    with xlsxwriter.Workbook(user.folder / "book.xlsx") as book:
        for name, slope in (("first", 2), ("second", 5)):
            sheet = book.add_worksheet(name)
            for row, cells in enumerate([("x", "y"), (1, slope), (2, 2 * slope), (4, 4 * slope)]):
                sheet.write_row(row + slope, 1, cells)
    user.drop(user.folder / "book.xlsx")
    dialog = change_reading(user)
    assert str(dialog.cells.outline) == "B3:C6"
    user.choose("Sheet", "second", dialog)
    assert str(dialog.cells.outline) == "B6:C9"
    user.press("Read again", dialog)
    assert exact_fit(user) == pytest.approx([0, 5])


def test_only_the_top_of_a_long_file_is_shown_and_a_range_may_go_on_below_it(user):
    user.drop(user.write("long.csv", "n,x,y\n" + "".join(f"7,{x},{2 * x + 1}\n" for x in range(5000))))
    dialog = change_reading(user)
    assert (len(dialog.cells.lines), str(dialog.cells.outline)) == (1000, "A1:C")
    cells = dialog.cells.cells
    dialog.cells.selectionModel().select(
        QItemSelection(cells.index(0, 1), cells.index(999, 2)), QItemSelectionModel.SelectionFlag.Select
    )
    user.press("Read again", dialog)
    assert (user.document.experiment.table.names, user.player.problem.rows_used) == (["x", "y"], 5000)


def test_a_sideways_table_is_one_click_from_being_turned(user):
    user.drop(user.write("年度数据.csv", YEARBOOK.format("支出(元),71,66,61,56\n"), "gbk"))
    user.press("Transpose")
    table = user.document.experiment.table
    assert list(table.column("指标").values) == [2023, 2022, 2021, 2020]
    assert user.player.problem.rows_used == 4
    assert "on its side" not in user.text_on_show()


def test_a_file_that_could_not_be_read_shows_its_cells(user):
    user.drop(user.write("words.csv", "x,y\n1,2\n"))
    dialog = change_reading(user, "Read it another way…")
    assert dialog.cells.lines == [["x", "y"], ["1", "2"]]
    assert "only one row" in dialog.remark.text()


def test_the_dialog_transposes(user):
    user.drop(user.write("across.csv", "x,1,2,3,4,5\ny,2,4,5,4,5\n"))
    dialog = change_reading(user)
    user.press("Transpose", dialog)
    assert dialog.size_line.text() == "Rows: 5 · Columns: 2"
    user.press("Read again", dialog)
    assert exact_fit(user) == pytest.approx([2.2, 0.6])


def test_malformed_lines_count_as_left_out(user):
    user.drop(user.write("torn.csv", BASE.replace("3,5", "9,1,200\n3,5")))
    assert "6 rows · 1 left out" in user.text_on_show()


def test_a_sideways_table_that_cannot_be_fitted_is_one_click_from_being_turned(user):
    user.drop(user.write("年度数据.csv", YEARBOOK.format(""), "gbk"))
    user.press("Transpose")
    assert exact_fit(user) == pytest.approx([-20100, 10])
