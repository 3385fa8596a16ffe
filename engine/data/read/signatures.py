"""Tells a file's format from its first bytes. Its extension often lies: many an .xls is text or a web page."""

import re
from typing import BinaryIO, Literal

from engine.core import InputError
from engine.data.read.parsers.book import Format

Packing = Literal["zip", "tar", "gzip", "bzip2", "xz"]
_HEAD_BYTES = 1 << 18
_BINARY: dict[Format | Packing, bytes] = {
    "zip": rb"PK(?:\x03\x04|\x05\x06)",
    "tar": rb".{257}ustar(?:\0|  \0)",
    "gzip": rb"\x1f\x8b",
    "bzip2": rb"BZh[1-9]1AY&SY",
    "xz": rb"\xfd7zXZ\0",
    "excel": rb"\xd0\xcf\x11\xe0",
    "stata": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01",
    "spss": rb"\$FL[23]",
    # Version 4 has no signature, only the type, shape and name of its first matrix.
    "matlab": rb"MATLAB 5\.0 MAT-file|[\0-\x34]\0{3}.{8}[\0\x01]\0{3}[\x02-\x40]\0{3}[A-Za-z]",
}
_WRITTEN: dict[Format, bytes] = {
    "xml": rb"(?=<).*?<(?:\w+:)?Workbook\b",
    "web page": rb"(?=<).*?<(?:html|table)[\s>]",
    "arff": rb"(?:\s|%[^\r\n]*)*+@relation\b",
}


def identify(file: BinaryIO) -> Format | Packing | Literal["text"]:
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    for kind, signature in _BINARY.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    # Without byte order mark and zeros, ASCII looks the same in every encoding.
    written = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    for kind, signature in _WRITTEN.items():
        if re.match(signature, written, re.DOTALL | re.IGNORECASE):
            return kind
    _refuse_relatives(head)
    return "text"


def _refuse_relatives(head: bytes) -> None:
    if re.match(rb"MATLAB 7\.\d MAT-file|# Created by Octave|Octave-1-", head):
        raise InputError("This kind of MATLAB or Octave file cannot be read. Save it again with save -v7.")
    if head.startswith((b"Rar!\x1a", b"7z\xbc\xaf")):
        raise InputError("RAR and 7z archives cannot be read. Unpack the file first.")
    if re.match(
        rb"\x09[\0\x02\x04\x08][\x04\x06\x08\x10]\0..[\x10\0][\0\x01]|MIME-Version:", head, re.DOTALL
    ):
        raise InputError(
            "This old kind of Excel file cannot be read. Open it in Excel or WPS, and save it as xlsx."
        )
