"""counting_server.py many|one WAY: notes each start in the file `starts`, and each request for a
world in `worlds`. WAY says what it does on a spawn of A=13."""

import json
import sys
import time
from pathlib import Path

mode, way = sys.argv[1:]
HELLO = {"protocol": 1, "name": "counting", "types": list("ABCDEFGH"), "features": ["capacity"]}
HELLO["many_cases"] = mode == "many"


def note(file, line):
    with Path(file).open("a") as notes:
        notes.write(line)


def unlucky_spawn(worlds):
    if way == "slow-once" and not Path("paused").exists():
        Path("paused").touch()
        time.sleep(120)
    is_wrong = way == "wrong" or (way == "wrong-when-used" and worlds > 1)
    return 0 if is_wrong else 1


note("starts", "start\n")
worlds = 0
for line in sys.stdin:
    request = json.loads(line)
    result = HELLO if request["op"] == "hello" else 1
    if request["op"] == "world-new":
        worlds += 1
        note("worlds", line)
    if request.get("values") == [{"id": "A", "value": 13}]:
        result = unlucky_spawn(worlds)
    print(json.dumps({"status": "ok", "result": result}), flush=True)
