"""Skips a test whose tool is missing or too old. `scripts/test --all` fails it instead."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

LIBRARIES = Path(__file__).parents[2] / "adapters/libraries"


def numbers(text):
    version = re.search(r"\d+(\.\d+)*", text)
    return [int(number) for number in version[0].split(".")] if version else []


def version_of(path):
    run = subprocess.run([path, "--version"], capture_output=True, text=True)
    return numbers(run.stdout) if run.returncode == 0 else []


def need_kit(kit):
    """A kit needs the programs of its libraries, in the oldest version that one of them takes."""
    wanted = []
    for conf in LIBRARIES.glob("*/library.conf"):
        keys = dict(re.findall(r'(\w+)="(.*)"', conf.read_text()))
        if keys.get("kit") == kit:
            wanted += [word.partition(">=")[::2] for word in keys.get("programs", "").split()]
    # The last pair of each name is the one that stays.
    wanted.sort(key=lambda pair: numbers(pair[1]), reverse=True)
    for name, least in dict(wanted).items():
        if not shutil.which(name):
            pytest.skip(f"needs {name}")
        if least and version_of(name) < numbers(least):
            pytest.skip(f"needs {name} {least} or later")


def need_browser():
    """Gives its path. A snap has a /tmp of its own, and Ubuntu's stub only asks for the snap."""
    for path in filter(None, map(shutil.which, ["chromium", "google-chrome"])):
        if Path(path).resolve().name != "snap" and version_of(path):
            return path
    pytest.skip("needs chromium or google-chrome, and not as a snap")
