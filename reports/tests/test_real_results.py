"""What the other commands really write."""

import json
import os
import re
import shlex
from pathlib import Path

import pytest

from ecsuite_reports.ranking import contests
from ecsuite_reports.results.file import read_files
from ecsuite_reports.results.run import Run
from reports.tests.test_reading import VALIDATOR

SMALL = ("--workload", "get_random", "--entities", "1000")
MANUAL = (Path(__file__).parents[2] / "docs/results.md").read_text()
TABLE_ROW = re.compile(r"^  (\w+) +([\d.]+) +([\d.]+) - ([\d.]+) +\S+ +\S+ *(\w*)$", re.MULTILINE)


@pytest.fixture
def slowed(prefix):
    return lambda label, percent: f"{label}={prefix}/reports/tests/slowed-{percent}.so"


@pytest.mark.parametrize("rounds", [4, 12, 27])
def test_the_site_and_the_terminal_agree(ecsuite, slowed, tmp_path, rounds):
    builds = (slowed("a", 0), slowed("b", 3), slowed("c", 25), "arrays")
    table = ecsuite("bench", *builds, *SMALL, "--rounds", rounds, "--json", "bench.json").stdout
    printed = {name: rest for name, *rest in TABLE_ROW.findall(table)}
    [[contest]] = contests(Run(read_files([tmp_path / "bench.json"]))).values()
    assert len(printed) == len(contest.entries) == 4
    for entry in contest.entries:
        *figures, word = printed[entry.row.adapter]
        assert entry.standing == (word or "behind")
        for figure, value in zip(figures, entry.estimate, strict=True):
            last_digit = 10 ** -len(figure.partition(".")[2])
            assert value == pytest.approx(float(figure), abs=0.51 * last_digit)


def test_three_percent_more_instructions_trip_the_gate(ecsuite, command, slowed, tool):
    tool("valgrind")
    builds = (slowed("old", 0), slowed("same", 0), slowed("new", 3))
    counted = ("--metric", "instructions")
    assert ecsuite("bench", *builds, *SMALL, *counted, "--json", "all.json").returncode == 0
    assert command("compare", "all.json", *counted)[0] == 1
    assert command("compare", "all.json", *counted, "--labels", "old", "same")[0] == 0


@pytest.mark.parametrize(
    ("words", "page", "shown"),
    [
        (("bench", "arrays", *SMALL, "--rounds", "1"), "workloads", "get_random"),
        (("bench", "recs", "--game", "scene", "--rounds", "1"), "games", "Where the frame goes"),
        (("check", "recs", "--shard", "1/40"), "behaviour", "add-existing"),
        (("fuzz", "recs", "--seed", "1", "--operations", "500"), "fuzzing", "✓ nothing"),
        (("growth", "--policy", "doubling@16", "--trace", "ramp:99"), "growth", "Frame times"),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_results_fit_the_schema_and_reach_the_site(ecsuite, command, tmp_path, words, page, shown):
    assert ecsuite(*words, "--json", "result.json").returncode == 0
    VALIDATOR.validate(json.loads((tmp_path / "result.json").read_text()))
    assert command("report", "result.json", "--out", "site")[0] == 0
    assert shown in (tmp_path / f"site/{page}.html").read_text()


def test_a_counting_run_does_not_replace_a_timed_runs_memory(ecsuite, tmp_path):
    memory = ("bench", "arrays", "--workload", "memory", "--entities", "1k")
    ecsuite(*memory, "--rounds", "2", "--json", "1.json")
    ecsuite(*memory, "--metric", "allocations", "--json", "2.json")
    run = Run(read_files([tmp_path / "1.json", tmp_path / "2.json"]))
    assert ([len(row.samples) for row in run.benches], run.warnings()) == ([2], [])


@pytest.mark.parametrize(
    "words",
    [
        ("bench", "arrays", "--workload", "frame,has", "--entities", "100", "--rounds", "1"),
        ("bench", "arrays", *SMALL, "--metric", "instructions"),
        ("bench", "recs", "--game", "scene", "--rounds", "1"),
        ("check", "TOY", "--profile", "core", "--shard", "1/2"),
        ("check", "recs", "--profile", "transactions"),
        ("fuzz", "TOY", "--seed", "1", "--faults", "1"),
        ("growth", "--game", "scene", "--policy", "small", "--rounds", "1"),
        ("growth", "--policy", "small", "--trace", "ramp:99", "--budget", "1MiB"),
    ],
    ids=" ".join,
)
def test_every_key_that_is_written_is_in_the_schema_and_the_manual(
    ecsuite, prefix, tool, tmp_path, words
):
    if "instructions" in words:
        tool("valgrind")
    arguments = [prefix / "tests/toy.so" if word == "TOY" else word for word in words]
    ecsuite(*arguments, "--json", "result.json", env={"TOY_FAULT": "destroy-hurts-next"})
    file = json.loads((tmp_path / "result.json").read_text())
    VALIDATOR.validate(file)
    for part, objects in (("context", [file["context"]]), (file["kind"], file["results"])):
        keys = {key for each in objects for key in each}
        assert keys - set(VALIDATOR.schema["$defs"][part]["properties"]) == set()
        assert {key for key in keys if f"`{key}`" not in MANUAL} == set()


@pytest.mark.parametrize("name", ["check", "fuzz", "bench"])
def test_the_commit_is_the_one_at_the_start(ecsuite, prefix, tmp_path, name):
    # To this git, HEAD moves as soon as the work begins. A server's first start only greets it.
    git = tmp_path / "git"
    git.write_text("#!/bin/sh\n[ -e working -o -e hanging.pid ] && echo later || echo start\n")
    git.chmod(0o755)
    serve = shlex.join([str(prefix / "bin/ecsuite"), "serve", "recs"])
    server = f"pipe:[ -e greeted ] && touch working; touch greeted; {serve}"
    (tmp_path / "hangs.so").write_bytes((prefix / "bench/tests/flawed.so").read_bytes())
    arguments = {
        "check": [server, "--case", "core/spawn*"],
        "fuzz": [server, "--operations", "100"],
        "bench": ["hangs.so", *SMALL, "--timeout", "1"],
    }
    settings = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "ECSUITE_COMMIT": ""}
    ecsuite(name, *arguments[name], "--json", "result.json", env=settings)
    assert (tmp_path / "working").exists() or (tmp_path / "hanging.pid").exists()
    assert json.loads((tmp_path / "result.json").read_text())["context"]["commit"] == "start"
