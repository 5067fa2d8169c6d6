"""The findings of a comparison."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from ..figures import plural


class Verdict(StrEnum):
    """In the order in which tables list them."""

    REGRESSION = "regression"
    MISSING = "missing"
    IMPROVEMENT = "improvement"
    INCONCLUSIVE = "inconclusive"
    NEW = "new"
    UNCHANGED = "unchanged"


@dataclass(frozen=True)
class Change:
    verdict: Verdict
    # conformance, fuzz, time, memory, instructions or allocations
    topic: str
    adapter: str
    subject: str
    old: str
    new: str
    # These two are the suite's own words, never text from a file.
    amount: str = ""
    note: str = ""


@dataclass
class Comparison:
    old_commit: str
    new_commit: str
    changes: list[Change] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def having(self, *verdicts: Verdict) -> list[Change]:
        return [each for verdict in verdicts for each in self.changes if each.verdict is verdict]

    def firm(self) -> list[Change]:
        return self.having(Verdict.REGRESSION, Verdict.MISSING, Verdict.IMPROVEMENT)

    def headline(self) -> str:
        counts = Counter(change.verdict for change in self.changes)
        regressions = counts.pop(Verdict.REGRESSION, 0)
        parts = [plural(regressions, "regression") if regressions else "No regression"]
        for verdict in Verdict:
            if verdict is Verdict.IMPROVEMENT and counts[verdict]:
                parts.append(plural(counts[verdict], "improvement"))
            elif counts[verdict]:
                parts.append(f"{counts[verdict]:,} {verdict}")
        return ", ".join(parts) + "."
