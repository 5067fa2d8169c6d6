import errno
import os

import pytest

from ecsuite_reports.errors import InputError
from ecsuite_reports.site.folder import MANIFEST, write_site
from reports.tests.samples import contents, fuzz_row, save

OLD = {"index.html": b"old", "charts/stale.svg": b"old"}
NEW = {"index.html": b"new", "charts/fresh.svg": b"new"}


@pytest.mark.parametrize("own_files", [{}, {"CNAME": b"mine", "charts/mine.svg": b"mine"}])
def test_a_site_replaces_the_last_one_and_nothing_else(tmp_path, own_files):
    site = tmp_path / "site"
    write_site(site, OLD)
    for name, content in own_files.items():
        (site / name).write_bytes(content)
    write_site(site, NEW)
    assert contents(tmp_path) == {
        f"site/{name}": content
        for name, content in (NEW | own_files | {MANIFEST: (site / MANIFEST).read_bytes()}).items()
    }


def test_someone_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(InputError, match="not from an earlier site"):
        write_site(tmp_path, NEW)
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_a_full_disk_is_reported_and_changes_nothing(command, tmp_path, monkeypatch):
    def refuse(_handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_site(tmp_path / "site", OLD)
    save(tmp_path / "fuzz.json", "fuzz", [fuzz_row()])
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", refuse)
    message = "ecsuite: cannot write site: No space left on device\n"
    assert command("report", "fuzz.json", "--out", "site") == (3, message)
    assert contents(tmp_path) == before
