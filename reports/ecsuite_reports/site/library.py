"""A page for each library."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ..conformance import Conformance
from ..differences import Side, claims_in, feature_habit, habit_sentence
from ..ranking import Contest, Entry, family, main_contests
from ..results.context import Machine
from ..results.run import grouped
from ..verdicts import kind_of
from .bug_report import bug_report
from .faults import Fault
from .fuzzing import searches
from .games import Match, Played, Player
from .pages import Pages
from .speed import Contests

EXTREMES_LISTED = 5


class Result(NamedTuple):
    contest: Contest
    entry: Entry


class Speed(NamedTuple):
    """One library on one machine."""

    games: list[tuple[Match, Player]]
    workloads: list[Result]

    def against_rivals(self) -> list[Result]:
        compared = (each for each in self.workloads if each.entry.over_best)
        return sorted(compared, key=lambda each: each.entry.over_best or 0)

    def fastest(self) -> list[Result]:
        """Nothing is called fast that lies in the slower half, unless it leads."""
        compared = self.against_rivals()
        leading = sum(not is_behind(each.entry) for each in compared)
        return compared[: max(leading, len(compared) // 2)][:EXTREMES_LISTED]

    def slowest(self) -> list[Result]:
        rest = self.against_rivals()[len(self.fastest()) :]
        return [each for each in reversed(rest) if is_behind(each.entry)][:EXTREMES_LISTED]


def is_behind(entry: Entry) -> bool:
    return entry.standing not in ("best", "tie") and (entry.over_best or 0) > 1


@dataclass(frozen=True)
class LibraryPages:
    pages: Pages
    conformance: Conformance
    faults: dict[str, list[Fault]]
    held: Contests
    played: Played

    def speed(self, name: str, machine: Machine) -> Speed:
        games = [
            (matches[0], player)
            for matches in self.played.get(machine, {}).values()
            for players in matches[0].players.values()
            for player in players
            if player.frame.row.adapter == name
        ]
        entered = [each for each in self.held.get(machine, []) if each.entry_of(name)]
        workloads = [
            Result(c, entry) for c in main_contests(entered) if (entry := c.entry_of(name))
        ]
        return Speed(games, workloads)

    def reasons_not_run(self, name: str) -> dict[str, list[tuple[str, int]]]:
        """By profile: each reason with its number of cases, the commonest first."""
        coverage = self.conformance.coverage.get(name)
        rows = coverage.rows if coverage else []
        skipped = (row for row in rows if kind_of(row) in ("unsupported", "error"))
        return {
            profile: Counter(row.evidence.message or row.outcome for row in own).most_common()
            for profile, own in grouped(skipped, lambda row: row.profile).items()
        }

    def unclaimed(self, name: str) -> dict[str, dict[str, str]]:
        """By profile: each feature that its adapter does not claim, in words."""
        library = self.pages.run.libraries[name]
        return {
            profile: {
                feature: feature_habit(feature)["can"]
                for feature, is_claimed in claims_in(library, profile).items()
                if not is_claimed
            }
            for profile in library.features
        }

    def render(self) -> None:
        run, listed = self.pages.run, self.pages.library_pages
        for name, page in listed.items():
            library = run.libraries[name]
            speeds = {m: self.speed(name, m) for m in {**self.played, **self.held}}
            self.pages.render(
                "library",
                page,
                name=name,
                library=library,
                other_builds=[n for n in listed if n != name and family(n) == family(name)],
                conformance=self.conformance,
                faults=self.faults[name],
                bug_reports=[bug_report(run, fault) for fault in self.faults[name]],
                reasons_not_run=self.reasons_not_run(name),
                unclaimed=self.unclaimed(name),
                searches=searches([row for row in run.fuzzes if row.adapter == name]),
                habits={t: habit_sentence(Side(name, library), t) for t in library.declarations},
                held_on=list(self.held),
                played_on=list(self.played),
                speeds={machine: speed for machine, speed in speeds.items() if any(speed)},
            )
