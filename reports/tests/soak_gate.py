"""Measures the gate with real runs: `scripts/soak gate`. Arguments choose among the methods."""

import contextlib
import io
import itertools
import os
import subprocess
import sys
from pathlib import Path

from ecsuite_reports.__main__ import main as reports_main

PREFIX = Path(os.environ.get("ECSUITE_PREFIX", "build")).resolve()
KEPT = Path("out/soak/gate")
RUNS = 20
COUNTED = ("--metric", "instructions")


file_numbers = itertools.count(1)


def bench(*words):
    file = str(KEPT / f"{next(file_numbers):03}.json")
    work = ["--workload", "get_random", "--entities", "10k", "--json", file]
    command = [PREFIX / "bin/ecsuite", "bench", *words, *work]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return file


def trips(*words):
    with contextlib.redirect_stdout(io.StringIO()):
        status = reports_main(["compare", *words])
    assert status in (0, 1)
    return status


def build(label, percent):
    return f"{label}={PREFIX}/reports/tests/slowed-{percent}.so"


def interleaved(percent):
    return trips(bench(build("old", 0), build("new", percent), "--rounds", "60"))


def separate(percent):
    old = bench(build("lib", 0), "arrays", "--rounds", "5")
    return trips(old, bench(build("lib", percent), "arrays", "--rounds", "5"))


def instructions(percent):
    old = bench(build("lib", 0), *COUNTED)
    return trips(old, bench(build("lib", percent), *COUNTED), *COUNTED)


# Each method, the slowdown in percent, and how often it must be caught. Separate runs must not
# cry wolf, but on a noisy machine they cannot be relied on to catch anything.
METHODS = {
    "interleaved": (interleaved, 25, RUNS - 1),
    "separate": (separate, 25, 0),
    "instructions": (instructions, 3, RUNS - 1),
}


def is_good_enough(name):
    trial, percent, needed = METHODS[name]
    alarms = sum(trial(0) for _ in range(RUNS))
    catches = sum(trial(percent) for _ in range(RUNS))
    met = alarms <= 1 and catches >= needed
    print(
        f"{name}: no change tripped the gate in {alarms} of {RUNS} runs, "
        f"and {percent}% more work in {catches}{'' if met else ': NOT GOOD ENOUGH'}",
        flush=True,
    )
    return met


if __name__ == "__main__":
    KEPT.mkdir(parents=True, exist_ok=True)
    verdicts = [is_good_enough(name) for name in sys.argv[1:] or METHODS]
    sys.exit(not all(verdicts))
