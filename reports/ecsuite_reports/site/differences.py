"""A page for each two libraries, and one from which a reader picks the two."""

from itertools import combinations

from ..differences import HABITS, Differences, Side, differences
from ..results.run import Run
from ..text import slug
from .pages import Pages


def comparable(run: Run) -> list[Side]:
    """The libraries whose claims are known, if there are two."""
    sides = [Side(label, each) for label, each in run.libraries.items() if each.declarations]
    return sides if len(sides) > 1 else []


def render_differences(pages: Pages) -> None:
    sides = comparable(pages.run)
    links: dict[str, dict[str, tuple[str, Differences]]] = {side.label: {} for side in sides}
    for first, second in combinations(sides, 2):
        found = differences(first, second)
        page = f"differences-{slug(first.label)}.{slug(second.label)}"
        links[first.label][second.label] = links[second.label][first.label] = page, found
        pages.render("pair", page, found=found, key=HABITS["key"])
    pages.render("differences", links=links)
