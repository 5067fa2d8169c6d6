"""The server's side of ecsuite's pipe protocol, for Python. It has no dependencies.

A world is an object with a method for each operation: `list-ids` calls list_ids(request). The
method returns the result, or raises a Status. Any other exception is a crash. A request's "entity"
and "entities" arrive as integers.

observe(request, observer) subscribes to the library, and returns a function that ends the
subscription. The kit answers `events`, `unobserve` and `ledger` by itself.
"""

import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ecsuite_games import Games

Request = dict[str, Any]
Id = str | dict[str, Any]

INTEGERS = list("ABCDEFGH")
TAGS = list("TUV")
WIDE_INTEGERS = [f"C{number}" for number in range(300)]

# generated: objects
_MAKERS = {
    "world-new",
    "query-new",
    "reference-new",
    "begin",
    "open",
    "accessor",
    "worker",
    "observe",
    "track",
}
_FREERS = {
    "world-free",
    "query-free",
    "reference-free",
    "release",
    "unobserve",
    "untrack",
}
# end of generated


class Status(Exception):
    """An answer other than `ok`: raise Status("absent")."""


class Observer:
    """Takes the events that the library reports."""

    def __init__(self, observed: Id, react: Callable[[int], object]) -> None:
        self._observed = observed
        self._react = react
        self._log: list[tuple[int, Id, int | None]] = []

    def notify(self, entity: int, value: int | None = None, pair: Id | None = None) -> None:
        """Logs an event, and runs the reaction. `pair` is given where a wildcard is observed."""
        self._log.append((entity, pair or self._observed, value))
        self._react(entity)

    def drain(self) -> list[tuple[int, Id, int | None]]:
        events, self._log = self._log, []
        return events


class _Ledger:
    """Is told of each value of an owning type that is made or copied, and of each drop."""

    def __init__(self) -> None:
        self._entries: list[int] = []

    def made(self, value: int) -> None:
        if value > 0:
            self._entries.append(value)

    def dropped(self, value: int) -> None:
        if value > 0:
            self._entries.append(-value)

    def drain(self) -> list[int]:
        entries, self._entries = self._entries, []
        return entries


ledger = _Ledger()


def _for_json(result: Any) -> Any:
    """Large integers travel as strings."""
    if isinstance(result, int):
        return str(result) if abs(result) >= 2**53 else result
    if isinstance(result, (list, tuple)):
        return [_for_json(item) for item in result]
    if isinstance(result, dict):
        return {key: _for_json(item) for key, item in result.items()}
    return result


def _aimed_at(match: int, request: Request) -> Request:
    """In the request that an iteration or an observer runs, entity 0 stands for the match."""
    if "do" in request:
        return {**request, "do": _aimed_at(match, request["do"])}
    return {**request, "entity": str(match)} if request.get("entity") == "0" else request


class _Server:
    def __init__(
        self, adapter: dict[str, Any], new_world: Callable[[Request], object], games: "Games | None"
    ) -> None:
        self.adapter = {**adapter, "games": games.offer} if games else adapter
        self.games = games
        self.new_world = new_world
        # Worlds and what is made in them, by their name on the pipe.
        self.objects: dict[str, Any] = {}
        self.made = 0

    def answer(self, request: Request) -> dict[str, Any]:
        if request["op"].startswith("game-"):
            return self.games.answer(request) if self.games else {"status": "unsupported"}
        try:
            result = self.perform(request)
        except Status as status:
            return {"status": str(status)}
        if request["op"] in _FREERS:
            del self.objects[request["object" if "object" in request else "world"]]
        if request["op"] in _MAKERS:
            result = self.keep(result)
        return {"status": "ok"} if result is None else {"status": "ok", "result": _for_json(result)}

    def perform(self, request: Request) -> Any:
        op = request["op"]
        if op == "hello":
            return {"protocol": 1, "build": f"Python {sys.version.split()[0]}", **self.adapter}
        if op == "world-new":
            return self.new_world(request)
        if op == "ledger":
            return ledger.drain()
        if op in ("events", "unobserve"):
            observer, stop = self.objects[request["object"]]
            if op == "events":
                return observer.drain()
            stop()
            return None

        name = "return_" if op == "return" else op.replace("-", "_")
        method = getattr(self.objects[request["world"]], name, None)
        if method is None:
            if op == "define" or op in _FREERS:
                return None
            raise Status("unsupported")
        if op == "iterate":
            return self.iterate(method, request)
        if op == "observe":
            observer = Observer(request["id"], lambda entity: self.run_inner(request, entity))
            return observer, method(request, observer)
        return method(self.resolved(request))

    def resolved(self, request: Request) -> Request:
        request = dict(request)
        if "object" in request:
            request["object"] = self.objects[request["object"]]
        if "entity" in request:
            request["entity"] = int(request["entity"])
        if "entities" in request:
            request["entities"] = [int(entity) for entity in request["entities"]]
        return request

    def iterate(self, method: Callable[..., None], request: Request) -> dict[str, Any]:
        """A world's iterate(request, visit) calls visit(entity) inside the library's own loop."""
        result: dict[str, Any] = {"visited": [], "status": "ok"}

        def visit(entity: int) -> None:
            result["visited"].append(entity)
            status = self.run_inner(request, entity)
            if result["status"] == "ok":
                result["status"] = status

        method(request, visit)
        return result

    def run_inner(self, request: Request, match: int) -> str:
        if "do" not in request:
            return "ok"
        inner = {"world": request["world"], **_aimed_at(match, request["do"])}
        return str(self.answer(inner)["status"])

    def keep(self, made: object) -> str:
        if made is None:
            return "0"
        self.made += 1
        self.objects[str(self.made)] = made
        return str(self.made)


def serve(
    adapter: dict[str, Any], new_world: Callable[[Request], object], games: "Games | None" = None
) -> None:
    """Answers requests until the input ends.

    `adapter` is the result of `hello`, and `games` lets the library be timed.
    """
    # Standard output belongs to the protocol.
    output, sys.stdout = sys.stdout, sys.stderr
    server = _Server(adapter, new_world, games)
    for line in sys.stdin:
        output.write(json.dumps(server.answer(json.loads(line))) + "\n")
        output.flush()
