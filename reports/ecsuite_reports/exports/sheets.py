"""A CSV file for each kind of row, and one of verdicts."""

import csv
import io
from collections.abc import Iterator

from ..conformance import Conformance
from ..ranking import Contest
from ..results.context import Machine
from ..results.rows import GROWTH_MEASURES, Play
from ..results.run import Run
from ..text import spreadsheet_cell

Record = dict[str, object]


def sheet(records: list[Record]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(records[0])
    for record in records:
        writer.writerow(
            spreadsheet_cell(value) if isinstance(value, str) else value
            for value in record.values()
        )
    return out.getvalue()


def picked(row: object, *names: str) -> Record:
    return {name: getattr(row, name) for name in names}


def check_records(run: Run) -> Iterator[Record]:
    for row in run.checks:
        yield {
            **picked(row, "adapter", "case", "profile", "outcome", "known"),
            "clauses": " ".join(row.clauses),
            "message": row.evidence.message,
        }


def verdict_records(conformance: Conformance) -> Iterator[Record]:
    """What was left out has no row in any other sheet."""
    for profile, tallies in [("all", conformance.overall), *conformance.verdicts.items()]:
        for adapter, tally in tallies.items():
            counts = picked(tally, "verdict", "passed", "failed", "not_run")
            yield {"adapter": adapter, "profile": profile, **counts}


def fuzz_records(run: Run) -> Iterator[Record]:
    for row in run.fuzzes:
        yield {
            **picked(row, "adapter", "seed", "operations", "outcome", "known", "case"),
            "message": row.evidence.message,
        }


def play_record(play: Play | None) -> Record:
    names = ("game", "measure", "note", "peak_bytes")
    return picked(play, *names) if play else dict.fromkeys(names)


def phase_records(run: Run) -> Iterator[Record]:
    for row in run.benches:
        if row.play:
            for phase, time in row.play.phases.items():
                yield {
                    "adapter": row.adapter,
                    "runtime": row.runtime or "native",
                    "game": row.play.game,
                    **picked(row.task, "allocator", "parameters"),
                    "phase": phase,
                    "us": time,
                    "machine": str(row.machine),
                }


def bench_records(contests: dict[Machine, list[Contest]]) -> Iterator[Record]:
    for machine, held in contests.items():
        for entry in (entry for contest in held for entry in contest.entries):
            median, low, high = entry.estimate or (None, None, None)
            yield {
                "adapter": entry.row.adapter,
                **entry.row.task._asdict(),
                "outcome": entry.row.outcome,
                "rounds": len(entry.row.samples),
                "median": median,
                "low": low,
                "high": high,
                **picked(entry, "standing", "over_best", "over_floor"),
                "machine": str(machine),
                "runtime": entry.row.runtime or "native",
                **play_record(entry.row.play),
            }


def growth_records(run: Run) -> Iterator[Record]:
    for row in run.growths:
        yield {
            **picked(row, "policy", "trace", "allocator", "resizes", "peak_bytes"),
            **{name: row.measures.get(name) for name in GROWTH_MEASURES},
            **picked(row, "frontier", "recommended"),
            "machine": str(row.machine),
            "adapter": row.adapter,
            "measured": "outside" if row.is_outside else "inside",
        }


def sheets(run: Run, contests: dict[Machine, list[Contest]]) -> dict[str, str]:
    kinds = {
        "check": list(check_records(run)),
        "verdicts": list(verdict_records(Conformance(run))),
        "fuzz": list(fuzz_records(run)),
        "bench": list(bench_records(contests)),
        "phases": list(phase_records(run)),
        "growth": list(growth_records(run)),
    }
    return {f"{kind}.csv": sheet(records) for kind, records in kinds.items() if records}
