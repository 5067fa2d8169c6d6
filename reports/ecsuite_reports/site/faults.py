"""A library's open faults: the failed cases and findings that are listed with one cause."""

import re
from typing import NamedTuple

from ..conformance import Conformance
from ..results.rows import CheckRow, FuzzRow
from ..results.run import grouped
from ..verdicts import kind_of

Failure = CheckRow | FuzzRow
CITATION = re.compile(r"\((repro/[^()]+)\)$")


class Fault(NamedTuple):
    cause: str
    # The one that shows it best is first.
    rows: list[Failure]

    @property
    def shown(self) -> Failure:
        return self.rows[0]

    @property
    def is_known(self) -> bool:
        return self.shown.known

    @property
    def title(self) -> str:
        reason = CITATION.sub("", self.shown.evidence.reason).strip()
        return reason or self.shown.case or "a finding of the fuzzer"

    @property
    def cases(self) -> list[str]:
        return list(dict.fromkeys(row.case for row in self.rows if row.case))

    @property
    def clauses(self) -> list[str]:
        return self.shown.clauses if isinstance(self.shown, CheckRow) else []


def cause_of(row: Failure) -> str:
    """Reasons that cite one reproduction are one fault, however they are worded."""
    reason = row.evidence.reason if row.known else ""
    cited = CITATION.search(reason)
    return cited[1] if cited else reason or f"{kind_of(row)} {row.case}"


def faults_of(rows: list[Failure]) -> list[Fault]:
    """The new ones first. A case of the battery cites the spec, so it goes before a finding."""
    faults = [
        Fault(cause, sorted(own, key=lambda r: (isinstance(r, FuzzRow), len(r.evidence.text))))
        for cause, own in grouped(rows, cause_of).items()
    ]
    return sorted(faults, key=lambda fault: fault.is_known)


def faults_by_library(conformance: Conformance) -> dict[str, list[Fault]]:
    rows: list[Failure] = [*conformance.rows, *conformance.run.fuzzes]
    failed = grouped((r for r in rows if kind_of(r) in ("failed", "known")), lambda r: r.adapter)
    return {name: faults_of(failed.get(name, [])) for name in conformance.run.libraries}
