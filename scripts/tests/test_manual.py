"""What the manual links to or cites exists, and the commands and cases that it shows work."""

import fnmatch
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

TOP = Path(__file__).resolve().parents[2]
PAGES = [TOP / "README.md", *sorted((TOP / "docs").rglob("*.md"))]
WALKS = sorted((TOP / "docs/start").glob("*.md"))
CASES = TOP / "conformance/cases"
ROOTS = ("adapters", "bench", "common", "conformance", "docs", "reference", "reports", "scripts")
FETCHED = {"__pycache__", "build", "node_modules", "target"}
BLOCK = re.compile(r"^ *```\w*\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
# A command in a block of shell, in a sample of output, or in a sentence with nothing to fill in.
IN_SHELL = re.compile(r"^ *(.*\becsuite(?:\)\")? [a-z].*?)(?: +#.*)?$", re.MULTILINE)
IN_OUTPUT = re.compile(r"replay: (ecsuite .*)")
IN_PROSE = re.compile(r"`(ecsuite \w+ (?![^`]*[A-Z]{3})[^`]+)`")

# A block of a walk-through: the mark of output that depends on timings, its language, its text.
STAGE = re.compile(r"^(<!-- timings -->\n)?```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# Where a failure says that its step is.
PLACE = re.compile(r"\bcases/(\S+\.ecs):(\d+) +(.*)")

# What the examples run besides ecsuite.
PROGRAMS = {"dotnet": "exec ecsuite serve recs", "gdb": 'shift; exec "$@"'}


def prose(page):
    return BLOCK.sub("", page.read_text())


def code(page):
    """All that a page sets as code."""
    return "\n".join(BLOCK.findall(page.read_text()) + re.findall(r"`([^`]+)`", prose(page)))


def links(page):
    text = re.sub(r"`[^`]*`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
        yield (page.parent / path).resolve() if path else page, anchor


def sources():
    for root in ROOTS:
        for folder, folders, files in os.walk(TOP / root):
            folders[:] = set(folders) - FETCHED
            yield from (Path(folder, name) for name in files)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def examples():
    """Lists of commands. Those of one block may use each other's files."""
    for page in sorted(set(PAGES) - set(WALKS)):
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


def shortened(game):
    return re.sub(r"frames: \d+", "frames: 5", game)


def without_numbers(text):
    """Counts change with every new case, and the columns move with them."""
    return " ".join(re.sub(r"\d[\d.,]*", "0", text).split())


def page_id(page):
    return str(page.relative_to(TOP))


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
    for name in ("build/bin", "out/results", "bench/games/cliffs"):
        (folder / name).mkdir(parents=True)
    for name in ("bin/ecsuite", "faulty"):
        (folder / "build" / name).symlink_to(prefix / name)
    for name in ("old.so", "new.so", "mylib.so", "build/mylib.so", "build/toy.so"):
        (folder / name).symlink_to(prefix / "lib/ecsuite/adapters/recs.so")
    (folder / "failing.ecs").write_text("case one\nspawn a A=1\n")
    blocks = BLOCK.findall((TOP / "docs/start/choose.md").read_text())
    (game,) = (text for text in blocks if "kinds:" in text)
    (folder / "mygame.yaml").write_text(shortened(game))
    for cliff in (TOP / "bench/games/cliffs").glob("*.yaml"):
        (folder / cliff.relative_to(TOP)).write_text(shortened(cliff.read_text()))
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


@pytest.mark.parametrize("page", [*PAGES, TOP / "CHANGELOG.md"], ids=page_id)
def test_links_resolve(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_the_index_has_every_page():
    indexes = (TOP / "docs/README.md", TOP / "docs/spec/README.md")
    listed = {target for index in indexes for target, _ in links(index)}
    assert [page for page in PAGES[1:] if page not in listed | set(indexes)] == []


def test_pages_that_the_sources_cite_exist():
    for source in filter(Path.is_file, sources()):
        text = source.read_text(errors="replace")
        for path, anchor in re.findall(r"\b(docs/[a-z/-]+\.md)#?([\w-]*)", text):
            assert (TOP / path).exists(), f"{source}: {path}"
            assert not anchor or anchor in anchors(TOP / path), f"{source}: {path}#{anchor}"


@pytest.mark.parametrize("page", [*PAGES, TOP / "CHANGELOG.md"], ids=page_id)
def test_cited_files_exist(page):
    for path in re.findall(r"(?<![\w./-])[\w.-]+/[\w./-]*", code(page)):
        # A word in capitals stands for any name.
        pattern = re.sub(r"\b(?!README)[A-Z]{3,}\b", "*", path).rstrip("/.")
        if path.split("/")[0] in ROOTS:
            assert any(TOP.glob(pattern)), path
    for path, line, step in PLACE.findall(code(page)):
        assert (CASES / path).exists(), path
        assert (CASES / path).read_text().splitlines()[int(line) - 1].split(" ->")[0] == step


def test_cited_cases_and_clauses_exist(ecsuite):
    battery = {line.split()[0] for line in ecsuite("list", "--cases").stdout.splitlines()}
    profiles = "|".join({name.split("/")[0] for name in battery})
    spec = "".join(page.read_text() for page in (TOP / "docs/spec").glob("*.md"))
    clauses = set(re.findall(r"^\*\*([A-Z]+-\d+)\*\*", spec, re.MULTILINE))
    prefixes = "|".join({clause.split("-")[0] for clause in clauses})
    for page in PAGES:
        for name in re.findall(rf"(?<![\w/])(?:{profiles})/[\w*.-]+", code(page)):
            assert fnmatch.filter(battery, name), (page.name, name)
        for clause in re.findall(rf"\b(?:{prefixes})-\d+", page.read_text()):
            assert clause in clauses, (page.name, clause)


@pytest.mark.parametrize("page", WALKS, ids=page_id)
def test_a_walk_through_gives_what_it_shows(page, prefix, tmp_path):
    """One shell runs the page from the top. In output, a line of `...` stands for any lines."""
    if "ecsuite ci count" in page.read_text() and not shutil.which("valgrind"):
        pytest.skip("valgrind is not installed")
    (tmp_path / "build/bin").mkdir(parents=True)
    (tmp_path / "build/bin/ecsuite").symlink_to(prefix / "bin/ecsuite")
    script, shown = ["mkdir reader && cd reader"], {}
    for timings, language, text in STAGE.findall(page.read_text()):
        if language == "yaml":
            script.append(f"cat >mygame.yaml <<'END'\n{shortened(text)}END")
        elif language == "sh" and "scripts/setup" not in text:
            script.append(f"exec >{tmp_path}/{len(shown)}.out")
            for line in text.splitlines():
                command, _, status = line.partition("# exits with ")
                command = made_cheap(command) if "--game" in command else command
                script.append(f"{command}\n[ $? = {status or 0} ] || exit {len(script)}")
        elif language == "text":
            shown[f"{len(shown)}.out"] = "" if timings else text
    done = shell("\n".join(script), tmp_path)
    if "is not built" in done.stderr:
        pytest.skip(done.stderr)
    assert done.returncode == 0, f"{script[done.returncode]}\n{done.stderr}"
    assert shown
    for name, text in shown.items():
        for part in re.split(r"^\.\.\.$", text, flags=re.MULTILINE):
            assert without_numbers(part) in without_numbers((tmp_path / name).read_text())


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
    for page in set(PAGES) - set(WALKS):
        for text in BLOCK.findall(page.read_text()):
            for shown in re.findall(r"\becsuite [a-z]+[^#\n]*", text):
                assert any(shown.strip() in line for line in covered), (page.name, shown)


def test_game_files_play(ecsuite, tmp_path):
    games = re.findall(r"```yaml\n(.*?)```", (TOP / "docs/games.md").read_text(), re.DOTALL)
    assert games
    for game in games:
        (tmp_path / "game.yaml").write_text(game)
        done = ecsuite("bench", "recs", "--game", "game.yaml", "--rounds", 1)
        assert done.returncode == 0, done.stdout + done.stderr


def test_cases_pass_on_recs(ecsuite, tmp_path):
    blocks = BLOCK.findall((TOP / "docs/cases.md").read_text())
    cases = [text for text in blocks if text.startswith("case ")]
    assert cases
    (tmp_path / "manual.ecs").write_text("\n".join(cases))
    done = ecsuite("check", "recs", "--cases", "manual.ecs")
    assert done.returncode == 0, done.stdout + done.stderr
