"""What the engine says to people, kept as a template plus values so that it can be translated."""

import math
from collections.abc import Callable

LONGEST_LIST = 8
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Note:
    """A sentence or label. Its English template is also its code in the translation catalogue."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = str, typeset: bool = False) -> str:
        """Typeset numbers are for the window. Files and the terminal keep those that programs can read."""

        def show(value: object) -> str:
            if isinstance(value, Note):
                return value.render(translate, typeset)
            if isinstance(value, list | tuple):
                more = ["…"] if len(value) > LONGEST_LIST else []
                return ", ".join([*map(show, value[:LONGEST_LIST]), *more])
            if isinstance(value, float):
                return printed(value, 6) if typeset else readable(value)
            return str(value)

        def show_alone(value: object) -> str:
            """In a list, commas between thousands would be taken for those between its items."""
            return f"{value:,}" if typeset and isinstance(value, int) and value >= 100_000 else show(value)

        values = {key: show_alone(value) for key, value in self.values.items()}
        return translate(self.template).format(**values)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Note({self.render()!r})"


class InputError(Exception):
    """Input that cannot be used, with one sentence that names the cause."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.note = Note(template, **values)
        super().__init__(self.note.render())


def readable(number: float | None, digits: int = 6) -> str:
    """A number rounded to what a person reads; a dash where it is undefined."""
    if number is None or math.isnan(number):
        return "–"
    if math.isinf(number):
        return "∞" if number > 0 else "-∞"
    if 10 ** (digits - 1) <= abs(number) < 1e10:
        return f"{number:.0f}"
    return f"{number + 0.0:.{digits}g}"


def printed(number: float | None, digits: int = 5) -> str:
    """As a book prints it: 3.19×10⁹. For reading only, as no program takes it for a number."""
    if number is None or not math.isfinite(number):
        return readable(number).replace("-", "−")
    if number == 0 or 1e-4 <= abs(number) < 999_999.5:
        return readable(number, digits).replace("-", "−")
    multiple, power = f"{number:.{digits - 1}e}".split("e")
    return f"{float(multiple):.{digits}g}×10{str(int(power)).translate(RAISED)}".replace("-", "−")


def brief(number: float | None, digits: int = 6) -> str:
    """Printed to be taken in at a glance: beside a power of ten, four digits at most."""
    text = printed(number, digits)
    return printed(number, min(digits, 4)) if "×" in text else text
