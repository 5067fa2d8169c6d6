import json
import os
import shlex
import signal
import subprocess
from pathlib import Path

import pytest


def operations_of(row):
    lines = row["text"].splitlines()
    return [line for line in lines if line.split()[0] not in {"case", "spec", "given"}]


def fuzz(results, adapter, *options, fault=""):
    done, file = results("fuzz", adapter, "--seed", 1, *options, fault=fault)
    return done, file["results"]


def test_recs_agrees_with_the_model(results):
    done, [row] = fuzz(results, "recs", "--operations", "300k")
    assert (done.returncode, row["outcome"]) == (0, "pass"), done.stdout
    assert row["operations"] >= 300_000
    assert len(row["profiles"]) == 10


def test_what_a_library_lacks_or_leaves_undefined_is_left_out(results, toy):
    done, [row] = fuzz(results, toy, "--operations", "50k")
    assert (done.returncode, row["outcome"]) == (0, "pass"), done.stdout
    assert row["profiles"] == ["core", "ownership"]


def test_one_sequence_is_in_the_singular(ecsuite):
    done = ecsuite("fuzz", "recs", "--seed", 1, "--operations", 1)
    assert " operations in 1 sequence, " in done.stdout


def test_a_seed_gives_the_same_sequences_and_they_replay(ecsuite, results, tmp_path):
    first, again, other = (
        ecsuite("fuzz", "recs", "--seed", s, "--print", 60).stdout for s in (7, 7, 8)
    )
    assert first == again
    assert first.replace("seed-7", "seed-8") != other
    assert "given conflicts=last" in first

    (tmp_path / "printed.ecs").write_text(first)
    _, file = results("check", "recs", "--cases", "printed.ecs")
    assert len(file["results"]) == 60
    # Only running it shows that a library keeps too many slots for a `fill`.
    assert all(
        row["outcome"] == "pass" or "more slots" in row["message"] for row in file["results"]
    )


def test_a_profile_keeps_the_others_out(ecsuite):
    text = ecsuite("fuzz", "recs", "--seed", 1, "--profile", "commands", "--print", 20).stdout
    assert "\nflush" in text
    assert ": begin" not in text
    assert "Likes" not in text


@pytest.mark.parametrize(
    ("fault", "outcome", "shrunk"),
    [
        ("destroy-hurts-next", "fail", ["spawn e1", "spawn e2 A=1", "destroy e1", "get e2 A -> 1"]),
        ("second-destroy-crashes", "crash", ["spawn e1", "destroy e1", "destroy e1"]),
        ("remove-hangs", "timeout", ["spawn e1 A=1", "remove e1 A"]),
        (
            "growth-hurts-first",
            "fail",
            ["spawn e1 A=1", "repeat i 0..47", "  spawn e$(2+i)", "end", "get e1 A -> 1"],
        ),
    ],
)
def test_a_fault_is_shrunk_to_a_case_that_replays(results, toy, fault, outcome, shrunk):
    done, [row] = fuzz(
        results, toy, "--operations", "5M", "--faults", 1, "--timeout", 0.5, fault=fault
    )
    assert (done.returncode, row["outcome"]) == (1, outcome)
    assert operations_of(row) == shrunk
    assert row["replay"].endswith("--timeout 0.5") == (outcome == "timeout")
    assert ("destroyed twice" in row.get("output", "")) == (outcome == "crash")

    _, file = results(*shlex.split(row["replay"])[1:], fault=fault)
    assert [(r["case"], r["outcome"]) for r in file["results"]] == [(row["case"], outcome)]


def test_each_fault_is_reported_once(results, toy, tmp_path):
    both = "destroy-hurts-next,second-destroy-crashes"
    _, rows = fuzz(results, toy, "--operations", "20k", fault=both)
    assert sorted(row["case"] for row in rows) == ["fuzz/destroy+crash", "fuzz/destroy+get"]
    assert sum(row["hits"] for row in rows) > 2
    assert len(list((tmp_path / "findings").iterdir())) == 2


@pytest.mark.parametrize(
    ("fault", "name", "steps"),
    [("destroy-hurts-next", "destroy+get", 4), ("second-destroy-crashes", "crash", 3)],
)
def test_it_works_over_the_pipe(results, prefix, toy, fault, name, steps):
    served = f"pipe:{shlex.quote(str(prefix / 'bin/ecsuite'))} serve {shlex.quote(str(toy))}"
    _, [row] = fuzz(results, served, "--operations", "20k", "--faults", 1, fault=fault)
    assert row["case"].endswith(name)
    assert row["steps"] == steps


def test_a_checkout_ignores_the_folder_that_findings_go_to(results, toy):
    _, [row] = fuzz(results, toy, "--operations", "20k", "--faults", 1, fault="destroy-hurts-next")
    ignored = (Path(__file__).parents[2] / ".gitignore").read_text().splitlines()
    assert f"/{Path(row['file']).parent}/" in ignored


def test_a_conflict_policy_can_be_chosen(ecsuite):
    for policy, count in ("first", 0), ("last", 10):
        text = ecsuite("fuzz", "recs", "--conflicts", policy, "--print", 10).stdout
        assert text.count("given conflicts=last") == count


def test_ctrl_c_keeps_what_was_found(prefix, toy, tmp_path):
    command = [prefix / "bin/ecsuite", "fuzz", toy, "--seconds", "100", "--json", "r.json"]
    environment = os.environ | {"TOY_FAULT": "destroy-hurts-next"}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as running:
        assert running.stdout.readline().startswith("FAIL  toy  fuzz/")
        running.send_signal(signal.SIGINT)
        running.communicate()
    assert running.returncode == -signal.SIGINT
    row = json.loads((tmp_path / "r.json").read_text())["results"][0]
    assert row["text"] in (tmp_path / row["file"]).read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name the adapter"),
        (["recs", "model"], "one too many"),
        (["recs", "--seconds", "-1"], "--seconds"),
        (["recs", "--seed", "x"], "--seed"),
        (["recs", "--print", "1", "--json", "r.json"], "--print runs nothing"),
        (["arrays"], "only serves"),
    ],
)
def test_bad_usage_is_refused(ecsuite, arguments, cause):
    done = ecsuite("fuzz", *arguments)
    assert done.returncode == 2
    assert cause in done.stderr
