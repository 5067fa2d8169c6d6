"""Games, libraries that are timed over the pipe, and the growth of libraries other than recs."""

import csv
import re
import subprocess
import sys
from pathlib import Path

import pytest

from ecsuite_reports.history.store import entries
from ecsuite_reports.history.timeline import points_of
from ecsuite_reports.history.trends import trends
from ecsuite_reports.ranking import contests
from ecsuite_reports.results.file import read_files
from ecsuite_reports.results.run import Run
from reports.tests.samples import bench_row, game_rows, growth_row, outside_row, save

JS = {"runtime": "JavaScript"}
SERVERS = {name: {"transport": "pipe"} | JS for name in ("js", "slow-js")}
COUNTED = ("--metric", "instructions")


@pytest.fixture
def compare(command, tmp_path):
    def run(kind, old, new, *options, **context):
        save(tmp_path / "old.json", kind, old)
        save(tmp_path / "new.json", kind, new, **context)
        return command("compare", "old.json", "new.json", *options)

    return run


def test_a_server_is_ranked_only_within_its_runtime(tmp_path):
    rows = [
        bench_row("js", 1, **JS),
        bench_row("slow-js", 3, **JS),
        bench_row("java", 2, runtime="JVM"),
    ]
    rows += [bench_row("a", 10), bench_row("b", 20), bench_row("arrays", 0.5)]
    run = Run(read_files([save(tmp_path / "bench.json", "bench", rows, libraries=SERVERS)]))
    [[contest]] = contests(run).values()
    assert [(e.row.adapter, e.standing, e.over_best, e.over_floor) for e in contest.entries] == [
        ("a", "best", 1, 20),
        ("b", "behind", 2, 40),
        ("arrays", "floor", None, None),
        ("java", "alone", None, 4),
        ("js", "best", 1, 2),
        ("slow-js", "behind", 3, 6),
    ]


def test_the_headline_keeps_runtimes_and_games_apart_and_says_who_ran_less(report):
    rows = [
        bench_row(name, level, workload=workload)
        for workload in ("spawn", "destroy", "has")
        for name, level in (("a", 10), ("b", 20))
    ]
    rows += [bench_row("few", 5), bench_row("js", 1, **JS), bench_row("slow-js", 3, **JS)]
    pages = report("bench", [*rows, *game_rows("b", 100), *game_rows("a", 200)], libraries=SERVERS)
    index = re.sub(r"[●■▲◆▼✚] ", "", pages["index"])
    assert "Native libraries, of 3 contests: a wins 2; few wins 1 of the 1 that it ran." in index
    assert "JavaScript libraries, of 1 contest: js wins 1." in index
    assert "bullets Native: b 100 µs" in index
    assert "JavaScript" in pages["workloads"]


def test_the_games_page_has_each_figure_and_no_other_page_has_games(report, tmp_path):
    rows = [
        *game_rows("a", 200, mebibytes=2),
        *game_rows("b", 100, note="keeps parents in components"),
        *game_rows("js", 50, mebibytes=40, **JS),
        *game_rows("wrong", outcome="fail", message="a wrong digest"),
        *game_rows("a", 300, allocator="jemalloc"),
        *game_rows("a", 300, entities=5000, game="bullets:memory"),
        game_rows("a", 7000)[0] | {"unit": "instructions"},
    ]
    games = {"bullets": {"summary": "600 frames", "notes": ["Sizes were rounded up."]}}
    pages = report("bench", rows, games=games, libraries=SERVERS)
    assert sorted(name for name in pages if "library" not in name) == ["games", "index", "method"]
    page = re.sub(r"[●■▲◆▼✚] | [\d,.]+–[\d,.]+", "", pages["games"])
    assert "600 frames; under glibc. Sizes were rounded up." in page
    assert (
        "native b † 100 best 400 best 3.00 a 200 2.00 800 2.00 best "
        "wrong fail: a wrong digest JavaScript js 50.0 alone 200 40.0"
    ) in page
    assert "† b: keeps parents in components." in page
    assert "a 7,000 alone" in page
    with (tmp_path / "site/exports/phases.csv").open() as sheet:
        phases = {(row["adapter"], row["phase"]): row["us"] for row in csv.DictReader(sheet)}
    assert (phases["js", "systems"], ("wrong", "systems") in phases) == ("37.5", False)


def test_a_gate_on_time_judges_games_and_servers(compare):
    old = [*game_rows(), *game_rows("js", **JS)]
    assert compare("bench", old, old)[0] == 0
    status, output = compare("bench", old, [*game_rows(mebibytes=4), *game_rows("js", 900, **JS)])
    assert (status, output.splitlines()[-1]) == (1, "3 regressions, 3 unchanged.")
    edited = game_rows(level=900, entities=30_000, parameters={"digest": "cd34"})
    output = compare("bench", game_rows(), edited)[1]
    assert "definition or parameters changed" in output
    assert "regression" not in output


def test_a_gate_that_counts_does_not_wait_for_games_or_servers(compare):
    counted = [bench_row(unit="instructions")]
    timed = [*game_rows(), bench_row("js", workload="memory", unit="bytes", **JS)]
    assert compare("bench", counted + timed, counted, *COUNTED)[0] == 0


def test_a_server_is_not_set_against_a_native_library_nor_weighed_in_one_round(compare):
    assert "the runtimes differ" in compare("bench", [bench_row()], [bench_row(level=90, **JS)])[1]
    old, new = ([bench_row(unit="bytes", samples=[size], **JS)] for size in (100, 150))
    assert "too few rounds" in compare("bench", old, new)[1]


def test_a_history_follows_a_server_apart_from_native_libraries(command, tmp_path):
    rows = [bench_row(), bench_row("arrays", 1), bench_row("js", **JS)]
    save(tmp_path / "bench.json", "bench", rows, libraries=SERVERS)
    for name in ("recs", "flecs"):
        save(tmp_path / f"{name}.json", "growth", [growth_row(adapter=name)])
    for name in ("bench", "recs", "flecs"):
        assert command("publish", f"{name}.json", "--history", "history", "--no-site")[0] == 0
    points = points_of(entries(tmp_path / "history"))
    assert len(points) == 1
    charts = {
        (subject.runtime, bool(subject.machine)): [line.adapter for line in lines]
        for subject, lines in trends(points).items()
    }
    assert charts == {
        ("", True): ["lib", "arrays"],
        ("", False): ["lib"],
        ("JavaScript", True): ["js"],
    }


def test_the_speed_targets_leave_out_games_and_servers(tmp_path):
    def tables(rows, **context):
        script = Path(__file__).parents[2] / "scripts/targets.py"
        path = save(tmp_path / "bench.json", "bench", rows, **context)
        return subprocess.run(
            [sys.executable, script, path], capture_output=True, check=True
        ).stdout

    native = [bench_row("recs", 10), bench_row("flecs", 30)]
    more = [bench_row("js", 1, **JS), *game_rows("recs")]
    assert tables(native + more, libraries={"js": {"version": "1"}}) == tables(native)


def test_the_growth_page_keeps_libraries_apart(report):
    rows = [
        growth_row(),
        outside_row("flecs", recommended=True),
        outside_row("js", allocator="runtime"),
    ]
    advice = [{"adapter": "flecs", "trace": "ramp:1000", "words": "Leave it be.", "code": ""}]
    unfinished = [growth_row("step:1@1", adapter="js", message="it ran out of time")]
    context = {"advice": "Joined.", "advice_by_adapter": advice, "unfinished": unfinished}
    pages = report("growth", rows, libraries=SERVERS, **context)
    assert re.search(
        "recs: ramp:1000, glibc .* Advice for flecs on ramp:1000 Leave it be. "
        "flecs: ramp:1000, glibc policy resident peak worst frame .* "
        "js JavaScript Gave up on step:1@1 .* js: ramp:1000, runtime",
        pages["growth"],
    )
    assert "Joined." not in pages["growth"]
    assert "in flecs, keep its own growth" in pages["index"]
    assert "Advice for recs Old." in report("growth", rows[:1], advice="Old.")["growth"]


@pytest.mark.parametrize(
    ("more", "peaks", "verdict"),
    [
        ({}, (2**24, 2**25), "regression"),
        ({}, (2**20, 2**21), "inconclusive"),
        (JS, (2**24, 2**25), "inconclusive"),
    ],
)
def test_a_resident_peak_is_judged_for_its_own_library(compare, more, peaks, verdict):
    old, new = ([outside_row("a", peak=peak, **more), outside_row("b")] for peak in peaks)
    output = compare("growth", old, new)[1]
    assert re.search(rf"^{verdict} +growth +a ", output, re.MULTILINE)
    assert re.search(r"^unchanged +growth +b ", output, re.MULTILINE)
    assert "huge-page modes differ" in compare("growth", old, old, huge_pages="always")[1]
