import pytest

from reports.tests.samples import about, bench_row, check_row, fuzz_row, growth_row, save

NOISY = (1.0, 1.4, 0.7, 1.2, 0.8)


@pytest.fixture
def compare(command, tmp_path):
    """Gives the status, and the first word of each line of the table."""

    def run(kind, old, new, *options, **new_context):
        save(tmp_path / "old.json", kind, old)
        save(tmp_path / "new.json", kind, new, **new_context)
        status, run.output = command("compare", "old.json", "new.json", *options)
        return status, [line.split()[0] for line in run.output.split("\n\n")[0].splitlines()[1:]]

    return run


@pytest.mark.parametrize(
    ("new", "status", "verdict"),
    [
        ({"level": 12.5}, 1, "regression"),
        ({"level": 8}, 0, "improvement"),
        ({"level": 10.1}, 0, "unchanged"),
        ({"samples": about(10, NOISY)}, 0, "inconclusive"),
        ({"samples": about(11.5, NOISY)}, 0, "inconclusive"),
        ({"samples": [30]}, 0, "inconclusive"),
        ({"level": 30, "definition": 2}, 0, "inconclusive"),
        ({"level": 30, "parameters": {"churn": 5}}, 0, "inconclusive"),
        ({"outcome": "fail", "samples": [1]}, 1, "regression"),
        ({"outcome": "unsupported", "samples": []}, 1, "regression"),
        ({"outcome": "error", "samples": []}, 0, "inconclusive"),
    ],
)
def test_times(compare, new, status, verdict):
    assert compare("bench", [bench_row()], [bench_row(**new)]) == (status, [verdict])


@pytest.mark.parametrize(
    ("old", "new", "status", "verdicts"),
    [
        ("pass", "pass", 0, []),
        ("pass", "fail", 1, ["regression"]),
        ("pass", "timeout", 1, ["regression"]),
        ("pass", "unsupported", 1, ["regression"]),
        ("unsupported", "crash", 1, ["regression"]),
        ("fail", "crash", 0, []),
        ("fail", "pass", 0, ["improvement"]),
        ("fail", "unsupported", 0, ["inconclusive"]),
        ("pass", "error", 0, ["inconclusive"]),
    ],
)
def test_cases(compare, old, new, status, verdicts):
    assert compare("check", [check_row(outcome=old)], [check_row(outcome=new)]) == (
        status,
        verdicts,
    )


def test_a_new_case_that_fails_is_a_regression_unless_it_is_known(compare):
    old = [check_row()]
    assert compare("check", old, [*old, check_row(case="b", outcome="fail")])[0] == 1
    assert compare("check", old, [*old, check_row(case="b", outcome="fail", known=True)])[0] == 0


def test_an_unstable_case_never_trips_the_gate(compare):
    flaky = check_row(outcome="fail", known=True, unstable=True)
    assert compare("check", [check_row()], [flaky]) == (0, ["inconclusive"])


def test_a_vanished_case_and_a_missing_shard_show(compare):
    old = [check_row(), check_row(case="core/two")]
    assert compare("check", old, old[:1]) == (0, ["missing"])
    assert "the case vanished" in compare.output
    assert compare("check", old, old[:1], shard={"index": 1, "count": 2}) == (0, ["missing"])
    assert "Missing shard 2/2" in compare.output


def test_the_threshold_is_the_users(compare):
    assert compare("bench", [bench_row()], [bench_row(level=12.5)], "--threshold", "30")[0] == 0
    assert compare("bench", [bench_row()], [bench_row(level=10.3)], "--threshold", "2%")[0] == 1


def test_a_slowdown_that_the_floor_shares_is_the_machines(compare):
    old = [bench_row(), bench_row("arrays", 2)]
    slow_machine = [bench_row(level=13), bench_row("arrays", 2.6)]
    assert compare("bench", old, slow_machine) == (0, ["inconclusive"])
    assert compare("bench", old, [bench_row(level=20), slow_machine[1]]) == (1, ["regression"])


def test_times_from_unlike_machines_are_refused_but_counts_are_not(compare):
    assert compare("bench", [bench_row()], [bench_row()], cpu="Other CPU")[0] == 2
    assert "Test CPU" in compare.output
    assert "Other CPU" in compare.output
    old, new = ([bench_row(unit="instructions", samples=[count])] for count in (100, 103))
    options = ("--metric", "instructions")
    assert compare("bench", old, new, *options, cpu="Other CPU") == (1, ["regression"])


def test_allocations_can_gate(compare):
    old, new = ([bench_row(unit="instructions", samples=[9], allocations=n)] for n in (0, 1))
    assert compare("bench", old, new, "--metric", "allocations") == (1, ["regression"])
    assert compare("bench", old, old, "--metric", "allocations") == (0, ["unchanged"])


def test_memory_gates_too(compare):
    old, new = ([bench_row(unit="bytes", samples=[size] * 5)] for size in (40, 48))
    assert compare("bench", old, new) == (1, ["regression"])
    assert compare("bench", old, old) == (0, ["unchanged"])
    assert compare("growth", [growth_row()], [growth_row(peak_bytes=99_000)]) == (1, ["regression"])


def test_peaks_under_another_kind_of_reset_are_not_compared(compare):
    assert (
        compare("growth", [growth_row()], [growth_row(peak_bytes=99_000)], reset="shrink")[0] == 2
    )
    assert "nothing in common" in compare.output


def test_a_new_fuzz_finding_is_a_regression(compare):
    assert compare("fuzz", [fuzz_row()], [fuzz_row(outcome="crash")])[0] == 1
    assert compare("fuzz", [fuzz_row()], [fuzz_row(outcome="crash", known=True)])[0] == 0


def test_a_gate_with_nothing_to_look_at_does_not_pass(compare):
    assert compare("bench", [bench_row()], [bench_row()], "--metric", "instructions")[0] == 2
    assert compare("bench", [bench_row("a")], [bench_row("b")])[0] == 2
    assert compare("bench", [bench_row("a")], [bench_row("b")], "--labels", "a", "b")[0] == 0


def test_two_builds_in_one_file(command, tmp_path):
    save(tmp_path / "both.json", "bench", [bench_row("old"), bench_row("new", 13)])
    assert command("compare", "both.json", "--markdown", "note.md")[0] == 1
    assert "| **regression** | time | `new` |" in (tmp_path / "note.md").read_text()
    assert command("compare", "both.json", "--labels", "new", "old")[0] == 0
    status, output = command("compare", "both.json", "--labels", "old", "typo")
    assert (status, "no adapter is called typo" in output) == (2, True)
