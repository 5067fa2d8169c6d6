"""Times a publish on a made-up history of 1,000 full-size runs: `scripts/soak history`."""

import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta, timezone
from pathlib import Path

from ecsuite_reports.history import digest, store
from ecsuite_reports.results.file import read_files
from ecsuite_reports.results.run import Run
from reports.tests.samples import bench_rows, check_row, save
from reports.tests.soak_gate import PREFIX

RUNS = 1000
LIMIT_SECONDS = 60
ADAPTERS = ("recs", "flecs", "entt", "entt+nomixin", "freecs", "hecs", "bevy", "arrays")
WORKLOADS = [f"workload_{number}" for number in range(35)]
CHECKS = [check_row(name, f"core/case-{case}") for name in ADAPTERS[:-1] for case in range(100)]


def write_run(folder, number):
    """On one of three machines. The first library gets 20% faster every 300 runs."""
    date = datetime(2026, 1, 1, tzinfo=timezone.utc) + timedelta(hours=number)
    context = {"date": date.isoformat(), "commit": f"{number:07}", "cpu": f"CPU {number % 3}"}
    rows = bench_rows(ADAPTERS, WORKLOADS, ["glibc"], number, 0.8 ** (number // 300))
    save(folder / "bench.json", "bench", rows, **context)
    save(folder / "check.json", "check", CHECKS, **context)
    return folder


def main(top):
    for number in range(1, RUNS):
        folder = write_run(top / "history" / f"{number:06}", number)
        (folder / store.DIGEST_NAME).write_bytes(
            digest.encode(digest.digest_of(Run(read_files([folder]))))
        )
    latest = write_run(top / "latest", RUNS)
    command = [PREFIX / "bin/ecsuite", "publish", latest, "--history", "history", "--out", "site"]
    start = time.monotonic()
    subprocess.run(command, cwd=top, check=True, stdout=subprocess.DEVNULL)
    seconds = time.monotonic() - start
    assert f"{RUNS:,} runs" in (top / "site/history.html").read_text()
    print(f"publishing run {RUNS:,} took {seconds:.0f} s; the limit is {LIMIT_SECONDS}")
    return 0 if seconds < LIMIT_SECONDS else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
