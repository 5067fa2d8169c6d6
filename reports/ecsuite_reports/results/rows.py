"""The four kinds of row."""

from dataclasses import dataclass
from typing import NamedTuple

from .. import figures
from ..errors import InputError
from ..text import one_line
from .context import REFERENCE, Context, Library, Machine
from .fields import Fields

OUTCOMES = ("pass", "fail", "unsupported", "crash", "timeout", "error")
FAILURES = ("fail", "crash", "timeout")
FLOOR = "arrays"
# For a row that does not say whether it is the user's `own`.
BATTERY_FOLDERS = ("cases/", "conformance/threads/")

# Units that are counted, and so need no test of significance.
COUNTED_UNITS = ("instructions", "allocations")
NANOSECONDS_IN = {"ns": 1.0, "us": 1e3, "ms": 1e6, "s": 1e9}

GROWTH_MEASURES = (
    "bytes_moved",
    "allocations",
    "final_bytes",
    "resident_peak_bytes",
    "mean_slack",
    "worst_slack",
    "total_ns",
    "worst_frame_ns",
    "p99_frame_ns",
    "process_ns",
)


@dataclass(frozen=True, slots=True)
class Evidence:
    """What a reader needs to understand a failure and see it again."""

    message: str
    step: str
    output: str
    place: str
    text: str
    replay: str
    reason: str
    hint: str
    # A program on the library's own API: the text of each file, by its name.
    reproduction: dict[str, str]


@dataclass(frozen=True, slots=True)
class CheckRow:
    adapter: str
    case: str
    profile: str
    clauses: list[str]
    outcome: str
    known: bool
    unstable: bool
    other_choice: bool
    own: bool
    anomaly: str
    anomaly_allowed: bool
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class FuzzRow:
    adapter: str
    seed: int
    operations: int
    outcome: str
    seconds: float | None
    profiles: list[str]
    case: str
    known: bool
    unstable: bool
    resembles: str
    evidence: Evidence


class Task(NamedTuple):
    """The work behind a figure. Figures of different tasks are never compared."""

    workload: str
    entities: int
    allocator: str
    unit: str
    definition: int
    parameters: str

    @property
    def name(self) -> str:
        """Tells apart the forms of a workload that one run may hold."""
        details = [self.parameters, self.unit if self.unit in COUNTED_UNITS else ""]
        if self.definition != 1:
            details.append(f"definition {self.definition}")
        said = ", ".join(filter(None, details))
        return f"{self.workload} ({said})" if said else self.workload

    def __str__(self) -> str:
        return f"{self.workload} {figures.count(self.entities)} {self.allocator}"


class Play(NamedTuple):
    """What a game's row has beside its samples."""

    game: str
    # mean_frame, worst_frame or memory
    measure: str
    phases: dict[str, float]
    note: str
    peak_bytes: float | None


@dataclass(frozen=True, slots=True)
class BenchRow:
    adapter: str
    library: str
    task: Task
    machine: Machine
    outcome: str
    samples: list[float]
    instructions: float | None
    allocations: float | None
    message: str
    # Empty for a native library.
    runtime: str
    play: Play | None

    @property
    def is_floor(self) -> bool:
        return self.library == FLOOR


class Series(NamedTuple):
    frame: list[float]
    live: list[float]
    capacity: list[float]
    # Empty for a server.
    bytes: list[float]
    frame_ns: list[float]


@dataclass(frozen=True, slots=True)
class GrowthRow:
    adapter: str
    runtime: str
    # The peak is then resident memory, and not a count of allocated bytes.
    is_outside: bool
    policy: str
    trace: str
    allocator: str
    machine: Machine
    capacities: list[float]
    resizes: int
    peak_bytes: int
    preset: str
    measures: dict[str, float]
    frontier: bool
    recommended: bool
    series: Series | None


def read_evidence(fields: Fields) -> Evidence:
    file, line = fields.name("file", ""), fields.whole("line", 0)
    sources = fields.child("reproduction")
    return Evidence(
        message=fields.text("message", ""),
        step=fields.text("step", ""),
        output=fields.text("output", ""),
        place=f"{file}:{line}" if file and line else file,
        text=fields.text("text", ""),
        replay=fields.text("replay", ""),
        reason=fields.text("reason", ""),
        hint=fields.text("hint", ""),
        reproduction={one_line(name): sources.text(name) for name in sources},
    )


def read_check_row(fields: Fields) -> CheckRow:
    file = fields.name("file", "")
    return CheckRow(
        adapter=fields.name("adapter"),
        case=fields.name("case"),
        profile=fields.name("profile"),
        clauses=fields.names("clauses"),
        outcome=fields.one_of("outcome", OUTCOMES),
        known=fields.flag("known"),
        unstable=fields.flag("unstable", False),
        other_choice=fields.flag("other_choice", False),
        own=fields.flag("own", bool(file) and not file.startswith(BATTERY_FOLDERS)),
        anomaly=fields.name("anomaly", ""),
        anomaly_allowed=fields.flag("anomaly_allowed", False),
        evidence=read_evidence(fields),
    )


def read_fuzz_row(fields: Fields) -> FuzzRow:
    return FuzzRow(
        adapter=fields.name("adapter"),
        seed=fields.whole("seed"),
        operations=fields.whole("operations"),
        outcome=fields.one_of("outcome", OUTCOMES),
        seconds=fields.number_if_any("seconds"),
        profiles=fields.names("profiles", []),
        case=fields.name("case", ""),
        known=fields.flag("known", False),
        unstable=fields.flag("unstable", False),
        resembles=fields.name("resembles", ""),
        evidence=read_evidence(fields),
    )


def read_task(fields: Fields) -> Task:
    settings = fields.child("parameters")
    return Task(
        workload=fields.name("workload"),
        entities=fields.whole("entities"),
        allocator=fields.name("allocator"),
        unit=fields.name("unit"),
        definition=fields.whole("definition", 1),
        parameters=", ".join(f"{one_line(key)} {settings.shown(key)}" for key in sorted(settings)),
    )


def read_play(fields: Fields, passed: bool) -> Play | None:
    if fields.get("game", None) is None:
        return None
    phases = fields.child("phases")
    times = {one_line(name): phases.number_if_any(name) for name in phases}
    return Play(
        game=fields.name("game"),
        measure=fields.name("measure", "mean_frame"),
        phases={name: time for name, time in times.items() if passed and time is not None},
        note=fields.name("note", ""),
        peak_bytes=fields.number_if_any("peak_bytes") if passed else None,
    )


def read_runtime(fields: Fields, adapter: str, context: Context) -> str:
    return fields.name("runtime", context.libraries.get(adapter, Library()).runtime)


def read_bench_row(fields: Fields, context: Context) -> BenchRow:
    adapter, outcome = fields.name("adapter"), fields.one_of("outcome", OUTCOMES)
    samples, passed = fields.numbers("samples"), outcome == "pass"
    if passed and not samples:
        raise InputError(f"{fields.place}: a row that passes needs at least one sample")
    # No figure is published for a wrong result, whatever the file holds.
    return BenchRow(
        adapter=adapter,
        library=fields.name("library", adapter.partition("+")[0]),
        task=read_task(fields),
        machine=context.machine,
        outcome=outcome,
        samples=samples if passed else [],
        instructions=fields.number_if_any("instructions") if passed else None,
        allocations=fields.number_if_any("allocations") if passed else None,
        message=fields.text("message", ""),
        runtime=read_runtime(fields, adapter, context),
        play=read_play(fields, passed),
    )


def read_series(fields: Fields) -> Series | None:
    if not fields.values:
        return None
    lists = {name: fields.numbers(name, [] if name == "bytes" else None) for name in Series._fields}
    series = Series(**lists)
    if len({len(values) for name, values in lists.items() if values or name != "bytes"}) != 1:
        raise InputError(f"{fields.place}: the lists differ in length")
    return series if series.frame else None


def read_growth_row(fields: Fields, context: Context) -> GrowthRow:
    adapter = fields.name("adapter", REFERENCE)
    measures = {key: fields.number_if_any(key) for key in GROWTH_MEASURES}
    return GrowthRow(
        adapter=adapter,
        runtime=read_runtime(fields, adapter, context),
        is_outside=fields.name("measured", "") == "outside",
        policy=fields.name("policy"),
        trace=fields.name("trace"),
        allocator=fields.name("allocator"),
        machine=context.machine,
        capacities=fields.numbers("capacities"),
        resizes=fields.whole("resizes"),
        peak_bytes=fields.whole("peak_bytes"),
        preset=fields.name("preset", ""),
        measures={key: value for key, value in measures.items() if value is not None},
        frontier=fields.flag("frontier", False),
        recommended=fields.flag("recommended", False),
        series=read_series(fields.child("series")),
    )
