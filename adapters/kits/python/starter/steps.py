"""The steps that games are made of. The suite's <ecsuite/game.h> says what each must do."""

from collections.abc import Iterator
from typing import Any

import toy
from ecsuite_games import Births, Changes, Entities, Game, Games, Steps

X, Y, Z = range(3)


class ToySteps(Steps):
    def __init__(self, game: Game) -> None:
        self.world = toy.World()
        self.game = game
        self.handles = game.handles
        self.types = [f"type{kind}" for kind in range(len(game.types))]
        # A tag for each depth lets a query find the children, parents first.
        self.depths = [f"depth{depth + 1}" for depth in range(game.depth)]

    def components(self, entity: int) -> dict[str, Any]:
        return self.world.components(self.handles[entity])

    def words(self, kind: int, value: int) -> list[int]:
        """A tag has none."""
        count = self.game.types[kind].size // 4
        return [value] + [0] * (count - 1) if count else []

    def children(self) -> Iterator[int]:
        for depth in self.depths:
            yield from self.world.query([depth], [])

    def spawn(self, shape: int, births: Births) -> None:
        kinds, depth = self.game.shapes[shape]
        for entity, parent, value, x, y, z, dx, dy, dz in births:
            components: dict[str, Any] = {"position": [x, y, z], "velocity": [dx, dy, dz]}
            for kind in kinds:
                components[self.types[kind]] = self.words(kind, value)
            if depth:
                components |= {"parent": self.handles[parent], self.depths[depth - 1]: []}
            self.handles[entity] = self.world.spawn(components)

    def destroy(self, parents: bool, entities: Entities) -> None:
        for entity in entities:
            self.world.destroy(self.handles[entity])
        if parents:
            for child in self.children():
                if not self.world.alive(self.world.components(child)["parent"]):
                    self.world.destroy(child)

    def add(self, kind: int, values: Changes) -> None:
        for entity, value in values:
            self.components(entity)[self.types[kind]] = self.words(kind, value)

    def remove(self, kind: int, entities: Entities) -> None:
        for entity in entities:
            del self.components(entity)[self.types[kind]]

    def move(self) -> int:
        tally = 0
        for match in self.world.query(["position", "velocity"], []):
            components = self.world.components(match)
            position, velocity = components["position"], components["velocity"]
            position[X] += velocity[X]
            position[Y] += velocity[Y]
            position[Z] += velocity[Z]
            tally += 1
        return tally

    def run_system(self, system: int) -> int:
        reads, with_, without = self.game.systems[system]
        all_of = ["position", *(self.types[kind] for kind in [reads, *with_])]
        tally = 0
        for match in self.world.query(all_of, [self.types[kind] for kind in without]):
            components = self.world.components(match)
            words = components[self.types[reads]]
            components["position"][Y] += words[0] if words else 1
            tally += 1
        return tally

    def look_up(self, entities: Entities) -> int:
        return int(sum(sum(self.components(entity)["position"]) for entity in entities))

    def read(self, kind: int, entities: Entities) -> int:
        held = (self.components(entity).get(self.types[kind]) for entity in entities)
        return sum(words[0] if words else 1 for words in held if words is not None)

    def link(self, name: str, links: Changes) -> None:
        for entity, other in links:
            self.components(entity)[name] = self.handles[other]

    def reparent(self, parents: Changes) -> None:
        self.link("parent", parents)

    def propagate(self) -> int:
        tally = 0
        for child in self.children():
            components = self.world.components(child)
            above = self.world.components(components["parent"])["position"]
            components["position"][Z] = above[Z] + components["velocity"][Z]
            tally += 1
        return tally

    def retarget(self, relation: int, targets: Changes) -> None:
        self.link(f"target{relation}", targets)

    def follow(self, relation: int, entities: Entities) -> int:
        name = f"target{relation}"
        targets = (self.components(entity)[name] for entity in entities)
        return int(sum(sum(self.world.components(target)["position"]) for target in targets))


games = Games(ToySteps, relations_note="keeps parents and targets in components")
