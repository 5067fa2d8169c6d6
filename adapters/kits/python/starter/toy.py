"""A toy ECS, which stands in for your library: a dictionary of components for each entity."""

from collections.abc import Iterable, Iterator
from typing import Any


class DeadEntityError(LookupError):
    pass


class World:
    def __init__(self) -> None:
        self._entities: dict[int, dict[str, Any]] = {}
        self._last = 0

    def spawn(self, components: dict[str, Any]) -> int:
        self._last += 1
        self._entities[self._last] = dict(components)
        return self._last

    def destroy(self, entity: int) -> None:
        self._entities.pop(entity, None)

    def alive(self, entity: int) -> bool:
        return entity in self._entities

    def components(self, entity: int) -> dict[str, Any]:
        """The entity's own dictionary, to read or change."""
        if entity not in self._entities:
            raise DeadEntityError(entity)
        return self._entities[entity]

    def query(self, all_of: Iterable[str], none_of: Iterable[str]) -> Iterator[int]:
        """The entity last yielded may be changed or destroyed."""
        required, excluded = set(all_of), set(none_of)
        for entity, components in list(self._entities.items()):
            if required.issubset(components) and excluded.isdisjoint(components):
                yield entity
