"""A sample of scripts/faults: one fault of each profile. scripts/soak tries them all."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[3] / "scripts" / "faults"
CAUGHT = {"fail", "crash", "timeout"}
SAMPLE = [
    ("core", "pending-removal-wins"),
    ("archetypes", "mask-test-is-any-of"),
    ("growth", "reset-leaves-pools"),
    ("relations", "two-targets-in-a-batch"),
    ("commands", "commands-sorted-by-kind"),
    ("transactions", "stamp-is-begin-number"),
    ("events", "observer-skips-empty-tables"),
    ("changes", "move-leaves-column-quiet"),
    ("hierarchy", "place-counts-itself"),
    ("ownership", "several-keeps-unused-value"),
]


@pytest.fixture
def library(prefix):
    return prefix / "faulty" / "faulty.so"


@pytest.fixture
def failures(ecsuite, library, tmp_path):
    def run(fault, command, *options):
        done = ecsuite(command, library, "--json", "r.json", *options, env={"ECSUITE_FAULT": fault})
        rows = json.loads((tmp_path / "r.json").read_text())["results"]
        found = [row for row in rows if row["outcome"] in CAUGHT]
        assert done.returncode == (1 if found else 0), done.stdout + done.stderr
        return found

    return run


def run_script(prefix, *arguments):
    return subprocess.run(
        [sys.executable, SCRIPT, *arguments],
        env={**os.environ, "ECSUITE_PREFIX": str(prefix)},
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.mark.parametrize(("profile", "fault"), SAMPLE)
def test_the_battery_catches(failures, profile, fault):
    assert failures(fault, "check", "--profile", profile)


@pytest.mark.parametrize(("profile", "fault"), SAMPLE)
def test_the_fuzzer_catches_and_its_case_replays(failures, tmp_path, profile, fault):
    search = ["--profile", profile, "--seed", 1, "--operations", "1M", "--faults", 1]
    (found,) = failures(fault, "fuzz", *search)
    assert found["steps"] <= 10
    (tmp_path / "found.ecs").write_text(found["text"])
    assert failures(fault, "check", "--cases", "found.ecs")
    assert not failures("", "check", "--cases", "found.ecs")


def test_the_fuzzer_reports_nothing_with_no_fault_on(failures):
    assert not failures("", "fuzz", "--seed", 1, "--operations", "1M")


def test_the_script_prints_a_row_and_runs_the_battery_with_no_fault_on(prefix):
    done = run_script(prefix, "--only", "battery", "mask-test-*")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "| `mask-test-is-any-of` | freecs 1.5.0 |" in done.stdout
    assert "catches 1 of 1 faults.\nWith no fault on, it reports nothing." in done.stdout


def test_the_script_refuses_an_unknown_fault(prefix):
    done = run_script(prefix, "no-such")
    assert done.returncode == 2
    assert "no fault is called no-such" in done.stderr


def test_the_library_refuses_an_unknown_fault(ecsuite, library):
    done = ecsuite("check", library, env={"ECSUITE_FAULT": "no-such"})
    assert done.returncode == 2
    assert "ECSUITE_FAULT names no fault: no-such" in done.stderr
