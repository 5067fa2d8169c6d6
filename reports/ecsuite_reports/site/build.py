"""Builds the whole site in memory."""

from ..conformance import Conformance
from ..exports.badges import badges
from ..exports.bundle import exports
from ..history.timeline import Timeline
from ..ranking import contests, with_reference_apart
from ..results.run import Run
from . import fuzzing, games, speed
from .differences import comparable, render_differences
from .faults import faults_by_library
from .growth import render_growth
from .history import HistoryPages
from .leaderboard import leaderboards
from .library import LibraryPages
from .pages import Pages
from .palette import looks_for

TITLES = {
    "index": "Summary",
    "conformance": "Conformance",
    "behaviour": "Behaviour",
    "differences": "Differences",
    "fuzzing": "Fuzzing",
    "games": "Games",
    "workloads": "Workloads",
    "scaling": "Scaling",
    "allocators": "Allocators",
    "growth": "Growth",
    "history": "History",
    "method": "Method",
}


def every_adapter(run: Run, timeline: Timeline | None) -> list[str]:
    names = dict.fromkeys(run.libraries)
    for entry in (
        (entry for point in timeline.points for entry in point.entries) if timeline else ()
    ):
        names.update(dict.fromkeys(entry.digest.scores))
        for task in entry.digest.tasks:
            names.update(dict.fromkeys(reading.adapter for reading in task.readings))
    return list(names)


def render_behaviour(pages: Pages, conformance: Conformance) -> None:
    libraries = pages.run.libraries
    described = {name: each for name, each in libraries.items() if name in conformance.adapters}
    described = described or libraries
    features: dict[str, dict[str, None]] = {}
    for library in described.values():
        for profile, claims in library.features.items():
            features.setdefault(profile, {}).update(dict.fromkeys(claims))
    pages.render(
        "behaviour",
        libraries=described,
        conformance=conformance,
        topics=list(dict.fromkeys(t for each in described.values() for t in each.declarations)),
        features={profile: list(claims) for profile, claims in features.items()},
    )


def build_site(run: Run, title: str, timeline: Timeline | None = None) -> dict[str, bytes]:
    """Every file by its path. A page that would have nothing to show is left out."""
    conformance, every_contest = Conformance(run), contests(run)
    # The exports keep the standings that `bench` prints.
    shown = {m: list(map(with_reference_apart, found)) for m, found in every_contest.items()}
    # A game has one size and three rows, so it is kept out of all that is about workloads.
    held = {
        machine: workloads
        for machine, found in shown.items()
        if (workloads := [each for each in found if not each.play])
    }
    played = {m: each for m, own in shown.items() if (each := games.matches(run, own))}
    changes = timeline.latest_changes() if timeline else None
    scalings = {machine: found for machine in held if (found := speed.scalings(held[machine]))}
    allocators = {m: tables for m in held if (tables := speed.allocator_tables(held[m]))}
    contents = {
        "conformance": run.checks,
        "behaviour": run.checks or any(each.declarations for each in run.libraries.values()),
        "differences": comparable(run),
        "fuzzing": run.fuzzes,
        "games": played,
        "workloads": held,
        "scaling": scalings,
        "allocators": allocators,
        "growth": run.growths,
        "history": timeline,
    }
    menu = {page: heading for page, heading in TITLES.items() if contents.get(page, True)}
    places = {name: each.place for name, each in run.libraries.items() if each.place is not None}
    pages = Pages(run, title, menu, looks_for(every_adapter(run, timeline), places))

    if "conformance" in menu:
        pages.render("conformance", conformance=conformance)
    if "behaviour" in menu:
        render_behaviour(pages, conformance)
    if "differences" in menu:
        render_differences(pages)
    if "games" in menu:
        games.render_games(pages, played)
    if "fuzzing" in menu:
        fuzzing.render_fuzzing(pages)
    if "workloads" in menu:
        speed.render_workloads(pages, held)
    if "scaling" in menu:
        speed.render_scaling(pages, scalings)
    if "allocators" in menu:
        speed.render_allocators(pages, allocators)
    if "growth" in menu:
        render_growth(pages)
    if timeline:
        HistoryPages(pages, timeline).render(changes)
    faults = faults_by_library(conformance)
    LibraryPages(pages, conformance, faults, held, played).render()

    downloads = exports(run, every_contest, changes)
    badge_files = {path: svg.encode() for path, svg in badges(conformance).items()}
    pages.render("method", downloads=downloads, badges=badge_files)
    leaders = {machine: speed.leaders(held[machine]) for machine in held}
    fuzzed = fuzzing.headlines(run.fuzzes)
    pages.render(
        "index",
        conformance=conformance,
        boards=leaderboards(pages, conformance, held, played),
        faults=faults,
        leaders=leaders,
        played=played,
        changes=changes,
        fuzzed=fuzzed,
    )
    return {**pages.files, **downloads, **badge_files}
