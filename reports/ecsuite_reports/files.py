"""Writes files and folders whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError

STAGING_PREFIX = ".ecsuite-partial-"


def is_running(process: int) -> bool:
    try:
        os.kill(process, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:
        pass
    return True


def sweep(parent: Path) -> None:
    """Removes what killed writers left behind."""
    for folder in parent.glob(f"{STAGING_PREFIX}*"):
        owner = folder.name.removeprefix(STAGING_PREFIX)
        if owner.isdecimal() and (int(owner) == os.getpid() or not is_running(int(owner))):
            shutil.rmtree(folder, ignore_errors=True)


def write_durably(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


@contextmanager
def staged(parent: Path, files: Mapping[str, bytes], goal: Path) -> Iterator[Path]:
    """A hidden folder in `parent` that holds the files. Errors name `goal`."""
    folder = parent / f"{STAGING_PREFIX}{os.getpid()}"
    try:
        parent.mkdir(parents=True, exist_ok=True)
        sweep(parent)
        for name, content in files.items():
            write_durably(folder / name, content)
        yield folder
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(goal)) from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def is_written_in_place(path: Path) -> bool:
    """A device or a pipe cannot be replaced, and neither can the file behind an open descriptor."""
    return str(path) in ("/dev/stdout", "/dev/stderr") or (path.exists() and not path.is_file())


def write_file(path: Path, content: bytes) -> None:
    if is_written_in_place(path):
        with path.open("ab") as stream:
            stream.write(content)
        return
    target = path.resolve()
    with staged(target.parent, {target.name: content}, path) as folder:
        (folder / target.name).replace(target)


def write_new_folder(path: Path, files: Mapping[str, bytes]) -> None:
    with staged(path.parent, files, path) as folder:
        folder.rename(path)


def require_writable_folder(path: Path, file: Path | None = None) -> None:
    """For before long work. The folder need not exist yet. Errors name `file`, if there is one."""
    nearest = next(part for part in (path, *path.absolute().parents) if os.path.lexists(part))
    if not nearest.is_dir():
        raise InputError(f"{nearest}: not a folder")
    if not os.access(nearest, os.W_OK | os.X_OK):
        cause = errno.EROFS if os.statvfs(nearest).f_flag & os.ST_RDONLY else errno.EACCES
        goal = file or f"in {path}"
        raise InputError(f"cannot write {goal}: {os.strerror(cause)}")


def require_writable_file(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"cannot write {path}: it names a folder")
    if not is_written_in_place(path):
        require_writable_folder(path.resolve().parent, path)
