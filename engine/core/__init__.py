"""What every layer uses: notes, settings, progress and saving."""

from engine.core.arrays import Floats, Indices, Mask
from engine.core.notes import InputError, Note, brief, printed, readable
from engine.core.progress import Cancelled, Progress, unwatched, within
from engine.core.saving import atomic_write
from engine.core.settings import Setting, Settings, parse_number, setting
