"""A short code for a table's contents, which shows at a glance whose data differ."""

import hashlib
import json

import numpy as np

from engine.data.table import Table


def fingerprint(table: Table) -> str:
    """It covers every column's name, kind and values, and not the table's name or notes."""
    digest = hashlib.sha256()
    for column in table.columns:
        digest.update(json.dumps([column.name, column.kind, len(column.labels)]).encode())
        for label in column.labels:
            digest.update(label.encode(errors="replace") + b"\0")
        # NaN and zero each have more than one spelling in bits; infinity is never in a table.
        digest.update(np.where(np.isnan(column.values), np.inf, column.values + 0.0).astype("<f8").data)
    # In groups, so that a spreadsheet never takes it for a number such as 12e345.
    return digest.digest()[:6].hex("-", 2)
