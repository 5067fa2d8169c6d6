"""The pipe carries everything, and a server that misbehaves costs one case."""

import json
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CASES = "case before\nspawn a A=1\n\ncase unlucky\nspawn a A=13\n\ncase after\nspawn a A=2\n"


def bad_server(*arguments):
    return "pipe:" + shlex.join([sys.executable, "-S", str(HERE / "bad_server.py"), *arguments])


def rows_of(path):
    return {row["case"]: row for row in json.loads(path.read_text())["results"]}


@pytest.fixture
def cases(tmp_path):
    (tmp_path / "three.ecs").write_text(CASES)
    return tmp_path / "three.ecs"


@pytest.mark.parametrize(
    ("way", "outcome", "shown"),
    [
        ("rubbish", "crash", r"\x1b[2Jloading \xff..."),
        ("wrong-shape", "crash", '{"status":"ok","result":[1]}'),
        ("wrong-status", "crash", "'fine' is no status"),
        ("two-lines", "crash", "more than one line"),
        ("half-line-exit", "crash", 'it sent {"status":"o'),
        ("half-line-hang", "timeout", 'it sent {"status":"o'),
        ("endless-line", "crash", "longer than the limit"),
        ("flood", "timeout", "left out]"),
        ("exit", "crash", "out of cheese"),
        ("silence", "timeout", "it sent nothing"),
        ("memory", "crash", "of memory"),
    ],
)
def test_a_bad_server_costs_one_case(ecsuite, cases, tmp_path, way, outcome, shown):
    seconds = 2 if outcome == "timeout" else 60
    caps = ["--timeout", seconds, "--memory", "300MiB"]
    run = ecsuite("check", bad_server(way), "--cases", cases, "--json", "r.json", *caps)
    assert run.returncode == 1
    outcomes = [row["outcome"] for row in rows_of(tmp_path / "r.json").values()]
    assert outcomes == ["pass", outcome, "pass"]
    assert shown in run.stdout
    assert "\x1b" not in run.stdout
    assert len(run.stdout) < 20_000


@pytest.mark.parametrize(
    ("adapter", "shown"),
    [
        (bad_server("rubbish", "at-hello"), "loading"),
        (bad_server("silence", "at-hello"), "it sent nothing"),
        ("pipe:no-such-program-here", "not found"),
        ("""pipe:echo '{"status":"ok","result":{"protocol":2}}'""", "protocol version 2"),
    ],
)
def test_a_server_that_cannot_say_hello_is_bad_input(ecsuite, adapter, shown):
    run = ecsuite("check", adapter, env={"ECSUITE_LOAD_SECONDS": "2"})
    assert run.returncode == 2
    assert shown in run.stderr


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_suite(prefix, cases, tmp_path, ending):
    command = [prefix / "bin/ecsuite", "check", bad_server("daemon"), "--cases", cases]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as suite:
        wait_until((tmp_path / "pids").exists)
        started = [Path("/proc", pid) for pid in (tmp_path / "pids").read_text().split()]
        assert all(process.exists() for process in started)
        suite.send_signal(ending)
    assert suite.returncode == -ending
    wait_until(lambda: not any(process.exists() for process in started))


def test_recs_over_the_pipe_equals_recs(ecsuite, prefix, tmp_path):
    served = "pipe:" + shlex.join([str(prefix / "bin/ecsuite"), "serve", "recs"])
    assert ecsuite("check", "recs", "--json", "direct.json", timeout=600).returncode == 0
    assert ecsuite("check", served, "--json", "piped.json", timeout=600).returncode == 0
    direct, piped = rows_of(tmp_path / "direct.json"), rows_of(tmp_path / "piped.json")
    assert direct.keys() == piped.keys()
    differing = [row for case, row in piped.items() if row["outcome"] != direct[case]["outcome"]]
    assert [row for row in differing if not re.search("threads|freed-memory", row["message"])] == []
    assert len({row["profile"] for row in piped.values() if row["outcome"] == "pass"}) == 10


def test_the_manual_shows_a_real_conversation(ecsuite):
    page = (HERE.parents[2] / "docs/pipe.md").read_text()
    requests = re.findall(r"^> (\{.*)", page, re.MULTILINE)
    shown = [json.loads(line) for line in re.findall(r"^< (\{.*)", page, re.MULTILINE)]
    # Only recs knows which handle its spawn gives.
    spawned = ecsuite("serve", "recs", input="\n".join(requests[:4])).stdout.splitlines()[-1]
    entity = json.loads(spawned)["result"]
    script = "\n".join(requests).replace('"entity":"1"', f'"entity":"{entity}"')
    answers = ecsuite("serve", "recs", input=script).stdout.replace(f'"{entity}"', '"1"')
    assert [json.loads(line) for line in answers.splitlines()][1:] == shown[1:]


def test_the_manual_has_every_feature_and_status():
    page = (HERE.parents[2] / "docs/pipe.md").read_text()
    lists = [
        (HERE.parents[1] / "include/ecsuite/claims.h", "ECSUITE_FEATURES"),
        (HERE.parents[1] / "include/ecsuite/types.h", "ECSUITE_STATUSES"),
    ]
    for header, macro in lists:
        definition = header.read_text().split(f"#define {macro}(X)")[1].split("\n\n")[0]
        names = re.findall(r'X\(\w+, "([a-z-]+)"', definition)
        assert len(names) > 10
        assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("nonsense", "not JSON"),
        ('{"op":"fly","world":"1"}', "'fly' is no operation"),
        ('{"op":"count","world":"4096"}', "no such world"),
        ('{"op":"query-free","world":"1","object":"1"}', "no such object"),
        ('{"op":"alive","world":"1"}', "entity is missing"),
    ],
)
def test_serve_refuses_a_bad_request(ecsuite, line, cause):
    run = ecsuite("serve", "recs", input='{"op":"world-new"}\n' + line)
    assert run.returncode == 2
    assert "line 2: " in run.stderr
    assert cause in run.stderr
