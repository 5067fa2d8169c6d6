"""One machine's figures, for the tools that track benchmarks. Only rows that passed are there."""

import json
from collections.abc import Iterator

from ..figures import plural
from ..ranking import Contest
from ..results.context import Context
from ..results.rows import NANOSECONDS_IN, BenchRow
from ..stats import Estimate


def benchmark_name(row: BenchRow) -> str:
    task = row.task
    parts = [task.workload, row.adapter, task.allocator, str(task.entities)]
    if task.parameters:
        parts.append(task.parameters)
    # A new name starts a new series in every tracker.
    if task.definition != 1:
        parts.append(f"v{task.definition}")
    if task.unit not in NANOSECONDS_IN:
        parts.append(task.unit)
    return "/".join(parts)


def measured(contests: list[Contest]) -> Iterator[tuple[BenchRow, Estimate]]:
    for contest in contests:
        for entry in sorted(contest.entries, key=lambda entry: entry.row.adapter):
            if entry.estimate:
                yield entry.row, entry.estimate


def encoded(document: object) -> str:
    return json.dumps(document, indent=1) + "\n"


def google_benchmark(contests: list[Contest], context: Context) -> str:
    """A row for each repetition. The format has times only, and the suite's are wall times."""
    timed = [row for row, _ in measured(contests) if row.task.unit in NANOSECONDS_IN]
    rows = [
        {
            "name": benchmark_name(row),
            "family_index": family,
            "per_family_instance_index": 0,
            "run_name": benchmark_name(row),
            "run_type": "iteration",
            "repetitions": len(row.samples),
            "repetition_index": repetition,
            "threads": 1,
            "iterations": row.task.entities,
            "real_time": sample,
            "cpu_time": sample,
            "time_unit": row.task.unit,
        }
        for family, row in enumerate(timed)
        for repetition, sample in enumerate(row.samples)
    ]
    cores = context.machine.cores
    about = {
        "date": context.date,
        "host_name": str(context.machine),
        "executable": "ecsuite bench",
        "num_cpus": int(cores) if cores.isdecimal() else 0,
        "json_schema_version": 1,
    }
    return encoded({"context": about, "benchmarks": rows})


def github_action_benchmark(contests: list[Contest]) -> str:
    """That action's customSmallerIsBetter."""
    return encoded(
        [
            {
                "name": benchmark_name(row),
                "unit": row.task.unit,
                "value": estimate.median,
                "range": f"± {(estimate.high - estimate.low) / 2:.3g}",
                "extra": f"median of {plural(len(row.samples), 'round')}",
            }
            for row, estimate in measured(contests)
        ]
    )


def bencher(contests: list[Contest]) -> str:
    """Version 1 of Bencher Metric Format. Its built-in measure `latency` is in nanoseconds."""
    metrics = {}
    for row, estimate in measured(contests):
        unit = row.task.unit
        value, low, high = (figure * NANOSECONDS_IN.get(unit, 1) for figure in estimate)
        measure = "latency" if unit in NANOSECONDS_IN else unit
        figures = {"value": value, "lower_value": low, "upper_value": high}
        metrics[benchmark_name(row)] = [{"measures": {measure: figures}}]
    return encoded(metrics)
