import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ecsuite_reports.history import store
from ecsuite_reports.history.timeline import Timeline
from ecsuite_reports.history.trends import Sample, steps_in, trends
from ecsuite_reports.results.file import read_files
from reports.tests.samples import bench_row, check_row, contents, fuzz_row, save

COUNTED = ("--metric", "instructions")

# Runs a publish that sends itself a signal when it is about to sync its Nth file.
INTERRUPTED = """
import itertools, os, runpy, sys
number, nth, calls = int(sys.argv.pop(1)), int(sys.argv.pop(1)), itertools.count(1)
os.fsync = lambda _: next(calls) == nth and os.kill(os.getpid(), number)
runpy.run_module("ecsuite_reports", run_name="__main__")
"""


def on_day(day):
    return {"date": f"2026-03-{day:02}T12:00:00Z", "commit": f"commit{day}"}


@pytest.fixture
def record(tmp_path):
    """Adds to a history without making a site, and gives its timeline."""
    history = tmp_path / "history"
    history.mkdir()

    def add(day, kind, rows, **context):
        file = save(tmp_path / "new.json", kind, rows, **on_day(day) | context)
        entry = store.new_entry(history, read_files([file]))
        store.save(entry)
        return Timeline(store.entries_with(history, entry))

    return add


def lines_by_machine(timeline):
    return {
        subject.machine and subject.machine.cpu: [
            [(sample.run, round(sample.median, 2)) for sample in segment]
            for segment in line.segments
        ]
        for subject, lines in trends(timeline.points).items()
        for line in lines
        if line.adapter == "lib"
    }


def test_each_machine_has_a_series_and_the_ratio_to_the_floor_spans_them(record):
    for day, cpu, speed in ((1, "A", 1), (2, "B", 2), (3, "A", 1)):
        rows = [bench_row(level=10 * speed), bench_row("arrays", 2 * speed)]
        timeline = record(day, "bench", rows, cpu=cpu)
    assert lines_by_machine(timeline) == {
        "A": [[(1, 10), (3, 10)]],
        "B": [[(2, 20)]],
        None: [[(1, 5), (2, 5), (3, 5)]],
    }
    changes = timeline.latest_changes()
    assert (changes.old_commit, changes.headline()) == ("commit1", "No regression, 1 unchanged.")


def test_a_new_definition_breaks_the_line_and_is_no_step(record):
    for day, definition in enumerate((1, 1, 2), 1):
        timeline = record(day, "bench", [bench_row(level=10 * definition, definition=definition)])
    assert lines_by_machine(timeline) == {"Test CPU": [[(1, 10), (2, 10)], [(3, 20)]]}
    assert [line.steps for lines in trends(timeline.points).values() for line in lines] == [[]]


@pytest.mark.parametrize(
    ("levels", "runs"),
    [
        ([10, 10, 10, 13, 13, 13], [4]),
        ([10, 10, 13], [3]),
        ([10, 10, 10, 13, 10, 10, 10], []),
        ([10, 10, 10.3, 10.3], []),
    ],
)
def test_a_step_is_a_lasting_change(levels, runs):
    samples = [Sample(run, level, level - 0.1, level + 0.1) for run, level in enumerate(levels, 1)]
    assert [step.run for step in steps_in(samples)] == runs


@pytest.mark.parametrize(
    ("levels", "is_counted", "confirmed"),
    [
        ([10] * 5 + [13] * 5, False, [True]),
        ([10] * 5 + [13], False, [False]),
        ([10] * 5 + [13], True, [True]),
        ([10] * 10 + [13] * 4 + [10] * 10, False, [True, True]),
        ([10] * 5 + [12] + [14] * 5, False, [True, True]),
        ([13, 10] * 3 + [10] * 4 + [13] * 4 + [10, 13, 10, 10, 13, 10], False, []),
    ],
    ids=["lasting", "too new", "counted", "undone", "in two parts", "noise"],
)
def test_a_step_is_tested_for_significance(levels, is_counted, confirmed):
    samples = [
        Sample(run, *[level + (-1) ** run * run / 1000] * 3) for run, level in enumerate(levels, 1)
    ]
    steps = [step for step in steps_in(samples, is_counted) if step.run > 2]
    assert [step.is_confirmed for step in steps] == confirmed


@pytest.mark.parametrize(("floor", "steps"), [(2, 1), (4, 0)])
def test_a_step_that_the_floor_shares_is_not_marked(record, floor, steps):
    record(1, "bench", [bench_row(), bench_row("arrays", 2)])
    timeline = record(2, "bench", [bench_row(level=20), bench_row("arrays", floor)])
    on_machine = next(
        lines for subject, lines in trends(timeline.points).items() if subject.machine
    )
    assert sum(len(line.steps) for line in on_machine) == steps


def test_shards_published_apart_are_one_run(record):
    timeline = record(1, "check", [check_row(case="a")], shard={"index": 1, "count": 2})
    assert timeline.points[0].missing_shards == [(2, 2)]
    timeline = record(1, "check", [check_row(case="b")], shard={"index": 2, "count": 2})
    [point] = timeline.points
    assert (point.missing_shards, point.scores["lib"].passed) == ([], 2)


def test_a_rerun_of_a_commit_is_a_new_point_but_the_same_file_is_not(record):
    record(1, "bench", [bench_row()])
    assert len(record(1, "bench", [bench_row()]).points) == 1
    assert len(record(1, "bench", [bench_row(level=11)]).points) == 2


def test_a_late_publish_of_an_old_run_does_not_become_the_latest(record):
    record(2, "bench", [bench_row()])
    assert record(1, "bench", [bench_row()]).latest.commit == "commit2"


def test_the_last_publish_sorts_last_after_runs_were_deleted(record, tmp_path):
    for day in (1, 2, 3):
        record(day, "bench", [bench_row()])
    for path in sorted((tmp_path / "history").iterdir())[:2]:
        shutil.rmtree(path)
    record(4, "bench", [bench_row()])
    assert "commit4" in max((tmp_path / "history").iterdir()).name


def test_a_damaged_digest_is_made_anew_and_a_loose_file_is_a_run(record, tmp_path):
    record(1, "bench", [bench_row()])
    next((tmp_path / "history").glob("*/digest")).write_text("{")
    save(tmp_path / "history/loose.json", "bench", [bench_row()], **on_day(2))
    timeline = record(3, "bench", [bench_row()])
    assert lines_by_machine(timeline) == {"Test CPU": [[(1, 10), (2, 10), (3, 10)]]}


def test_a_vanished_case_shows_on_the_first_page(command, tmp_path):
    for day, names in ((1, ("core/kept", "core/gone")), (2, ("core/kept",))):
        file = save(tmp_path / "a.json", "check", [check_row(case=c) for c in names], **on_day(day))
        assert command("publish", file, "--history", "history", "--out", "site")[0] == 0
    page = (tmp_path / "site/index.html").read_text()
    assert "core/gone" in page
    assert "the case vanished" in page


@pytest.fixture
def gate(record, command, tmp_path):
    """Gives the gate's status and headline, which the site must share once the run is published."""

    def run(*files):
        for number, (kind, rows) in enumerate(files):
            save(tmp_path / f"results/{number}.json", kind, rows, **on_day(28))
        status, output = command("compare", "results", "--history", "history", *COUNTED)
        fresh = store.new_entry(tmp_path / "history", read_files([tmp_path / "results"]))
        site = Timeline(store.entries_with(tmp_path / "history", fresh)).latest_changes()
        assert not site or site.headline() == output.splitlines()[-1]
        return status, output.splitlines()[-1]

    return run


def counts(**levels):
    return [bench_row(workload=w, unit="instructions", samples=[n]) for w, n in levels.items()]


def cases(names, outcome="pass", adapter="lib"):
    return [check_row(adapter, name, outcome) for name in names]


def test_publishing_counts_alone_hides_no_failing_case(record, gate):
    record(1, "check", cases("abcdefg"))
    record(1, "bench", counts(has=10))
    record(2, "bench", counts(has=20))
    assert gate(("bench", counts(has=20))) == (1, "Incomplete, 7 missing, 1 unchanged.")
    failing = ("check", cases("abcdefg", "fail"))
    assert gate(("bench", counts(has=20)), failing) == (1, "7 regressions, 1 unchanged.")


def test_publishing_times_alone_hides_no_count(record, command, tmp_path):
    record(1, "bench", counts(spawn=10), metric="instructions")
    record(2, "bench", [bench_row()])
    save(tmp_path / "now.json", "bench", counts(spawn=11))
    status, output = command("compare", "now.json", "--history", "history", *COUNTED)
    assert (status, output.splitlines()[-1]) == (1, "1 regression.")


@pytest.mark.parametrize("second_day", [1, 2], ids=["one-commit", "two-commits"])
def test_shards_published_apart_are_all_in_the_baseline(record, gate, second_day):
    record(1, "check", cases("ac"), shard={"index": 1, "count": 2})
    record(second_day, "check", cases("bd"), shard={"index": 2, "count": 2})
    assert gate(("check", cases("abcd", "unsupported"))) == (1, "4 regressions.")
    assert gate(("check", cases("bd"))) == (1, "Incomplete, 2 missing, 2 unchanged.")


def test_a_lone_shard_is_completed_from_the_last_whole_run_and_no_further(record, gate):
    record(1, "check", cases("abcz"))
    record(2, "check", cases("abc"))
    record(3, "check", cases("a", "fail"), shard={"index": 1, "count": 3})
    assert gate(("check", cases("abc"))) == (0, "No regression, 1 improvement, 2 unchanged.")
    assert gate(("check", cases("a", "fail"))) == (1, "Incomplete, 2 missing, 1 unchanged.")


def test_a_narrow_publish_hides_no_regression_but_retires_the_rest(record, gate):
    record(1, "bench", counts(has=10, spawn=10))
    record(1, "check", cases("ab") + cases("a", adapter="other"))
    record(2, "bench", counts(has=20))
    record(2, "check", cases("a"))
    narrow = (("bench", counts(has=20)), ("check", cases("a")))
    assert gate(*narrow) == (0, "No regression, 2 unchanged.")
    worse = cases("a") + cases("b", "unsupported") + cases("a", "unsupported", "other")
    wide = (("bench", counts(has=20, spawn=11)), ("check", worse))
    assert gate(*wide) == (1, "3 regressions, 2 unchanged.")


def test_memory_goes_against_the_latest_run_whatever_its_cpu_and_metric(record, gate):
    def memory(*samples):
        return [bench_row(workload="memory", unit="bytes", samples=samples)]

    record(1, "bench", memory(160, 160, 160, 160))
    record(2, "bench", memory(40), metric="instructions", cpu="Other CPU")
    assert gate(("bench", memory(160))) == (1, "1 regression.")


def test_times_of_a_machine_that_is_new_read_as_missing_on_the_site(record):
    record(1, "bench", [bench_row()])
    changes = record(2, "bench", [bench_row()], cpu="Other CPU").latest_changes()
    assert changes.headline() == "Nothing was compared, 1 missing."


def test_the_first_run_is_judged_alone_once_that_is_allowed(record, command, tmp_path):
    for outcome, status in (("pass", 0), ("fail", 1), ("unsupported", 2)):
        save(tmp_path / "a.json", "check", cases("a", outcome))
        words = ("a.json", "--history", "history", "--allow-missing", "baseline")
        assert command("compare", *words)[0] == status
    assert command("compare", "a.json", "--history", "mistyped", "--allow-missing")[0] == 2


def test_runs_that_later_ones_cover_are_not_read(record, gate, tmp_path):
    for day in (1, 2):
        record(day, "fuzz", [fuzz_row(seed=day)])
    next((tmp_path / "history").glob("000001-*/*.json")).write_text("unreadable")
    assert gate(("fuzz", [fuzz_row()])) == (0, "No regression, 1 unchanged.")


def test_two_publishes_at_once_lose_neither(prefix, tmp_path):
    files = [
        save(tmp_path / f"{day}.json", "bench", [bench_row()], **on_day(day)) for day in (1, 2)
    ]
    start = [prefix / "bin/ecsuite", "publish", "--history", "history", "--out", "site"]
    both = [subprocess.Popen([*start, file], cwd=tmp_path) for file in files]
    assert [process.wait() for process in both] == [0, 0]
    assert "2 runs" in (tmp_path / "site/history.html").read_text()


@pytest.mark.parametrize(
    ("ending", "nth_file", "runs_kept"),
    [(signal.SIGKILL, 2, 1), (signal.SIGKILL, 8, 2), (signal.SIGINT, 8, 2)],
    ids=["killed-in-history", "killed-in-site", "ctrl-c"],
)
def test_an_interrupted_publish_leaves_all_whole(command, tmp_path, ending, nth_file, runs_kept):
    first, second = (save(tmp_path / f"{d}.json", "fuzz", [], **on_day(d)) for d in (1, 2))
    words = ["publish", "--history", "history", "--out", "site"]
    command(*words, first)
    site = contents(tmp_path / "site")

    script = [sys.executable, "-c", INTERRUPTED, str(ending.value), str(nth_file), *words, second]
    package = Path(store.__file__).parents[2]
    done = subprocess.run(script, env=os.environ | {"PYTHONPATH": str(package)}, check=False)
    assert done.returncode in (-ending, 128 + ending)
    assert contents(tmp_path / "site") == site
    assert len([store.load(path) for path in store.entry_paths(tmp_path / "history")]) == runs_kept
    assert any(tmp_path.rglob(".ecsuite-partial-*")) == (ending == signal.SIGKILL)

    assert command(*words, second)[0] == 0
    assert "2 runs" in (tmp_path / "site/history.html").read_text()
    assert not any(tmp_path.rglob(".ecsuite-partial-*"))
