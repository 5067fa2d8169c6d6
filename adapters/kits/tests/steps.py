"""Follows the steps that `ecsuite new` prints, as a user's shell would."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = "my é adapter"
EVERY_STEP = ["--game", str(Path(__file__).with_name("every-step.yaml")), "--rounds", "1"]


def shell(script, folder):
    environment = dict(os.environ)
    environment.pop("ECSUITE_PREFIX", None)
    # Every case starts a runtime. A version manager's shim, or certificates to read, would each
    # take longer than the case.
    environment["PATH"] = os.path.dirname(sys.executable) + os.pathsep + environment["PATH"]
    environment.pop("NODE_EXTRA_CA_CERTS", None)
    return subprocess.run(
        ["sh", "-ec", script],
        timeout=300,
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
    )


def use_dotnet(prefix, monkeypatch):
    dotnet = prefix / "dotnet/lib/dotnet"
    if not dotnet.exists():
        pytest.skip("needs the .NET SDK, which 'scripts/setup --all --tests' fetches")
    monkeypatch.setenv("PATH", str(dotnet), prepend=":")
    monkeypatch.setenv("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
    monkeypatch.setenv("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false")
    # No server of the build may outlive the test.
    monkeypatch.setenv("MSBUILDDISABLENODEREUSE", "1")
    monkeypatch.setenv("UseSharedCompilation", "false")


def printed_steps(ecsuite, language):
    made = ecsuite("new", language, FOLDER)
    assert made.returncode == 0
    return [line.strip() for line in made.stdout.splitlines() if line.startswith("  ")]


def play_a_game(steps, tmp_path):
    """Has the adapter that the steps built and checked play every step. Gives the game's row."""
    [check] = [shlex.split(step) for step in steps if " check " in step]
    ecsuite, _, adapter, *_ = check
    bench = [ecsuite, "bench", adapter, *EVERY_STEP, "--json", "game.json"]
    run = shell(f"{steps[0]}\n{shlex.join(bench)}", tmp_path)
    results = tmp_path / FOLDER / "game.json"
    assert results.exists(), run.stdout + run.stderr
    return json.loads(results.read_text())["results"][0]


def assert_plays_a_game(steps, tmp_path):
    row = play_a_game(steps, tmp_path)
    assert row["outcome"] == "pass", row
