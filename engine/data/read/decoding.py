"""From a file's bytes to text."""

import io
import re
from collections.abc import Sequence
from typing import BinaryIO

from engine.core import InputError
from engine.data.options import ENCODINGS

_CHUNK = 1 << 18
_EVIDENCE = 1 << 14


def open_text(file: BinaryIO, encoding: str | None) -> io.TextIOWrapper:
    """Every kind of line ending becomes \\n, and bytes that do not fit the encoding become U+FFFD."""
    encoding = encoding or _detect(_first_beyond_ascii(file))
    file.seek(0)
    try:
        return io.TextIOWrapper(file, encoding, errors="replace")
    except LookupError:
        raise InputError(
            "There is no encoding “{name}”. Try one of: {names}.", name=encoding, names=ENCODINGS
        ) from None


def decode_all(texts: Sequence[bytes], encoding: str | None = None) -> list[str]:
    """Short texts in one encoding, which together they may betray."""
    encoding = open_text(io.BytesIO(b"\n".join(texts)), encoding).encoding
    return [text.decode(encoding, errors="replace") for text in texts]


def _first_beyond_ascii(file: BinaryIO) -> bytes:
    """The part of the file that can tell encodings apart, however far down it is."""
    while chunk := file.read(_CHUNK):
        if (not chunk.isascii() or b"\0" in chunk) and (found := re.search(rb"[\x80-\xff]|\0.\0.\0", chunk)):
            start = max(chunk.rfind(b"\n", 0, found.start()) + 1, found.start() - 1000)
            return (chunk[start:] + file.read(_EVIDENCE))[: _EVIDENCE + 4]
    return b""


def _detect(evidence: bytes) -> str:
    if not evidence:
        return "utf-8"
    import chardet

    if b"\0" not in evidence:
        # Rows of digits or tags drown a short header. With zero bytes (UTF-16), lines do not end on a single byte.
        parts = re.split(rb'(?<=[\r\n<>"])', evidence)
        evidence = b"".join(part for part in parts if not part.isascii())
    candidates = (*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be")
    found = chardet.detect(evidence, max_bytes=_EVIDENCE, include_encodings=candidates, compat_names=False)
    if found["encoding"] is None:
        raise InputError("This file is not text or a workbook. Save the table as CSV or xlsx.")
    return found["encoding"].removesuffix("-sig")
