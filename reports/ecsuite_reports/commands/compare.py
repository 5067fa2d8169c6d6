"""Find regressions in conformance, time and memory between two results.

Exit status: 0 for none or inconclusive, 1 for a regression, 2 for bad input.

On a noisy machine, time both builds in one run, or count instructions:
  ecsuite bench old=./old.so new=./new.so --rounds 60 --json both.json
  ecsuite compare both.json
"""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..comparison import tables
from ..comparison.changes import Verdict
from ..comparison.measurements import METRICS, Rules, figures_of
from ..comparison.runs import compare_runs, relabelled
from ..errors import InputError, Status
from ..files import require_writable_file, write_file
from ..results.file import read_files
from ..results.run import Run


def percentage(word: str) -> float:
    try:
        value = float(word.removesuffix("%"))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ArgumentTypeError(f"expected a percentage such as 10, not {word!r}")
    return value / 100


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD.json", help="a result file, or a folder")
    parser.add_argument(
        "new",
        type=Path,
        metavar="NEW.json",
        nargs="?",
        help="the same; leave it out to compare two labels in one file",
    )
    parser.add_argument(
        "--metric", choices=METRICS, default="time", help="what gates beside memory (time)"
    )
    parser.add_argument(
        "--threshold",
        type=percentage,
        metavar="PERCENT",
        help="the smallest change that counts (5 for time and memory, 1 for counts)",
    )
    parser.add_argument(
        "--labels",
        nargs=2,
        metavar=("OLD", "NEW"),
        help="the two adapters to compare (with one file: old new)",
    )
    parser.add_argument(
        "--markdown", type=Path, metavar="FILE", help="also write Markdown for a pull request"
    )


def require_metric(run: Run, path: Path, metric: str) -> None:
    """A gate that has nothing to look at must not pass."""
    topics = {topic for row in run.benches for topic in figures_of(row)} - {"memory"}
    if topics and metric not in topics:
        raise InputError(
            f"{path}: holds {' and '.join(sorted(topics))}, not {metric}; "
            "give bench and compare the same --metric"
        )


def require_like_machines(old: Run, new: Run, old_path: Path, new_path: Path) -> None:
    was, now = ({row.machine for row in run.benches if row.samples} for run in (old, new))
    if was and not now <= was:
        raise InputError(
            f"times from unlike machines cannot be compared: {old_path} is from {min(was)}, "
            f"and {new_path} from {min(now - was)}. Time both builds in one bench run, "
            "or use --metric instructions"
        )


def main(arguments: Namespace) -> Status:
    if arguments.markdown:
        require_writable_file(arguments.markdown)
    old_path, new_path = arguments.old, arguments.new or arguments.old
    old = Run(read_files([old_path]))
    new = Run(read_files([new_path])) if arguments.new else old
    if arguments.labels or not arguments.new:
        old_label, new_label = arguments.labels or ("old", "new")
        old, new = relabelled(old, old_label, new_label), relabelled(new, new_label, new_label)

    require_metric(old, old_path, arguments.metric)
    require_metric(new, new_path, arguments.metric)
    if arguments.metric == "time":
        require_like_machines(old, new, old_path, new_path)
    comparison = compare_runs(old, new, Rules((arguments.metric,), arguments.threshold))
    if all(change.verdict in (Verdict.NEW, Verdict.MISSING) for change in comparison.changes):
        raise InputError(
            f"{old_path} and {new_path} have nothing in common to compare; "
            "if their adapters have different names, give both with --labels"
        )

    if arguments.markdown:
        write_file(arguments.markdown, tables.as_markdown(comparison).encode())
    print(tables.as_text(comparison), end="")
    return Status.FELL_SHORT if comparison.having(Verdict.REGRESSION) else Status.OK
