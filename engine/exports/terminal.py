"""Text that is safe to print."""


def printable(text: str) -> str:
    """A column's name must not send the terminal commands."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
