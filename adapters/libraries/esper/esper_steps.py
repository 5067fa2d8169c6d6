"""The steps of games, on esper."""

from dataclasses import dataclass, field, make_dataclass
from typing import Any

import esper
from ecsuite_games import Births, Changes, Entities, Game, Games, Steps


@dataclass(slots=True)
class Position:
    x: float
    y: float
    z: float


@dataclass(slots=True)
class Velocity:
    x: float
    y: float
    z: float


@dataclass(slots=True)
class Parent:
    entity: int


@dataclass(slots=True)
class Children:
    entities: set[int]


def component_class(name: str, fields: list[str]) -> Any:
    return make_dataclass(name, [(each, int, field(default=0)) for each in fields], slots=True)


def adopt(parent: int, child: int) -> None:
    if children := esper.try_component(parent, Children):
        children.entities.add(child)
    else:
        esper.add_component(parent, Children({child}))


def delete_with_descendants(entity: int) -> None:
    if children := esper.try_component(entity, Children):
        for child in children.entities:
            delete_with_descendants(child)
    esper.delete_entity(entity, immediate=True)


class EsperSteps(Steps):
    def __init__(self, game: Game) -> None:
        esper.switch_world("game")
        self.game = game
        self.handles: list[int] = game.handles
        self.types = [
            component_class(f"Type{number}", [f"word{at}" for at in range(kind.size // 4)])
            for number, kind in enumerate(game.types)
        ]
        # A tag for each depth lets queries find the children, parents first.
        self.depths = [component_class(f"Depth{depth + 1}", []) for depth in range(game.depth)]
        self.targets = [component_class(f"Target{at}", ["entity"]) for at in range(game.relations)]
        self.systems = [
            (
                self.is_tag(reads),
                (Position, *(self.types[kind] for kind in [reads, *with_])),
                [self.types[kind] for kind in without],
            )
            for reads, with_, without in game.systems
        ]

    def is_tag(self, kind: int) -> bool:
        return self.game.types[kind].size == 0

    def close(self) -> None:
        esper.switch_world("default")
        esper.delete_world("game")

    def spawn(self, shape: int, births: Births) -> None:
        kinds, depth = self.game.shapes[shape]
        with_values = [self.types[kind] for kind in kinds if not self.is_tag(kind)]
        tags = [self.types[kind] for kind in kinds if self.is_tag(kind)]
        handles = self.handles
        for entity, parent, value, x, y, z, dx, dy, dz in births:
            components: list[object] = [Position(x, y, z), Velocity(dx, dy, dz)]
            for make in with_values:
                components.append(make(value))
            for make in tags:
                components.append(make())
            if depth:
                components += Parent(handles[parent]), self.depths[depth - 1]()
            handles[entity] = esper.create_entity(*components)
            if depth:
                adopt(handles[parent], handles[entity])

    def destroy(self, parents: bool, entities: Entities) -> None:
        handles, may_be_children = self.handles, self.game.depth > 0
        for entity in entities:
            handle = handles[entity]
            if may_be_children and (parent := esper.try_component(handle, Parent)):
                esper.component_for_entity(parent.entity, Children).entities.remove(handle)
            if parents:
                delete_with_descendants(handle)
            else:
                esper.delete_entity(handle, immediate=True)

    def add(self, kind: int, values: Changes) -> None:
        handles, make, is_tag = self.handles, self.types[kind], self.is_tag(kind)
        for entity, value in values:
            esper.add_component(handles[entity], make() if is_tag else make(value))

    def remove(self, kind: int, entities: Entities) -> None:
        handles, removed = self.handles, self.types[kind]
        for entity in entities:
            esper.remove_component(handles[entity], removed)

    def move(self) -> int:
        matches = esper.get_components(Position, Velocity)
        for _, (position, velocity) in matches:
            position.x += velocity.x
            position.y += velocity.y
            position.z += velocity.z
        return len(matches)

    def run_system(self, system: int) -> int:
        reads_a_tag, required, excluded = self.systems[system]
        matches: list[tuple[int, Any]] = esper.get_components(*required)
        # esper's queries exclude nothing.
        for kind in excluded:
            matches = [match for match in matches if not esper.has_component(match[0], kind)]
        if reads_a_tag:
            for _, components in matches:
                components[0].y += 1
        else:
            for _, components in matches:
                components[0].y += components[1].word0
        return len(matches)

    def look_up(self, entities: Entities) -> int:
        handles, tally = self.handles, 0.0
        for entity in entities:
            position = esper.component_for_entity(handles[entity], Position)
            tally += position.x + position.y + position.z
        return int(tally)

    def read(self, kind: int, entities: Entities) -> int:
        handles, wanted, tally = self.handles, self.types[kind], 0
        if self.is_tag(kind):
            for entity in entities:
                tally += esper.has_component(handles[entity], wanted)
        else:
            for entity in entities:
                if component := esper.try_component(handles[entity], wanted):
                    tally += component.word0
        return tally

    def reparent(self, parents: Changes) -> None:
        for entity, new_parent in parents:
            child = self.handles[entity]
            parent = esper.component_for_entity(child, Parent)
            esper.component_for_entity(parent.entity, Children).entities.remove(child)
            parent.entity = self.handles[new_parent]
            adopt(parent.entity, child)

    def propagate(self) -> int:
        tally = 0
        for depth in self.depths:
            matches = esper.get_components(Position, Velocity, Parent, depth)
            for _, (position, velocity, parent, _tag) in matches:
                position.z = esper.component_for_entity(parent.entity, Position).z + velocity.z
            tally += len(matches)
        return tally

    def retarget(self, relation: int, targets: Changes) -> None:
        handles, kind = self.handles, self.targets[relation]
        for entity, target in targets:
            if link := esper.try_component(handles[entity], kind):
                link.entity = handles[target]
            else:
                esper.add_component(handles[entity], kind(handles[target]))

    def follow(self, relation: int, entities: Entities) -> int:
        handles, kind, tally = self.handles, self.targets[relation], 0.0
        for entity in entities:
            target = esper.component_for_entity(handles[entity], kind).entity
            position = esper.component_for_entity(target, Position)
            tally += position.x + position.y + position.z
        return int(tally)


games = Games(EsperSteps, relations_note="keeps parents and targets in components")
