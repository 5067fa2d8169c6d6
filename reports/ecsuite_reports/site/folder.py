"""Puts a new site in the place of the last one."""

import ctypes
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..files import require_writable_folder, staged

# Lists a site's files, so that the next site replaces those and no others.
MANIFEST = ".ecsuite-site"

AT_FDCWD = -100
RENAME_EXCHANGE = 2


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
