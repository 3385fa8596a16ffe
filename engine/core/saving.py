"""Why a file cannot be read, and writing one so that a full disk or a crash leaves the earlier one whole."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from engine.core.notes import InputError, Note

LOCKED = Note("it is open in another program, or you may not write there")
CAUSES = {
    errno.ENOSPC: Note("the disk is full"),
    errno.ENOENT: Note("its folder does not exist"),
    errno.EISDIR: Note("a folder or a device has that name"),
    errno.EACCES: LOCKED,
    errno.EPERM: LOCKED,
    errno.EROFS: LOCKED,
}


@contextmanager
def opened(path: Path) -> Iterator[tuple[BinaryIO, int]]:
    """The file, and its size."""
    name = path.name or str(path)
    try:
        if path.is_dir():
            raise InputError("“{name}” is a folder. Choose a file inside it.", name=name)
        if not path.exists():  # On Windows, a name with * in it would fail with another error.
            raise FileNotFoundError
        if not path.is_file():
            raise InputError("“{name}” is not an ordinary file. Save the table to a file first.", name=name)
        with path.open("rb") as stream:
            yield stream, path.stat().st_size
    except FileNotFoundError:
        raise InputError("There is no file “{path}”.", path=str(path)) from None
    except PermissionError:
        raise InputError(
            "“{name}” is locked or not yours to read. Close it in any other program and try again.", name=name
        ) from None
    except OSError as error:
        raise InputError(
            "“{name}” cannot be read: {reason}.", name=name, reason=error.strerror or error
        ) from None


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """The bytes go to a draft beside the file, which takes its place only once they are all on the disk."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".fitscope-{os.urandom(8).hex()}.tmp"
    try:
        permissions = _permissions_to_keep(target)
        with draft.open("x+b") as stream:
            if permissions is not None:
                with suppress(OSError):  # Memory sticks have none.
                    draft.chmod(permissions)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise _cannot_be_saved(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def save_bytes(contents: bytes, path: Path) -> None:
    with atomic_write(path) as stream:
        stream.write(contents)


def make_folder(path: Path) -> None:
    """For the user's eyes only."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_be_saved(path, error) from None


def is_read_only(path: Path) -> bool:
    """The mark on the file counts even for an administrator, whom the system would let write."""
    try:
        return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
    except OSError:
        return False


def _cannot_be_saved(path: Path, error: OSError) -> InputError:
    cause = CAUSES.get(error.errno or 0) or error.strerror or str(error)
    return InputError("“{name}” cannot be saved: {cause}.", name=path.name, cause=cause)


def _permissions_to_keep(target: Path) -> int | None:
    """Replacing a file asks only the folder's leave, so the file's own protection is checked here."""
    if not target.exists():
        return None
    if not target.is_file():
        raise OSError(errno.EISDIR, "not a file")
    if is_read_only(target):
        raise InputError("“{name}” is read-only. Save under another name.", name=target.name)
    return target.stat().st_mode & 0o777
