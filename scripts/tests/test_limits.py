"""Input just past a limit in docs/install.md is refused, and the message gives the limit."""

import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs/install.md"
CASES = ["check", "recs", "--cases", "input"]
KNOWN = ["check", "recs", "--known", "input"]
TRACE = ["growth", "--trace", "input"]
OUTSIDE = ["growth", "arrays"]
HUGE_FILE = object()


def case(*lines):
    return "\n".join(["case past", *lines])


def nested_repeats(depth):
    return case(*(f"repeat i{'i' * n} 1..1" for n in range(depth)), "spawn a", *["end"] * depth)


# The limit as the manual has it, the command, and the content of the file `input`.
PAST = {
    "case-file": ("256 MiB", CASES, HUGE_FILE),
    "known-file": ("256 MiB", KNOWN, HUGE_FILE),
    "trace-file": ("256 MiB", TRACE, HUGE_FILE),
    "endless-file": ("256 MiB", ["growth", "--trace", "/dev/zero"], ""),
    "line": ("1 MiB", CASES, case("#" * (2**20 + 1))),
    "steps": ("4,000,000", CASES, case("repeat i 0..4000000", "spawn a", "end")),
    "members": ("4,000,000", CASES, case("spawn-many e0..e4000000")),
    "repeats": ("16", CASES, nested_repeats(17)),
    "brackets": ("32", CASES, case(f"spawn a A=$({'(' * 33}1{')' * 33})")),
    "transactions": ("1,024", CASES, case("repeat i 0..1024", "t$i: begin", "end")),
    "label": ("64", CASES, case("spawn " + "a" * 65)),
    "name": ("200", CASES, "case " + "a" * 201),
    "adapter-label": ("200", ["check", "a" * 201 + "=recs"], ""),
    "filled": ("50,000,000", CASES, case("fill 50000001")),
    "entities": ("50,000,000", ["bench", "arrays", "--entities", "50000001"], ""),
    "peak": ("50,000,000", ["growth", "--trace", "ramp:50000001"], ""),
    "count": ("50,000,000", TRACE, "50000001\n"),
    "capacity": ("50,000,000", ["growth", "--policy", "doubling@50000001"], ""),
    "component": ("64 KiB", ["growth", "--component", "65537"], ""),
    "components": ("512", ["growth", *["--component", "4"] * 513], ""),
    "others-component": ("4,096 bytes", [*OUTSIDE, "--component", "4097"], ""),
    "step": ("50,000,000", ["growth", "--policy", "step:50000001"], ""),
    "factor": ("16", ["growth", "--policy", "factor:16.1"], ""),
    "share": ("0.1%", ["growth", "--component", "4:0.04%"], ""),
    "entity-frames": ("10,000,000,000", [*OUTSIDE, "--trace", "ramp:1M:100000"], ""),
    "entity-types": (
        "10,000,000,000",
        [*OUTSIDE, "--trace", "ramp:50M:8", *["--component", "4"] * 201],
        "",
    ),
    "program": ("2 GiB", [*OUTSIDE, "--trace", "churn:10M:1000"], ""),
    "seed": ("9,007,199,254,740,991", ["growth", "--seed", str(2**53)], ""),
    "archetypes": ("1,024", ["bench", "arrays", "--archetypes", "1025"], ""),
    "frames": ("1,000,000", ["growth", "--trace", "ramp:10:1000001"], ""),
    "few-frames": ("8", ["growth", "--trace", "ramp:10:7"], ""),
    "rows": ("1,000,000", TRACE, "1\n" * 1_000_001),
    "types": ("50,000,000", TRACE, "frame,type,live\n0,a,50000000\n0,b,1\n"),
    "rounds": ("10,000", ["bench", "arrays", "--rounds", "10001"], ""),
    "shards": ("10,000", ["check", "recs", "--shard", "1/10001"], ""),
    "jobs": ("256", ["check", "recs", "--jobs", "257"], ""),
    "seconds": ("2,592,000", ["fuzz", "recs", "--seconds", "2592001"], ""),
}


def spellings(limit):
    digits = limit.replace(",", "")
    short = re.sub("000$", "k", re.sub("000000$", "M", digits))
    return [limit, digits, short, limit.replace(" ", ".0 ")]


@pytest.mark.parametrize("name", PAST)
def test_past_a_limit(ecsuite, tmp_path, name):
    limit, arguments, content = PAST[name]
    with (tmp_path / "input").open("w") as file:
        if content is HUGE_FILE:
            file.truncate(2**28 + 1)
        else:
            file.write(content)
    run = ecsuite(*arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert len(run.stderr) < 500
    assert any(re.search(rf"\b{text}(?!\w)", run.stderr) for text in spellings(limit)), run.stderr
    assert f"| {limit} |" in MANUAL.read_text()


@pytest.mark.parametrize(
    "content",
    [
        case("spawn a", "#" * 2**20),
        nested_repeats(16),
        case("repeat i 1..1024", "t$i: begin", "end"),
        case("spawn " + "a" * 64),
    ],
    ids=["line", "repeats", "transactions", "label"],
)
def test_at_a_limit(ecsuite, tmp_path, content):
    (tmp_path / "input").write_text(content)
    run = ecsuite(*CASES)
    assert run.returncode == 0, run.stdout + run.stderr
