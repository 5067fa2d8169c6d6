"""The faults that the known-failures files list show on the libraries' own APIs."""

import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ADAPTERS = Path(__file__).parents[1]


def cited_reproductions():
    """By a list, or by a row of the findings. Those in C are built, and run, by CTest."""
    cited = []
    for known in ADAPTERS.glob("*/known*.txt"):
        for line in known.read_text().splitlines():
            if line and line[0] not in "#|":
                cited.append((known.parent.name, re.search(r"\(repro/(.+)\)$", line)[1]))
    findings = (ADAPTERS.parents[1] / "docs/findings.md").read_text()
    cited += re.findall(r"libraries/(\w+)/repro/([^)]+)\) \|$", findings, re.MULTILINE)
    return {(peer, name) for peer, name in cited if not name.endswith(".c")}


def installed(prefix, peer):
    folder = prefix / "share/ecsuite/peers" / peer
    if not folder.exists():
        pytest.skip(f"{peer} is not built")
    return folder


def reproductions(*suffixes):
    cited = sorted({row for row in cited_reproductions() if row[1].endswith(suffixes)})
    return pytest.mark.parametrize(("peer", "name"), cited)


def assert_fails_its_assertion(*command):
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 1
    assert "AssertionError" in run.stderr


def test_every_reproduction_has_a_runner():
    assert {Path(name).suffix for _, name in cited_reproductions()} == {
        ".py",
        ".mjs",
        ".java",
        ".rs",
    }


@reproductions(".py", ".mjs")
def test_a_fault_shows_in_a_script(prefix, tmp_path, peer, name):
    runtime, packages = (sys.executable, peer) if name.endswith(".py") else ("node", "node_modules")
    (tmp_path / packages).symlink_to(installed(prefix, peer) / packages)
    assert_fails_its_assertion(runtime, shutil.copy(ADAPTERS / peer / "repro" / name, tmp_path))


@reproductions(".java")
def test_a_fault_shows_in_java(prefix, peer, name):
    jars = installed(prefix, peer) / "libraries/*"
    assert_fails_its_assertion("java", "-ea", "-cp", jars, ADAPTERS / peer / "repro" / name)


@reproductions(".rs")
def test_a_fault_shows_in_rust(prefix, peer, name):
    if not (prefix / f"lib/ecsuite/adapters/{peer}.so").exists():
        pytest.skip(f"{peer} is not built")
    example = ["--example", Path(name).stem, "--target-dir", prefix / "cargo"]
    profiles = ["--config", ADAPTERS.parent / "kits/rust/profiles.toml"]
    subprocess.run(
        ["cargo", "build", "--locked", *profiles, *example], cwd=ADAPTERS / peer, check=True
    )
    run = subprocess.run(prefix / "cargo/debug/examples" / Path(name).stem, capture_output=True)
    assert b"panicked" in run.stderr or run.returncode == -signal.SIGSEGV


def test_a_variant_has_its_own_known_failures(ecsuite, prefix):
    installed(prefix, "bitecs")
    cases = ["--case", "core/recycled-entity-survives-an-older-one", "--verbose"]
    run = ecsuite("check", "bitecs+versioned", "bitecs", *cases)
    assert run.returncode == 0
    assert "versioned-entity-dies-with-its-neighbour" in run.stdout
