"""Picks from a history what a run is compared with. The gate and the site both use this.

The last run of each kind is taken whole, so all of its work is expected again. Where that run lacks
a row that the new one has, the row comes from the last run that had it. So a narrow publish hides
no regression, and work that was dropped on purpose is not asked for once that is published.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from ..comparison.growth import growth_setting
from ..comparison.measurements import conditions, figures_in, topic_of
from ..comparison.outcomes import case_key
from ..results.file import ResultFile
from ..results.rows import BenchRow
from ..results.run import Run, grouped
from .store import Entry


class Identity(NamedTuple):
    """A row's kind, what it is a result of, and what else must agree for it to be comparable."""

    kind: str
    subject: Hashable
    conditions: Hashable = None


def bench_identities(file: ResultFile, row: BenchRow) -> list[Identity]:
    """Times and counts are kinds of their own. Memory is measured beside either."""
    topic = topic_of(row.task)
    kind = file.context.metric if topic == "memory" else topic
    return [Identity(kind, each, conditions(each.topic, row.machine)) for each in figures_in(row)]


def identities(file: ResultFile) -> list[list[Identity]]:
    """For each row of a file, in order."""
    return [
        *([Identity("check", case_key(row))] for row in file.checks),
        *([Identity("fuzz", row.adapter)] for row in file.fuzzes),
        *(bench_identities(file, row) for row in file.benches),
        *([Identity("growth", growth_setting(file, row))] for row in file.growths),
    ]


def identities_in(files: Iterable[ResultFile]) -> set[Identity]:
    return {each for file in files for row in identities(file) for each in row}


def only(file: ResultFile, chosen: set[Identity]) -> ResultFile | None:
    keep = [not chosen.isdisjoint(row) for row in identities(file)]
    if not any(keep):
        return None
    # A file has rows of one kind only, so the other lists stay empty.
    return replace(
        file,
        checks=list(compress(file.checks, keep)),
        fuzzes=list(compress(file.fuzzes, keep)),
        benches=list(compress(file.benches, keep)),
        growths=list(compress(file.growths, keep)),
    )


def coverage(run: list[Entry]) -> Iterator[Hashable]:
    """What the digests tell of the work in a run."""
    for digest in (entry.digest for entry in run):
        # A fuzzing part ends in its seed, which is new in every run.
        yield from (p.rpartition(" ")[0] if p.startswith("fuzz ") else p for p in digest.parts)
        yield from digest.shards
        yield from ((adapter, score.cases) for adapter, score in digest.scores.items())
        for machine, task, readings in digest.tasks:
            yield machine, task, tuple(reading.adapter for reading in readings)


def distinct_runs(runs: list[list[Entry]]) -> Iterator[list[ResultFile]]:
    """Latest first. A long history is quick, since a run is not read if later ones cover it."""
    covered: set[Hashable] = set()
    for run in reversed(runs):
        if more := set(coverage(run)) - covered:
            covered |= more
            yield [file for entry in run for file in entry.files()]


def lack_shards(read: list[list[ResultFile]]) -> bool:
    """Whether the run that was read last is not whole, even with the shards of the later ones."""
    together = Run(file for files in read for file in files)
    return bool(Run(read[-1]).missing_shards and together.missing_shards)


def baseline(runs: list[list[Entry]], new: Run) -> Run | None:
    """`runs` is oldest first, each as the publishes that it is made of."""
    needed = {(each.subject, each.conditions) for each in identities_in(new.files)}
    new_subjects = {subject for subject, _ in needed}
    read: list[list[ResultFile]] = []
    # Each holds the place in `read` of the run that gives the row.
    comparable: dict[tuple[Hashable, Hashable], tuple[int, Identity]] = {}
    latest: dict[Hashable, tuple[int, Identity]] = {}
    whole_kinds: set[str] = set()
    for place, files in enumerate(distinct_runs(runs)):
        read.append(files)
        offered = identities_in(files)
        for each in offered:
            if (each.subject, each.conditions) in needed:
                comparable.setdefault((each.subject, each.conditions), (place, each))
            if each.kind not in whole_kinds or each.subject in new_subjects:
                latest.setdefault(each.subject, (place, each))
        kinds = {each.kind for each in offered}
        if "check" in kinds - whole_kinds and lack_shards(read):
            kinds.remove("check")
        whole_kinds |= kinds

    for subject, _ in comparable:
        latest.pop(subject, None)
    chosen = grouped([*comparable.values(), *latest.values()], lambda found: found[0])
    taken = [
        kept
        for place, found in chosen.items()
        for file in read[place]
        if (kept := only(file, {each for _, each in found}))
    ]
    return Run(taken) if taken else None
