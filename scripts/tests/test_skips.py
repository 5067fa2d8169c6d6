"""A test is skipped when its tool is old or missing, and then fails under --no-skips."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.tests.tools import need_browser, need_kit

ROOT = Path(__file__).parents[2]
SKIPPING = """
import pytest

def test_in_the_body(): pytest.skip("needs a")

@pytest.mark.skipif(True, reason="needs b")
def test_by_a_mark(): pass

@pytest.mark.needs_kernel
def test_of_the_kernel(): pytest.skip("needs c")
"""


@pytest.fixture
def mock(tmp_path, monkeypatch):
    """Adds a program to a PATH that starts empty."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def add(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
        return str(tmp_path / name)

    return add


def reason_to_skip(need, *arguments):
    try:
        need(*arguments)
    except pytest.skip.Exception as skipped:
        return str(skipped)
    return None


@pytest.mark.parametrize(
    ("kit", "program", "old", "enough"),
    [
        ("rust", "cargo", "cargo 1.75.0", "cargo 1.88.0"),
        ("javascript", "node", "v12.22.9", "v18.19.1"),
        ("java", "javac", "javac 11.0.2", "javac 17"),
    ],
)
def test_a_kit_needs_a_tool_that_is_new_enough(mock, kit, program, old, enough):
    mock("npm", "")
    mock("mvn", "")
    assert reason_to_skip(need_kit, kit) == f"needs {program}"
    mock(program, f"echo {old}")
    assert "or later" in reason_to_skip(need_kit, kit)
    mock(program, f"echo {enough}")
    assert reason_to_skip(need_kit, kit) is None


def test_neither_a_snap_nor_its_stub_is_a_browser(mock, tmp_path):
    mock("chromium", "echo install the snap; exit 1")
    assert "snap" in reason_to_skip(need_browser)
    (tmp_path / "chromium").unlink()
    (tmp_path / "chromium").symlink_to(mock("snap", "echo Chromium 150.0"))
    assert "snap" in reason_to_skip(need_browser)
    chrome = mock("google-chrome", "echo Google Chrome 150.0")
    assert reason_to_skip(need_browser) is None
    assert need_browser() == chrome


@pytest.mark.parametrize(
    ("options", "status", "summary"),
    [([], 0, "3 skipped"), (["--no-skips"], 1, "1 failed, 1 skipped, 1 error")],
)
def test_no_skips(tmp_path, options, status, summary):
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "test_it.py").write_text(SKIPPING)
    command = [sys.executable, "-m", "pytest", "--quiet", *options]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == status
    assert run.stdout.splitlines()[-1].startswith(summary)
