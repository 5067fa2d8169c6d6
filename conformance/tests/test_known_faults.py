"""A known fault is a case that still fails. It covers that fault, and no other."""

import json
import shutil
from pathlib import Path

import pytest

from conformance.tests.test_saved_forms import FORMS

LOST, CRASH = "destroy-hurts-next", "second-destroy-crashes"
LISTED = """# mine
fuzz/destroy+get  values are lost
| case any-name
| spawn first
| spawn second B=7
| destroy first
| get second B -> 7
"""
LISTED_WITH_TWO_PAIRS = """fuzz/cascading  only the first pair cascades
| case at-once
| spawn parent
| spawn child (Likes,parent) (PartOf,parent)
| destroy parent
| alive child -> false
| case at-a-commit
| given conflicts=last
| spawn parent
| t: begin
| destroy parent
| t: spawn child (Likes,parent) (PartOf,parent)
| t: commit
| alive child -> false
"""


@pytest.fixture
def known(tmp_path):
    return tmp_path / "known.txt"


@pytest.fixture
def fuzz(ecsuite, prefix, toy, tmp_path):
    """Fuzzes the toy for its two faults, and the faulty library for any other."""

    def run(faults, *options, seed=1, operations="10k"):
        is_toy = not faults or faults.split(",")[0] in (LOST, CRASH)
        adapter = toy if is_toy else prefix / "faulty/faulty.so"
        limits = ["--seed", seed, "--operations", operations, "--json", "found.json"]
        done = ecsuite(
            "fuzz", adapter, *limits, *options, env={"TOY_FAULT": faults, "ECSUITE_FAULT": faults}
        )
        assert done.returncode in (0, 1), done.stderr
        return done, json.loads((tmp_path / "found.json").read_text())["results"]

    return run


def test_what_is_written_covers_its_fault_and_no_other(fuzz, known):
    assert fuzz(LOST, "--write-known", known)[0].returncode == 1
    done, rows = fuzz(LOST, "--known", known, seed=2)
    assert (done.returncode, {row["known"] for row in rows}) == (0, {True})

    done, rows = fuzz(f"{LOST},{CRASH}", "--known", known, seed=2, operations="30k")
    assert done.returncode == 1
    assert {row["outcome"]: row["known"] for row in rows} == {"fail": True, "crash": False}


def test_patience_alone_ends_a_search_that_meets_only_the_same_fault(ecsuite, toy, known):
    limits = ["--seed", 1, "--patience", 0.5]
    done = ecsuite("fuzz", toy, *limits, "--write-known", known, env={"TOY_FAULT": LOST})
    assert done.returncode == 1
    assert "| destroy e1" in known.read_text()


@pytest.mark.parametrize("form", FORMS)
def test_a_case_covers_up_to_names_and_values_however_it_is_saved(fuzz, known, form):
    known.write_bytes(FORMS[form](LISTED))
    done, [row] = fuzz(LOST, "--known", known, operations="3k")
    assert (done.returncode, row["known"]) == (0, True)
    assert row["reason"].split() == ["values", "are", "lost"]


def test_a_battery_case_covers_its_fault(ecsuite, fuzz, toy, known):
    ecsuite("check", toy, "--profile", "core", "--write-known", known, env={"TOY_FAULT": LOST})
    done, [row] = fuzz(LOST, "--known", known)
    assert (done.returncode, row["known"]) == (0, True)


@pytest.mark.parametrize(
    ("listed", "second", "profile"),
    [
        ("slot-keeps-generation", "child-of-dead-parent", "relations,transactions"),
        ("visible-slot-recycled", "cascade-forgets-undo", "relations,transactions"),
        ("exclusion-not-updated", "pending-removal-wins", "core"),
    ],
)
def test_a_fault_that_needs_the_same_operations_is_new(
    ecsuite, fuzz, prefix, known, listed, second, profile
):
    fuzz(listed, "--write-known", known, "--profile", profile, operations="20k")
    options = ["--known", known, "--profile", profile, "--faults", 3]
    done, _ = fuzz(f"{listed},{second}", *options, seed=2, operations="150k")
    assert done.returncode == 1
    replay = ["check", prefix / "faulty/faulty.so", "--cases", "findings", "--json", "replay.json"]
    ecsuite(*replay, env={"ECSUITE_FAULT": listed})
    rows = json.loads(known.with_name("replay.json").read_text())["results"]
    assert "pass" in {row["outcome"] for row in rows}


def test_a_fault_that_needs_fewer_types_than_the_listed_one_is_new(fuzz, known):
    known.write_text(LISTED_WITH_TWO_PAIRS)
    options = ["--known", known, "--profile", "relations,transactions"]
    _, rows = fuzz("cascade-sees-first-pair,late-child-orphaned", *options, operations="300k")
    assert {"(Likes," in row["text"] for row in rows if not row["known"]} == {False}


def test_a_finding_ends_where_the_library_goes_wrong(fuzz):
    _, rows = fuzz("batch-crosses-clear", "--profile", "commands,transactions", operations="300k")
    assert sum(row["hits"] for row in rows) > 5
    assert [row["case"] for row in rows] == ["fuzz/clear+add+get+flush+recorded"]


def test_a_case_that_passes_is_stale_and_covers_nothing(fuzz, known):
    known.write_text(LISTED)
    done, [row] = fuzz("", "--known", known)
    assert (done.returncode, row["outcome"], row["known"]) == (1, "pass", True)
    assert f"{known}:3 lists it" in done.stdout

    known.write_text(LISTED.replace("| destroy first\n", ""))
    _, rows = fuzz(LOST, "--known", known)
    assert {row["outcome"]: row["known"] for row in rows} == {"pass": True, "fail": False}

    fuzz("", "--write-known", known)
    assert known.read_text() == "# mine\n"


def test_an_unstable_case_may_pass(fuzz, known):
    known.write_text(LISTED.replace("get  values", "get unstable values"))
    assert fuzz("", "--known", known)[0].returncode == 0


def test_a_released_list_opens_and_its_lines_are_given_cases(ecsuite, fuzz, toy, known):
    shutil.copy(Path(__file__).parent / "released/known.txt", known)
    before = known.read_text().splitlines()
    checked = ecsuite("check", toy, "--known", known, env={"TOY_FAULT": LOST})
    assert checked.returncode == 0, checked.stdout

    done, _ = fuzz(LOST, "--write-known", known)
    assert done.returncode == 1
    after = known.read_text().splitlines()
    assert [line for line in after if not line.startswith("|")][: len(before)] == before
    assert after[after.index("fuzz/destroy+get  values are lost") + 1].startswith("| case")
    done, rows = fuzz(LOST, "--known", known, seed=2)
    assert (done.returncode, done.stderr) == (0, "")
    assert "values are lost" in {row["reason"] for row in rows}


def test_a_line_with_no_case_covers_nothing(fuzz, known):
    known.write_text("fuzz/destroy+get  values are lost\n")
    done, [row] = fuzz(LOST, "--known", known)
    assert (done.returncode, row["known"]) == (1, False)
    assert "known.txt:1: fuzz/destroy+get has no case" in done.stderr


def test_check_keeps_the_cases_of_findings(ecsuite, toy, known):
    known.write_text(LISTED)
    ecsuite("check", toy, "--profile", "core", "--write-known", known, env={"TOY_FAULT": LOST})
    assert known.read_text().startswith(LISTED)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LISTED.replace("destroy first", "destory first"), "known.txt:6: unknown operation"),
        ("core/x  why\n| spawn e\n", "known.txt:2: a case must follow"),
    ],
)
def test_a_bad_case_is_refused_with_its_line(ecsuite, toy, known, text, message):
    known.write_text(text)
    done = ecsuite("fuzz", toy, "--write-known", known)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert known.read_text() == text
