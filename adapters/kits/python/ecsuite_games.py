"""Plays the programs of `ecsuite bench` and `ecsuite growth` on an adapter's steps.

The suite's docs/game-steps.md has the protocol, and <ecsuite/game.h> says what each step must do.
"""

import gc
import sys
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable
from time import perf_counter_ns
from typing import Any, NamedTuple

# A batch is a window on the program. It can be read once, during its step.
Entities = Iterable[int]
# An entity, and its value, parent or target.
Changes = Iterable[tuple[int, int]]
# An entity, its parent and its value; then x, y and z of its position, and of its velocity.
Births = Iterable[tuple[int, int, int, float, float, float, float, float, float]]


class Type(NamedTuple):
    size: int
    toggled: bool
    churns: bool
    switched: bool


class Shape(NamedTuple):
    types: list[int]
    depth: int


class System(NamedTuple):
    reads: int
    with_: list[int]
    without: list[int]


class Game:
    def __init__(self, game: dict[str, Any]) -> None:
        self.entities: int = game["entities"]
        self.depth: int = game["depth"]
        self.relations: int = game["relations"]
        self.capacity: int = game["capacity"]
        self.types = [Type(*(kind[key] for key in Type._fields)) for kind in game["types"]]
        self.shapes = [Shape(shape["types"], shape["depth"]) for shape in game["shapes"]]
        self.systems = [System(it["reads"], it["with"], it["without"]) for it in game["systems"]]
        # Room for the library's handle of each entity's number. It does not count as memory.
        self.handles: list[Any] = [None] * self.entities


class Unsupported(Exception):
    """Why the library cannot play a game: raise Unsupported("it has at most 64 types")."""


class Steps(ABC):
    """One world. A method that returns a number returns a tally."""

    @abstractmethod
    def spawn(self, shape: int, births: Births) -> None: ...

    @abstractmethod
    def destroy(self, parents: bool, entities: Entities) -> None: ...

    @abstractmethod
    def add(self, kind: int, values: Changes) -> None: ...

    @abstractmethod
    def remove(self, kind: int, entities: Entities) -> None: ...

    @abstractmethod
    def move(self) -> int: ...

    @abstractmethod
    def run_system(self, system: int) -> int: ...

    @abstractmethod
    def look_up(self, entities: Entities) -> int: ...

    @abstractmethod
    def read(self, kind: int, entities: Entities) -> int: ...

    def reparent(self, parents: Changes) -> None:
        raise Unsupported("its adapter has no steps for children")

    def propagate(self) -> int:
        raise Unsupported("its adapter has no steps for children")

    def retarget(self, relation: int, targets: Changes) -> None:
        raise Unsupported("its adapter has no steps for relations")

    def follow(self, relation: int, entities: Entities) -> int:
        raise Unsupported("its adapter has no steps for relations")

    def end_frame(self) -> None:
        """What the library's manual tells a game to call once a frame."""
        return

    def reserve(self, capacity: int) -> None:
        """Makes room for this many entities in all."""
        return

    def close(self) -> None:
        """Frees the world, off the clock."""
        return


_CLOCK, _SPAWN, _DESTROY, _ADD, _REMOVE, _MOVE, _RUN_SYSTEM, _LOOK_UP = range(8)
_READ, _REPARENT, _PROPAGATE, _RETARGET, _FOLLOW, _END_FRAME, _RESERVE = range(8, 15)
_HEAD_WORDS = 3
_ITEM_WORDS = {_SPAWN: 9, _ADD: 2, _REPARENT: 2, _RETARGET: 2}
_WHOLE_WORDS_OF_A_BIRTH = 3


def _changes(items: memoryview) -> Changes:
    return zip(items[::2], items[1::2], strict=True)


def _births(items: memoryview) -> Any:
    width, floats = _ITEM_WORDS[_SPAWN], items.cast("B").cast("f")
    wholes = (items[at::width] for at in range(_WHOLE_WORDS_OF_A_BIRTH))
    vectors = (floats[at::width] for at in range(_WHOLE_WORDS_OF_A_BIRTH, width))
    return zip(*wholes, *vectors, strict=True)


# Each is given the steps, the argument and the items. It returns the tally, if the step has one.
_TAKE: dict[int, Callable[[Steps, int, memoryview], int | None]] = {
    _SPAWN: lambda steps, shape, items: steps.spawn(shape, _births(items) if items else ()),
    _DESTROY: lambda steps, parents, items: steps.destroy(parents == 1, items),
    _ADD: lambda steps, kind, items: steps.add(kind, _changes(items)),
    _REMOVE: lambda steps, kind, items: steps.remove(kind, items),
    _MOVE: lambda steps, _, _items: steps.move(),
    _RUN_SYSTEM: lambda steps, system, _items: steps.run_system(system),
    _LOOK_UP: lambda steps, _, items: steps.look_up(items),
    _READ: lambda steps, kind, items: steps.read(kind, items),
    _REPARENT: lambda steps, _, items: steps.reparent(_changes(items)),
    _PROPAGATE: lambda steps, _, _items: steps.propagate(),
    _RETARGET: lambda steps, relation, items: steps.retarget(relation, _changes(items)),
    _FOLLOW: lambda steps, relation, items: steps.follow(relation, items),
    _END_FRAME: lambda steps, _, _items: steps.end_frame(),
    _RESERVE: lambda steps, capacity, _items: steps.reserve(capacity) if capacity else None,
}


class _Program:
    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            self.words = words = memoryview(file.read()).cast("I")
        # Where each step ends.
        self.ends = array("Q")
        head = readings = 0
        while head < len(words):
            step = words[head]
            if step != _CLOCK and step not in _TAKE:
                raise Unsupported(f"its kit is too old for step {step}")
            readings += step == _CLOCK
            head += _HEAD_WORDS + words[head + 2] * _ITEM_WORDS.get(step, 1)
            self.ends.append(head)
        self.clock = array("Q", [0]) * readings
        self.digests = array("I", [0]) * readings

    def run(self, steps: Steps, began: int) -> None:
        words = self.words
        head = digest = readings = 0
        for end in self.ends:
            step = words[head]
            if step == _CLOCK:
                self.clock[readings] = perf_counter_ns() - began
                self.digests[readings] = digest
                readings += 1
            else:
                tally = _TAKE[step](steps, words[head + 1], words[head + _HEAD_WORDS : end])
                if tally is not None:
                    digest = (digest * 31 + tally) & 0xFFFFFFFF
            head = end


class Games:
    """The third argument of `serve`.

    `open_world` makes a world, registers the types and prepares the queries. The notes are
    `relations_note`, `reserve_code` and `reserves_once`.
    """

    def __init__(self, open_world: Callable[[Game], Steps], **notes: str | bool) -> None:
        has_jit = sys.implementation.name != "cpython"
        self.offer = {"runtime": "Python", "language": "python", "jit": has_jit, **notes}
        self._open_world = open_world

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            if request["op"] == "game-load":
                self._game, self._program = Game(request["game"]), _Program(request["program"])
                return {"status": "ok"}
            if request["op"] == "game-play":
                return {"status": "ok", "result": self._play()}
        except Unsupported as reason:
            return {"status": "unsupported", "reason": str(reason)}
        return {"status": "unsupported"}

    def _play(self) -> dict[str, list[int]]:
        handles = self._game.handles
        for number in range(len(handles)):
            handles[number] = None
        gc.collect()
        began = perf_counter_ns()
        steps = self._open_world(self._game)
        try:
            self._program.run(steps, began)
        finally:
            steps.close()
        return {"clock": self._program.clock.tolist(), "digests": self._program.digests.tolist()}
