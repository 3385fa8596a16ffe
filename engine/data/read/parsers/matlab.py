"""MATLAB's and Octave's .mat files. Variables of one length stand side by side, and each length is a sheet."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from scipy.io import loadmat
from scipy.sparse import issparse

from engine.core import InputError, Note
from engine.data.read.parsers.book import Cells, Request, Tab, check_size, from_variables

Variables = dict[str, NDArray[Any]]
_FOR_PLOTTING = re.compile(r"(?i)(?:fit|hat|pred|plot|line|grid|^xx|^yy)$")


def tabs(file: BinaryIO, request: Request) -> Sequence[Tab]:
    found = [one for name, value in loadmat(file).items() if name[:2] != "__" for one in _fields(name, value)]
    matrices = {name: matrix for name, value in found if (matrix := _matrix(value, request)) is not None}
    unread = [name for name, _ in found if name not in matrices]
    if not matrices:
        raise InputError(
            "This MATLAB file has no vector or matrix of real numbers. Save a table with writetable, as CSV."
        )
    lengths = {matrix.size for matrix in matrices.values() if 1 in matrix.shape}
    groups: dict[int, Variables] = {}
    # The target is looked for in the last column.
    for name, matrix in sorted(matrices.items(), key=lambda variable: _is_target(variable[0])):
        height, width = matrix.shape
        lies_sideways = height not in lengths and width in lengths
        matrix = matrix.T if height == 1 or lies_sideways else matrix
        groups.setdefault(len(matrix), {})[name] = matrix

    def promise(height: int) -> tuple[bool, bool, int]:
        return (
            any(map(_is_target, groups[height])),
            not all(map(_FOR_PLOTTING.search, groups[height])),
            height,
        )

    ranked = sorted(groups, key=promise, reverse=True)
    return [
        Tab(", ".join(groups[height]), partial(_read, groups[height], unread, request)) for height in ranked
    ]


def _is_target(name: str) -> bool:
    return name.rpartition(".")[2] in ("y", "Y")


def _fields(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A struct gives its fields, and anything else itself."""
    if type(value) is np.ndarray and value.dtype.names:
        for field in value.dtype.names:
            yield from _fields(f"{name}.{field}", value[field].item() if value.size == 1 else value[field])
    else:
        yield name, value


def _matrix(value: Any, request: Request) -> NDArray[Any] | None:
    """None for what cannot be a table's columns."""
    if issparse(value):
        check_size(value.shape[0], value.shape[1], request)
        value = value.toarray()
    if type(value) is not np.ndarray or value.size < 2 or value.ndim > 2:
        return None
    if value.dtype == object:
        # A cell array will do if each cell holds one number or one text.
        if not all(type(cell) is np.ndarray and cell.size < 2 and _is_plain(cell) for cell in value.flat):
            return None
        cells = [cell.item() if cell.size else None for cell in value.flat]
        return np.array(cells, object).reshape(len(value), -1)
    return value.reshape(len(value), -1) if _is_plain(value) else None


def _is_plain(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "biufU"


def _read(variables: Variables, unread: list[str], request: Request) -> Cells:
    check_size(sum(matrix.size for matrix in variables.values()), 1, request)
    columns = (
        (name if matrix.shape[1] == 1 else f"{name}{number}", column.tolist())
        for name, matrix in variables.items()
        for number, column in enumerate(matrix.T, 1)
    )
    note = Note(
        "These variables are left out, as they are no vectors or matrices of real numbers: {names}.",
        names=unread,
    )
    return from_variables(columns, *[note] if unread else [])
