"""The scripts on a machine whose tools are old or missing. Nothing is installed or compiled."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ABSENT = {"apt-get", "sudo", "micromamba", "mvn", "npm", "node", "cargo", "google-chrome"}

# It "builds" a front door that logs its commands, and whose reports need the environment.
CMAKE = """
[ "$1" != --version ] || exec echo cmake version 3.22.1
mkdir -p build/bin build/common build/lib/ecsuite/adapters
printf '#!/bin/sh\\necho "ran $1"\\n' >build/bin/ecsuite
echo '[ $1 != report ] || [ -d build/venv ] || exit 3' >>build/bin/ecsuite
printf '#!/bin/sh\\necho 1' >build/common/cores
chmod +x build/bin/ecsuite build/common/cores
"""
PYTHONS = {
    "missing": None,
    "old": 'case $2 in *version_info*) echo "Python 3.10 or later is needed" >&2; exit 1; esac',
    "offline": 'case $2 in pip) exit 1;; venv) mkdir "$3/bin"; cp "$0" "$3/bin/python"; esac',
}
WORKING_PYTHON = """
case $2 in
venv) mkdir "$3/bin"; cp "$0" "$3/bin/python" ;;
pytest) echo "ran $*" ;;
esac
"""


class Machine:
    """This machine's programs, less the absent ones, and a checkout with little but the scripts."""

    def __init__(self, home):
        self.home, self.bin, self.checkout = home, home / "bin", home / "checkout"
        self.bin.mkdir()
        for source in os.get_exec_path():
            for program in Path(source).glob("*"):
                link = self.bin / program.name
                if program.name not in ABSENT and not link.is_symlink():
                    link.symlink_to(program)
        shutil.copytree(ROOT / "scripts", self.checkout / "scripts")
        for files in ("adapters/libraries/*/library.conf", "reports/*.txt", "CMakeLists.txt"):
            for file in ROOT.glob(files):
                copy = self.checkout / file.relative_to(ROOT)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, copy)

    def mock(self, name, script):
        """With no script, the program is missing."""
        (self.bin / name).unlink(missing_ok=True)
        if script is not None:
            (self.bin / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.bin / name).chmod(0o755)

    def run(self, *command):
        environment = {"PATH": str(self.bin), "HOME": str(self.home)}
        return subprocess.run(
            command, cwd=self.checkout, env=environment, capture_output=True, text=True
        )


@pytest.fixture
def machine(tmp_path):
    made = Machine(tmp_path)
    made.mock("cmake", CMAKE)
    made.mock("ctest", "echo ran ctest")
    made.mock("python3", WORKING_PYTHON)
    return made


@pytest.fixture
def equipped(machine):
    """A machine with all that --all asks for."""
    for name in ("cargo", "node", "npm", "javac", "mvn", "clang", "chromium"):
        machine.mock(name, "echo 999")
    machine.mock("micromamba", "exit 1")
    return machine


def test_all_that_is_missing_is_named_before_anything_is_built(machine):
    machine.mock("cargo", "echo cargo 1.75.0")
    machine.mock("javac", "echo javac 11.0.2")
    run = machine.run("scripts/setup", "--all")
    assert run.returncode == 3
    install = next(line.split() for line in run.stderr.splitlines() if "sudo apt-get" in line)
    assert {"maven", "npm", "nodejs"} <= set(install)
    assert "cargo is 1.75.0" in run.stderr
    assert "javac is 11.0.2" in run.stderr
    assert "rustup default stable" in run.stderr
    assert "conda create --prefix build/peers/entt" in run.stderr
    assert not (machine.checkout / "build").exists()


def test_what_the_walk_throughs_need_is_asked_for_and_stops_nothing(machine):
    machine.mock("make", None)
    machine.mock("git", None)
    run = machine.run("scripts/setup")
    assert run.returncode == 0
    assert "sudo apt-get install make git" in run.stderr


def test_an_old_cmake_is_named(machine):
    machine.mock("cmake", "echo cmake version 3.16.3")
    run = machine.run("scripts/setup")
    assert run.returncode == 3
    assert "cmake is 3.16.3, and 3.21 or later is needed" in run.stderr


@pytest.mark.parametrize("python", PYTHONS)
def test_no_usable_python_costs_only_the_report(machine, python):
    machine.mock("python3", PYTHONS[python])
    run = machine.run("scripts/run")
    assert run.returncode == 3
    for line in ("Left out the reports", "ran check", "ran bench", "ran growth"):
        assert line in run.stdout
    assert "there is no report, but the results are in" in run.stderr


def test_without_python_the_other_tests_run_and_it_is_no_pass(machine):
    machine.mock("python3", None)
    run = machine.run("scripts/test")
    assert run.returncode == 3
    assert "ran ctest\nran check\n" in run.stdout
    assert "the tests of the commands did not run" in run.stderr


def test_all_needs_python(equipped):
    equipped.mock("python3", PYTHONS["old"])
    run = equipped.run("scripts/setup", "--all")
    assert run.returncode == 3
    assert "Python 3.10 or later" in run.stderr
    assert not (equipped.checkout / "build/bin").exists()


def test_no_browser_stops_nothing(machine):
    machine.mock("chromium", None)
    run = machine.run("scripts/test")
    assert run.returncode == 0, run.stderr
    assert "ran -m pytest --quiet -rfEs\n" in run.stdout


def test_all_lets_no_test_be_skipped(equipped):
    assert "--no-skips" in equipped.run("scripts/test", "--all").stdout


def configure(machine, library, peers):
    machine.mock("cmake", f'exec {shutil.which("cmake")} "$@"')
    (machine.checkout / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(peers NONE)\n"
        f'include("{ROOT}/cmake/Libraries.cmake")\n'
        f'add_subdirectory("{ROOT}/adapters/libraries/{library}" {library})\n'
    )
    # CMake would otherwise look past PATH, and find this machine's cargo.
    only_path = "-DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF"
    return machine.run("cmake", "-B", "build", "-GNinja", only_path, f"-DECSUITE_PEERS={peers}")


@pytest.mark.parametrize(
    "cargo", [None, "exit 1", "echo cargo 1.75.0"], ids=["missing", "broken", "old"]
)
def test_no_usable_cargo_costs_flecs_unless_it_was_asked_for(machine, cargo):
    machine.mock("cargo", cargo)
    run = configure(machine, "flecs", "auto")
    assert run.returncode == 0, run.stderr
    assert "Left out flecs: it needs cargo 1.85 or later" in run.stdout
    run = configure(machine, "flecs", "all")
    assert run.returncode == 1
    assert "Cannot build flecs: it needs cargo 1.85 or later" in run.stderr


def test_a_newer_cargo_on_the_path_is_taken_once_it_is_installed(machine):
    machine.mock("cargo", "echo cargo 1.75.0")
    (machine.home / ".cargo/bin").mkdir(parents=True)
    (machine.bin / "cargo").rename(machine.home / ".cargo/bin/cargo")
    assert "is 1.75.0" in configure(machine, "flecs", "auto").stdout
    machine.mock("cargo", "echo cargo 1.95.0; echo asked the newer >&2")
    assert "asked the newer" in configure(machine, "flecs", "auto").stdout


def test_a_cpp_compiler_is_taken_once_it_is_installed(machine):
    lack = "Left out entt: it needs a C++ compiler"
    machine.mock("c++", "exit 1")
    assert lack in configure(machine, "entt", "auto").stdout
    machine.mock("c++", f'exec {shutil.which("c++")} "$@"')
    output = configure(machine, "entt", "auto").stdout
    assert lack not in output
    assert "The CXX compiler identification is" in output
