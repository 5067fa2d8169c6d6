"""Writes files and folders whole or not at all."""

import ctypes
import errno
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import InputError

# Lists a site's files, so that the next site replaces those and no others.
MANIFEST = ".ecsuite-site"
STAGING_PREFIX = ".ecsuite-partial-"

AT_FDCWD = -100
RENAME_EXCHANGE = 2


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


def write_file(path: Path, content: bytes) -> None:
    if path.exists() and not path.is_file():
        # A device or pipe, such as /dev/stdout, must not be replaced.
        path.write_bytes(content)
        return
    target = path.resolve()
    with staged(target.parent, {target.name: content}, path) as folder:
        (folder / target.name).replace(target)


def write_new_folder(path: Path, files: Mapping[str, bytes]) -> None:
    with staged(path.parent, files, path) as folder:
        folder.rename(path)


def exchange(first: Path, second: Path) -> bool:
    """Swaps two folders in one step, where the system can."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None)
    if rename is None:
        return False
    return bool(rename(AT_FDCWD, bytes(first), AT_FDCWD, bytes(second), RENAME_EXCHANGE) == 0)


def files_in(folder: Path) -> Iterator[str]:
    for path in folder.rglob("*"):
        if path.is_symlink() or not path.is_dir():
            yield path.relative_to(folder).as_posix()


def listed_files(site: Path) -> set[str]:
    with suppress(FileNotFoundError):
        return set((site / MANIFEST).read_text(errors="replace").splitlines())
    return set()


def can_swap(site: Path, listed: set[str]) -> bool:
    return (
        all(name in listed for name in files_in(site))
        and os.access(site.parent, os.W_OK)
        and not site.is_mount()
        and not Path.cwd().is_relative_to(site)
    )


def move_each(source: Path, site: Path, listed: set[str]) -> None:
    """Charts go before the pages that show them, and stale files go last."""
    fresh = sorted(files_in(source), key=lambda name: (name == MANIFEST, "/" not in name))
    stale = listed.intersection(files_in(site)).difference(fresh)
    for name in fresh:
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).replace(site / name)
    for name in stale:
        (site / name).unlink()


def require_writable_folder(path: Path) -> None:
    """For before long work. The folder need not exist yet."""
    nearest = next(part for part in (path, *path.absolute().parents) if os.path.lexists(part))
    if not nearest.is_dir():
        raise InputError(f"{nearest}: not a folder")
    if not os.access(nearest, os.W_OK | os.X_OK):
        cause = errno.EROFS if os.statvfs(nearest).f_flag & os.ST_RDONLY else errno.EACCES
        raise InputError(f"cannot write in {path}: {os.strerror(cause)}")


def check_site_folder(site: Path, names: Mapping[str, bytes]) -> None:
    """Refuses to overwrite what no earlier site wrote."""
    require_writable_folder(site)
    if not (site / MANIFEST).exists():
        for name in names:
            if (site / name).exists():
                raise InputError(f"{site / name} is not from an earlier site; choose another --out")


def write_site(path: Path, files: Mapping[str, bytes]) -> None:
    """Swaps the whole folder, unless it holds other files too: then each file is replaced whole."""
    check_site_folder(path, files)
    site = path.resolve()
    files = {**files, MANIFEST: "\n".join([*files, MANIFEST, ""]).encode()}
    if not site.exists():
        with staged(site.parent, files, path) as folder:
            folder.rename(site)
        return

    listed = listed_files(site)
    whole = can_swap(site, listed)
    with staged(site.parent if whole else site, files, path) as folder:
        if not (whole and exchange(folder, site)):
            move_each(folder, site, listed)
