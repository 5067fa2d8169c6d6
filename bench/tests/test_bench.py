"""`ecsuite bench` as a user runs it. Nothing here asserts how fast anything is."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

SMALL = ("--entities", "100", "--rounds", "1")


@pytest.fixture
def flawed(prefix, tmp_path):
    def copy(flaw):
        return shutil.copy(prefix / "bench/tests/flawed.so", tmp_path / f"{flaw}.so")

    return copy


def test_every_built_library_computes_every_workload_correctly(bench):
    # 1,237 leaves the last parent, archetype and batch incomplete.
    rows = bench("--entities", "1237", "--rounds", "1", timeout=600).rows
    assert {row["outcome"] for row in rows} == {"pass", "unsupported"}
    assert all(len(row["samples"]) == (row["outcome"] == "pass") for row in rows)
    assert [r["workload"] for r in rows if r["adapter"] == "recs" and r["outcome"] != "pass"] == []


@pytest.mark.parametrize(
    ("size", "archetypes", "churn"), [(16, 1, 0), (256, 1024, 100), (512, 7, 2.5)]
)
def test_frame_takes_its_settings(bench, size, archetypes, churn):
    settings = ("--component-size", size, "--archetypes", archetypes, "--churn", churn)
    rows = bench("--workload", "frame", *SMALL, *settings).rows
    wanted = {"component_size": size, "archetypes": archetypes, "churn": churn}
    assert all(row["parameters"] == wanted for row in rows)


def test_a_situation_grows_only_if_it_and_the_size_are_named(bench):
    def sizes(*arguments):
        rows = bench("recs", "--workload", "family", "--rounds", 1, *arguments).rows
        return [row["entities"] for row in rows]

    assert sizes("--quick") == [1000]
    assert sizes("--entities", "100,2k") == [100, 2000]


def test_result_file_has_a_sample_for_each_round(bench):
    done = bench(
        "old=arrays",
        "new=arrays",
        "--workload",
        "layout",
        "--entities",
        "100,1k",
        "--rounds",
        "3",
        "--seed",
        "9",
    )
    assert done.file["context"]["seed"] == 9
    assert set(done.file["context"]["libraries"]) == {"old", "new"}
    assert {(r["adapter"], r["workload"], r["entities"], len(r["samples"])) for r in done.rows} == {
        (label, workload, entities, 3)
        for label in ("old", "new")
        for workload in ("layout", "layout_structs")
        for entities in (100, 1000)
    }


@pytest.mark.parametrize(
    ("flaw", "outcome", "words"),
    [
        ("skips-a-read", "fail", "wrong tally"),
        ("loses-entity", "fail", "expected 100 entities, got 99"),
        ("mixes-up-rows", "fail", "wrong checksum"),
        ("returns-early", "fail", "before its passes were done"),
        ("never-starts", "fail", "left out a region"),
        ("crashes", "crash", "last words"),
        ("exits", "crash", "exit"),
        ("hangs", "timeout", "after 1 s"),
        ("eats-memory", "crash", "memory"),
    ],
)
def test_a_flaw_gets_no_time_and_costs_others_nothing(bench, flawed, flaw, outcome, words):
    cap = ("--timeout", "1") if flaw == "hangs" else ("--memory", "300MiB")
    done = bench(
        f"bad={flawed(flaw)}", "arrays", "--workload", "get_random", *SMALL, *cap, status=1
    )
    bad, good = done.rows
    assert (bad["outcome"], bad["samples"]) == (outcome, [])
    assert words in bad["message"]
    assert words in done.stdout
    assert (good["outcome"], len(good["samples"])) == ("pass", 1)


def test_a_missing_loop_is_unsupported_and_no_failure(bench, flawed):
    row, _ = bench(flawed("none"), "arrays", "--workload", "iterate", *SMALL).rows
    assert (row["outcome"], row["message"]) == ("unsupported", "not in this library")


@pytest.mark.parametrize("workloads", ["iterate", "iterate,get_random"])
def test_a_named_workload_that_no_library_supports_is_no_success(bench, flawed, workloads):
    done = bench(flawed("none"), "--workload", workloads, *SMALL, status=1)
    assert "no library here supports iterate" in done.stderr
    assert "nothing was measured" not in done.stderr


@pytest.mark.usefixtures("real_malloc")
@pytest.mark.parametrize(("workload", "size"), [("memory", 100), ("worlds_reserved", 1000)])
def test_bytes_are_what_was_touched_or_reserved(bench, flawed, workload, size):
    (row,) = bench(flawed("none"), "--workload", workload, "--entities", "100k", "--rounds", 1).rows
    assert row["unit"] == "bytes"
    assert row["samples"] == [pytest.approx(size, abs=1)]


@pytest.mark.usefixtures("real_malloc")
def test_instructions_are_counted_inside_regions_only(bench, flawed):
    adapters = [f"{flaw}={flawed(flaw)}" for flaw in ("none", "slow-outside", "slow")]
    done = bench(
        *adapters, "--workload", "get_random", "--entities", "1k", "--metric", "instructions"
    )
    plain, outside, inside = (row["instructions"] for row in done.rows)
    assert outside == plain > 1
    assert inside > plain + 100
    assert done.stdout.count("tie\n") == 2


@pytest.mark.usefixtures("real_malloc")
def test_allocations_are_counted_under_both_allocators(bench, flawed):
    rows = bench(
        f"a={flawed('allocates')}",
        f"b={flawed('none')}",
        "--workload",
        "get_random",
        "--metric",
        "allocations",
        "--allocator",
        "glibc,jemalloc",
    ).rows
    assert [(row["allocator"], row["samples"]) for row in rows] == [
        ("glibc", [7]),
        ("glibc", [0]),
        ("jemalloc", [7]),
        ("jemalloc", [0]),
    ]


@pytest.mark.parametrize(
    ("allocator", "env"),
    [
        ("jemalloc", {"ECSUITE_JEMALLOC": "libm.so.6"}),
        ("glibc", {"LD_PRELOAD": "libjemalloc.so.2"}),
    ],
)
@pytest.mark.usefixtures("real_malloc")
def test_an_allocator_that_is_not_really_in_use_is_refused(ecsuite, allocator, env):
    done = ecsuite("bench", "arrays", "--allocator", allocator, env=env)
    assert done.returncode == 2
    assert f"malloc does not reach {allocator}" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--workload", "spawn,sleep"], "unknown workload 'sleep'"),
        (["--allocator", "mine"], "unknown allocator 'mine'"),
        (["--metric", "joules"], "unknown metric 'joules'"),
        (["--metric", "instructions", "--workload", "spawn_worst"], "only be measured by time"),
        (["--entities", "5"], "--entities"),
        (["--entities", "1G"], "--entities"),
        (["--rounds", "0"], "--rounds"),
        (["--component-size", "48"], "16, 64, 256 or 512"),
        (["--churn", "101"], "--churn"),
        (["--json", "/proc/nowhere/out.json"], "nowhere"),
        (["pipe:cat"], "pipe"),
        (["missing.so"], "missing.so"),
    ],
)
def test_bad_usage_is_refused_before_any_work(ecsuite, arguments, words):
    done = ecsuite("bench", "arrays", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_ctrl_c_leaves_no_process_and_the_old_file(prefix, flawed, tmp_path):
    result, note = tmp_path / "out.json", tmp_path / "hanging.pid"
    result.write_text("old")
    command = [prefix / "bin/ecsuite", "bench", flawed("hangs"), "--workload", "get_random"]
    with subprocess.Popen(
        [*command, "--json", result], cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True
    ) as run:
        while run.poll() is None and not (note.exists() and note.read_text().endswith("\n")):
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGINT)
        errors = run.communicate(timeout=30)[1]
    assert run.returncode == -signal.SIGINT
    assert b"no result was written" in errors
    assert result.read_text() == "old"
    assert not Path("/proc", note.read_text().strip()).exists()
