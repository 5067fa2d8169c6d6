import os
import signal
import subprocess
import xml.etree.ElementTree as xml

import pytest

TRAPS = {
    "wrong": 601,
    "crash": 602,
    "hang": 603,
    "hog": 604,
    "lacking": 605,
    "exit": 606,
    "late": 607,
}


def write_cases(folder, **values):
    path = folder / "my cases é.ecs"
    path.write_text(
        "".join(
            f"case {name}\nspec CMP-1\nspawn e\nset e A={value}\nget e A -> {value}\n\n"
            for name, value in values.items()
        )
    )
    return path


def outcomes(file):
    return {row["case"]: row["outcome"] for row in file["results"]}


def test_each_misbehaviour_costs_its_own_case(results, toy, tmp_path):
    cases = write_cases(tmp_path, before=1, **TRAPS, after=2)
    done, file = results(
        "check", toy, "--cases", cases, "--timeout", 3, "--memory", "200MiB", fault="traps"
    )
    assert done.returncode == 1
    assert outcomes(file) == {
        "before": "pass",
        "wrong": "fail",
        "crash": "crash",
        "hang": "timeout",
        "hog": "crash",
        "lacking": "fail",
        "exit": "crash",
        "late": "crash",
        "after": "pass",
    }
    rows = {row["case"]: row for row in file["results"]}
    assert "SIGABRT" in rows["crash"]["message"]
    assert "was sprung" in rows["crash"]["output"]
    assert (rows["crash"]["line"], rows["crash"]["step"]) == (16, "set e A=602")
    assert "at step 2 (line 22)" in rows["hang"]["message"]
    assert "memory" in rows["hog"]["message"]
    assert rows["hang"]["replay"].endswith("--case hang --timeout 3")
    assert rows["hog"]["replay"].endswith(f"--case hog --memory {200 << 20}")
    assert "every library must have" in rows["lacking"]["message"]
    assert "being freed" in rows["late"]["message"]
    assert "\x1b" not in done.stdout


def test_a_failure_names_clause_place_and_a_replay_that_works(ecsuite, toy, tmp_path):
    cases = write_cases(tmp_path, fine=1, wrong=601)
    fault = {"TOY_FAULT": "traps"}
    lines = ecsuite("check", toy, "--cases", cases.name, env=fault).stdout.splitlines()
    assert lines[0] == "FAIL  toy  wrong"
    assert lines[1].startswith("      CMP-1  Get MUST return the value last set")
    assert lines[2:4] == [f"      {cases.name}:11   get e A", "      expected 601, got 602"]

    command = lines[4].removeprefix("      replay: ")
    assert command.endswith("--case wrong --in-process")
    again = subprocess.run(
        ["sh", "-c", command],
        cwd=tmp_path,
        env=os.environ | fault,
        capture_output=True,
        text=True,
        check=False,
    )
    assert again.returncode == 1
    assert again.stdout.splitlines()[:5] == lines[:5]


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("spawn a A=1\nspawn b A=2\nquery A -> a", "expected a, got a b"),
        ("spawn a A=1\nquery A -> a a", "expected a a, got a"),
        ("spawn a A=1 B=2\nquery A B -> a=1,3", "expected a=1,3, got a=1,2"),
        ("spawn _ A=1\nspawn _ A=2\nquery A -> _=2 _=2", "expected _=2 _=2, got"),
        ("spawn a\nget a A -> 0", "expected 0, got absent"),
        ("spawn a\nget a A -> error", "expected error, got absent"),
        ("spawn a\ndestroy a\nset a A=1", "expected ok, got error dead"),
        (
            "spawn a\ndestroy a\nset a A=1 -> error invalid",
            "expected error invalid, got error dead",
        ),
        ("spawn a\nalive a -> false or error", "expected false or error, got true"),
        ("spawn a\ncount -> keep n\nspawn b\ncount -> <= n", "expected <= n (1), got 2"),
        ("spawn a T (Likes,null) -> any\nspawn b T\nids b -> U", "expected U, got T"),
        ("spawn a\nspawn b Link=a\nget b Link -> b", "expected b, got a"),
        ("spawn a A=1\nspawn b A=1\nruns A -> 1 1", "expected 1 1, got 2"),
        (
            "spawn a List=1\nt: begin\nt: open-mut h a\n"
            "h: append List 1\nh: append List 2\nh: items List -> 2 1",
            "expected 2 1, got 1 2",
        ),
        (
            "spawn-many e0..e199 A=0..\nquery A -> e0..e198/2 e1..e197/2",
            "first differences: extra e199",
        ),
    ],
)
def test_a_wrong_expectation_fails(results, tmp_path, steps, message):
    (tmp_path / "x.ecs").write_text(f"case x\n{steps}\n")
    _, file = results("check", "model", "--cases", "x.ecs")
    assert file["results"][0]["outcome"] == "fail"
    assert message in file["results"][0]["message"]


@pytest.mark.parametrize("rows", ["_=1 a=2 _=3 _=4", "_=4 _=3 _=1 a", "_ a _ _=1", "_=4 _ _=1 a=2"])
def test_rows_with_no_label_match_in_any_order(ecsuite, tmp_path, rows):
    steps = "spawn _ A=1\nspawn a A=2\nspawn _ A=3\nspawn _ A=4"
    (tmp_path / "x.ecs").write_text(f"case x\n{steps}\nquery A -> {rows}\n")
    done = ecsuite("check", "model", "recs", "--cases", "x.ecs")
    assert done.returncode == 0, done.stdout


def test_a_case_is_in_the_last_profile_that_it_uses(results, tmp_path):
    profiles = {
        "spawn a\nget a A -> absent": "core",
        "runs A": "archetypes",
        "spawn a\nspawn b a": "archetypes",
        "fill 20": "growth",
        "query (*,*)": "relations",
        "iterate A do flush": "commands",
        "skipped": "commands",
        "query +A": "transactions",
    }
    cases = (f"case c{number}\n{steps}\n" for number, steps in enumerate(profiles))
    (tmp_path / "x.ecs").write_text("".join(cases))
    _, file = results("check", "model", "--cases", "x.ecs")
    assert [row["profile"] for row in file["results"]] == list(profiles.values())


def test_a_handle_that_is_given_twice_fails(results, toy, tmp_path):
    (tmp_path / "x.ecs").write_text("case x\nspawn a\nspawn b\n")
    _, file = results("check", toy, "--cases", "x.ecs", fault="same-handle")
    assert "was given out before" in file["results"][0]["message"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("spawn a T", "needs T"),
        ("count -> 0", "needs count"),
        ("needs masks\nspawn a", "needs masks"),
        ("spawn a\ndestroy a\nhas a A -> any", "undefined in this library"),
        ("spawn a\nworld v\nworld w", "undefined in this library"),
        ("given dead-write=ignored\nspawn a", "the library declares error"),
        ("given conflicts=last\nspawn a", "the library lacks what conflicts is about"),
        ("spawn a\nadd a H", "no way to do this step"),
    ],
)
def test_what_a_library_lacks_is_unsupported(results, toy, tmp_path, body, reason):
    (tmp_path / "x.ecs").write_text(f"case x\n{body}\n")
    done, file = results("check", toy, "--cases", "x.ecs")
    assert (done.returncode, file["results"][0]["outcome"]) == (1, "unsupported")
    assert reason in done.stdout


@pytest.mark.parametrize(
    ("known", "status", "shown"),
    [
        ("wrong  off by one\n", 0, "known-failures"),
        (
            "\ufeff# notes\r\n\r\nwrong:\toff by one  \r\nfuzz/get  from the fuzzer",
            0,
            "known-failures",
        ),
        (
            "wrong  off by one\nfine  it used to fail\n",
            1,
            "known.txt:2 lists it as a known failure",
        ),
        ("wrong  off by one\nfine unstable  a race\n", 0, "known-failures"),
        ("wrong  off by one\ncore/no-such-case  gone\n", 1, "STALE  toy  core/no-such-case"),
        ("fine unstable  a race\n", 1, "FAIL  toy  wrong"),
    ],
)
def test_known_failures_are_strict(ecsuite, toy, tmp_path, known, status, shown):
    cases = write_cases(tmp_path, fine=1, wrong=601)
    (tmp_path / "known.txt").write_bytes(known.encode())
    done = ecsuite(
        "check", toy, "--cases", cases, "--known", "known.txt", env={"TOY_FAULT": "traps"}
    )
    assert done.returncode == status
    assert shown in done.stdout


@pytest.mark.parametrize(
    ("cited", "files"),
    [("a.c", ["repro/a.c", "repro/a.h"]), ("gone.c", []), ("../x.ecs", []), ("link.c", [])],
)
def test_a_known_failure_brings_its_reproduction(results, tmp_path, cited, files):
    (tmp_path / "x.ecs").write_text("case x\ncount -> 1\n")
    (tmp_path / "known.txt").write_text(f"x  a reason (repro/{cited})\n")
    (tmp_path / "repro").mkdir()
    (tmp_path / "repro/a.c").write_text('#include "a.h"\n#include "a.c"\n#include "../x.ecs"\n')
    (tmp_path / "repro/a.h").write_text("int a;\n")
    (tmp_path / "repro/link.c").symlink_to("../x.ecs")
    _, file = results("check", "model", "--cases", "x.ecs", "--known", "known.txt")
    found = file["results"][0].get("reproduction", {})
    assert list(found.items()) == [(name, (tmp_path / name).read_text()) for name in files]


def test_a_known_case_outside_the_selection_is_not_stale(ecsuite, tmp_path):
    first, second = ecsuite("list", "--cases").stdout.split("\n")[:2]
    (tmp_path / "known.txt").write_text(f"{second.split()[0]}  a reason\n")
    assert (
        ecsuite("check", "recs", "--case", first.split()[0], "--known", "known.txt").returncode == 0
    )


def test_write_known_adds_and_drops_lines_and_keeps_reasons(ecsuite, toy, tmp_path):
    cases = write_cases(tmp_path, fine=1, wrong=601, crash=602)
    known = tmp_path / "known.txt"
    known.write_text("# mine\nwrong  my reason\nfine  fixed since\ngone  no such case\n")
    fault = {"TOY_FAULT": "traps"}
    ecsuite("check", toy, "--cases", cases, "--write-known", known, env=fault)
    lines = known.read_text().splitlines()
    assert lines[:2] == ["# mine", "wrong  my reason"]
    assert [line.split()[0] for line in lines[2:]] == ["crash"]
    assert ecsuite("check", toy, "--cases", cases, "--known", known, env=fault).returncode == 0


def test_write_known_keeps_the_lines_behind_a_symbolic_link(ecsuite, tmp_path):
    (tmp_path / "x.ecs").write_text("case x\ncount -> 1\n")
    (tmp_path / "real.txt").write_text("x  my reason\n")
    (tmp_path / "known.txt").symlink_to("real.txt")
    ecsuite("check", "model", "--cases", "x.ecs", "--write-known", "known.txt")
    assert (tmp_path / "real.txt").read_text() == "x  my reason\n"


def test_write_known_lists_a_name_that_ends_in_a_colon(ecsuite, tmp_path):
    (tmp_path / "x.ecs").write_text("case x:\ncount -> 1\n")
    ecsuite("check", "model", "--cases", "x.ecs", "--write-known", "known.txt")
    assert ecsuite("check", "model", "--cases", "x.ecs", "--known", "known.txt").returncode == 0


def test_shards_cover_the_selection_once(results, toy):
    parts = [
        results("check", toy, "--profile", "archetypes", "--shard", f"{i}/3")[1] for i in (1, 2, 3)
    ]
    ran = [row["case"] for part in parts for row in part["results"]]
    assert sorted(ran) == sorted(parts[0]["context"]["cases"])
    assert all(name.startswith("archetypes/") for name in ran)
    assert set(ran) < set(parts[0]["context"]["battery"])
    assert parts[1]["context"]["shard"] == {"index": 2, "count": 3}


def test_junit_is_well_formed_whatever_a_library_prints(ecsuite, toy, tmp_path):
    cases = write_cases(tmp_path, **{"fine": 1, '<a&"b>': 602, "wrong": 601})
    (tmp_path / "known.txt").write_text("wrong  <why>\n")
    options = ["--cases", cases, "--known", "known.txt", "--junit", "out/j.xml"]
    ecsuite("check", f"<x>={toy}", *options, env={"TOY_FAULT": "traps"})
    suite = xml.parse(tmp_path / "out/j.xml").getroot().find("testsuite")
    assert [suite.get(key) for key in ("name", "tests", "failures", "skipped")] == [
        "<x>",
        "3",
        "1",
        "1",
    ]
    assert suite[1].get("name") == '<a&"b>'
    assert "<a trap> &" in suite[1].find("failure").text
    assert suite[2].find("skipped").get("message") == "known failure: <why>"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["./missing.so"], "missing.so"),
        (["nonesuch"], "unknown adapter 'nonesuch'"),
        (["model", "--cases", "bad.ecs"], "bad.ecs:3: unknown operation 'spwan'"),
        (["model", "--cases", "twice.ecs"], "twice.ecs:3: there is already a case 'x'"),
        (["model", "--cases", "empty.ecs"], "empty.ecs holds no case"),
        (["model", "--cases", "missing.ecs"], "missing.ecs"),
        (["model", "--known", "twice.txt"], "twice.txt:2: x is already listed on line 1"),
        (["model", "--known", "missing.txt"], "missing.txt"),
        (["model", "--case", "core/nonesuch"], "no case is named 'core/nonesuch'"),
        (["model", "--profile", "cor"], "unknown profile 'cor'"),
        (["model", "--shard", "0/2"], "--shard"),
        (["model", "--shard", "3/2"], "--shard"),
        (["model", "recs", "--write-known", "k.txt"], "exactly one adapter"),
        (["model", "--json", "bad.ecs/results.json"], "bad.ecs"),
    ],
)
def test_bad_input_is_refused_with_its_cause(ecsuite, tmp_path, arguments, cause):
    (tmp_path / "bad.ecs").write_text("case x\nspawn a\nspwan b\n")
    (tmp_path / "twice.ecs").write_text("case x\nspawn a\ncase x\nspawn a\n")
    (tmp_path / "empty.ecs").write_text("# nothing yet\n")
    (tmp_path / "twice.txt").write_text("x  one\nx  two\n")
    done = ecsuite("check", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_another_abi_version_is_refused(ecsuite, toy):
    done = ecsuite("check", toy, env={"TOY_FAULT": "future-abi"})
    assert done.returncode == 2
    assert "ABI version 2" in done.stderr


def test_ctrl_c_writes_no_result(prefix, toy, tmp_path):
    cases = write_cases(tmp_path, wrong=601, hang=603)
    command = [
        prefix / "bin/ecsuite",
        "check",
        toy,
        "--cases",
        cases,
        "--timeout=150",
        "--json",
        tmp_path / "r.json",
    ]
    with subprocess.Popen(
        command,
        env=os.environ | {"TOY_FAULT": "traps"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as running:
        assert running.stdout.readline() == "FAIL  toy  wrong\n"
        running.send_signal(signal.SIGINT)
        _, errors = running.communicate(timeout=120)
    assert running.returncode == -signal.SIGINT
    assert "no result was written" in errors
    assert not (tmp_path / "r.json").exists()


def test_list_shows_libraries_side_by_side(ecsuite, toy):
    done = ecsuite("list", "recs", toy, "--sources")
    rows = {line.split()[0]: line.split()[1:] for line in done.stdout.splitlines()[4:] if line}
    assert "toy 1.2 check, fuzz for tests" in " ".join(done.stdout.split())
    assert rows["relations"] == ["all", "-"]
    assert rows["add"] == ["yes", "yes"]
    assert rows["dead-read"] == ["error", "undefined"]
    assert rows["worlds"] == ["none", "2"]
    assert "toy  dead-read: toy.c" in done.stdout


def test_list_gives_no_choice_on_a_topic_that_the_library_lacks(ecsuite, toy):
    lines = ecsuite("list", "recs", toy).stdout.splitlines()
    rows = {line.split()[0]: line.split()[1:] for line in lines if line}
    assert rows["cascade-cycles"] == ["allowed", "-"]
    assert rows["conflicts"] == ["first", "-"]
    assert rows["cascade-depth"] == ["none", "-"]
    assert rows["set-missing"] == ["adds", "adds"]


def test_list_counts_kinds_of_type_among_a_profiles_features(ecsuite, toy):
    lines = ecsuite("list", toy).stdout.splitlines()
    first, end = (
        next(at for at, line in enumerate(lines) if line.startswith(name))
        for name in ("core", "archetypes")
    )
    rows = lines[first + 1 : end]
    claimed = sum(row.endswith("yes") for row in rows)
    assert lines[first].endswith(f" {claimed} of {len(rows)}")
