"""The page on games."""

from typing import NamedTuple

from ..ranking import Contest, Entry, main_contests
from ..results.context import Game, Machine
from ..results.rows import COUNTED_UNITS, Play
from ..results.run import Run, grouped
from .charts.games import phase_chart
from .pages import Image, Pages


class Player(NamedTuple):
    """One library's figures in one game."""

    frame: Entry
    play: Play
    worst_frame: Entry | None
    memory: Entry | None


class Match(NamedTuple):
    """One version of a game, under one allocator, timed or counted."""

    name: str
    frames: Contest
    about: Game
    # By runtime, each in the order of its ranking.
    players: dict[str, list[Player]]
    # Timed and under the main allocator, unless there is no such match of this game.
    is_main: bool


Played = dict[Machine, dict[str, list[Match]]]


def about_game(run: Run, name: str, frames: Contest) -> Game:
    """From a file that has this version of it."""
    files = (f for f in reversed(run.files) if any(row.task == frames.task for row in f.benches))
    return next((f.context.games[name] for f in files if name in f.context.games), Game("", []))


def players_in(frames: Contest, held: list[Contest]) -> dict[str, list[Player]]:
    def like(contest: Contest) -> bool:
        task = contest.task._replace(workload=frames.task.workload, unit=frames.task.unit)
        return task == frames.task and task.unit not in COUNTED_UNITS

    others = {
        (entry.row.adapter, entry.row.play.measure): entry
        for contest in filter(like, held)
        for entry in contest.entries
        if entry.row.play
    }
    players = (
        Player(
            entry, play, *(others.get((entry.row.adapter, m)) for m in ("worst_frame", "memory"))
        )
        for entry in frames.entries
        if (play := entry.row.play)
    )
    return grouped(players, lambda player: player.frame.row.runtime)


def matches(run: Run, held: list[Contest]) -> dict[str, list[Match]]:
    """By game, the main ones first."""
    found = {}
    for name, own in grouped(held, lambda each: each.play.game if each.play else None).items():
        ranked = [each for each in own if each.play and each.play.measure == "mean_frame"]
        if name is None or not ranked:
            continue
        main = main_contests(ranked)
        found[name] = [
            Match(name, each, about_game(run, name, each), players_in(each, own), each in main)
            for each in sorted(ranked, key=lambda each: each not in main)
        ]
    return found


def render_games(pages: Pages, by_machine: Played) -> None:
    def image(match: Match) -> Image | None:
        players = (player for own in match.players.values() for player in own)
        phases = [(each.frame, each.play.phases) for each in players if each.play.phases]
        if not (match.is_main and phases):
            return None
        return pages.image(phase_chart(phases), f"Where the frame goes in {match.name}")

    machines = {
        machine: {name: [(each, image(each)) for each in found] for name, found in games.items()}
        for machine, games in by_machine.items()
    }
    pages.render("games", machines=machines)
