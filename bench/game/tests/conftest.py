import json
import shlex
import sys
from pathlib import Path

import pytest


@pytest.fixture
def server():
    def command(*habits):
        script = Path(__file__).with_name("plain_server.py")
        return "pipe:" + shlex.join([sys.executable, str(script), *habits])

    return command


@pytest.fixture
def plays(tmp_path):
    """What the plain server did, in each play so far."""
    return lambda: list(map(json.loads, (tmp_path / "plays.jsonl").read_text().splitlines()))


@pytest.fixture
def game(tmp_path):
    def write(text, name="mine.yaml"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return write


@pytest.fixture
def every_step(game):
    return game("""\
frames: 12
age: 5
components:
  sprite: {size: 24}
  burning: {size: 4, churn: high}
  brain: {size: 8, toggle: disable}
  unread: {size: 0}
  misc: {size: 16, count: 3}
kinds:
  prop: {has: [sprite, misc, brain], live: 30}
  bullet: {has: [sprite], live: "bursts:40", lifetime: 4}
  squad: {live: 6, lifetime: 9, children: {soldier: 1-3}}
  soldier: {has: [sprite], lifetime: 7, children: {gun: 1}}
  gun: {has: [misc]}
relations:
  aims: {from: prop, to: bullet}
systems:
  - {reads: sprite, without: [burning]}
  - {reads: misc, with: [brain]}
  - {reads: burning}
each-frame:
  toggle: {burning: 10%, brain: 20%, unread: 5%}
  lookup: {position: 10%, misc: 10%}
  reparent: 20%
  retarget: {aims: 30%}
""")
