"""Games under `bench` and `growth`. Nothing here asserts how fast anything is."""

import math
import random
import subprocess

import pytest

ONCE = ("--rounds", "1")
PHASES = {"spawning", "systems", "toggles", "lookups", "hierarchy"}


def test_a_game_has_rows_for_its_mean_frame_its_worst_and_its_memory(bench, every_step):
    done = bench("recs", "--game", every_step, "--rounds", "2")
    mean, worst, memory = done.rows
    assert [(row["workload"], row["unit"], len(row["samples"])) for row in done.rows] == [
        ("game:mine", "us", 2),
        ("game:mine:worst_frame", "us", 2),
        ("game:mine:memory", "bytes", 2),
    ]
    assert all(w >= m for m, w in zip(mean["samples"], worst["samples"], strict=True))
    assert set(mean["phases"]) == PHASES
    assert sum(mean["phases"].values()) == pytest.approx(sum(mean["samples"]) / 2)
    assert memory["peak_bytes"] == pytest.approx(
        sum(memory["samples"]) / 2 * mean["entities"], abs=1
    )
    assert "sprite from 24 to 32 bytes" in done.stdout
    assert "sprite from 24 to 32 bytes" in done.file["context"]["games"]["mine"]["notes"][0]


@pytest.mark.usefixtures("real_malloc")
def test_memory_is_the_peak_of_what_the_library_holds(bench, game):
    text = "frames: 40\ncomponents: {big: 1024}\nkinds: {k: {has: big, live: 'waves:8000'}}"
    memory = bench("recs", "--game", game(text), *ONCE).rows[2]
    assert 8000 * 1024 < memory["peak_bytes"] < 3 * 8000 * 1024


def test_a_server_is_timed_by_its_own_clock_and_labelled(bench, every_step, server):
    done = bench("recs", server(), "--game", every_step, "--rounds", "4")
    mean, worst, _ = (row for row in done.rows if row["adapter"] == "plain")
    assert (mean["samples"], worst["samples"]) == ([pytest.approx(5)] * 4, [5] * 4)
    assert mean["phases"] == pytest.approx(dict.fromkeys(PHASES, 1))
    assert (mean["runtime"], mean["note"]) == ("Plain", "keeps <b>parents</b> in fields")
    lines = [line.split() for line in done.stdout.splitlines() if "1.00x" in line]
    assert [words[0] for words in lines] == ["recs", "plain"]
    assert lines[1][1] == "(Plain)"
    assert not any(words[-1] in {"best", "tie"} for words in lines)


def test_a_server_with_a_jit_plays_until_it_is_steady(bench, every_step, server, plays):
    row = bench(server("warms-up"), "--game", every_step, *ONCE).rows[0]
    assert (len(plays()), row["samples"]) == (6, [pytest.approx(5)])


def test_a_server_runs_the_basic_workloads(bench, server):
    rows = bench(server(), "--entities", "100", *ONCE).rows
    timed = {row["workload"]: row["samples"] for row in rows if row["outcome"] != "unsupported"}
    each = [
        "spawn",
        "destroy",
        "destroy_random",
        "get_random",
        "iterate",
        "iterate_26",
        "iterate_1024",
    ]
    assert timed == {"add_remove": [pytest.approx(5)]} | {
        name: [pytest.approx(10)] for name in each
    }


@pytest.mark.parametrize(
    ("flaw", "workload"),
    [("skips-remove", "add_remove"), ("adds-one-more", "add_remove"), ("skips-move", "iterate")],
)
def test_a_flaw_in_a_basic_workload_gets_no_time(bench, server, flaw, workload):
    (row,) = bench(server(flaw), "--workload", workload, "--entities", "100", *ONCE, status=1).rows
    assert (row["outcome"], row["samples"]) == ("fail", [])


@pytest.mark.parametrize(
    ("flaw", "outcome", "words"),
    [
        ("spawns-bare", "fail", "wrong tally in frame 1, in its systems"),
        ("starts-wrong", "fail", "wrong tally in frame 1, in its set-up"),
        ("skips-add", "fail", "wrong tally"),
        ("skips-remove", "fail", "wrong tally"),
        ("adds-one-more", "fail", "wrong tally"),
        ("only-counts", "fail", "wrong tally"),
        ("children-first", "fail", "wrong tally"),
        ("keeps-first-target", "fail", "in its hierarchy"),
        ("turns-back-time", "crash", "runs backwards"),
        ("stops-short", "crash", "must each have"),
        ("refuses", "unsupported", "it has only 3 types"),
        ("old", "unsupported", "no steps for games"),
    ],
)
def test_a_flaw_in_a_game_gets_no_figure(bench, every_step, server, flaw, outcome, words):
    done = bench(server(flaw), "--game", every_step, *ONCE, "--seed", "1", status=1)
    assert [(row["outcome"], row["samples"]) for row in done.rows] == [(outcome, [])] * 3
    assert words in done.rows[0]["message"]
    assert words in done.stdout


@pytest.mark.parametrize(
    ("flaw", "words"),
    [
        ("skips-add", "a component"),
        ("skips-remove", "a component"),
        ("skips-reparent", "a position"),
    ],
)
def test_work_that_no_frame_reads_is_checked_at_the_end(bench, game, server, flaw, words):
    text = """{frames: 9, components: {a: 0}, kinds: {k: {live: 20, children: {c: 1}}, c: {}},
               each-frame: {toggle: {a: 30%}, reparent: 10%}}"""
    row = bench(server(flaw), "--game", game(text), *ONCE, "--seed", "1", status=1).rows[0]
    assert f"after frame 9: {words} differs" in row["message"]


def test_an_old_plug_in_is_unsupported_and_no_failure(bench, every_step, prefix):
    rows = bench(prefix / "bench/tests/flawed.so", "recs", "--game", every_step, *ONCE).rows
    assert [row["outcome"] for row in rows] == ["unsupported"] * 3 + ["pass"] * 3


def random_game(chance):
    sizes = [0, 0, 4, 8, 12, 64, 200]
    components = {
        f"c{i}": {
            "size": chance.choice(sizes),
            "count": chance.choice([1, 1, 3]),
            "churn": chance.choice(["low", "high"]),
            "toggle": chance.choice(["remove", "remove", "disable"]),
        }
        for i in range(6)
    }
    names = list(components)
    kinds = {f"k{i}": {"has": chance.sample(names, chance.randrange(4))} for i in range(5)}
    for i, kind in enumerate(kinds.values()):
        if i < 2 or chance.random() < 0.3:
            shape = chance.choice(["", "bursts:", "waves:", "levels:", "churn:"])
            kind["live"] = f"{shape}{chance.randrange(5, 40)}"
        if i >= 2:
            kinds[f"k{chance.randrange(i)}"].setdefault("children", {})[f"k{i}"] = "0-2"
        if chance.random() < 0.5:
            kind["lifetime"] = chance.randrange(1, 12)
    systems = []
    for _ in range(4):
        reads, other, absent = chance.sample(names, 3)
        excluded = [absent] if components[absent]["toggle"] == "remove" else []
        systems.append(
            {"reads": reads, "with": [other][: chance.randrange(2)], "without": excluded}
        )
    relations = {
        r: {"from": f"k{chance.randrange(5)}", "to": f"k{chance.randrange(5)}"} for r in "rs"
    }
    each_frame = {
        "toggle": dict.fromkeys(chance.sample(names, 3), "15%"),
        "lookup": dict.fromkeys(["position", *chance.sample(names, 2)], "20%"),
        "reparent": "15%",
        "retarget": dict.fromkeys(relations, "25%"),
    }
    parts = {"components": components, "kinds": kinds, "relations": relations, "systems": systems}
    return repr({"frames": 20, "age": 10, **parts, "each-frame": each_frame})


def random_games(game, seeds):
    files = [game(random_game(random.Random(seed)), f"{seed}.yaml") for seed in seeds]
    return [f"--game={file}" for file in files]


def test_random_games_keep_the_promises_that_adapters_rely_on(bench, game, server):
    rows = bench("recs", server(), *random_games(game, range(20)), *ONCE, "--seed", "1").rows
    assert {row["outcome"] for row in rows} == {"pass"}


def test_every_built_library_plays_random_games(bench, game):
    rows = bench(*random_games(game, range(3)), *ONCE, "--seed", "1", timeout=600).rows
    assert {row["outcome"] for row in rows} == {"pass"}


def test_the_bundled_games_are_workloads_too(bench):
    rows = bench("recs", "--workload", "game:all", *ONCE, timeout=600).rows
    passed = {row["game"] for row in rows if row["outcome"] == "pass"}
    assert passed == {"bullets", "colony", "scene", "server", "strategy"}


@pytest.mark.parametrize(("types", "entities"), [(1000, 5000), (1, 1_000_000)])
def test_wide_and_large_games_work(bench, game, types, entities):
    text = f"""{{frames: 2, components: {{misc: {{size: 16, count: {types}}}}},
        kinds: {{k: {{has: misc, live: {entities}}}}}, systems: [{{reads: misc}}]}}"""
    row = bench("recs", "--game", game(text), *ONCE).rows[0]
    assert (row["outcome"], row["entities"]) == ("pass", entities)


@pytest.mark.usefixtures("real_malloc")
def test_counts_are_of_the_frames_alone(bench, game):
    still = game("frames: 5\nkinds: {k: {live: 50000}}", "still.yaml")
    growing = game("frames: 5\nkinds: {k: {live: 'ramp:50000'}}", "growing.yaml")
    rows = bench("recs", "--game", still, "--game", growing, "--metric", "allocations").rows
    assert [(row["unit"], row["samples"][0] > 0) for row in rows] == [
        ("allocations", False),
        ("allocations", True),
    ]


RAMP = "frames: 10\nkinds: {k: {live: 'ramp:1000'}}"


SCHEDULES = {
    "doubling@256": [256, 512, 1024],
    "doubling@16": [272, 544, 1088],
    "step:256@128": [128, 256, 512, 768, 1024],
    "factor:1.5@256": [256, 384, 576, 864, 1296],
    "callback:300@256": [256, 512, 812, 1112],
    "reserve@1000": [1000],
}


@pytest.mark.parametrize(("policy", "capacities"), SCHEDULES.items())
def test_a_policy_is_a_schedule_of_reserve_calls(growth, game, server, plays, policy, capacities):
    done = growth(server("reserves"), "--game", game(RAMP), "--policy", policy, *ONCE)
    assert {row["policy"]: row["capacities"] for row in done.rows} == {
        "own": [],
        policy: capacities,
    }
    assert {(row["adapter"], row["trace"]) for row in done.rows} == {("plain", "game:mine")}
    calls = [[s[1] for s in play["steps"] if s[0] == "reserve" and s[1]] for play in plays()]
    assert sorted(calls) == [[], capacities]


def run_as_python(once, before_spawning, _):
    calls = []
    names = {"reserve": calls.append, "math": math}
    exec(once, names)
    for names["needed"] in range(100, 1001, 100):
        exec(before_spawning, names)
    return calls


def run_as_c(once, before_spawning, folder):
    (folder / "advice.c").write_text(f"""#include <math.h>
        #include <stdio.h>
        #define reserve(capacity) printf("%zu\\n", capacity);
        int main(void) {{
            {once}
            for (size_t needed = 100; needed <= 1000; needed += 100) {{ {before_spawning} }}
        }}""")
    subprocess.run(["cc", "-Wall", "-Werror", "advice.c", "-lm"], cwd=folder, check=True)
    return list(map(int, subprocess.check_output(folder / "a.out").split()))


@pytest.mark.parametrize(("language", "run"), [("python", run_as_python), ("c", run_as_c)])
@pytest.mark.parametrize("policy", SCHEDULES)
def test_the_advice_makes_the_calls_that_were_measured(
    growth, game, server, tmp_path, policy, language, run
):
    done = growth(server("reserves", language), "--game", game(RAMP), "--policy", policy, *ONCE)
    once, _, before_spawning = done.file["context"]["advice_code"].partition("\n\n")
    assert run(once, before_spawning, tmp_path) == SCHEDULES[policy]


def test_a_library_with_no_reserve_call_is_told_so(growth, game, server):
    done = growth(server(), "--game", game(RAMP), *ONCE)
    assert [(row["policy"], row["recommended"]) for row in done.rows] == [("own", True)]
    (advice,) = done.file["context"]["advice_by_adapter"]
    assert "plain has no call that reserves" in advice["words"]
    assert advice["code"] == ""


def test_a_capacity_that_can_be_given_only_once_is_given_with_the_game(growth, game, server, plays):
    done = growth(server("reserves-once"), "--game", game(RAMP), *ONCE)
    assert [row["policy"] for row in done.rows] == ["own", "reserve@1000"]
    assert sorted(play["game"]["capacity"] for play in plays()) == [0, 1000]
    assert not any(s[0] == "reserve" and s[1] for play in plays() for s in play["steps"])


@pytest.mark.parametrize(
    ("habit", "words"), [("old", "unsupported"), ("skips-move", "wrong tally")]
)
def test_growth_gives_no_advice_for_a_library_that_cannot_play(growth, game, server, habit, words):
    done = growth(server(habit), "--game", game(RAMP), *ONCE, status=1)
    assert done.rows == []
    assert words in done.file["context"]["unfinished"][0]["message"]


def test_any_library_plays_a_trace_with_its_components(growth, server, plays):
    components = ["--component=12", "--component=60:pool:25%"]
    growth(server(), "--trace", "ramp:400:8", *components, *ONCE)
    (play,) = plays()
    assert [(kind["size"], kind["churns"]) for kind in play["game"]["types"]] == [(64, True)]
    spawns = [step for step in play["steps"] if step[0] == "spawn"]
    holders = sum(step[2] for step in spawns if play["game"]["shapes"][step[1]]["types"])
    assert (spawns[-1][3], math.isclose(holders, 100, abs_tol=45)) == (400, True)


@pytest.mark.usefixtures("real_malloc")
def test_growth_on_a_game_takes_recs_and_measures_from_outside(growth, every_step):
    done = growth("--game", every_step, "--budget", "16MiB", *ONCE)
    assert {(row["adapter"], row["measured"]) for row in done.rows} == {("recs", "outside")}
    assert all(row["allocations"] > 0 and row["resident_peak_bytes"] > 0 for row in done.rows)
    assert sum(row["recommended"] for row in done.rows) == 1
    assert "recs_reserve(" in done.stdout


@pytest.mark.usefixtures("real_malloc")
def test_over_the_budget_there_is_code_and_no_recommendation(growth, every_step):
    done = growth("--game", every_step, "--budget", "1KiB", *ONCE)
    assert not any(row["recommended"] for row in done.rows)
    assert "Nothing fits the budget" in done.file["context"]["advice"]
    assert done.file["context"]["advice_code"].startswith("// This does not fit the budget.")
    assert "recs_reserve(" in done.file["context"]["advice_code"]
