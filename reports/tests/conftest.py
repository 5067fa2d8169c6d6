import html
import json
import re
import shutil

import pytest

from ecsuite_reports.__main__ import main
from reports.tests.samples import save
from reports.tests.test_reading import VALIDATOR


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs a command in this process, which saves loading matplotlib. Gives status and output."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main([str(word) for word in words])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


@pytest.fixture
def report(command, tmp_path):
    """Gives the text of each page."""

    def run(kind, rows, **context):
        path = save(tmp_path / "result.json", kind, rows, **context)
        VALIDATOR.validate(json.loads(path.read_text()))
        assert command("report", path, "--out", "site")[0] == 0
        return {
            page.stem: " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.read_text())).split())
            for page in (tmp_path / "site").glob("*.html")
        }

    return run


@pytest.fixture(scope="session")
def tool(prefix):
    """Finds a program that only tests need. Without it, they are skipped."""

    def find(name):
        path = shutil.which(name) or shutil.which(name, path=prefix / "tools/bin")
        if not path:
            pytest.skip(f"{name} is not installed")
        return path

    return find
