"""Who conforms, and who is fastest."""

import re

import pytest

from ecsuite_reports.conformance import Conformance
from ecsuite_reports.exports.badges import COLOURS, badges
from ecsuite_reports.ranking import contests, wins
from ecsuite_reports.results.file import read_files
from ecsuite_reports.results.run import Run
from ecsuite_reports.site.palette import looks_for
from reports.tests.samples import bench_row, check_row, fuzz_row, save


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


def test_a_counting_runs_failure_is_not_hidden_by_a_timed_run(add):
    add("bench", [bench_row(unit="bytes")])
    run = add("bench", [bench_row(unit="bytes", outcome="fail")], metric="instructions")
    assert [row.outcome for row in run.benches] == ["fail"]


def cases(*outcomes, adapter="lib"):
    """Rows for core/0, core/1 and so on. An outcome that ends in ! is listed as known."""
    return [
        check_row(adapter, f"core/{number}", outcome.rstrip("!"), known=outcome.endswith("!"))
        for number, outcome in enumerate(outcomes)
    ]


TWO = ["core/0", "core/1"]


def shown(run):
    """The verdict on lib, and the words on its badge, which is green for one verdict alone."""
    conformance = Conformance(run)
    svg = badges(conformance)["badges/lib.svg"]
    words = re.search("<title>ecsuite lib: (.*)</title>", svg)[1]
    verdict = conformance.overall["lib"].verdict
    assert (COLOURS["conforms"] in svg) == (verdict == "conforms")
    return verdict, words


@pytest.mark.parametrize(
    ("outcomes", "verdict", "words"),
    [
        ("pass pass", "conforms", "all 2 pass"),
        ("pass", "incomplete", "incomplete: 1 pass, 1 not run"),
        ("pass unsupported", "partial", "1 pass, 1 not run"),
        ("unsupported unsupported", "unsupported", "unsupported: 2 not run"),
        ("pass crash", "fails", "1 pass, 1 fail"),
        ("fail! timeout", "fails", "2 fail"),
        ("pass crash!", "known-failures", "1 pass, 1 fail (known)"),
        ("pass pass!", "stale", "2 pass, 1 stale listing"),
        ("pass error", "error", "1 pass, 1 not run, 1 suite error"),
    ],
)
def test_verdicts_and_badges(add, outcomes, verdict, words):
    assert shown(add("check", cases(*outcomes.split()), battery=TWO)) == (verdict, words)


def test_the_twin_for_another_choice_does_not_count(add):
    twin = check_row(case="core/1", outcome="unsupported", other_choice=True)
    assert shown(add("check", [*cases("pass"), twin], battery=TWO)) == ("conforms", "all 1 pass")


def test_a_file_that_names_no_battery_cannot_conform(add):
    assert shown(add("check", cases("pass"))) == ("incomplete", "incomplete: 1 pass")


@pytest.mark.parametrize("mark", [{"own": True}, {"file": "mine/core/a.ecs"}])
def test_a_users_case_does_not_stand_in_for_its_namesake(add, mark):
    rows = [*cases("pass"), check_row(case="core/1", **mark)]
    assert shown(add("check", rows, battery=TWO))[0] == "incomplete"


def test_a_listed_name_that_is_no_case_is_not_green(add):
    run = add("check", cases("pass", "pass"), battery=TWO, stale_known={"lib": ["core/gone"]})
    assert shown(run) == ("stale", "2 pass, 1 stale listing")


def test_nothing_conforms_until_every_shard_is_in(add):
    rows = cases("pass", "pass", "pass")
    battery = [row["case"] for row in rows]
    for index in (1, 3):
        run = add("check", [rows[index - 1]], shard={"index": index, "count": 3}, battery=battery)
    assert shown(run)[0] == Conformance(run).matrix("core")["ENT-1"]["lib"].verdict == "incomplete"
    assert run.warnings() == ["Missing shard 2/3: conformance is incomplete for lib."]
    run = add("check", [rows[1]], shard={"index": 2, "count": 3}, battery=battery)
    assert (shown(run), run.warnings()) == (("conforms", "all 3 pass"), [])


@pytest.mark.parametrize("later", [{"commit": "b"}, {"libraries": {"lib": {"version": "2"}}}])
@pytest.mark.parametrize(("earlier", "verdict"), [("pass", "incomplete"), ("fail", "fails")])
def test_another_builds_pass_does_not_count_but_its_failure_does(add, later, earlier, verdict):
    add("check", cases("pass", earlier), battery=TWO)
    assert shown(add("check", cases("pass"), battery=TWO, **later))[0] == verdict


@pytest.mark.parametrize(
    ("kind", "row", "verdict", "words"),
    [
        ("bench", bench_row(), "conforms", "all 2 pass"),
        ("bench", bench_row(outcome="unsupported"), "conforms", "all 2 pass"),
        ("bench", bench_row(outcome="fail"), "fails", "2 pass, 1 failed benchmark"),
        ("bench", bench_row("lib+fast", outcome="crash"), "fails", "2 pass, 1 failed benchmark"),
        ("fuzz", fuzz_row(), "conforms", "all 2 pass"),
        ("fuzz", fuzz_row(outcome="fail"), "fails", "2 pass, 1 new fuzzing fault"),
        ("fuzz", fuzz_row(outcome="error"), "error", "2 pass, 1 suite error"),
        ("fuzz", fuzz_row(case="fuzz/a", known=True), "stale", "2 pass, 1 stale listing"),
        (
            "fuzz",
            fuzz_row(outcome="fail", known=True),
            "known-failures",
            "2 pass, 1 known fuzzing fault",
        ),
    ],
)
def test_benchmarks_and_fuzzing_count_against_a_library(add, kind, row, verdict, words):
    add("check", cases("pass", "pass"), battery=TWO)
    assert shown(add(kind, [row])) == (verdict, words)


def page_text(command, tmp_path, page):
    assert command("report", ".", "--out", "site")[0] == 0
    return " ".join(re.sub("<[^>]*>", "", (tmp_path / f"site/{page}.html").read_text()).split())


def test_a_wrong_benchmark_result_is_in_the_headline(add, command, tmp_path):
    add("check", cases("pass", "pass"), battery=TWO)
    add("bench", [bench_row(outcome="fail"), bench_row("timed", outcome="fail")])
    text = page_text(command, tmp_path, "index")
    assert "Passing every case" not in text
    assert "lib 2 of 2 cases 1 failed benchmark" in text
    assert "timed not checked 1 failed benchmark" in text


def test_claiming_less_does_not_look_better(add, command, tmp_path):
    rows = cases("pass", *["unsupported"] * 41, adapter="bare")
    rows += cases("fail", *["pass"] * 41, adapter="whole")
    add("check", rows, battery=[row["case"] for row in rows])
    text = page_text(command, tmp_path, "index")
    assert text.index("whole 42 of 42 cases 1 new failure") < text.index("bare 1 of 42 cases")
    assert "✓" not in text


@pytest.mark.parametrize(
    ("row", "headline", "detail"),
    [
        (fuzz_row(), "No fault was found", "✓ nothing"),
        (fuzz_row(operations=0), "Nothing was searched", "not run"),
        (fuzz_row(outcome="error"), "The suite broke", "1 suite error"),
        (fuzz_row(case="fuzz/a", known=True), "still listed", "still listed as a known failure"),
        (fuzz_row(outcome="fail", resembles="fuzz/b"), "New faults", "It resembles fuzz/b"),
    ],
)
def test_only_a_search_that_ran_clean_found_no_fault(add, command, tmp_path, row, headline, detail):
    add("fuzz", [row])
    assert headline in page_text(command, tmp_path, "index")
    assert detail in page_text(command, tmp_path, "fuzzing")


def test_processors_of_one_name_are_alike_only_with_one_id(add):
    add("bench", [bench_row("a", 10)], cpu_id="AuthenticAMD-25-1-1")
    add("bench", [bench_row("b", 20)], cpu_id="AuthenticAMD-25-1-1")
    add("bench", [bench_row("zen5", 5)], cpu_id="AuthenticAMD-26-2-1")
    run = add("bench", [bench_row("no-id", 5)])
    assert standings(run) == [{"a": "best", "b": "behind"}, {"zen5": "alone"}, {"no-id": "alone"}]
    assert len({str(machine) for machine in contests(run)}) == 3


def test_anomalies(add):
    tried = [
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
        for number, (name, allowed, outcome) in enumerate(tried)
    ]
    rows.append(check_row("plain", outcome="unsupported", anomaly="G0"))
    assert Conformance(add("check", rows, battery=["0"])).anomalies() == {
        "lib": {
            "G0": "prevented",
            "G1a": "occurs",
            "OTV": "unknown",
            "lost-update": "by policy",
            "write-skew": "allowed",
        }
    }


def test_every_library_looks_different_and_bundled_ones_always_the_same():
    places = {"recs": 0, "entt": 2, "late": 20}
    others = [f"lib{number}" for number in range(100)]
    looks = looks_for([*others, *places, "entt+nomixin", "arrays"], places)
    assert len({looks[name].colour for name in [*others[:14], "recs", "entt"]}) == 16
    assert len(set(looks.values())) == len(looks)
    assert looks["entt"] == looks_for(["entt"], {"entt": 2})["entt"]
    assert looks["entt"].colour == looks["entt+nomixin"].colour
