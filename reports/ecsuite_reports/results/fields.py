"""Typed access to a JSON object, with errors that say where the wrong value is."""

import json
from collections.abc import Iterator
from typing import Any, NoReturn

from ..errors import InputError
from ..text import one_line, printable, shortened

LARGEST_NUMBER = 2**64


def is_number(value: object) -> bool:
    """False for booleans, NaN and the infinities."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return -LARGEST_NUMBER <= value <= LARGEST_NUMBER


class Fields:
    """A method's key is required unless the method has a default. Null counts as absent."""

    def __init__(self, values: object, place: str) -> None:
        if not isinstance(values, dict):
            raise InputError(f"{place}: expected an object, found {quoted(values)}")
        self.values: dict[str, Any] = values
        self.place = place

    def refuse(self, key: str, expected: str) -> NoReturn:
        if key not in self.values:
            raise InputError(f'{self.place}: "{key}" is missing')
        raise InputError(
            f'{self.place}: "{key}" must be {expected}, not {quoted(self.values[key])}'
        )

    def get(self, key: str, default: object) -> Any:
        value = self.values.get(key)
        return default if value is None else value

    def text(self, key: str, default: str | None = None) -> str:
        value = self.get(key, default)
        if not isinstance(value, str):
            self.refuse(key, "text")
        return printable(value)

    def name(self, key: str, default: str | None = None) -> str:
        return one_line(self.text(key, default))

    def shown(self, key: str) -> str:
        """Any value, as text: for what is only ever displayed."""
        value = self.get(key, "")
        return one_line(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))

    def one_of(self, key: str, choices: tuple[str, ...]) -> str:
        if self.values.get(key) not in choices:
            self.refuse(key, "one of " + ", ".join(choices))
        return str(self.values[key])

    def flag(self, key: str, default: bool | None = None) -> bool:
        value = self.get(key, default)
        if not isinstance(value, bool):
            self.refuse(key, "true or false")
        return value

    def whole(self, key: str, default: int | None = None) -> int:
        value = self.get(key, default)
        if not is_number(value) or value < 0 or value != int(value):
            self.refuse(key, "a whole number")
        return int(value)

    def number_if_any(self, key: str) -> float | None:
        value = self.values.get(key)
        if value is not None and not is_number(value):
            self.refuse(key, "a number")
        return value

    def numbers(self, key: str, default: list[float] | None = None) -> list[float]:
        value = self.get(key, default)
        if not isinstance(value, list) or not all(map(is_number, value)):
            self.refuse(key, "a list of numbers")
        return value

    def names(self, key: str, default: list[str] | None = None) -> list[str]:
        value = self.get(key, default)
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            self.refuse(key, "a list of text")
        return [one_line(item) for item in value]

    def child(self, key: str) -> "Fields":
        """An inner object, which is empty if the key is absent."""
        return Fields(self.get(key, {}), f"{self.place}: {key}")

    def children(self, key: str) -> list["Fields"]:
        """A list of inner objects, which is empty if the key is absent."""
        value = self.get(key, [])
        if not isinstance(value, list):
            self.refuse(key, "a list")
        return [Fields(item, f"{self.place}: {key}") for item in value]

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)


def quoted(value: object) -> str:
    return shortened(json.dumps(value), 60)
