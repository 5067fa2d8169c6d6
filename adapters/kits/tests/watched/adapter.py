"""A toy that has just what kit.ecs asks of the Python kit."""

from collections.abc import Callable

from ecsuite_pipe import INTEGERS, Observer, Request, Status, ledger, serve


class World:
    def __init__(self, _request: Request) -> None:
        self.entities: list[dict[str, int]] = [{}]
        self.families: dict[int, list[int]] = {}
        self.observers: list[tuple[str, Observer]] = []
        self.trackers: list[tuple[str, set[int]]] = []

    def emit(self, topic: str, entity: int, value: int | None, pair: Request | None = None) -> None:
        for wanted, observer in self.observers:
            if wanted == topic:
                observer.notify(entity, value, pair)

    def world_free(self, _request: Request) -> None:
        for held in self.entities:
            ledger.dropped(held.get("Own", 0))

    def spawn(self, request: Request) -> int:
        entity = len(self.entities)
        self.entities.append({})
        for value in request["values"]:
            self.set({"entity": entity, **value})
            self.emit(f"add {value['id']}", entity, None)
        return entity

    def set(self, request: Request) -> None:
        self.entities[request["entity"]][request["id"]] = request["value"]
        if request["id"] == "Own":
            ledger.made(request["value"])
        for tracked, changed in self.trackers:
            if tracked == request["id"]:
                changed.add(request["entity"])

    def get(self, request: Request) -> int:
        if request["id"] not in self.entities[request["entity"]]:
            raise Status("absent")
        return self.entities[request["entity"]][request["id"]]

    def remove(self, request: Request) -> None:
        value = self.entities[request["entity"]].pop(request["id"])
        self.emit(f"remove {request['id']}", request["entity"], value)
        if request["id"] == "Own":
            ledger.dropped(value)

    def observe(self, request: Request, observer: Observer) -> Callable[[], None]:
        if request["kind"] == "set":
            raise Status("unsupported")
        name = request["id"] if isinstance(request["id"], str) else request["id"]["relation"]
        entry = (f"{request['kind']} {name}", observer)
        self.observers.append(entry)
        return lambda: self.observers.remove(entry)

    def track(self, request: Request) -> object:
        self.trackers.append((request["id"], set()))
        return self.trackers[-1][1]

    def poll(self, request: Request) -> list[int]:
        return list(request["object"])

    def children(self, request: Request) -> list[int]:
        return self.families.setdefault(int(request["id"]["target"]), [])

    def place(self, request: Request) -> None:
        self.children(request).insert(request["index"], request["entity"])
        self.emit("add ChildOf", request["entity"], None, request["id"])


FEATURES = "pairs any-target observers set-events reactions trackers children place owned-values"
serve(
    {
        "name": "watched",
        "many_cases": True,
        "types": [*INTEGERS, "ChildOf", "Own"],
        "features": FEATURES.split(),
    },
    World,
)
