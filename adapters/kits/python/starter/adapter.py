"""Translates the suite's requests into the library's calls. The suite's docs/pipe.md lists them."""

from collections.abc import Callable, Iterator

import toy
from ecsuite_pipe import INTEGERS, TAGS, WIDE_INTEGERS, Request, Status, serve
from steps import games


class World:
    def __init__(self, _request: Request) -> None:
        self.world = toy.World()

    def components(self, request: Request) -> dict[str, int | None]:
        try:
            return self.world.components(request["entity"])
        except toy.DeadEntityError:
            raise Status("dead") from None

    def matches(self, request: Request) -> Iterator[int]:
        return self.world.query(
            all_of=[term["id"] for term in request["terms"] if term["match"] == "all"],
            none_of=[term["id"] for term in request["terms"] if term["match"] == "none"],
        )

    def define(self, request: Request) -> None:
        """Comes before a type's first use. The toy has nothing to register."""

    def spawn(self, request: Request) -> int:
        return self.world.spawn({value["id"]: value.get("value") for value in request["values"]})

    def destroy(self, request: Request) -> None:
        self.world.destroy(request["entity"])

    def alive(self, request: Request) -> bool:
        return self.world.alive(request["entity"])

    def add(self, request: Request) -> None:
        self.components(request).setdefault(request["id"], 0)

    def set(self, request: Request) -> None:
        self.components(request)[request["id"]] = request["value"]

    def get(self, request: Request) -> int | None:
        if not self.has(request):
            raise Status("absent")
        return self.components(request)[request["id"]]

    def has(self, request: Request) -> bool:
        return request["id"] in self.components(request)

    def remove(self, request: Request) -> None:
        self.components(request).pop(request["id"], None)

    def query(self, request: Request) -> list[list[int | None]]:
        columns = [term["id"] for term in request["terms"] if term.get("column")]
        return [
            [entity, *(self.world.components(entity)[name] for name in columns)]
            for entity in self.matches(request)
        ]

    def iterate(self, request: Request, visit: Callable[[int], None]) -> None:
        for entity in self.matches(request):
            visit(entity)


serve(
    {
        "name": "toy",
        "version": "0.1.0",
        "many_cases": True,
        "types": [*INTEGERS, *TAGS, *WIDE_INTEGERS],
        "features": ["add", "none-of", "bare-queries"],
        # Where the library departs from the defaults, and where it says so.
        "declarations": [
            {"topic": "iteration-changes", "value": "current", "source": "toy.py, World.query"},
        ],
    },
    World,
    games,
)
