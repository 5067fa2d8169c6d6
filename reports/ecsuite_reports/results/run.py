"""Result files merged into one run."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import TypeVar

from ..figures import plural
from ..text import shortened
from .context import REFERENCE, Library, Shard
from .file import ResultFile
from .rows import FAILURES, FLOOR, BenchRow

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """Groups come in the order of their first members."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def missing_shards(present: Iterable[Shard]) -> list[Shard]:
    found = set(present)
    totals = sorted({shard.total for shard in found})
    wanted = (Shard(number, total) for total in totals for number in range(1, total + 1))
    return [shard for shard in wanted if shard not in found]


def shard_list(shards: Iterable[Shard]) -> str:
    return shortened(", ".join(f"{shard.number}/{shard.total}" for shard in shards), 200)


def bench_key(row: BenchRow) -> Hashable:
    return row.machine, row.adapter, row.task


def without_stand_ins(files: list[ResultFile]) -> list[BenchRow]:
    """A run that counts also measures memory, but in one round. A timed run's figure is better.

    A failure of the counting run is kept, though.
    """
    rows = [(row, file.context.metric == "time") for file in files for row in file.benches]
    timed = {bench_key(row) for row, is_timed in rows if is_timed}
    return [
        row
        for row, is_timed in rows
        if is_timed or bench_key(row) not in timed or row.outcome in FAILURES
    ]


class Run:
    """Where two files hold the same row, the later file's stands."""

    def __init__(self, files: Iterable[ResultFile]) -> None:
        self.files = sorted(files, key=lambda file: file.context.date)
        self.date = self.files[-1].context.date
        self.commit = self.files[-1].context.commit
        self.repeated_rows = 0
        self.checks = self.latest(
            [row for file in self.files for row in file.checks],
            lambda row: (row.adapter, row.profile, row.case),
        )
        self.benches = self.latest(without_stand_ins(self.files), bench_key)
        self.fuzzes = [row for file in self.files for row in file.fuzzes]
        self.growths = [row for file in self.files for row in file.growths]
        self.clauses = {
            clause: text for file in self.files for clause, text in file.context.clauses.items()
        }
        self.libraries = self.describe_libraries()
        self.missing_shards = self.find_missing_shards()

    def latest(self, rows: list[Item], key: Callable[[Item], Hashable]) -> list[Item]:
        kept = list({key(row): row for row in rows}.values())
        self.repeated_rows += len(rows) - len(kept)
        return kept

    def describe_libraries(self) -> dict[str, Library]:
        """Every adapter with a row, described or not. The reference is first and the floor last."""
        labels = [row.adapter for rows in (self.checks, self.benches, self.fuzzes) for row in rows]
        ordered = sorted(set(labels), key=lambda name: (name != REFERENCE, name == FLOOR, name))
        libraries = dict.fromkeys(ordered, Library())
        for file in self.files:
            for label, later in file.context.libraries.items():
                if earlier := libraries.get(label):
                    claimant = later if later.features else earlier
                    libraries[label] = replace(
                        later,
                        runtime=later.runtime or earlier.runtime,
                        place=earlier.place if later.place is None else later.place,
                        features=claimant.features,
                        types=claimant.types,
                        unlimited=claimant.unlimited,
                        declarations=later.declarations or earlier.declarations,
                    )
        return libraries

    def find_missing_shards(self) -> dict[str, list[Shard]]:
        """By adapter, since each may have been checked in a matrix of its own."""
        present = defaultdict(list)
        for file in self.files:
            if file.context.shard:
                for adapter in {row.adapter for row in file.checks}.union(file.context.libraries):
                    present[adapter].append(file.context.shard)
        gaps = {adapter: missing_shards(present[adapter]) for adapter in sorted(present)}
        return {adapter: shards for adapter, shards in gaps.items() if shards}

    def in_profile_order(self, profiles: Iterable[str]) -> list[str]:
        """A library's features list every profile, in the order of the spec."""
        present = dict.fromkeys(profiles)
        listed = [profile for library in self.libraries.values() for profile in library.features]
        return [profile for profile in dict.fromkeys([*listed, *present]) if profile in present]

    def is_piped(self, adapter: str) -> bool:
        return self.libraries[adapter].pipe or adapter.startswith("pipe:")

    def is_rankable(self, row: BenchRow) -> bool:
        """A server that names no runtime has no peers."""
        return bool(row.runtime) or not self.is_piped(row.adapter)

    def warnings(self) -> list[str]:
        """What a reader should know before trusting the merge."""
        by_gap = grouped(self.missing_shards, lambda name: shard_list(self.missing_shards[name]))
        warnings = [
            f"Missing shard {shards}: conformance is incomplete for {', '.join(adapters)}."
            for shards, adapters in by_gap.items()
        ]
        if self.repeated_rows:
            repeated = plural(self.repeated_rows, "row")
            warnings.append(f"{repeated} came more than once; the latest of each is shown.")
        commits = dict.fromkeys(file.context.commit[:10] for file in self.files)
        if len(commits) > 1:
            warnings.append(f"The files come from different commits: {', '.join(commits)}.")
        return warnings
