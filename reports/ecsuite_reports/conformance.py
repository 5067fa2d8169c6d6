"""What a run's check rows add up to: verdicts, the matrix of clauses, and isolation anomalies."""

from collections.abc import Iterable
from dataclasses import dataclass

from .results.rows import FAILURES, CheckRow
from .results.run import Run, grouped, in_profile_order
from .text import natural_order

NO_CLAUSE = "no clause"
ANOMALIES = ("g0", "g1a", "g1b", "g1c", "otv", "pmp", "lost-update", "read-skew", "write-skew")


@dataclass(frozen=True)
class Tally:
    """The outcomes of some cases for one library."""

    passed: int
    unsupported: int
    errors: int
    failures: list[CheckRow]
    incomplete: bool

    @property
    def total(self) -> int:
        return self.passed + self.unsupported + self.errors + len(self.failures)

    @property
    def verdict(self) -> str:
        """A known failure is still a failure, and an unsupported case is no pass."""
        if self.failures:
            return "fails"
        if self.errors or self.incomplete:
            return "incomplete"
        if self.passed:
            return "partial" if self.unsupported else "conforms"
        return "unsupported" if self.unsupported else "unchecked"


def tally(rows: Iterable[CheckRow], incomplete: bool = False) -> Tally:
    """Cases about a choice that the library did not make are not its cases."""
    listed = list(rows)
    listed = [row for row in listed if not row.other_choice] or listed
    outcomes = [row.outcome for row in listed]
    return Tally(
        passed=outcomes.count("pass"),
        unsupported=outcomes.count("unsupported"),
        errors=outcomes.count("error"),
        failures=[row for row in listed if row.outcome in FAILURES],
        incomplete=incomplete,
    )


def anomaly_verdict(rows: list[CheckRow]) -> str:
    """A case that expects its anomaly shows it by passing, and any other by a wrong answer."""
    judged = [row for row in rows if row.outcome != "unsupported"]
    if not judged:
        return "unsupported"
    if any(row.outcome == "fail" and not row.anomaly_allowed for row in judged):
        return "occurs"
    passed = {row.anomaly_allowed for row in judged if row.outcome == "pass"}
    if True in passed:
        return "by policy" if False in passed else "allowed"
    return "prevented" if all(row.outcome == "pass" for row in judged) else "unknown"


def anomaly_order(name: str) -> tuple[int, str]:
    plain = name.lower()
    return (ANOMALIES.index(plain) if plain in ANOMALIES else len(ANOMALIES), name)


class Conformance:
    def __init__(self, run: Run) -> None:
        self.run = run
        by_adapter = grouped(run.checks, lambda row: row.adapter)
        self.by_profile = grouped(run.checks, lambda row: row.profile)
        self.adapters = [adapter for adapter in run.libraries if adapter in by_adapter]
        self.profiles = in_profile_order(self.by_profile)
        self.overall = self.tallies(run.checks, run.missing_shards)
        self.verdicts = {
            profile: self.tallies(self.by_profile[profile], run.missing_shards)
            for profile in self.profiles
        }

    def tallies(self, rows: list[CheckRow], incomplete: Iterable[str] = ()) -> dict[str, Tally]:
        groups = grouped(rows, lambda row: row.adapter)
        return {name: tally(groups.get(name, []), name in incomplete) for name in self.adapters}

    def with_verdict(self, verdict: str) -> list[str]:
        return [name for name, result in self.overall.items() if result.verdict == verdict]

    def matrix(self, profile: str) -> dict[str, dict[str, Tally]]:
        """By clause, then by library."""
        by_clause: dict[str, list[CheckRow]] = {}
        for row in self.by_profile[profile]:
            for clause in dict.fromkeys(row.clauses or [NO_CLAUSE]):
                by_clause.setdefault(clause, []).append(row)
        return {
            name: self.tallies(by_clause[name]) for name in sorted(by_clause, key=natural_order)
        }

    def anomalies(self) -> dict[str, dict[str, str]]:
        """By library, then by anomaly, for the libraries that ran any such case."""
        rows = [row for row in self.run.checks if row.anomaly]
        names = sorted({row.anomaly for row in rows}, key=anomaly_order)
        groups = grouped(rows, lambda row: (row.adapter, row.anomaly))
        able = {row.adapter for row in rows if row.outcome != "unsupported"}
        return {
            adapter: {name: anomaly_verdict(groups.get((adapter, name), [])) for name in names}
            for adapter in self.adapters
            if adapter in able
        }

    def problems(self) -> dict[str, list[CheckRow]]:
        """By library: failures, the suite's own errors, and known failures that passed."""
        rows = [
            row
            for row in self.run.checks
            if row.outcome in (*FAILURES, "error")
            or (row.outcome == "pass" and row.known and not row.unstable)
        ]
        groups = grouped(rows, lambda row: row.adapter)
        return {adapter: groups[adapter] for adapter in self.adapters if adapter in groups}
