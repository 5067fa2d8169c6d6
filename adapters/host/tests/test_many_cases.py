"""A server that says so serves many cases, and a failure counts once a fresh one repeats it."""

import json
import shlex
import sys
from pathlib import Path

import pytest

SERVER = Path(__file__).with_name("counting_server.py")
CASES = "".join(f"case c{value}\nspawn a A={value}\n\n" for value in range(10, 20))


@pytest.fixture
def check(ecsuite, tmp_path):
    """Gives the row of the unlucky case, and the starts beside the one that reads the claims."""

    def run(mode, way, *options, cases=CASES):
        (tmp_path / "own.ecs").write_text(cases)
        server = "pipe:" + shlex.join([sys.executable, "-S", str(SERVER), mode, way])
        ecsuite("check", server, "--cases", "own.ecs", "--jobs", 1, "--json", "r.json", *options)
        rows = json.loads((tmp_path / "r.json").read_text())["results"]
        assert [row["outcome"] for row in rows if row["case"] != "c13"] == ["pass"] * (
            len(rows) - 1
        )
        [unlucky] = [row for row in rows if row["case"] == "c13"]
        return unlucky, len((tmp_path / "starts").read_text().split()) - 1

    return run


@pytest.mark.parametrize(("mode", "expected"), [("many", 1), ("one", 10)])
def test_only_a_server_that_says_so_is_kept(check, mode, expected):
    row, starts = check(mode, "right")
    assert (row["outcome"], starts) == ("pass", expected)


def test_a_failure_is_confirmed_in_a_server_of_its_own(check):
    row, starts = check("many", "wrong")
    assert (row["outcome"], starts) == ("fail", 3)
    assert "fresh server" not in row["message"]


def test_a_listed_failure_costs_one_start(check, tmp_path):
    (tmp_path / "known.txt").write_text("c13  it is unlucky\n")
    row, starts = check("many", "wrong", "--known", "known.txt")
    assert (row["outcome"], starts) == ("fail", 2)


def test_what_an_earlier_case_left_behind_is_named(check):
    row, _ = check("many", "wrong-when-used")
    assert row["outcome"] == "fail"
    assert "passes in a fresh server" in row["message"]


@pytest.mark.parametrize("mode", ["many", "one"])
def test_a_timeout_that_does_not_repeat_is_no_failure(check, tmp_path, mode):
    row, _ = check(mode, "slow-once", "--timeout", 2)
    assert (tmp_path / "paused").exists()
    assert row["outcome"] == "pass"


def test_a_setting_of_zero_reaches_the_server(check, tmp_path):
    check("many", "right", cases="case c13\nconfig capacity=0 step=5\nspawn a\n")
    request = json.loads((tmp_path / "worlds").read_text())
    assert request == {"op": "world-new", "capacity": 0, "step": 5}


def test_a_crash_that_needs_earlier_sequences_shows_what_the_server_said(ecsuite, tmp_path):
    ecsuite("new", "python", "toy")
    adapter = tmp_path / "toy/adapter.py"
    making = "self.world = toy.World()"
    counting = 'World.made = getattr(World, "made", 0) + 1; assert World.made < 9, "worn out"; '
    adapter.write_text(adapter.read_text().replace(making, counting + making))
    server = "pipe:" + shlex.join([sys.executable, str(adapter)])
    run = ecsuite("fuzz", server, "--seed", 1, "--operations", "100k", "--faults", 1)
    assert run.returncode == 1
    assert "an earlier one may have damaged the library" in run.stdout
    assert "AssertionError: worn out" in run.stdout
