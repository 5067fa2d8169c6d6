"""What each search of the fuzzer came to, for its page and the summary."""

from collections import Counter
from typing import NamedTuple

from ..conformance import TROUBLE
from ..figures import plural
from ..results.rows import FuzzRow
from ..results.run import grouped
from ..verdicts import kind_of, verdict_of
from .pages import Pages

HEADLINES = {
    "fails": "New faults",
    "error": "The suite broke",
    "stale": "A listed fault is gone, but still listed",
    "known-failures": "Only known faults",
    "incomplete": "Nothing was searched",
    "unsupported": "Nothing could be searched",
    "partial": "No fault was found where it could search",
    "conforms": "No fault was found",
}
NOUNS = {
    "failed": "new fault",
    "known": "known fault",
    "fixed": "stale listing",
    "error": "suite error",
}


class Search(NamedTuple):
    adapter: str
    rows: list[FuzzRow]

    @property
    def verdict(self) -> str:
        gaps = [] if any(row.operations for row in self.rows) else ["missing"]
        return verdict_of([*map(kind_of, self.rows), *gaps])

    def found(self) -> str:
        counts = Counter(map(kind_of, self.rows))
        said = ", ".join(plural(counts[kind], NOUNS[kind]) for kind in NOUNS if counts[kind])
        return said or ("✓ nothing" if self.verdict == "conforms" else "not run")


def headlines(rows: list[FuzzRow]) -> dict[str, list[str]]:
    """Libraries by what all of their searches came to together."""
    by_adapter = grouped(rows, lambda row: row.adapter)
    return grouped(by_adapter, lambda name: HEADLINES[Search(name, by_adapter[name]).verdict])


def searches(rows: list[FuzzRow]) -> list[Search]:
    groups = grouped(rows, lambda row: (row.adapter, row.seed))
    return [Search(adapter, own) for (adapter, _), own in groups.items()]


def render_fuzzing(pages: Pages) -> None:
    findings = [row for row in pages.run.fuzzes if kind_of(row) in TROUBLE]
    pages.render("fuzzing", searches=searches(pages.run.fuzzes), findings=findings)
