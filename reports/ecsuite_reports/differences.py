"""Where two libraries differ, in the words of differences.json, as `ecsuite list` tells it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .results.context import Library, is_about_a_claim

HABITS = json.loads(Path(__file__).with_name("differences.json").read_bytes())
MOST_DIGITS = 20

# An entry of differences.json, or one of its cases.
Entry = dict[str, Any]


class Side(NamedTuple):
    label: str
    library: Library


class Difference(NamedTuple):
    name: str
    sentence: str
    # Empty where no case runs on both libraries and tells them apart.
    steps: tuple[str, ...] = ()
    # To the last step: one for each library, or for a feature its owner's alone.
    answers: tuple[str, ...] = ()


class Differences(NamedTuple):
    first: Side
    second: Side
    behaviour: list[Difference]
    # By profile.
    only_first: dict[str, list[Difference]]
    only_second: dict[str, list[Difference]]

    @property
    def feature_count(self) -> int:
        return sum(map(len, [*self.only_first.values(), *self.only_second.values()]))


def lacks(claims: dict[str, dict[str, bool]], example: Entry) -> bool:
    """What an older file does not mention is not known to be lacking."""
    return any(
        not names.get(need, True) for need in example.get("needs", []) for names in claims.values()
    )


def declared(library: Library, topic: str) -> str:
    return library.declarations[topic].value if topic in library.declarations else ""


def fits(example: Entry, library: Library) -> bool:
    def holds(declaration: str) -> bool:
        topic, _, value = declaration.partition("=")
        return declared(library, topic) == value

    is_spoiled = any(all(map(holds, words.split())) for words in example.get("unless", []))
    return not (is_spoiled or lacks(library.features, example) or lacks(library.types, example))


def contrast(when: str, sides: tuple[Side, Side], does: list[str]) -> str:
    return f"{when}, {sides[0].label} {does[0]}, but {sides[1].label} {does[1]}."


def effective(library: Library, topic: str) -> str:
    """A value such as `as-get` stands for that of another topic."""
    follows = HABITS["choices"].get(topic, {}).get("follows", {})
    return declared(library, follows.get(declared(library, topic), topic))


def choice_words(topic: str, value: str) -> tuple[str, str]:
    """When, and what is done. A later release may write topics and values with no words here."""
    habit = HABITS["choices"].get(topic, {})
    return habit.get("when", f"On {topic}"), habit.get("does", {}).get(value, f"declares {value}")


def choice_difference(topic: str, sides: tuple[Side, Side]) -> Difference | None:
    written = [declared(side.library, topic) for side in sides]
    values = [effective(side.library, topic) for side in sides]
    # Where both follow another topic, that topic tells the difference.
    if not all(values) or written[0] == written[1] or values[0] == values[1]:
        return None
    whens, does = zip(*(choice_words(topic, value) for value in values), strict=True)
    sentence = contrast(whens[0], sides, list(does))
    for example in HABITS["choices"].get(topic, {}).get("cases", []):
        answers = tuple(example["gives"].get(value, "") for value in values)
        tells_apart = all(answers) and answers[0] != answers[1]
        if tells_apart and all(fits(example, side.library) for side in sides):
            return Difference(topic, sentence, tuple(example["steps"]), answers)
    return Difference(topic, sentence)


def limit_of(library: Library, topic: str) -> int | None:
    value = declared(library, topic)
    return int(value) if value.isdecimal() and len(value) <= MOST_DIGITS else None


def limit_words(topic: str, limit: int | None) -> str:
    does: dict[str, str] = HABITS["limits"][topic]["does"]
    return does["unlimited"] if limit is None else does["limited"].replace("{N}", f"{limit:,}")


def limit_applies(library: Library, topic: str) -> bool:
    if topic in library.declarations:
        return limit_of(library, topic) is not None
    if library.unlimited is None:
        return is_about_a_claim(topic, library.features)
    return topic in library.unlimited


def fits_past(example: Entry, library: Library, limit: int) -> bool:
    others = [limit_of(library, topic) for topic in example.get("also_reaches", [])]
    has_room = all(other is None or other > limit + 1 for other in others)
    return has_room and limit <= example.get("up_to", limit) and fits(example, library)


def limit_difference(topic: str, sides: tuple[Side, Side]) -> Difference | None:
    limits = [limit_of(side.library, topic) for side in sides]
    if limits[0] == limits[1] or not all(limit_applies(side.library, topic) for side in sides):
        return None
    habit = HABITS["limits"][topic]
    sentence = contrast(habit["when"], sides, [limit_words(topic, each) for each in limits])
    lower = min(each for each in limits if each is not None)
    for example in habit["cases"]:
        if all(fits_past(example, side.library, lower) for side in sides):
            steps = tuple(step.replace("{N}", str(lower)) for step in example["steps"])
            answers = (example["gives"]["past" if each == lower else "within"] for each in limits)
            return Difference(topic, sentence, steps, tuple(answers))
    return Difference(topic, sentence)


def habit_sentence(side: Side, topic: str) -> str:
    """One of its declarations, in words."""
    library = side.library
    if topic in HABITS["limits"] and (limit := limit_of(library, topic)) is not None:
        when, does = HABITS["limits"][topic]["when"], limit_words(topic, limit)
    else:
        when, does = choice_words(topic, effective(library, topic) or declared(library, topic))
    return f"{when}, {side.label} {does}."


def feature_habit(name: str) -> Entry:
    habit: Entry = HABITS["features"].get(name, {"can": f"Use {name}."})
    return habit


def claims_in(library: Library, profile: str) -> dict[str, bool]:
    return library.features.get(profile, {}) | library.types.get(profile, {})


def lacked(name: str, owner: Library, other: Library) -> Difference:
    """What builds on another feature that `other` lacks has no case: that feature's says it all."""
    habit = feature_habit(name)
    for example in habit.get("cases", []):
        if fits(example, owner) and not lacks(other.features, example):
            answer = example["gives"]["claimed"]
            return Difference(name, habit["can"], tuple(example["steps"]), (answer,))
    return Difference(name, habit["can"])


def only_in(owner: Library, other: Library) -> Iterator[tuple[str, list[Difference]]]:
    for profile in owner.features:
        ours, theirs = claims_in(owner, profile), claims_in(other, profile)
        if names := [name for name in ours if ours[name] and not theirs.get(name, True)]:
            yield profile, [lacked(name, owner, other) for name in names]


def differences(first: Side, second: Side) -> Differences:
    sides, limits = (first, second), HABITS["limits"]
    found = [
        *(choice_difference(t, sides) for t in first.library.declarations if t not in limits),
        *(limit_difference(topic, sides) for topic in limits),
    ]
    return Differences(
        first,
        second,
        behaviour=[each for each in found if each],
        only_first=dict(only_in(first.library, second.library)),
        only_second=dict(only_in(second.library, first.library)),
    )
