"""The manual's links lead somewhere, and the commands and cases that it shows work."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

TOP = Path(__file__).parents[2]
ECSUITE = Path(os.environ.get("ECSUITE_PREFIX", TOP / "build")).resolve() / "bin/ecsuite"
PAGES = [TOP / "README.md", *sorted((TOP / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^ *```\w*\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
# These need no peer and no file of the reader's.
SELF_CONTAINED = re.compile(r"new |(check|fuzz|list) recs|growth --policy")


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def shown_commands():
    blocks = "".join(block for page in PAGES for block in BLOCK.findall(page.read_text()))
    lines = re.findall(r"(?:^|[ /])ecsuite ([a-z].*)", blocks, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def run(*arguments, cwd=None):
    done = subprocess.run(
        [ECSUITE, *arguments], cwd=cwd, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(TOP)))
def test_links_resolve(page):
    text = re.sub(r"`[^`]*`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("command", sorted({words[0] for words in shown_commands()}))
def test_options_exist(command):
    offered = set(re.findall(r"--[\w-]+", run(command, "--help")))
    shown = [word for words in shown_commands() if words[0] == command for word in words]
    assert {word for word in shown if word.startswith("--")} <= offered


@pytest.mark.parametrize(
    "words",
    [words for words in shown_commands() if SELF_CONTAINED.match(" ".join(words))],
    ids=" ".join,
)
def test_commands_run(words, tmp_path):
    assert run(*words, cwd=tmp_path)


def test_cases_pass_on_recs(tmp_path):
    blocks = BLOCK.findall((TOP / "docs/cases.md").read_text())
    cases = [block for block in blocks if block.startswith("case ")]
    assert cases
    (tmp_path / "manual.ecs").write_text("\n".join(cases))
    run("check", "recs", "--cases", tmp_path / "manual.ecs")
