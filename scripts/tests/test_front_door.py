"""What every command and script has in common."""

import re
import subprocess
from pathlib import Path

import pytest

COMMANDS = ["list", "check", "fuzz", "bench", "growth", "report", "compare", "publish", "new"]


def test_version(ecsuite):
    assert re.fullmatch(r"ecsuite \d+\.\d+\.\d+\n", ecsuite("--version").stdout)


@pytest.mark.parametrize("command", [*COMMANDS, "serve", "ci"])
def test_a_command_has_help_and_refuses_an_unknown_option(ecsuite, command):
    assert f"\n  {command} " in ecsuite("--help").stdout
    helped = ecsuite(command, "--help")
    assert helped.returncode == 0
    assert f"usage: ecsuite {command}" in helped.stdout.lower()
    assert ecsuite(command, "--frobnicate").returncode == 2


def test_the_help_of_ci_ends_with_its_variables(ecsuite):
    assert ecsuite("ci", "--help").stdout.splitlines()[-1].startswith("  ECSUITE_")


@pytest.mark.parametrize("arguments", [["help"], ["help", "help"], ["--help", "-h"]])
def test_help_on_help_is_the_overview(ecsuite, arguments):
    assert ecsuite(*arguments, timeout=10).stdout == ecsuite("--help").stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_no_option_has_an_abbreviation_that_a_later_one_could_break(ecsuite, command):
    assert ecsuite(command, "--hel").returncode == 2


@pytest.mark.parametrize("seconds", ["soon", "0", "-1"])
def test_the_time_to_load_must_be_a_time(ecsuite, seconds):
    run = ecsuite("list", "recs", env={"ECSUITE_LOAD_SECONDS": seconds})
    assert run.returncode == 2
    assert "ECSUITE_LOAD_SECONDS" in run.stderr


@pytest.mark.parametrize("arguments", [[], ["chekc"], ["../../bin/sh"]])
def test_no_such_command(ecsuite, arguments):
    run = ecsuite(*arguments)
    assert run.returncode == 2
    assert "--help" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--rounds"], "--rounds needs a value"),
        (["--json", "--quick"], "--json needs a value"),
        (["--quick=yes"], "--quick takes no value"),
        (["--rounds=0"], "out of range"),
        (["--entities", "10k,"], "empty item"),
        (["--entities", "10,000"], "write 10,000 as 10k"),
        (["--entities", "99999999999999999999"], "too large"),
        (["--json", "."], "names a folder"),
    ],
)
def test_a_bad_option_names_its_cause(ecsuite, arguments, cause):
    run = ecsuite("bench", "arrays", *arguments)
    assert run.returncode == 2
    assert cause in run.stderr


@pytest.mark.parametrize("module", ["argparse", "runpy", "ecsuite_reports"])
def test_no_module_is_taken_from_the_current_folder(ecsuite, tmp_path, module):
    (tmp_path / f"{module}.py").write_text("raise SystemExit(9)")
    assert ecsuite("report", "--help").returncode == 0


def test_it_works_through_a_link(prefix, tmp_path):
    link = tmp_path / "a b"
    link.symlink_to(prefix / "bin/ecsuite")
    run = subprocess.run([link, "list"], env={"PATH": "/usr/bin:/bin"}, capture_output=True)
    assert b"recs" in run.stdout


@pytest.mark.parametrize("script", ["setup", "run", "test", "lint", "soak"])
def test_a_script_has_help_and_refuses_an_unknown_option(script, tmp_path):
    path = Path(__file__).parents[1] / script
    helped = subprocess.run([path, "--help"], cwd=tmp_path, capture_output=True, text=True)
    assert helped.stdout.startswith(f"Usage: scripts/{script}")
    assert subprocess.run([path, "--frobnicate"], capture_output=True).returncode == 2
