"""Fixtures for the tests of `bench` and `growth`."""

import json

import pytest


def command_with_results(ecsuite, folder, command):
    def run(*arguments, status=0, **options):
        done = ecsuite(command, *arguments, "--json", "out.json", **options)
        assert done.returncode == status, done.stdout + done.stderr
        done.file = json.loads((folder / "out.json").read_text())
        done.rows = done.file["results"]
        return done

    return run


@pytest.fixture
def bench(ecsuite, tmp_path):
    return command_with_results(ecsuite, tmp_path, "bench")


@pytest.fixture
def growth(ecsuite, tmp_path):
    return command_with_results(ecsuite, tmp_path, "growth")


@pytest.fixture
def real_malloc(prefix):
    program = (prefix / "libexec/ecsuite/bench-round").read_bytes()
    if b"__asan_init" in program or b"__tsan_init" in program:
        pytest.skip("a sanitizer replaces malloc")
