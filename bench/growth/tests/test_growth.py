"""`ecsuite growth` as a user runs it."""

import subprocess
from pathlib import Path

import pytest

RECS = Path(__file__).parents[3] / "reference"


@pytest.fixture
def growth(growth):
    def run(*arguments, allocator="glibc"):
        done = growth(*arguments, "--rounds", 1, "--allocator", allocator)
        return done.file, done.stdout

    return run


@pytest.mark.parametrize(
    ("policy", "capacities"),
    [
        ("small", [256, 512, 1024]),
        ("doubling@1", [16, 272, 544, 1088]),
        ("step:300@128", [128, 300, 600, 900, 1200]),
        ("factor:1.5@300", [300, 450, 675, 1013]),
        ("callback:300@128", [128, 256, 512, 812, 1112]),
        ("reserve", [1003]),
    ],
)
def test_each_policy_has_its_capacities_on_every_backend(growth, policy, capacities):
    # In 8 frames, so that one frame can hold several resizes.
    results, _ = growth("--policy", policy, "--trace", "ramp:1000:8", allocator="glibc,mapped")
    assert [row["allocator"] for row in results["results"]] == ["glibc", "mapped"]
    for row in results["results"]:
        assert row["capacities"] == capacities
        assert row["resizes"] == len(capacities) - 1
        assert row["peak_bytes"] >= row["final_bytes"] > 1000 * 24
        assert max(row["series"]["bytes"]) == row["peak_bytes"]


def test_slack_is_measured_frame_by_frame(growth, tmp_path):
    (tmp_path / "t.csv").write_text("live\n53\n253\n254\n")
    results, _ = growth("--policy", "small", "--trace", "t.csv")
    row = results["results"][0]
    assert (row["worst_slack"], row["mean_slack"]) == (255, pytest.approx((200 + 0 + 255) / 3))


@pytest.mark.parametrize("trace", ["ramp:300", "ramp:20000", "waves:70000"])
def test_the_estimate_is_within_five_percent(growth, trace):
    game = ["--component=12", "--component=64:30%", "--component=8:pool:0.1", "--component=0:50%"]
    policies = ["--policy=small", "--policy=step:1000@128", "--policy=factor:1.5"]
    results, _ = growth(*game, *policies, "--trace", trace, allocator="glibc,mapped")
    assert len(results["results"]) == 6
    for row in results["results"]:
        assert row["estimated_bytes"] == pytest.approx(row["final_bytes"], rel=0.05), row["policy"]


def test_a_share_scales_a_column_but_not_a_pool(growth):
    def final_bytes(component):
        results, _ = growth("--policy=reserve", "--trace=ramp:4000", "--component", component)
        return results["results"][0]["final_bytes"]

    assert final_bytes("1000:25%") / final_bytes("1000") == pytest.approx(0.25, abs=0.03)
    assert final_bytes("1000:pool:25%") / final_bytes("1000:pool") == pytest.approx(1, abs=0.01)


def test_a_reset_can_shrink(growth):
    results, _ = growth("--policy=small", "--trace=levels:1000", "--reset=shrink")
    assert results["results"][0]["capacities"] == [256, 512, 256, 512, 1024, 256, 512, 1024]
    assert results["context"]["reset"] == "shrink"


def test_the_search_keeps_to_the_budget(growth):
    results, output = growth("--trace=ramp:20000", "--budget=1.5MiB", allocator="glibc,mapped")
    (chosen,) = [row for row in results["results"] if row["recommended"]]
    assert max(chosen["peak_bytes"], chosen["resident_peak_bytes"]) <= 1.5 * 2**20
    assert max(row["peak_bytes"] for row in results["results"]) > 1.5 * 2**20
    assert f"Recommended within 1.5 MiB: {chosen['policy']}" in output
    assert f"\n> {chosen['policy']}" in output
    assert "Times hold for this machine only" in output


@pytest.mark.parametrize("policy", ["small", "mobile", "factor", "callback", "reserve"])
def test_the_advice_compiles(growth, tmp_path, policy):
    results, _ = growth("--policy", policy, "--trace=ramp:100")
    helper, _, body = results["context"]["advice_code"].rpartition("\n\n")
    source = tmp_path / "advice.c"
    source.write_text(
        f"#include <recs/recs.h>\n{helper}\nint main(void) {{\n{body}return !world;}}"
    )
    compiler = ["cc", "-std=c17", "-Wall", "-Werror", "-fsyntax-only", f"-I{RECS / 'include'}"]
    subprocess.run([*compiler, source], check=True)


def test_a_setting_that_takes_too_long_is_given_up(growth):
    results, output = growth("--policy=step:32", "--trace=ramp:5M", "--timeout=0.2")
    assert results["results"] == []
    assert results["context"]["unfinished"][0]["policy"] == "step:32@256"
    assert "Gave up on step:32@256 on glibc" in output


def test_a_last_setting_that_is_given_up_leaves_the_capacities_of_the_others(growth):
    policies = ["--policy=doubling", "--policy=step:32", "--allocator=glibc"]
    _, output = growth(*policies, "--trace=ramp:4M", "--timeout=4")
    assert "Gave up on step:32@256" in output
    assert "256 512 1024" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--policy", "tripling@256"], "unknown policy 'tripling'"),
        (["--policy", "step:18446744073709551615@128"], "would overflow"),
        (["--policy", "step:99999999999999999999@128"], "the step"),
        (["--policy", "doubling:2@256"], "doubling takes no parameter"),
        (["--policy", "factor:1"], "must be above 1"),
        (["--trace", "ramp:-5"], "the number of entities"),
        (["--trace", "spiral:5"], "no file, and no shape"),
        (["--trace", "missing.csv"], "missing.csv"),
        (["--component", "12:heap"], "neither 'pool' nor a share"),
        (["--component", "12:150%"], "from 0.1% to 100%"),
        (["--allocator", "tcmalloc"], "unknown allocator"),
    ],
)
def test_bad_input_is_named(ecsuite, arguments, message):
    done = ecsuite("growth", *arguments)
    assert done.returncode == 2
    assert message in done.stderr


def test_an_allocator_that_is_not_really_in_use_is_never_reported(ecsuite):
    missing = {"ECSUITE_JEMALLOC": "/nonexistent/libjemalloc.so"}
    quick = ["growth", "--policy=small", "--trace=ramp:100", "--rounds=1"]
    named = ecsuite(*quick, "--allocator=jemalloc", env=missing)
    assert named.returncode == 2
    assert "malloc does not reach jemalloc" in named.stderr
    unnamed = ecsuite(*quick, env=missing)
    assert unnamed.returncode == 0
    assert "left out jemalloc" in unnamed.stderr
    assert "jemalloc" not in unnamed.stdout


def test_a_spoilt_first_count_is_not_dropped_in_silence(growth, tmp_path):
    (tmp_path / "t.csv").write_text("NaN\n5\n6\n")
    _, output = growth("--policy=small", "--trace=t.csv")
    assert "Read column 1, headed 'NaN' on line 1." in output


def test_it_says_how_it_read_a_file(growth, tmp_path):
    rows = ["frame;type;live", "1;ship;30", "1;rock;40", "0;ship;5", "0;rock;6", "Total;;81"]
    (tmp_path / "t.csv").write_text("\r\n".join(rows), encoding="utf-16")
    results, output = growth("--policy=small", "--trace=t.csv")
    assert results["results"][0]["series"]["live"] == [11, 70]
    said = (
        "Read column 3, headed 'live' on line 1.\n"
        "Left out line 6 (a summary).\n"
        "Played the rows from the last to the first, by column 1.\n"
        "Added up each frame's rows, one for each 'type'; a missing row counts as 0.\n"
    )
    assert said in output
    assert results["context"]["readings"] == [{"trace": "t.csv", "message": said}]


def test_a_trace_may_have_hundreds_of_components(growth):
    def peak(count):
        components = ["--component=64:50%"] * count
        results, _ = growth("--policy", "reserve", "--trace", "ramp:1000:8", *components)
        return results["results"][0]["peak_bytes"]

    assert peak(150) - peak(64) >= (150 - 64) * 64 * 500
