"""What trends need of a run. Stored beside the run, it makes a long history load fast."""

import json
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from ..results.context import REFERENCE, Machine, Shard
from ..results.rows import FAILURES, BenchRow, Task
from ..results.run import Run, grouped

# Raise this when the contents change. Digests of other versions are made anew from their runs.
VERSION = 1


class Score(NamedTuple):
    passed: int
    failed: int
    cases: int


class Reading(NamedTuple):
    """The middle half of the rounds lies from `low` to `high`."""

    adapter: str
    is_floor: bool
    median: float
    low: float
    high: float
    # Digests from before servers were timed lack it.
    runtime: str = ""


class Readings(NamedTuple):
    machine: Machine
    task: Task
    readings: list[Reading]


@dataclass(frozen=True)
class Digest:
    date: str
    commit: str
    # Names what the run covers. Two publishes of a commit are one run if they share no part.
    parts: list[str]
    shards: list[Shard]
    scores: dict[str, Score]
    tasks: list[Readings]


def parts_of(run: Run) -> list[str]:
    parts = {f"bench {row.adapter} {row.task.workload}" for row in run.benches}
    parts.update(f"fuzz {row.adapter} {row.seed}" for row in run.fuzzes)
    for row in run.growths:
        # Stored digests name no adapter for the reference.
        parts.add(
            f"growth {row.trace}" + (f" in {row.adapter}" if row.adapter != REFERENCE else "")
        )
    for file in run.files:
        shard = file.context.shard or Shard(1, 1)
        parts.update(f"check {row.adapter} {row.profile} {shard.number}" for row in file.checks)
    return sorted(parts)


def reading_of(row: BenchRow) -> Reading:
    ordered = sorted(row.samples)
    quarter = len(ordered) // 4
    low, high = ordered[quarter], ordered[~quarter]
    return Reading(row.adapter, row.is_floor, median(ordered), low, high, row.runtime)


def digest_of(run: Run) -> Digest:
    scores = {}
    for adapter, rows in grouped(run.checks, lambda row: row.adapter).items():
        outcomes = [row.outcome for row in rows if not row.other_choice]
        failed = sum(outcome in FAILURES for outcome in outcomes)
        scores[adapter] = Score(outcomes.count("pass"), failed, len(outcomes))

    timed = (row for row in run.benches if row.samples and run.is_rankable(row))
    tasks = [
        Readings(*key, [reading_of(row) for row in rivals])
        for key, rivals in grouped(timed, lambda row: (row.machine, row.task)).items()
    ]
    shards = sorted({file.context.shard for file in run.files if file.context.shard})
    return Digest(run.date, run.commit, parts_of(run), shards, scores, tasks)


def encode(digest: Digest) -> bytes:
    return json.dumps({"version": VERSION, **vars(digest)}, separators=(",", ":")).encode()


def decode(content: bytes) -> Digest | None:
    """None for a digest that is damaged, or of another version."""
    try:
        stored = json.loads(content)
        if stored["version"] != VERSION:
            return None
        return Digest(
            date=stored["date"],
            commit=stored["commit"],
            parts=stored["parts"],
            shards=[Shard(*shard) for shard in stored["shards"]],
            scores={adapter: Score(*score) for adapter, score in stored["scores"].items()},
            tasks=[
                Readings(Machine(*machine), Task(*task), [Reading(*each) for each in readings])
                for machine, task, readings in stored["tasks"]
            ],
        )
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
