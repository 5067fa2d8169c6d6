"""Plays games with no library and no kit, as docs/game-steps.md describes them.

Usage: plain_server.py [HABIT...]. A habit is a flaw, or changes what `hello` offers. Its clock is
made up, and gains from reserving. It appends what each play did to plays.jsonl.
"""

import array
import json
import sys
from pathlib import Path

HABITS = set(sys.argv[1:])
# A step's name, and the words of one of its items.
STEPS = [
    *[("clock", 0), ("spawn", 9), ("destroy", 1), ("add", 2), ("remove", 1), ("move", 0)],
    *[("run_system", 0), ("look_up", 1), ("read", 1), ("reparent", 2), ("propagate", 0)],
    *[("retarget", 2), ("follow", 1), ("end_frame", 0), ("reserve", 0)],
]


class Entity:
    def __init__(self, birth, types, parent):
        floats = array.array("f", birth[3:].tobytes())
        self.position, self.velocity = list(floats[:3]), list(floats[3:])
        self.values = dict.fromkeys(types, birth[2])
        self.parent, self.targets = parent, {}

    def ancestors(self):
        return [self.parent, *self.parent.ancestors()] if self.parent else []


class World:
    def __init__(self, game):
        self.game, self.entities = game, {}

    def value(self, entity, kind):
        return entity.values[kind] if self.game["types"][kind]["size"] else 1

    def spawn(self, shape, births):
        shape = self.game["shapes"][shape]
        for birth in births:
            assert birth[0] not in self.entities
            assert birth[0] < self.game["entities"]
            parent = self.entities[birth[1]] if shape["depth"] else None
            types = [] if "spawns-bare" in HABITS else shape["types"]
            self.entities[birth[0]] = Entity(birth, types, parent)
            assert len(self.entities[birth[0]].ancestors()) == shape["depth"]

    def destroy(self, parents, numbers):
        dead = {self.entities.pop(number) for (number,) in numbers}
        for number, entity in list(self.entities.items()):
            if dead.intersection(entity.ancestors()):
                assert parents
                del self.entities[number]

    def add(self, kind, values):
        assert self.game["types"][kind]["toggled"]
        for number, value in values:
            assert HABITS or kind not in self.entities[number].values
            self.entities[number].values[kind] = value + ("adds-one-more" in HABITS)

    def remove(self, kind, numbers):
        for (number,) in numbers:
            assert HABITS or kind in self.entities[number].values
            self.entities[number].values.pop(kind, None)

    def move(self, *_):
        for entity in self.entities.values():
            entity.position = [p + v for p, v in zip(entity.position, entity.velocity, strict=True)]
        return len(self.entities)

    def run_system(self, number, _):
        system = self.game["systems"][number]
        matches = [
            entity
            for entity in self.entities.values()
            if entity.values.keys() >= {system["reads"], *system["with"]}
            and entity.values.keys().isdisjoint(system["without"])
        ]
        for entity in [] if "only-counts" in HABITS else matches:
            entity.position[1] += self.value(entity, system["reads"])
        return len(matches)

    def look_up(self, _, numbers):
        return int(sum(sum(self.entities[number].position) for (number,) in numbers))

    def read(self, kind, numbers):
        found = [self.entities[number] for (number,) in numbers]
        return sum(self.value(entity, kind) for entity in found if kind in entity.values)

    def reparent(self, _, parents):
        for child, parent in parents:
            assert len(self.entities[parent].ancestors()) + 1 == len(
                self.entities[child].ancestors()
            )
            self.entities[child].parent = self.entities[parent]

    def propagate(self, *_):
        children = [entity for entity in self.entities.values() if entity.parent]
        children.sort(key=lambda e: len(e.ancestors()), reverse="children-first" in HABITS)
        for child in children:
            child.position[2] = child.parent.position[2] + child.velocity[2]
        return len(children)

    def retarget(self, relation, targets):
        for source, target in targets:
            assert source != target
            known = self.entities[source].targets
            if "keeps-first-target" not in HABITS or relation not in known:
                known[relation] = self.entities[target]

    def follow(self, relation, numbers):
        return int(sum(sum(self.entities[n].targets[relation].position) for (n,) in numbers))

    def end_frame(self, *_):
        pass

    def reserve(self, *_):
        pass


def play(game, words, tick):
    world, digest, digests, log, at = World(game), 0, [], [], 0
    while at < len(words):
        (name, width), argument, count = STEPS[words[at]], words[at + 1], words[at + 2]
        at += 3
        items = [words[at + i * width : at + (i + 1) * width] for i in range(count)]
        at += count * width
        if name == "clock":
            digests.append(digest + ("starts-wrong" in HABITS))
        elif f"skips-{name}" not in HABITS:
            tally = getattr(world, name)(argument, items)
            digest = digest if tally is None else (digest * 31 + tally) % 2**32
        log.append([name, argument, count, len(world.entities)])
    with Path("plays.jsonl").open("a") as file:
        print(json.dumps({"game": game, "steps": log}), file=file)
    if any(name == "reserve" and capacity for name, capacity, _, _ in log):
        tick //= 10
    clock = [i * tick for i in range(len(digests))]
    return {"clock": clock[::-1] if "turns-back-time" in HABITS else clock, "digests": digests}


def hello():
    games = {"runtime": "Plain", "jit": "warms-up" in HABITS}
    games["language"] = "c" if "c" in HABITS else "python"
    games["relations_note"] = "keeps <b>parents</b> in fields"
    if HABITS & {"reserves", "reserves-once"}:
        games |= {"reserve_code": "reserve(capacity)", "reserves_once": "reserves-once" in HABITS}
    result = {"protocol": 1, "name": "plain", "types": list("ABCDEFGH")}
    return result if "old" in HABITS else result | {"games": games}


def main():
    ticks = iter([9000, 5000, 2000, 1000, 1000, 1000] if "warms-up" in HABITS else [1000])
    for line in sys.stdin:
        request, answer = json.loads(line), {"status": "ok"}
        if request["op"] == "hello":
            answer["result"] = hello()
        elif "refuses" in HABITS:
            answer = {"status": "unsupported", "reason": "it has only 3 types"}
        elif request["op"] == "game-load":
            game, words = request["game"], array.array("I", Path(request["program"]).read_bytes())
        else:
            answer["result"] = play(game, words, next(ticks))
            if "stops-short" in HABITS:
                answer["result"]["digests"].pop()
        print(json.dumps(answer), flush=True)


main()
