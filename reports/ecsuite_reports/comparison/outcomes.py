"""Changes in what passes."""

from collections.abc import Iterator

from ..figures import plural
from ..results.rows import FAILURES, CheckRow, FuzzRow
from ..results.run import Run, grouped
from .changes import Change, Verdict

ABSENT = "-"


def outcome_verdict(old: str, new: str) -> Verdict:
    if old == new or (old in FAILURES and new in FAILURES):
        return Verdict.UNCHANGED
    if new == "error" or (old == "error" and new != "pass"):
        return Verdict.INCONCLUSIVE
    if old == "pass" or new in FAILURES:
        return Verdict.REGRESSION
    # A failure that is no longer claimed has not been mended.
    return Verdict.IMPROVEMENT if new == "pass" else Verdict.INCONCLUSIVE


def case_verdict(old: CheckRow | None, new: CheckRow) -> tuple[Verdict, str]:
    if old is None:
        if new.outcome in FAILURES and not new.known:
            return Verdict.REGRESSION, "a new case that fails"
        return Verdict.NEW, ""
    verdict = outcome_verdict(old.outcome, new.outcome)
    if verdict is not Verdict.UNCHANGED and new.unstable:
        return Verdict.INCONCLUSIVE, "marked unstable"
    return verdict, "listed as known" if new.known and new.outcome in FAILURES else ""


def case_changes(old: Run, new: Run) -> Iterator[Change]:
    before = {(row.adapter, row.profile, row.case): row for row in old.checks}
    checked_before = {row.adapter for row in old.checks}
    checked_now = {row.adapter for row in new.checks}
    for row in new.checks:
        if row.adapter in checked_before:
            earlier = before.pop((row.adapter, row.profile, row.case), None)
            verdict, note = case_verdict(earlier, row)
            was = earlier.outcome if earlier else ABSENT
            yield Change(verdict, "conformance", row.adapter, row.case, was, row.outcome, note=note)

    for adapter, rows in grouped(before.values(), lambda row: row.adapter).items():
        if adapter not in checked_now:
            cases = plural(len(rows), "case")
            yield Change(Verdict.MISSING, "conformance", adapter, "every case", cases, ABSENT)
            continue
        note = "a shard is missing" if adapter in new.missing_shards else "the case vanished"
        for row in rows:
            yield Change(
                Verdict.MISSING, "conformance", adapter, row.case, row.outcome, ABSENT, note=note
            )


def new_faults(rows: list[FuzzRow]) -> int:
    return sum(row.outcome in FAILURES and not row.known for row in rows)


def fuzz_changes(old: Run, new: Run) -> Iterator[Change]:
    """A search that finds less proves nothing, so fuzzing never shows an improvement."""
    before = grouped(old.fuzzes, lambda row: row.adapter)
    for adapter, rows in grouped(new.fuzzes, lambda row: row.adapter).items():
        if adapter in before:
            was, now = new_faults(before[adapter]), new_faults(rows)
            verdict = Verdict.UNCHANGED if was == now else Verdict.INCONCLUSIVE
            if now and not was:
                verdict = Verdict.REGRESSION
            yield Change(verdict, "fuzz", adapter, "faults not known", str(was), str(now))
