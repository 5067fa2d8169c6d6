"""bad_server.py WAY: a pipe server that misbehaves when asked to spawn A=13, or at hello."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

HELLO = {"protocol": 1, "name": "bad", "types": list("ABCDEFGH")}


def send(text):
    sys.stdout.buffer.write(text)
    sys.stdout.buffer.flush()


def endless(stream):
    while True:
        stream.write(b"x" * 65536)


def leave_daemon():
    daemon = subprocess.Popen(["sleep", "120"], start_new_session=True)
    Path("pids.tmp").write_text(f"{os.getpid()} {daemon.pid}")
    Path("pids.tmp").rename("pids")
    time.sleep(120)


def eat_memory():
    meals = []
    for _ in range(400):
        meals.append(b"x" * 10_000_000)
        time.sleep(0.002)


WAYS = {
    "rubbish": lambda: send(b"\x1b[2Jloading \xff...\n"),
    "wrong-shape": lambda: send(b'{"status":"ok","result":[1]}\n'),
    "wrong-status": lambda: send(b'{"status":"fine"}\n'),
    "two-lines": lambda: send(b'{"status":"ok","result":1}\n{"status":"ok"}\n'),
    "half-line-exit": lambda: (send(b'{"status":"o'), sys.exit(0)),
    "half-line-hang": lambda: (send(b'{"status":"o'), time.sleep(120)),
    "endless-line": lambda: endless(sys.stdout.buffer),
    "flood": lambda: endless(sys.stderr.buffer),
    "exit": lambda: sys.exit("out of cheese"),
    "silence": lambda: time.sleep(120),
    "daemon": leave_daemon,
    "memory": eat_memory,
}

way, *when = sys.argv[1:]
for line in sys.stdin:
    request = json.loads(line)
    if when or request.get("values") == [{"id": "A", "value": 13}]:
        WAYS[way]()
    else:
        result = HELLO if request["op"] == "hello" else 1
        # As a .NET program on Windows would write it.
        send(b"\xef\xbb\xbf" + json.dumps({"status": "ok", "result": result}).encode() + b"\r\n")
