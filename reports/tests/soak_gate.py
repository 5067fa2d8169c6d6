"""Measures the gate with real runs: `scripts/soak gate`. Arguments choose among the methods."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

PREFIX = Path(os.environ.get("ECSUITE_PREFIX", "build")).resolve()
RUNS = 20
WORK = ("--workload", "get_random", "--entities", "10k")
TIMED = (*WORK, "--rounds", "15")
COUNTED = (*WORK, "--metric", "instructions")


def ecsuite(folder, *words):
    command = [PREFIX / "bin/ecsuite", *words]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode > (words[0] == "compare"):
        sys.exit(f"{command}: {done.stdout}{done.stderr}")
    return done.returncode


def build(label, percent):
    return f"{label}={PREFIX}/reports/tests/slowed-{percent}.so"


def interleaved(folder, percent):
    ecsuite(folder, "bench", build("old", 0), build("new", percent), *TIMED, "--json", "both.json")
    return ecsuite(folder, "compare", "both.json")


def separate(folder, percent):
    ecsuite(folder, "bench", build("lib", 0), "arrays", *TIMED, "--json", "old.json")
    ecsuite(folder, "bench", build("lib", percent), "arrays", *TIMED, "--json", "new.json")
    return ecsuite(folder, "compare", "old.json", "new.json")


def instructions(folder, percent):
    ecsuite(folder, "bench", build("lib", 0), *COUNTED, "--json", "old.json")
    ecsuite(folder, "bench", build("lib", percent), *COUNTED, "--json", "new.json")
    return ecsuite(folder, "compare", "old.json", "new.json", "--metric", "instructions")


# Each method, and the slowdown in percent that it must catch.
METHODS = {
    "interleaved": (interleaved, 25),
    "separate": (separate, 25),
    "instructions": (instructions, 3),
}


def main(names):
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        for name in names or METHODS:
            trips, percent = METHODS[name]
            alarms = sum(trips(folder, 0) for _ in range(RUNS))
            catches = sum(trips(folder, percent) for _ in range(RUNS))
            met = alarms <= 1 and catches >= RUNS - 1
            all_met &= met
            print(
                f"{name}: no change tripped the gate in {alarms} of {RUNS} runs, "
                f"and {percent}% more work in {catches}{'' if met else ': NOT GOOD ENOUGH'}",
                flush=True,
            )
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
