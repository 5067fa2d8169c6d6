"""scripts/ci against a local bare repository, and the pipelines that call it."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
import yaml

from reports.tests.samples import check_row, contents, fuzz_row, save

TOP = Path(__file__).parents[2]
WORKFLOW = TOP / ".github/workflows/ci.yml"
ACTION = TOP / ".github/actions/ecsuite/action.yml"
GITLAB = TOP / "docs/examples/gitlab-ci.yml"


class Project:
    """A user's repository, and the bare one that is its origin."""

    def __init__(self, top, prefix):
        self.folder, self.remote = top / "my project", top / "origin.git"
        subprocess.run(["git", "init", "--quiet", "--bare", self.remote], check=True)
        subprocess.run(["git", "clone", "--quiet", self.remote, self.folder], check=True)
        inherited = {
            k: v for k, v in os.environ.items() if not k.startswith(("ECSUITE_", "GITHUB_"))
        }
        self.environment = inherited | {"ECSUITE_PREFIX": str(prefix), "TMPDIR": str(top)}

    def start(self, *words, **settings):
        return subprocess.Popen(
            [TOP / "scripts/ci", *words],
            cwd=self.folder,
            env=self.environment | settings,
            start_new_session=True,
        )

    def start_publish(self, day, kind="fuzz", rows=None):
        context = {"date": f"2026-03-{day:02}T12:00:00Z", "commit": f"commit{day}"}
        save(self.folder / f"results{day}/a.json", kind, rows or [fuzz_row()], **context)
        return self.start("publish", ECSUITE_RESULTS=f"results{day}")

    def on_push(self, script):
        hook = self.remote / "hooks/pre-receive"
        hook.parent.mkdir(exist_ok=True)
        hook.write_text(f"#!/bin/sh\n{script}\n")
        hook.chmod(0o755)

    def published(self):
        git = ["git", "-C", self.remote]
        subprocess.run([*git, "fsck", "--no-progress"], check=True)
        names = subprocess.check_output(
            [*git, "ls-tree", "--name-only", "ecsuite-history"], text=True
        )
        return sorted(re.findall(r"commit\d", names))

    def runs_on_site(self):
        return (self.folder / "out/site/history.html").read_text().count('<tr class="run">')


@pytest.fixture
def project(tmp_path, prefix):
    return Project(tmp_path, prefix)


def test_three_publishes_give_three_points(project):
    assert [project.start_publish(day).wait() for day in (1, 2, 3)] == [0, 0, 0]
    assert project.published() == ["commit1", "commit2", "commit3"]
    assert project.runs_on_site() == 3


def test_two_publishes_at_once_lose_neither(project):
    # Each push waits for the other, so one of them is sure to lose.
    project.on_push(
        "echo >>pushes; for _ in $(seq 600); do [ $(wc -l <pushes) -gt 1 ] || sleep 0.1; done"
    )
    both = [project.start_publish(day) for day in (1, 2)]
    assert [process.wait() for process in both] == [0, 0]
    assert (project.remote / "pushes").read_text() == "\n" * 3
    assert (project.published(), project.runs_on_site()) == (["commit1", "commit2"], 2)


def test_a_publish_killed_while_pushing_leaves_the_site_and_history_whole(project):
    project.start_publish(1).wait()
    site = contents(project.folder / "out/site")
    os.mkfifo(project.remote / "pushing")
    project.on_push("echo >pushing; sleep 60; exit 1")
    doomed = project.start_publish(2)
    (project.remote / "pushing").read_text()
    os.killpg(doomed.pid, signal.SIGKILL)
    doomed.wait()
    assert project.published() == ["commit1"]
    assert contents(project.folder / "out/site") == site

    project.on_push("true")
    assert project.start_publish(3).wait() == 0
    assert (project.published(), project.runs_on_site()) == (["commit1", "commit3"], 2)


def test_a_refused_push_or_a_missing_remote_fails_and_says_why(project, capfd):
    project.on_push("echo read-only token; exit 1")
    assert project.start_publish(1).wait() == 3
    assert "read-only token" in capfd.readouterr().err
    assert project.start("gate", ECSUITE_REMOTE="./nowhere").wait() == 3


def test_the_gate_compares_with_the_last_publish(project, tmp_path):
    summary = tmp_path / "summary.md"
    save(project.folder / "out/results/a.json", "check", [check_row(outcome="fail")])
    assert project.start("gate").wait() == 0
    project.start_publish(1, "check", [check_row()]).wait()
    assert project.start("gate", GITHUB_STEP_SUMMARY=str(summary)).wait() == 1
    assert "1 regression" in summary.read_text()
    assert project.start("gate", ECSUITE_RESULTS="results1").wait() == 0


def test_a_race_times_both_builds(project, prefix):
    plugin = prefix / "reports/tests/slowed-0.so"
    options = ("--workload", "get_random", "--entities", "100", "--rounds", "2")
    assert project.start("race", plugin, plugin, *options).wait() == 0
    comparison = (project.folder / "out/results/comparison.md").read_text()
    assert "| time | `new` | `get_random 100 glibc` |" in comparison
    # Two rounds tell nothing, unless a coarse clock gives all four the same time.
    assert "too few rounds" in comparison or "1 unchanged" in comparison


def test_the_action_passes_arguments_on_without_running_them(project):
    step = yaml.safe_load(ACTION.read_text())["runs"]["steps"][-1]
    inputs = {
        "GITHUB_ACTION_PATH": str(ACTION.parent),
        "COMMAND": "bench",
        "ARGUMENTS": "'$(touch ran) b=arrays' --workload has\n--entities 100 --rounds 1",
    }
    shell = ["bash", "-e", "-o", "pipefail", "-c", step["run"]]
    subprocess.run(shell, cwd=project.folder, env=project.environment | inputs, check=True)
    [result] = (project.folder / "out/results").iterdir()
    assert '"adapter": "$(touch ran) b"' in result.read_text()


def test_the_workflow_passes_actionlint(tool):
    subprocess.run([tool("actionlint"), WORKFLOW], cwd=TOP, check=True)


def test_no_pull_request_gets_a_write_token():
    workflow = yaml.safe_load(WORKFLOW.read_text())
    # YAML reads the key `on` as true.
    assert set(workflow[True]) == {"push", "pull_request"}
    assert workflow["permissions"] == {"contents": "read"}
    for job in workflow["jobs"].values():
        if "write" in job.get("permissions", {}).values():
            assert "&& github.event_name == 'push'" in job["if"]
            assert "||" not in job["if"]


def test_the_pipelines_use_only_commands_that_the_script_has():
    help_text = subprocess.check_output([TOP / "scripts/ci", "--help"], text=True)
    for pipeline in (WORKFLOW, GITLAB):
        assert yaml.safe_load(pipeline.read_text())
        used = re.findall(r"(?:scripts/ci|command:) (\w+)", pipeline.read_text())
        assert {"check", "bench", "gate", "publish"} <= set(used)
        for name in used:
            assert re.search(rf"^  (\w+, )*{name}\b", help_text, re.MULTILINE), name
