"""Where and on what a result was measured."""

from dataclasses import dataclass, field
from datetime import datetime, timezone
from typing import NamedTuple

from ..errors import InputError
from ..figures import plural
from ..text import one_line
from .fields import Fields

MOST_SHARDS = 10_000
# The reference library, whose growth is meant where a file names no adapter.
REFERENCE = "recs"

# For files that do not say whether a declaration `applies`: it does with any of these features.
# Such files know no other topics, so this never grows.
TOPIC_FEATURES = {
    topic: features.split()
    for topics, features in {
        "add-existing": "add",
        "new-value": "add masks",
        "dead-deferred deferred-order deferred-spawn": "commands",
        "handles-after-reset": "reset reset-shrink",
        "relation-targets cascade-cycles cascade-depth": "pairs",
        "stale-target dead-query-id": "pairs entity-ids destroy-type",
        "wildcard-add wildcard-rows": "any-target any-relation any-pair",
        "conflicts": "transactions",
        "disabled-components": "enabled",
        "mask-bits": "masks",
        "alignment": "addresses",
    }.items()
    for topic in topics.split()
}


class Machine(NamedTuple):
    """Times are comparable only where all of this is equal.

    The OS is left out: hosted runners get a new kernel every few weeks. A result with no
    `cpu_id` may be from any processor of that name, so it is unlike every result that has one.
    """

    cpu: str
    cores: str
    huge_pages: str
    cpu_id: str = ""

    def __str__(self) -> str:
        parts = [self.cpu or "unknown CPU"]
        if self.cpu_id:
            parts[0] += f" ({self.cpu_id})"
        if self.cores:
            parts.append(plural(int(self.cores), "core") if self.cores.isdecimal() else self.cores)
        if self.huge_pages:
            parts.append(f"huge pages: {self.huge_pages}")
        return ", ".join(parts)


class Shard(NamedTuple):
    number: int
    total: int


class Declaration(NamedTuple):
    value: str
    source: str


class Unfinished(NamedTuple):
    """A growth setting that passed a cap, and so has no row."""

    adapter: str
    policy: str
    trace: str
    allocator: str
    message: str


class Advice(NamedTuple):
    adapter: str
    # Empty where the advice is for every trace of the file.
    trace: str
    words: str
    code: str
    language: str


class Game(NamedTuple):
    summary: str
    notes: list[str]


@dataclass(frozen=True)
class Library:
    name: str = ""
    version: str = ""
    build: str = ""
    pipe: bool = False
    runtime: str = ""
    place: int | None = None
    features: dict[str, dict[str, bool]] = field(default_factory=dict)
    types: dict[str, dict[str, bool]] = field(default_factory=dict)
    # Only on topics that apply to the library.
    declarations: dict[str, Declaration] = field(default_factory=dict)
    # The limits that apply and are not declared, if the file says.
    unlimited: list[str] | None = None


@dataclass(frozen=True)
class Context:
    date: str
    commit: str
    machine: Machine
    os: str
    compiler: str
    flags: str
    seed: str
    suite_version: str
    libraries: dict[str, Library]
    shard: Shard | None
    clauses: dict[str, str]
    battery: list[str]
    stale_known: dict[str, list[str]]
    metric: str
    budget_bytes: float | None
    components: list[str]
    reset: str
    unfinished: list[Unfinished]
    advice: list[Advice]
    games: dict[str, Game]


def is_about_a_claim(topic: str, features: dict[str, dict[str, bool]]) -> bool:
    lacking = {name for claims in features.values() for name in claims if not claims[name]}
    return topic not in TOPIC_FEATURES or not lacking.issuperset(TOPIC_FEATURES[topic])


def read_claims(profiles: Fields) -> dict[str, dict[str, bool]]:
    claimed = {}
    for profile in profiles:
        claims = profiles.child(profile)
        claimed[one_line(profile)] = {one_line(name): claims.flag(name) for name in claims}
    return claimed


def read_library(fields: Fields) -> Library:
    features, topics = read_claims(fields.child("features")), fields.child("declarations")
    declarations = {}
    for topic in topics:
        choice = topics.child(topic)
        if choice.flag("applies", is_about_a_claim(topic, features)):
            declared = Declaration(choice.shown("value"), choice.shown("source"))
            declarations[one_line(topic)] = declared
    return Library(
        name=fields.shown("name"),
        version=fields.shown("version"),
        build=fields.shown("build"),
        pipe=fields.shown("transport") == "pipe",
        runtime=fields.name("runtime", ""),
        place=fields.whole("place") if "place" in fields.values else None,
        features=features,
        types=read_claims(fields.child("types")),
        declarations=declarations,
        unlimited=fields.names("unlimited", []) if "unlimited" in fields.values else None,
    )


def read_shard(fields: Fields) -> Shard | None:
    if not fields.values:
        return None
    shard = Shard(fields.whole("index"), fields.whole("count"))
    if not 1 <= shard.number <= shard.total <= MOST_SHARDS:
        raise InputError(f"{fields.place}: there is no shard {shard.number} of {shard.total}")
    return shard


def read_date(fields: Fields) -> str:
    """In UTC, so that dates sort as text."""
    if not fields.text("date", ""):
        return ""
    try:
        # Python 3.10 does not read the Z.
        date = datetime.fromisoformat(fields.text("date").replace("Z", "+00:00"))
        date = date.replace(tzinfo=date.tzinfo or timezone.utc).astimezone(timezone.utc)
        return f"{date:%Y-%m-%dT%H:%M:%SZ}"
    except (ValueError, OverflowError):
        fields.refuse("date", "a date such as 2026-03-01T12:00:00Z")


def read_advice(fields: Fields) -> list[Advice]:
    listed = [
        Advice(
            adapter=each.name("adapter", REFERENCE),
            trace=each.name("trace", ""),
            words=each.text("words", ""),
            code=each.text("code", ""),
            language=each.name("language", ""),
        )
        for each in fields.children("advice_by_adapter")
    ]
    words, code = fields.text("advice", ""), fields.text("advice_code", "")
    return listed or ([Advice(REFERENCE, "", words, code, "c")] if words or code else [])


def read_games(games: Fields) -> dict[str, Game]:
    described = {one_line(name): games.child(name) for name in games}
    return {
        name: Game(each.name("summary", ""), each.names("notes", []))
        for name, each in described.items()
    }


def read_context(fields: Fields) -> Context:
    libraries, clauses = fields.child("libraries"), fields.child("clauses")
    stale = fields.child("stale_known")
    return Context(
        date=read_date(fields),
        commit=fields.shown("commit") or "unknown",
        machine=Machine(*map(fields.shown, Machine._fields)),
        os=fields.shown("os"),
        compiler=fields.shown("compiler"),
        flags=fields.shown("flags"),
        seed=fields.shown("seed"),
        suite_version=fields.shown("suite_version"),
        libraries={one_line(label): read_library(libraries.child(label)) for label in libraries},
        shard=read_shard(fields.child("shard")),
        clauses={one_line(clause): clauses.text(clause) for clause in clauses},
        battery=fields.names("battery", []),
        stale_known={one_line(label): stale.names(label, []) for label in stale},
        metric=fields.name("metric", "time"),
        budget_bytes=fields.number_if_any("budget_bytes"),
        components=fields.names("components", []),
        reset=fields.name("reset", "keep"),
        unfinished=[
            Unfinished(each.name("adapter", REFERENCE), *map(each.shown, Unfinished._fields[1:]))
            for each in fields.children("unfinished")
        ],
        advice=read_advice(fields),
        games=read_games(fields.child("games")),
    )
