"""What a run adds up to for each library: verdicts, the matrix of clauses, isolation anomalies."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .figures import plural
from .ranking import family
from .results.file import ResultFile
from .results.rows import CheckRow
from .results.run import Run, grouped
from .text import natural_order
from .verdicts import kind_of, verdict_of

NO_CLAUSE = "no clause"
ANOMALIES = ("g0", "g1a", "g1b", "g1c", "otv", "pmp", "lost-update", "read-skew", "write-skew")
ANOMALY_PROFILE = "transactions"
TROUBLE = ("failed", "known", "error", "fixed")

# By a row's source and kind.
REMARKS = {
    ("bench", "failed"): "failed benchmark",
    ("bench", "error"): "suite error",
    ("fuzz", "failed"): "new fuzzing fault",
    ("fuzz", "known"): "known fuzzing fault",
    ("fuzz", "error"): "suite error",
    ("fuzz", "fixed"): "stale listing",
    ("check", "stale"): "stale listing",
}


class Phrase(NamedTuple):
    kind: str
    words: str


@dataclass(frozen=True)
class Tally:
    """Some of one library's cases, by the kinds of verdicts.json."""

    cases: Counter[str]
    first_failure: CheckRow | None
    # Cases may have been left out that cannot be counted.
    has_gaps: bool
    # What else tells against the library, with the keys of REMARKS.
    remarks: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def verdict(self) -> str:
        gaps = ["missing"] if self.has_gaps else []
        return verdict_of([*+self.cases, *gaps, *(kind for _, kind in self.remarks)])

    @property
    def passed(self) -> int:
        return self.cases["passed"] + self.cases["fixed"]

    @property
    def failed(self) -> int:
        return self.cases["failed"] + self.cases["known"]

    @property
    def not_run(self) -> int:
        return self.cases["unsupported"] + self.cases["missing"] + self.cases["error"]

    @property
    def total(self) -> int:
        """Cases about a choice that the library did not make are not its cases."""
        return self.passed + self.failed + self.not_run

    def phrases(self) -> list[Phrase]:
        """Every number has its word, so that none can be taken for another."""
        known = " (known)" if self.failed == self.cases["known"] else ""
        counted = [
            ("passed", self.passed, "pass"),
            ("failed", self.failed, f"fail{known}"),
            ("not-run", self.not_run, "not run"),
        ]
        said = [Phrase(kind, f"{count} {words}") for kind, count, words in counted if count]
        said += [Phrase("failed", plural(count, words)) for words, count in self.noted().items()]
        return said or [Phrase("not-run", "not run")]

    def noted(self) -> Counter[str]:
        noted = Counter({"stale listing": self.cases["fixed"], "suite error": self.cases["error"]})
        for key, count in self.remarks.items():
            noted[REMARKS[key]] += count
        return +noted

    def other_trouble(self) -> list[str]:
        """What is neither a failed case nor a finding of the fuzzer."""
        findings = REMARKS["fuzz", "failed"], REMARKS["fuzz", "known"]
        return [plural(n, words) for words, n in self.noted().items() if words not in findings]


def anomaly_order(name: str) -> tuple[int, str]:
    plain = name.lower()
    return (ANOMALIES.index(plain) if plain in ANOMALIES else len(ANOMALIES), name)


class Coverage:
    """Which cases were run on the latest build of one library, and which were left out."""

    def __init__(self, adapter: str, rows: list[CheckRow], files: list[ResultFile]) -> None:
        def build_of(file: ResultFile) -> tuple[str, str]:
            library = file.context.libraries.get(adapter)
            return file.context.commit, library.version if library else ""

        own = [file for file in files if any(row.adapter == adapter for row in file.checks)]
        latest = [file for file in own if build_of(file) == build_of(own[-1])]
        current = {row.case for file in latest for row in file.checks if row.adapter == adapter}
        # What another build passed vouches for nothing. What it failed stands until it is run.
        self.rows = [row for row in rows if row.case in current or kind_of(row) in TROUBLE]
        battery = {case for file in latest for case in file.context.battery}
        left_out = battery.difference(row.case for row in self.rows if not row.own)
        self.missing = Counter(case.partition("/")[0] for case in left_out)
        self.is_unknown = not battery
        self.stale = latest[-1].context.stale_known.get(adapter, [])

    def lacks(self, profile: str) -> bool:
        return self.is_unknown or profile in self.missing


def tally(rows: list[CheckRow], missing: int, has_gaps: bool) -> Tally:
    cases = Counter(map(kind_of, rows))
    cases["missing"] = missing
    failures = (row for row in rows if kind_of(row) in ("failed", "known"))
    return Tally(cases, next(failures, None), has_gaps)


def trouble_beyond_cases(run: Run) -> Iterator[tuple[str, tuple[str, str]]]:
    """Adapters with keys of REMARKS. A build that is only timed answers to its library."""
    checked = {row.adapter for row in run.checks}
    for source, rows in (("fuzz", run.fuzzes), ("bench", run.benches)):
        for row in rows:
            if (kind := kind_of(row)) in TROUBLE:
                is_variant = row.adapter not in checked and family(row.adapter) in checked
                yield family(row.adapter) if is_variant else row.adapter, (source, kind)


class Conformance:
    def __init__(self, run: Run) -> None:
        self.run = run
        by_adapter = grouped(run.checks, lambda row: row.adapter)
        self.coverage = {
            name: Coverage(name, by_adapter[name], run.files)
            for name in run.libraries
            if name in by_adapter
        }
        self.rows = [row for each in self.coverage.values() for row in each.rows]
        self.by_profile = grouped(self.rows, lambda row: row.profile)
        self.overall = self.judge_libraries()
        self.adapters = [name for name in self.overall if name in self.coverage]
        left_out = (profile for each in self.coverage.values() for profile in each.missing)
        self.profiles = run.in_profile_order([*self.by_profile, *left_out])
        self.verdicts = {profile: self.judge_profile(profile) for profile in self.profiles}

    def judge_libraries(self) -> dict[str, Tally]:
        """Those with most passes first, so that claiming less never moves a library up."""
        overall = {}
        for name, each in self.coverage.items():
            overall[name] = tally(each.rows, each.missing.total(), each.is_unknown)
            overall[name].remarks.update(("check", "stale") for _ in each.stale)
        for name, remark in trouble_beyond_cases(self.run):
            overall.setdefault(name, tally([], 0, has_gaps=True)).remarks[remark] += 1
        return dict(sorted(overall.items(), key=lambda item: -item[1].passed))

    def by_library(self, rows: Iterable[CheckRow]) -> Iterator[tuple[str, list[CheckRow]]]:
        groups = grouped(rows, lambda row: row.adapter)
        return ((name, groups.get(name, [])) for name in self.adapters)

    def judge_profile(self, profile: str) -> dict[str, Tally]:
        return {
            name: tally(rows, self.coverage[name].missing[profile], self.coverage[name].is_unknown)
            for name, rows in self.by_library(self.by_profile.get(profile, []))
        }

    def with_verdict(self, verdict: str) -> list[str]:
        return [name for name, result in self.overall.items() if result.verdict == verdict]

    def matrix(self, profile: str) -> dict[str, dict[str, Tally]]:
        """By clause, then by library. A case that was left out may be about any clause."""
        by_clause: dict[str, list[CheckRow]] = {}
        for row in self.by_profile[profile]:
            for clause in dict.fromkeys(row.clauses or [NO_CLAUSE]):
                by_clause.setdefault(clause, []).append(row)
        return {
            clause: {
                name: tally(rows, 0, self.coverage[name].lacks(profile))
                for name, rows in self.by_library(by_clause[clause])
            }
            for clause in sorted(by_clause, key=natural_order)
        }

    def anomaly_verdict(self, adapter: str, rows: list[CheckRow]) -> str:
        gaps = ["missing"] if self.coverage[adapter].lacks(ANOMALY_PROFILE) else []
        return verdict_of([*(kind_of(row, "anomaly") for row in rows), *gaps], "anomaly")

    def anomalies(self) -> dict[str, dict[str, str]]:
        """By library, then by anomaly, for the libraries that ran any such case."""
        about = [row for row in self.rows if row.anomaly]
        names = sorted({row.anomaly for row in about}, key=anomaly_order)
        return {
            adapter: {
                name: self.anomaly_verdict(adapter, [row for row in rows if row.anomaly == name])
                for name in names
            }
            for adapter, rows in self.by_library(about)
            if any(row.outcome != "unsupported" for row in rows)
        }

    def problems(self) -> dict[str, list[CheckRow]]:
        """By library: failures, the suite's own errors, and known failures that passed."""
        troubled = (row for row in self.rows if kind_of(row) in TROUBLE)
        return {name: rows for name, rows in self.by_library(troubled) if rows}
