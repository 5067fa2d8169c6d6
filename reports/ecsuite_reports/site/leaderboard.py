"""The front page's table: each runtime's libraries, in the order of their speed."""

from statistics import geometric_mean
from typing import NamedTuple

from .. import stats
from ..conformance import Conformance
from ..ranking import Contest, Entry, family, is_reference, main_contests, median_of
from ..results.context import Machine
from ..results.run import Run, grouped
from .games import Match, Played
from .pages import Pages
from .speed import Contests

NO_RUNTIME = "runtime not given"


class Line(NamedTuple):
    name: str
    # None for the reference, a variant build, and a library that has no rival or no figures.
    rank: int | None
    # The geometric mean of its ratios to the best.
    overall: float | None
    games: list[Entry | None]

    @property
    def has_note(self) -> bool:
        return any(entry.row.play.note for entry in self.games if entry and entry.row.play)


class League(NamedTuple):
    runtime: str
    lines: list[Line]
    # How many contests are behind `overall`.
    shared: int


class Leaderboard(NamedTuple):
    # Machines with games come first, so this is also its number on the games' page.
    number: int
    # None if nothing was timed.
    machine: Machine | None
    games: list[Match]
    leagues: list[League]

    @property
    def has_overall(self) -> bool:
        return any(league.shared for league in self.leagues)

    @property
    def has_notes(self) -> bool:
        return any(line.has_note for league in self.leagues for line in league.lines)


def runtime_of(run: Run, name: str) -> str:
    timed = (row.runtime for row in run.benches if row.adapter == name and row.runtime)
    return run.libraries[name].runtime or next(timed, NO_RUNTIME if run.is_piped(name) else "")


def overall_ratios(names: list[str], held: list[Contest]) -> tuple[dict[str, float], int]:
    """Over the contests that all of them finished, so that skipping a hard one gains nothing."""
    medians = [
        {
            entry.row.adapter: median_of(entry.row)
            for entry in contest.entries
            if entry.row.adapter in names and entry.estimate and entry.standing != "unranked"
        }
        for contest in held
    ]
    timed = {name for each in medians for name in each}
    rivals = {name for name in timed if not is_reference(name)}
    shared = [each for each in medians if each and rivals <= set(each) and min(each.values()) > 0]
    if not rivals or not shared or len(set(map(family, timed))) < 2:
        return {}, 0
    return {
        name: geometric_mean(each[name] / min(map(each.__getitem__, rivals)) for each in shared)
        for name in names
        if all(name in each for each in shared)
    }, len(shared)


def ranks(ordered: list[str], overall: dict[str, float]) -> dict[str, int]:
    """Libraries that are not apart from the first of a rank share it."""
    ranked = [name for name in ordered if name in overall and not is_reference(name)]
    found: dict[str, int] = {}
    first = ""
    for place, name in enumerate(ranked, 1):
        if not first or stats.apart(overall[first], overall[name]):
            first, found[name] = name, place
        found[name] = found[first]
    return found if len(found) > 1 else {}


def league(runtime: str, names: list[str], games: list[Match], held: list[Contest]) -> League:
    """The reference is last, and a variant build follows its library."""
    overall, shared = overall_ratios(names, held)
    builds = grouped(names, lambda name: family(name) if family(name) in names else name)
    ordered = sorted(builds, key=lambda n: (is_reference(n), n not in overall, overall.get(n, 0)))
    rank = ranks(ordered, overall)
    lines = [
        Line(name, rank.get(name), overall.get(name), [g.frames.entry_of(name) for g in games])
        for library in ordered
        for name in sorted(builds[library])
    ]
    return League(runtime, lines, shared)


def leaderboards(
    pages: Pages, conformance: Conformance, held: Contests, played: Played
) -> list[Leaderboard]:
    """One for each machine: by games, or else by workloads, or else by the cases passed."""
    names = [n for n in {**conformance.overall, **pages.run.libraries} if n in pages.library_pages]
    by_runtime = sorted(grouped(names, lambda name: runtime_of(pages.run, name)).items())

    machines: list[Machine | None] = [*{**played, **held}] or [None]
    boards = []
    for number, machine in enumerate(machines, 1):
        games = [matches[0] for matches in played.get(machine, {}).values()] if machine else []
        speeds = [c for c in held.get(machine, []) if c.task.unit != "bytes"] if machine else []
        basis = [game.frames for game in games] or main_contests(speeds)
        leagues = [league(runtime, own, games, basis) for runtime, own in by_runtime]
        boards.append(Leaderboard(number, machine, games, leagues))
    return boards if names else []
