"""The suite catches a fault that bevy_ecs 0.16.0 shipped with, and 0.16.1 mended."""

import json
import subprocess
from pathlib import Path

import pytest

CRATE = Path(__file__).with_name("bevy-0.16")
PROFILES = Path(__file__).parents[3] / "kits/rust/profiles.toml"


@pytest.fixture
def old_bevy(prefix):
    if not (prefix / "lib/ecsuite/adapters/bevy.so").exists():
        pytest.skip("bevy is not built")
    options = ["--locked", "--config", PROFILES, "--target-dir", prefix / "cargo"]
    subprocess.run(["cargo", "build", *options], cwd=CRATE, check=True)
    return prefix / "cargo/debug/libecsuite_old_bevy.so"


def test_a_new_child_cannot_be_placed_last(ecsuite, old_bevy, tmp_path):
    run = ecsuite("check", old_bevy, "--profile", "hierarchy", "--json", "check.json")

    assert run.returncode == 1
    results = json.loads((tmp_path / "check.json").read_text())
    assert results["context"]["libraries"]["bevy_ecs"]["version"] == "0.16.0"
    rows = {row["case"]: row for row in results["results"]}
    assert rows["hierarchy/a-new-child-is-placed-first-between-and-last"]["outcome"] == "pass"
    assert rows["hierarchy/a-child-moves-past-the-end"]["outcome"] == "pass"
    failed = {
        case: row["message"]
        for case, row in rows.items()
        if row["outcome"] in {"fail", "crash", "timeout"}
    }
    assert failed == {
        "hierarchy/a-new-child-is-placed-just-past-the-last": "expected a b c, got a c b",
        "hierarchy/a-new-child-is-placed-far-past-the-last": "expected a c, got c a",
    }
