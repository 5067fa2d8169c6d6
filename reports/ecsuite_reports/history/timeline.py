"""The runs of a history in order, and what the latest one changed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ..comparison.changes import Comparison
from ..comparison.measurements import Rules
from ..comparison.runs import compare_runs
from ..results.context import Machine, Shard
from ..results.file import ResultFile
from ..results.run import Run, missing_shards
from .digest import Score
from .store import Entry


@dataclass
class Point:
    """One run: a publish, or several that hold different parts of one commit's results."""

    number: int
    entries: list[Entry] = field(default_factory=list)
    parts: set[str] = field(default_factory=set)

    @property
    def date(self) -> str:
        return self.entries[-1].digest.date

    @property
    def commit(self) -> str:
        return self.entries[-1].digest.commit

    @property
    def machines(self) -> list[Machine]:
        return sorted({task.machine for entry in self.entries for task in entry.digest.tasks})

    @property
    def missing_shards(self) -> list[Shard]:
        return missing_shards(shard for entry in self.entries for shard in entry.digest.shards)

    @property
    def scores(self) -> dict[str, Score]:
        scores: dict[str, Score] = {}
        for entry in self.entries:
            for adapter, score in entry.digest.scores.items():
                so_far = scores.get(adapter, Score(0, 0, 0))
                scores[adapter] = Score(*map(sum, zip(so_far, score, strict=True)))
        return scores

    def has(self, kind: str) -> bool:
        return any(part.startswith(f"{kind} ") for part in self.parts)

    def files(self) -> list[ResultFile]:
        return [file for entry in self.entries for file in entry.files()]


def points_of(entries: list[Entry]) -> list[Point]:
    points: list[Point] = []
    last_of_commit: dict[str, Point] = {}
    for entry in entries:
        point = last_of_commit.get(entry.digest.commit)
        if point is None or not point.parts.isdisjoint(entry.digest.parts):
            point = last_of_commit[entry.digest.commit] = Point(len(points) + 1)
            points.append(point)
        point.entries.append(entry)
        point.parts.update(entry.digest.parts)
    return points


class Timeline:
    def __init__(self, entries: list[Entry]) -> None:
        self.points = points_of(entries)
        self.latest = Run(self.points[-1].files())

    def earlier(self, *wishes: Callable[[Point], bool]) -> Point | None:
        """The last run before the latest that meets the first wish that any run meets."""
        before = self.points[-2::-1]
        return next((point for wish in wishes for point in before if wish(point)), None)

    def baselines(self) -> dict[str, Point]:
        """By kind. Cases go against a whole battery, and times against a like machine."""
        machines = set(self.points[-1].machines)
        found = {
            "check": self.earlier(
                lambda point: point.has("check") and not point.missing_shards,
                lambda point: point.has("check"),
            ),
            "bench": self.earlier(
                lambda point: not machines.isdisjoint(point.machines),
                lambda point: point.has("bench"),
            ),
            "fuzz": self.earlier(lambda point: point.has("fuzz")),
            "growth": self.earlier(lambda point: point.has("growth")),
        }
        return {kind: point for kind, point in found.items() if point and self.points[-1].has(kind)}

    def latest_changes(self) -> Comparison | None:
        baselines = self.baselines()
        if not baselines:
            return None
        points = {point.number: point for point in baselines.values()}
        old = Run(
            file
            for number, point in points.items()
            for file in point.files()
            if file.kind in baselines and baselines[file.kind].number == number
        )
        comparison = compare_runs(old, self.latest, Rules())
        if "bench" in baselines and set(baselines["bench"].machines).isdisjoint(
            self.points[-1].machines
        ):
            comparison.warnings.append("Times are not compared: no earlier run had this machine.")
        commits = dict.fromkeys(points[number].commit[:10] for number in sorted(points))
        return replace(comparison, old_commit=", ".join(commits))
