"""esper, over the pipe. With --delayed it deletes as it does by default: at the next process()."""

import sys
from collections.abc import Callable
from itertools import count
from typing import Any

import esper
from ecsuite_pipe import INTEGERS, TAGS, WIDE_INTEGERS, Request, Status, serve
from esper_steps import games

DELAYED = "--delayed" in sys.argv

DECLARATIONS = [
    ("add-existing", "overwrites", "add_component: one of the same type 'will be replaced'"),
    ("remove-missing", "error", "remove_component: 'Raises a KeyError'"),
    ("dead-read", "error", "component_for_entity: 'Raises a KeyError'; has_component does too"),
    ("dead-write", "error", "remove_component: 'Raises a KeyError'; add_component does too"),
    ("dead-destroy", "error", "delete_entity: 'Raises a KeyError'"),
    ("handles-after-reset", "may-repeat", "clear_database starts _entity_count again at 1"),
    ("iteration-changes", "current", "README: a processor may delete, add to and remove from it"),
]
if DELAYED:
    DECLARATIONS.append(("deaths", "end-of-frame", "delete_entity: 'delayed until' process"))

_world_numbers = count(1)


class Component:
    def __init__(self, value: int) -> None:
        self.value = value


class KeyErrorAs:
    """Turns esper's KeyError into a status."""

    def __init__(self, status: str) -> None:
        self.status = status

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type[BaseException] | None, *_details: object) -> None:
        if kind is KeyError:
            raise Status(self.status)


class World:
    """esper has one current world, so each operation starts by switching to its own."""

    def __init__(self, _request: Request) -> None:
        self.name = f"world {next(_world_numbers)}"
        self.types: dict[str, type[Component]] = {}
        self.iterating = False
        self.enter()

    def enter(self) -> None:
        if esper.current_world != self.name:
            esper.switch_world(self.name)

    def component(self, value: Request) -> Component:
        return self.types[value["id"]](int(value.get("value", 0)))

    def matches(self, request: Request) -> list[tuple[int, tuple[Any, ...]]]:
        self.enter()
        types = [self.types[term["id"]] for term in request["terms"]]
        if len(types) == 1:
            return [(entity, (only,)) for entity, only in esper.get_component(types[0])]
        return esper.get_components(*types)

    def world_free(self, _request: Request) -> None:
        esper.switch_world("default")
        esper.delete_world(self.name)

    def define(self, request: Request) -> None:
        self.types[request["id"]] = type(request["id"], (Component,), {})

    def spawn(self, request: Request) -> int:
        self.enter()
        return esper.create_entity(*map(self.component, request["values"]))

    def destroy(self, request: Request) -> None:
        self.enter()
        # The documentation warns against immediate deletion during an iteration.
        with KeyErrorAs("dead"):
            esper.delete_entity(request["entity"], immediate=not (DELAYED or self.iterating))

    def end_frame(self, _request: Request) -> None:
        self.enter()
        esper.process()

    def alive(self, request: Request) -> bool:
        self.enter()
        return esper.entity_exists(request["entity"])

    def set(self, request: Request) -> None:
        self.enter()
        with KeyErrorAs("dead"):
            esper.add_component(request["entity"], self.component(request))

    add = set

    def get(self, request: Request) -> int:
        # One KeyError stands for both causes.
        with KeyErrorAs("absent" if self.alive(request) else "dead"):
            return esper.component_for_entity(request["entity"], self.types[request["id"]]).value

    def has(self, request: Request) -> bool:
        self.enter()
        with KeyErrorAs("dead"):
            return esper.has_component(request["entity"], self.types[request["id"]])

    def remove(self, request: Request) -> None:
        self.enter()
        with KeyErrorAs("refused"):
            esper.remove_component(request["entity"], self.types[request["id"]])

    def query(self, request: Request) -> list[list[int]]:
        columns = [at for at, term in enumerate(request["terms"]) if term.get("column")]
        return [
            [entity, *(components[at].value for at in columns)]
            for entity, components in self.matches(request)
        ]

    def iterate(self, request: Request, visit: Callable[[int], None]) -> None:
        self.iterating = True
        for entity, _ in self.matches(request):
            visit(entity)
        self.iterating = False
        if not DELAYED:
            esper.clear_dead_entities()

    def write_matching(self, request: Request) -> None:
        for _, components in self.matches({"terms": [request, *request["terms"]]}):
            components[0].value = int(request["value"])

    def count(self, _request: Request) -> int:
        self.enter()
        return sum(1 for _ in esper.get_entities())

    def list_ids(self, request: Request) -> list[str]:
        self.enter()
        with KeyErrorAs("dead"):
            held: tuple[Component, ...] = esper.components_for_entity(request["entity"])
        return [type(component).__name__ for component in held]

    def reset(self, _request: Request) -> None:
        self.enter()
        esper.clear_database()


serve(
    {
        "name": "esper, delayed" if DELAYED else "esper",
        "version": esper.version,
        "many_cases": True,
        "types": [*INTEGERS, *TAGS, "Long", *WIDE_INTEGERS],
        "features": ["add", "count", "list-ids", "reset", "write-matching"],
        "declarations": [
            {"topic": topic, "value": value, "source": source}
            for topic, value, source in DECLARATIONS
        ],
    },
    World,
    None if DELAYED else games,
)
