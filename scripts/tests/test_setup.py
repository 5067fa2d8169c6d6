"""`scripts/setup --all` on a machine that lacks much, and cannot install it."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
ABSENT = {"apt-get", "sudo", "micromamba", "mvn", "npm", "node", "cargo"}


def programs_but(absent, folder):
    folder.mkdir()
    for source in os.get_exec_path():
        for program in Path(source).glob("*"):
            link = folder / program.name
            if program.name not in absent and not link.is_symlink():
                link.symlink_to(program)


def test_all_that_is_missing_is_named_before_anything_is_built(tmp_path):
    checkout = tmp_path / "checkout"
    shutil.copytree(ROOT / "scripts", checkout / "scripts")
    for conf in ROOT.glob("adapters/libraries/*/library.conf"):
        copy = checkout / conf.relative_to(ROOT)
        copy.parent.mkdir(parents=True)
        shutil.copy(conf, copy)
    programs_but(ABSENT, tmp_path / "bin")
    old_cargo = tmp_path / "bin/cargo"
    old_cargo.write_text("#!/bin/sh\necho cargo 1.60.0\n")
    old_cargo.chmod(0o755)

    run = subprocess.run(
        [checkout / "scripts/setup", "--all"],
        env={"PATH": str(tmp_path / "bin"), "HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )

    assert run.returncode == 3
    install = next(line.split() for line in run.stderr.splitlines() if "sudo apt-get" in line)
    assert {"maven", "npm", "nodejs"} <= set(install)
    assert "cargo is 1.60.0" in run.stderr
    assert "rustup default stable" in run.stderr
    assert "conda create --prefix build/peers/entt" in run.stderr
    assert not (checkout / "build").exists()
