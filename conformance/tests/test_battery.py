"""The battery against the spec's text, the model and recs."""

import re

import pytest


def clause_numbers(prefix):
    pages = (prefix / "share/ecsuite/spec").glob("*.md")
    return {
        n for page in pages for n in re.findall(r"^\*\*([A-Z]+-\d+)\*\*", page.read_text(), re.M)
    }


def test_every_clause_has_a_case_and_every_case_real_clauses(ecsuite, prefix):
    cases = [line.split() for line in ecsuite("list", "--cases").stdout.splitlines()]
    assert [name for name, *clauses in cases if not clauses] == []
    cited = {clause for _, *clauses in cases for clause in clauses}
    assert len(cited) > 100
    assert cited == clause_numbers(prefix)


def test_the_model_passes_every_written_case(results):
    done, file = results("check", "model")
    others = [row for row in file["results"] if row["outcome"] != "pass"]
    assert {row["message"] for row in others} == {"needs threads"}, done.stdout
    assert all(row["file"].endswith(".c") for row in others)


def test_recs_conforms_and_allows_only_write_skew(results, prefix):
    done, file = results("check", "recs")
    assert done.returncode == 0, done.stdout
    assert list(file["context"]["verdicts"]["recs"].values()) == ["conforms"] * 10
    assert set(file["context"]["clauses"]) == clause_numbers(prefix)
    threaded = [row for row in file["results"] if row["file"].endswith(".c")]
    assert [row["outcome"] for row in threaded] == ["pass"] * 4

    table = done.stdout.split("isolation anomaly")[1].splitlines()[1:]
    first, last = ({line.split()[0]: line.split()[n] for line in table} for n in (1, 2))
    assert [name for name in first if first[name] != "prevented"] == ["write-skew"]
    assert len(first) == 9
    assert last["lost-update"] == "allowed"


def test_a_library_is_never_sent_what_it_lacks_or_leaves_undefined(results, toy):
    done, file = results("check", toy)
    assert done.returncode == 0, done.stdout
    assert file["context"]["verdicts"]["toy"]["core"] == "partial"
    assert file["context"]["verdicts"]["toy"]["relations"] == "unsupported"
    assert sum(row["outcome"] == "pass" for row in file["results"]) > 30


def test_a_library_with_one_policy_is_shown_under_that_policy(results, redeclare):
    done, file = results("check", redeclare("conflicts=last"), "--case", "aborted-read-*")
    assert {(row["outcome"], row["conflicts"]) for row in file["results"]} == {("pass", "last")}
    assert "(last wins)" in done.stdout
    assert "(first wins)" not in done.stdout


@pytest.mark.parametrize(
    ("declaration", "case"),
    [
        ("conflicts=last", "threads-keep-every-sum"),
        ("set-missing=error", "threads-keep-every-sum"),
        ("set-missing=error", "threads-share-one-snapshot"),
    ],
)
def test_a_threaded_case_respects_a_declared_choice(results, redeclare, declaration, case):
    _, file = results("check", redeclare(declaration), "--case", case)
    [row] = file["results"]
    assert (row["outcome"], row.get("other_choice")) == ("unsupported", True)
