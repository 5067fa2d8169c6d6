"""The findings of a comparison, and the one rule for whether it passes."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum

from ..figures import plural
from ..results.run import grouped

# What `--allow-missing` can name.
TOPICS = (
    "conformance",
    "fuzz",
    "time",
    "memory",
    "instructions",
    "allocations",
    "growth",
    "baseline",
)
# Stands for the side of a change that has no row.
ABSENT = "-"
MOST_MISSING_NAMED = 5


class Verdict(str, Enum):
    """In the order in which tables list them."""

    REGRESSION = "regression"
    # Was to be compared, but was not run, not measured, or cannot be compared.
    MISSING = "missing"
    IMPROVEMENT = "improvement"
    INCONCLUSIVE = "inconclusive"
    NEW = "new"
    UNCHANGED = "unchanged"
    # Ran on neither side.
    UNSUPPORTED = "unsupported"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Change:
    verdict: Verdict
    topic: str
    adapter: str
    subject: str
    old: str
    new: str
    # These two are the suite's own words, never text from a file.
    amount: str = ""
    note: str = ""


def folded(missing: list[Change]) -> list[Change]:
    """A lost file is hundreds of rows, which would push all else out of a table."""
    listed = []
    for alike in grouped(missing, lambda each: (each.topic, each.adapter, each.note)).values():
        named, rest = alike[:MOST_MISSING_NAMED], alike[MOST_MISSING_NAMED:]
        if len(rest) > 1:
            rest = [replace(rest[0], subject=f"and {len(rest):,} more", old="", new="")]
        listed += named + rest
    return listed


@dataclass
class Comparison:
    old_commit: str
    new_commit: str
    changes: list[Change] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # The topics in which the user has said that missing work is meant.
    may_be_missing: tuple[str, ...] = ()
    has_baseline: bool = True

    def having(self, *verdicts: Verdict) -> list[Change]:
        return [each for verdict in verdicts for each in self.changes if each.verdict is verdict]

    def firm(self) -> list[Change]:
        missing = folded(self.having(Verdict.MISSING))
        return self.having(Verdict.REGRESSION) + missing + self.having(Verdict.IMPROVEMENT)

    def unexcused_topics(self) -> list[str]:
        missing = {change.topic for change in self.having(Verdict.MISSING)}
        return sorted(missing.difference(self.may_be_missing))

    def judged_any(self) -> bool:
        """New rows count only where they are all that there can be."""
        idle = {Verdict.MISSING, Verdict.UNSUPPORTED}
        if self.has_baseline:
            idle.add(Verdict.NEW)
        return any(change.verdict not in idle for change in self.changes)

    def passes(self) -> bool:
        """What was not run, measured or compared is never a pass."""
        return self.judged_any() and not (
            self.having(Verdict.REGRESSION) or self.unexcused_topics()
        )

    def headline(self) -> str:
        counts = Counter(change.verdict for change in self.changes)
        if regressions := counts.pop(Verdict.REGRESSION, 0):
            parts = [plural(regressions, "regression")]
        elif self.passes():
            parts = ["No regression in the rest" if counts[Verdict.MISSING] else "No regression"]
        else:
            parts = ["Incomplete" if self.judged_any() else "Nothing was compared"]
        for verdict in Verdict:
            if verdict is Verdict.IMPROVEMENT and counts[verdict]:
                parts.append(plural(counts[verdict], "improvement"))
            elif counts[verdict]:
                parts.append(f"{counts[verdict]:,} {verdict}")
        return ", ".join(parts) + "."
