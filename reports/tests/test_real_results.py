"""What the other commands really write."""

import json
import re

import pytest

from ecsuite_reports.ranking import contests
from ecsuite_reports.results.file import read_files
from ecsuite_reports.results.run import Run
from reports.tests.test_reading import VALIDATOR

SMALL = ("--workload", "get_random", "--entities", "1000")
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
