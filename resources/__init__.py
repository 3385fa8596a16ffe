"""Samples, lessons, translations, the manual and the icon."""

from pathlib import Path

FOLDER = Path(__file__).parent
MANUAL = FOLDER / "manual" if (FOLDER / "manual").is_dir() else FOLDER.parent / "docs"
"""The wheel and the app carry a copy of docs/."""
THUMBNAILS = FOLDER / "thumbnails.json"
