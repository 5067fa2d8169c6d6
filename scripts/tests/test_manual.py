"""The manual's links lead somewhere, and the commands and cases that it shows work."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

TOP = Path(__file__).parents[2]
PAGES = [TOP / "README.md", *sorted((TOP / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^ *```\w*\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
# A command in a block of shell, in a sample of output, or in a sentence with nothing to fill in.
IN_SHELL = re.compile(r"^ *(.*\becsuite(?:\)\")? [a-z].*?)(?: +#.*)?$", re.MULTILINE)
IN_OUTPUT = re.compile(r"replay: (ecsuite .*)")
IN_PROSE = re.compile(r"`(ecsuite \w+ (?![^`]*[A-Z]{3})[^`]+)`")

# What the examples run besides ecsuite.
PROGRAMS = {"dotnet": "exec ecsuite serve recs", "gdb": 'shift; exec "$@"'}


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def examples():
    """Lists of commands. Those of one block may use each other's files."""
    for page in PAGES:
        blocks = BLOCK.findall(page.read_text())
        found = [IN_OUTPUT.findall(block) or IN_SHELL.findall(block) for block in blocks]
        found += [[" ".join(line.split())] for line in IN_PROSE.findall(prose(page))]
        for lines in filter(None, found):
            yield pytest.param(lines, id=f"{page.name}: {lines[0]}")


def made_cheap(line):
    if "--game" in line:
        return line + " --rounds 1"
    if "ecsuite bench" in line:
        # Times can be compared from four rounds on.
        rounds = 4 if "--rounds" in line and "--json" in line else 1
        line = re.sub(r" --entities \S+", "", line) + f" --entities 100 --rounds {rounds}"
        return line if "--workload" in line else line + " --workload get_random"
    if "ecsuite compare" in line:
        return line + " --threshold 10000"
    if "ecsuite growth" in line:
        return line + " --rounds 1 --allocator glibc"
    if "ecsuite fuzz" in line:
        return line + " --operations 10k"
    if re.search(r"check (build/mylib|'pipe:)", line) and "--case" not in line:
        return line + " --case 'core/spawn*'"
    return line


def shell(line, folder):
    path = f"{folder}/build/bin{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["sh", "-c", line],
        cwd=folder,
        env=os.environ | {"PATH": path},
        input="",
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.fixture(scope="module")
def readers_files(prefix, tmp_path_factory):
    """The files that the examples name. recs stands for the reader's library."""
    folder = tmp_path_factory.mktemp("reader")
    for name in ("build/bin", "findings", "out/results"):
        (folder / name).mkdir(parents=True)
    for name in ("bin/ecsuite", "faulty"):
        (folder / "build" / name).symlink_to(prefix / name)
    for name in ("old.so", "new.so", "mylib.so", "build/mylib.so"):
        (folder / name).symlink_to(prefix / "lib/ecsuite/adapters/recs.so")
    for name in ("failing.ecs", "findings/mylib-destroy+get.ecs"):
        (folder / name).write_text("case one\nspawn a A=1\n")
    blocks = BLOCK.findall((TOP / "docs/start/choose.md").read_text())
    (game,) = (text for text in blocks if "kinds:" in text)
    (folder / "mygame.yaml").write_text(re.sub(r"frames: \d+", "frames: 5", game))
    for name, script in PROGRAMS.items():
        (folder / "build/bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / "build/bin" / name).chmod(0o755)
    for line in (
        "ecsuite check recs --case 'core/spawn*' --json out/check.json",
        "ecsuite growth --policy small --trace ramp:100 --json growth.json",
        "ecsuite bench recs --json out/bench.json",
        "cp out/*.json out/results && cp out/bench.json old.json && cp old.json new.json",
    ):
        done = shell(made_cheap(line), folder)
        assert done.returncode == 0, done.stderr
    return folder


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(TOP)))
def test_links_resolve(page):
    text = re.sub(r"`[^`]*`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("lines", list(examples()))
def test_commands_run(lines, readers_files, tmp_path):
    folder = shutil.copytree(readers_files, tmp_path / "reader", symlinks=True)
    left_out = []
    for line in lines:
        # Options are read in order, so this checks the values that the cheap form drops.
        if made_cheap(line) != line:
            parsed = shell(f"{line} --help", folder)
            assert parsed.returncode == 0, f"{line}\n{parsed.stderr}"
        done = shell(made_cheap(line), folder)
        if "is not built" in done.stderr:
            left_out.append(line)
            continue
        status = 1 if "ECSUITE_FAULT=" in line else 0
        assert done.returncode == status, f"{line}\n{done.stdout}{done.stderr}"
    if left_out:
        pytest.skip(f"a peer is not built: {left_out}")


def test_no_command_in_a_block_is_passed_over():
    covered = [line for example in examples() for line in example.values[0]]
    for page in PAGES:
        for text in BLOCK.findall(page.read_text()):
            for shown in re.findall(r"\becsuite [a-z]+[^#\n]*", text):
                assert any(shown.strip() in line for line in covered), (page.name, shown)


def test_cases_pass_on_recs(ecsuite, tmp_path):
    blocks = BLOCK.findall((TOP / "docs/cases.md").read_text())
    cases = [text for text in blocks if text.startswith("case ")]
    assert cases
    (tmp_path / "manual.ecs").write_text("\n".join(cases))
    done = ecsuite("check", "recs", "--cases", "manual.ecs")
    assert done.returncode == 0, done.stdout + done.stderr
