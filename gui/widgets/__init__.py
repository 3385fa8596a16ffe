"""Controls that know nothing of regression."""

from gui.widgets.cells import Cell, CellTable, Heading, number_cell
from gui.widgets.controls import Choice, Field, Line, button, describe, label, switch, text_box, tool_button
from gui.widgets.layouts import STRETCH, Fold, boxed, clear, column, form, row, scrolling
