"""scikit-opt changes things that belong to the whole process. This keeps it from doing harm."""

import multiprocessing
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
from numpy.random.mtrand import get_bit_generator, set_bit_generator

_GLOBAL_RANDOM = threading.RLock()


@cache
def load_library() -> Any:
    """Imported late, as it loads SciPy. It also sets how processes start, and fails if that is set already."""
    with _GLOBAL_RANDOM:
        method = multiprocessing.get_start_method(allow_none=True)
        multiprocessing.set_start_method(None, force=True)
        try:
            import sko
        finally:
            multiprocessing.set_start_method(method, force=True)
    return sko


@contextmanager
def lent(bits: np.random.BitGenerator) -> Iterator[None]:
    """The library draws from NumPy's global generator; each run lends it one of its own."""
    with _GLOBAL_RANDOM:
        shared = get_bit_generator()
        set_bit_generator(bits)
        try:
            yield
        finally:
            set_bit_generator(shared)
