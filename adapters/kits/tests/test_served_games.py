"""The bundled libraries that speak the pipe play games, through their launchers."""

import json

import pytest

from adapters.kits.tests.steps import EVERY_STEP

# Many types, the largest size, and more on one entity than Dominion prepares.
WIDE_GAME = """frames: 3
components:
  misc: {size: 16, count: 400}
  huge: {size: 4096}
  a: {size: 4}
  b: {size: 8}
  c: {size: 0}
  d: {size: 16}
  e: {size: 4}
  f: {size: 0}
kinds:
  prop: {has: [misc], live: 500}
  boss: {has: [huge, a, b, c, d, e, f, misc], live: 2}
systems:
  - {reads: misc}
  - {reads: a, with: [b]}
  - {reads: b, with: [a]}
"""


@pytest.mark.parametrize("name", ["bitecs", "koota", "miniplex", "esper", "artemis", "dominion"])
def test_a_library_plays_every_step_and_many_types(ecsuite, prefix, tmp_path, name):
    if not (prefix / f"lib/ecsuite/adapters/{name}.pipe").exists():
        pytest.skip(f"{name} is not built")
    (tmp_path / "wide.yaml").write_text(WIDE_GAME)

    run = ecsuite("bench", name, *EVERY_STEP, "--game", "wide.yaml", "--json", "r.json")

    assert run.returncode == 0, run.stdout + run.stderr
    rows = json.loads((tmp_path / "r.json").read_text())["results"]
    assert {(row["game"], row["outcome"]) for row in rows} == {
        ("every-step", "pass"),
        ("wide", "pass"),
    }
