import json

import pytest


@pytest.fixture
def toy(prefix):
    return prefix / "tests" / "toy.so"


@pytest.fixture
def redeclare(prefix, monkeypatch):
    """Gives a plug-in that acts as recs, or as another, but declares only `declaration`."""

    def make(declaration, plugin=prefix / "lib/ecsuite/adapters/recs.so"):
        monkeypatch.setenv("REDECLARED", str(plugin))
        monkeypatch.setenv("DECLARES", declaration)
        return prefix / "tests" / "redeclared.so"

    return make


@pytest.fixture
def results(ecsuite, tmp_path):
    """Runs a command with --json, and gives the finished process and the file's content."""

    def run(*arguments, fault=""):
        path = tmp_path / "results.json"
        done = ecsuite(*arguments, "--json", path, env={"TOY_FAULT": fault})
        assert path.exists(), done.stderr
        return done, json.loads(path.read_text())

    return run
