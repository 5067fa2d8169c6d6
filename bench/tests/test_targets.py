"""scripts/targets.py, on made-up figures."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/targets.py"


@pytest.fixture
def targets(tmp_path):
    def run(figures, *arguments, entities=10_000, jemalloc=None):
        rows = [
            {
                "adapter": adapter,
                "workload": workload,
                "entities": entities,
                "allocator": allocator,
                "outcome": "pass",
                "unit": "ns",
                "samples": [median / 2, median, median * 9],
            }
            for allocator, contests in (("glibc", figures), ("jemalloc", jemalloc or {}))
            for workload, medians in contests.items()
            for adapter, median in medians.items()
        ]
        path = tmp_path / "bench.json"
        document = {"format": "ecsuite/1", "kind": "bench", "context": {}, "results": rows}
        path.write_text(json.dumps(document))
        command = [sys.executable, SCRIPT, path, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    return run


@pytest.mark.parametrize(
    ("medians", "status", "words"),
    [
        ({"recs": 10, "flecs": 30, "entt": 20, "arrays": 1}, 0, "| 2.00 | 2 | met |"),
        ({"recs": 10, "flecs": 30, "entt": 25, "entt+nomixin": 19}, 1, "| 1.90 | 2 | **missed**"),
        ({"recs": 10, "flecs": 30, "hecs": 9.5}, 0, "| met |"),
        ({"recs": 10, "flecs": 30, "hecs": 8}, 1, "**behind hecs**"),
    ],
)
def test_recs_is_held_to_the_best_rival(targets, medians, status, words):
    done = targets({"spawn": medians})
    assert done.returncode == status
    assert words in done.stdout


def test_a_miss_under_any_allocator_counts(targets):
    done = targets({"spawn": {"recs": 1, "flecs": 3}}, jemalloc={"spawn": {"recs": 2, "flecs": 3}})
    assert done.returncode == 1
    assert "Under glibc\n\nrecs meets 1 of the 1 " in done.stdout
    assert "Under jemalloc\n\nrecs meets 0 of the 1 " in done.stdout


def test_transactions_are_held_to_direct_calls(targets):
    done = targets({"iterate": {"recs": 1}, "tx_scan": {"recs": 2}}, entities=50_000)
    assert done.returncode == 1
    assert "| at most 1.5 | **missed** |" in done.stdout


@pytest.mark.parametrize(
    ("figures", "status", "words"),
    [
        ({"children": {"recs": 3, "flecs": 4, "bevy": 2}}, 1, "1.50 × flecs or bevy | at most 1 |"),
        ({"brood": {"recs": 5}, "brood_heap": {"recs": 4}}, 0, "1.25 × brood_heap | at most 1.3 |"),
        ({"retarget_memory": {"recs": 2**20 / 500}}, 1, "20.0 MiB in all | at most 16 |"),
        ({"tx_threads": {"recs": 3}, "tx_commit": {"recs": 2}}, 1, "1.50 × tx_commit"),
    ],
)
def test_situations_are_judged_and_counted_apart(targets, figures, status, words):
    done = targets(figures)
    assert done.returncode == status
    assert words in done.stdout
    assert f"recs meets {1 - status} of the 1 targets for situations." in done.stdout


def test_a_situation_without_its_yardstick_is_not_judged(targets):
    done = targets({"shrink": {"recs": 3, "entt": 1}})
    assert done.returncode == 0
    assert "| shrink | 10k | 3.00 | 1.00 |" in done.stdout
    assert "at most" not in done.stdout
    assert "Nothing here has a target." in done.stdout


def test_updating_the_manual_changes_only_its_tables(targets, tmp_path):
    manual = (SCRIPT.parents[1] / "docs/benchmarks.md").read_text()
    page = tmp_path / "page.md"
    page.write_text(manual)
    targets({"spawn": {"recs": 1.25, "flecs": 5}}, "--update", page)
    updated = page.read_text()
    assert "| spawn | 1.25 | 5.00 | 4.00 | 2 | met |" in updated
    assert updated.split("<!--")[0] == manual.split("<!--")[0]
    assert updated.split("-->")[-1] == manual.split("-->")[-1]


def test_a_run_without_recs_is_refused(targets):
    done = targets({"spawn": {"flecs": 5}})
    assert done.returncode == 2
    assert "no figures for recs" in done.stderr


def judge_games(tmp_path, rows):
    path = tmp_path / "bench.json"
    path.write_text(
        json.dumps({"format": "ecsuite/1", "kind": "bench", "context": {}, "results": rows})
    )
    return subprocess.run(
        [sys.executable, SCRIPT, path, "--games"], capture_output=True, text=True, check=False
    )


def test_a_cliff_is_judged_by_one_part_of_its_frames(tmp_path):
    rows = [
        {"adapter": "recs", "workload": f"game:{game}", "entities": 10_000, "allocator": "glibc"}
        | {"outcome": "pass", "unit": "us", "samples": [9], "game": game}
        | {"phases": {"lookups": lookups}}
        for game, lookups in (("first-type", 2), ("last-type", 3))
    ]
    done = judge_games(tmp_path, rows)
    assert done.returncode == 1
    assert "| 1.50 × game:first-type:lookups | at most 1.3 | **missed** |" in done.stdout


def test_games_are_held_to_the_best_native_peer(tmp_path):
    figures = {"recs": (10, 30, 1024), "hecs": (16, 20, 1000), "quick": (1, 1, 1)}
    rows = [
        {"adapter": adapter, "workload": f"game:a{suffix}", "entities": 2048, "allocator": "glibc"}
        | {"outcome": "pass", "unit": "us", "samples": [sample], "game": "a"}
        | {"measure": suffix[1:] or "mean_frame", "runtime": "JVM" * (adapter == "quick")}
        for adapter, samples in figures.items()
        for suffix, sample in zip(("", ":worst_frame", ":memory"), samples, strict=True)
    ]
    done = judge_games(tmp_path, rows)
    assert done.returncode == 1
    assert "| a | 10.0 | 16.0 | 1.60 | 1.5 | met |" in done.stdout
    assert "| a | 30.0 | 20.0 | 0.67 | 1 | **missed** |" in done.stdout
    assert "| a | 2.00 | 1.95 | 0.98 | 0.91 | met |" in done.stdout
    assert "| quick | 1.00 | JVM |" in done.stdout
