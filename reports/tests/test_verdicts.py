"""Who conforms, and who is fastest."""

import pytest

from ecsuite_reports.conformance import Conformance
from ecsuite_reports.ranking import contests, wins
from ecsuite_reports.results.file import read_files
from ecsuite_reports.results.run import Run
from ecsuite_reports.site.palette import BUNDLED, looks_for
from reports.tests.samples import bench_row, check_row, save


@pytest.fixture
def add(tmp_path):
    """Adds a file, and gives the run of all so far."""

    def run(kind, rows, **context):
        save(tmp_path / f"{len(list(tmp_path.iterdir()))}.json", kind, rows, **context)
        return Run(read_files([tmp_path]))

    return run


def standings(run):
    return [
        {entry.row.adapter: entry.standing for entry in contest.entries}
        for held in contests(run).values()
        for contest in held
    ]


def test_the_floor_a_pipe_and_a_wrong_result_win_nothing(add):
    rows = [bench_row("a", 10), bench_row("b", 20), bench_row("arrays", 1), bench_row("js", 2)]
    rows.append(bench_row("cheat", 0.1, outcome="fail"))
    run = add("bench", rows, libraries={"js": {"transport": "pipe"}})
    assert standings(run) == [
        {"a": "best", "b": "behind", "arrays": "floor", "js": "unranked", "cheat": "fail"}
    ]
    assert run.benches[-1].samples == []


def test_a_small_lead_is_a_tie(add):
    run = add("bench", [bench_row("a", 10), bench_row("b", 10.3), bench_row("c", 11)])
    assert standings(run) == [{"a": "tie", "b": "tie", "c": "behind"}]


def test_unlike_machines_and_definitions_are_never_ranked_together(add):
    add("bench", [bench_row("a", 10), bench_row("c", 5, definition=2)])
    run = add("bench", [bench_row("b", 20)], cpu="Other CPU")
    assert standings(run) == [{"a": "alone"}, {"c": "alone"}, {"b": "alone"}]


def test_a_tie_between_builds_of_one_library_is_its_win(add):
    run = add("bench", [bench_row("a", 10), bench_row("a+fast", 10.1), bench_row("b", 20)])
    [held] = contests(run).values()
    assert {name: len(record.outright) for name, record in wins(held).items()} == {"a": 1}


def test_a_counting_run_does_not_replace_a_timed_runs_memory(add):
    add("bench", [bench_row(unit="bytes")])
    run = add("bench", [bench_row(unit="bytes", samples=[9])], metric="instructions")
    assert [len(row.samples) for row in run.benches] == [7]
    assert run.warnings() == []


@pytest.mark.parametrize(
    ("outcomes", "verdict"),
    [
        ("pass pass", "conforms"),
        ("pass unsupported", "partial"),
        ("unsupported unsupported", "unsupported"),
        ("pass crash", "fails"),
        ("pass error", "incomplete"),
    ],
)
def test_verdicts_count_known_failures_as_failures(add, outcomes, verdict):
    rows = [
        check_row(case=str(number), outcome=outcome, known=outcome == "crash")
        for number, outcome in enumerate(outcomes.split())
    ]
    assert Conformance(add("check", rows)).overall["lib"].verdict == verdict


def test_the_twin_for_another_choice_does_not_count(add):
    twin = check_row(case="twin", outcome="unsupported", other_choice=True)
    result = Conformance(add("check", [check_row(), twin])).overall["lib"]
    assert (result.verdict, result.total) == ("conforms", 1)


def test_nothing_conforms_until_every_shard_is_in(add):
    for index in (1, 3):
        run = add("check", [check_row(case=str(index))], shard={"index": index, "count": 3})
    assert Conformance(run).overall["lib"].verdict == "incomplete"
    assert run.warnings() == ["Missing shard 2/3: conformance is incomplete for lib."]
    run = add("check", [check_row(case="2")], shard={"index": 2, "count": 3})
    assert (Conformance(run).overall["lib"].passed, run.warnings()) == (3, [])


def test_anomalies(add):
    cases = [
        ("write-skew", True, "pass"),
        ("lost-update", False, "pass"),
        ("lost-update", True, "pass"),
        ("G1a", False, "pass"),
        ("G1a", False, "fail"),
        ("G0", False, "pass"),
        ("OTV", False, "crash"),
    ]
    rows = [
        check_row(case=str(number), outcome=outcome, anomaly=name, anomaly_allowed=allowed)
        for number, (name, allowed, outcome) in enumerate(cases)
    ]
    rows.append(check_row("plain", outcome="unsupported", anomaly="G0"))
    assert Conformance(add("check", rows)).anomalies() == {
        "lib": {
            "G0": "prevented",
            "G1a": "occurs",
            "OTV": "unknown",
            "lost-update": "by policy",
            "write-skew": "allowed",
        }
    }


def test_every_library_looks_different_and_bundled_ones_always_the_same():
    looks = looks_for(["mine", "yours", *BUNDLED, "entt+nomixin", "arrays"])
    assert len(set(looks.values())) == len(looks)
    assert looks["entt"] == looks_for(["entt"])["entt"]
    assert looks["entt"].colour == looks["entt+nomixin"].colour
