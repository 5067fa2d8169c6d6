"""Fixtures for the tests that run commands as a user would."""

import os
import subprocess
from pathlib import Path

import pytest

# Containers often set this, and it hides what goes wrong when output is buffered, as users' is.
os.environ.pop("PYTHONUNBUFFERED", None)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that lacks a tool")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    may_skip = not item.config.getoption("--no-skips") or item.get_closest_marker("needs_kernel")
    if report.skipped and not may_skip:
        *_, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"{reason}, and no test may be skipped"
    return report


@pytest.fixture(scope="session")
def prefix():
    """The build tree or installation under test."""
    return Path(os.environ.get("ECSUITE_PREFIX", Path(__file__).parent / "build")).resolve()


@pytest.fixture
def ecsuite(prefix, tmp_path):
    """Runs the front door, in the test's own folder unless told otherwise."""

    def run(*arguments, env=None, cwd=tmp_path, timeout=120, **options):
        return subprocess.run(
            [prefix / "bin" / "ecsuite", *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=True,
            timeout=timeout,
            check=False,
            **options,
        )

    return run
