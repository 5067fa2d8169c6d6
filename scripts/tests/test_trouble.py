"""A full disk, an unwritable folder and Ctrl-C leave every result as it was, and no process."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from reports.tests.samples import contents, fuzz_row, save

GROWTH = ["growth", "--trace", "ramp:1000", "--policy", "doubling@256", "--allocator", "glibc"]
BENCH = ["bench", "arrays", "--workload", "iterate", "--entities", "1k"]
JSON = ["--json", "disk/old.json"]
REPORT = ["report", "input.json", "--out", "disk/site"]
PUBLISH = ["publish", "input.json", "--history", "disk/history", "--out", "disk/site"]

QUICK = {
    "check": ["check", "recs", "--case", "core/spawn*", *JSON],
    "junit": ["check", "recs", "--case", "core/spawn*", "--junit", "disk/new.xml"],
    "known": ["check", "recs", "--case", "core/spawn*", "--write-known", "disk/known.txt"],
    "fuzz": ["fuzz", "recs", "--seed", "1", "--operations", "100", *JSON],
    "bench": [*BENCH, "--rounds", "1", *JSON],
    "growth": [*GROWTH, "--rounds", "1", *JSON],
    "report": REPORT,
    "publish": PUBLISH,
    "compare": ["compare", "input.json", "input.json", "--markdown", "disk/new.md"],
}
LONG = {
    "check": ["check", "recs", "--jobs", "1", *JSON],
    "fuzz": ["fuzz", "recs", "--seconds", "100"],
    "bench": [*BENCH, "--rounds", "10000", *JSON],
    "growth": [*GROWTH, "--rounds", "10000", *JSON],
}

# Runs its arguments with disk/ on a full file system, and then copies that back.
ON_A_FULL_DISK = """
mv disk before && mkdir disk && mount -t tmpfs -o size=256k none disk && cp -a before/. disk || exit
cat /dev/zero >disk/filler 2>/dev/null
"$@"; status=$?
rm -r disk/filler before && cp -a disk after && umount disk && cp -a after/. disk
exit $status
"""


class Scene:
    """A folder with an old result in disk/. A variable marks every process that starts in it."""

    def __init__(self, prefix, folder):
        self.program, self.folder, self.disk = prefix / "bin/ecsuite", folder, folder / "disk"
        self.disk.mkdir()
        (self.disk / "old.json").write_text("old")
        save(folder / "input.json", "fuzz", [fuzz_row()])

    def start(self, arguments, wrapper=(), stdout=subprocess.PIPE, **variables):
        return subprocess.Popen(
            [*wrapper, self.program, *arguments],
            cwd=self.folder,
            env=os.environ | {"SCENE": str(self.folder)} | variables,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def processes(self):
        found = []
        for path in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                if b"SCENE=" + bytes(self.folder) in path.read_bytes().split(b"\0"):
                    found.append(path.parent.name)
        return found

    def finish(self, run):
        """Gives what the command said."""
        self.printed, message = run.communicate(timeout=120)
        assert self.processes() == []
        assert "Traceback" not in message
        return message

    def assert_untouched(self):
        written = {name: text for name, text in contents(self.disk).items() if text}
        assert written == {"old.json": b"old"}
        assert not list(self.disk.rglob(".ecsuite-*"))


@pytest.fixture
def scene(prefix, tmp_path):
    return Scene(prefix, tmp_path)


def usable(*wrapper):
    if not shutil.which(wrapper[0]) or subprocess.run([*wrapper, "true"]).returncode != 0:
        pytest.skip(f"{wrapper[0]} does not work here")
    return wrapper


@pytest.fixture(scope="module")
def full_disk():
    own_mounts = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    usable(*own_mounts, "mount -t tmpfs none /tmp")
    return [*own_mounts, ON_A_FULL_DISK, "sh"]


@pytest.fixture(scope="module")
def unprivileged():
    """Root could write in any folder."""
    if os.geteuid() != 0:
        return []
    return usable("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")


@pytest.mark.parametrize("name", QUICK)
@pytest.mark.needs_kernel
def test_a_full_disk(scene, full_disk, name):
    run = scene.start(QUICK[name], full_disk)
    message = scene.finish(run)
    assert run.returncode == 3
    assert "disk/" in message
    assert "No space left on device" in message
    scene.assert_untouched()


@pytest.mark.parametrize("name", QUICK)
@pytest.mark.needs_kernel
def test_an_unwritable_folder_is_refused_before_any_work(scene, unprivileged, name):
    scene.disk.chmod(0o555)
    run = scene.start(QUICK[name], unprivileged)
    message = scene.finish(run)
    assert (run.returncode, scene.printed) == (2, "")
    assert "disk/" in message
    assert "Permission denied" in message
    scene.assert_untouched()


@pytest.mark.parametrize(
    "name", ["check", "fuzz", "bench", "growth", "report", "publish", "compare"]
)
def test_output_that_is_lost_is_no_success(scene, name):
    with open("/dev/full", "w") as full:
        run = scene.start(QUICK[name], stdout=full)
    assert "cannot write" in scene.finish(run)
    assert run.returncode == 3


@pytest.mark.parametrize("name", ["bench", "compare"])
def test_a_file_sent_to_standard_output_does_not_replace_a_log(scene, name):
    log = scene.folder / "log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        run = scene.start([*QUICK[name][:-1], "/dev/stdout"], stdout=stream)
    assert (scene.finish(run), run.returncode) == ("", 0)
    assert log.read_text().startswith("earlier\n")
    assert "ecsuite" in log.read_text()


@pytest.mark.parametrize("name", ["bench", "compare"])
def test_a_folder_is_refused_as_a_file_to_write(scene, name):
    run = scene.start([*QUICK[name][:-1], "disk"])
    assert "it names a folder" in scene.finish(run)
    assert run.returncode == 2


@pytest.mark.needs_kernel
def test_a_finding_that_cannot_be_saved_is_still_shown(scene, prefix, full_disk):
    arguments = ["fuzz", prefix / "tests/toy.so", "--seed", "1", "--faults", "1", "--out", "disk"]
    run = scene.start(arguments, full_disk, TOY_FAULT="destroy-hurts-next")
    assert "No space left on device" in scene.finish(run)
    assert run.returncode == 1
    assert "spawn " in scene.printed
    scene.assert_untouched()


def is_watching_for_ctrl_c(pid):
    """True once the front door has given way to a command that has set its handler."""
    status = dict(
        line.split(":\t", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines()
    )
    return status["Name"].startswith("ecsuite-") and int(status["SigCgt"], 16) & 1 << (
        signal.SIGINT - 1
    )


@pytest.mark.parametrize("name", LONG)
def test_ctrl_c_stops_a_run(scene, name):
    run = scene.start(LONG[name])
    while run.poll() is None and not is_watching_for_ctrl_c(run.pid):
        time.sleep(0.005)
    time.sleep(0.2)
    assert str(run.pid) in scene.processes()
    os.killpg(run.pid, signal.SIGINT)
    assert "interrupted" in scene.finish(run)
    assert run.returncode == -signal.SIGINT
    scene.assert_untouched()


@pytest.mark.parametrize("arguments", [REPORT, PUBLISH], ids=["report", "publish"])
def test_ctrl_c_stops_a_site_that_is_being_built(scene, arguments):
    run = scene.start(arguments)
    while run.poll() is None and "matplotlib" not in Path(f"/proc/{run.pid}/maps").read_text():
        time.sleep(0.005)
    os.killpg(run.pid, signal.SIGINT)
    assert "interrupted" in scene.finish(run)
    assert run.returncode in (-signal.SIGINT, 128 + signal.SIGINT)
    scene.assert_untouched()
