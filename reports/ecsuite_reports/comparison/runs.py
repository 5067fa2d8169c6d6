"""Compares two whole runs, or two labels inside runs."""

from collections.abc import Iterator
from dataclasses import replace

from ..errors import InputError
from ..results.file import ResultFile
from ..results.run import Run, grouped
from .changes import ABSENT, Change, Comparison, Verdict
from .growth import growth_changes
from .measurements import METRICS, Rules, bench_changes
from .outcomes import case_changes, fuzz_changes


def compare_runs(old: Run, new: Run, rules: Rules) -> Comparison:
    commits = dict.fromkeys(file.context.commit[:10] for file in old.files)
    figures = [*bench_changes(old, new, rules), *growth_changes(old, new, rules)]
    return Comparison(
        old_commit=", ".join(commits),
        new_commit=new.commit[:10],
        changes=[
            *leftovers(new),
            *case_changes(old, new),
            *fuzz_changes(old, new),
            *figures,
            *topics_without_baseline(figures),
        ],
        warnings=new.warnings() + toolchain_warnings(old, new),
        may_be_missing=rules.may_be_missing,
    )


def no_baseline(subject: str, note: str) -> Change:
    return Change(Verdict.MISSING, "baseline", "", subject, ABSENT, "", note=note)


def topics_without_baseline(figures: list[Change]) -> Iterator[Change]:
    """A new workload is only new. But where no figure of a topic has an old one, none can fail."""
    for topic, changes in grouped(figures, lambda change: change.topic).items():
        has_new = any(change.verdict is Verdict.NEW for change in changes)
        if has_new and all(change.old == ABSENT for change in changes):
            yield no_baseline(topic, "no earlier figures to compare with")


def judge_alone(new: Run, rules: Rules) -> Comparison:
    """For a history with no run yet. What fails is still found, as it is in any new row."""
    no_rows = ResultFile("", b"", "fuzz", new.files[-1].context)
    comparison = compare_runs(Run([no_rows]), new, rules)
    lack = no_baseline("any run", "nothing is published yet")
    return replace(comparison, changes=[lack, *comparison.changes], has_baseline=False)


def leftovers(new: Run) -> Iterator[Change]:
    """A file that an earlier commit left in the folder says nothing of this one."""
    for file in new.files:
        if file.context.commit != new.commit:
            metric = file.context.metric if file.context.metric in METRICS else "time"
            topics = {"check": "conformance", "bench": metric}
            topic, commit = topics.get(file.kind, file.kind), file.context.commit[:10]
            note = "the file is of another commit"
            yield Change(Verdict.MISSING, topic, "", file.name, ABSENT, commit, note=note)


def toolchain_warnings(old: Run, new: Run) -> list[str]:
    was, now = (
        sorted({f"{f.context.compiler} {f.context.flags}" for f in run.files if f.benches})
        for run in (old, new)
    )
    if not was or not now or was == now:
        return []
    return [f"The compiler or its flags changed, from {'; '.join(was)} to {'; '.join(now)}."]


def relabelled(run: Run, label: str, name: str) -> Run:
    """The rows of one adapter and its variants, under another name, and those of the floor."""
    if label not in run.libraries:
        names = ", ".join(file.name for file in run.files)
        raise InputError(f"{names}: no adapter is called {label}; found {', '.join(run.libraries)}")
    names_of = {
        adapter: name + adapter.removeprefix(label)
        for adapter in run.libraries
        if adapter == label or adapter.startswith(f"{label}+")
    }
    return Run(
        replace(
            file,
            context=replace(file.context, libraries={}),
            checks=[replace(r, adapter=name) for r in file.checks if r.adapter == label],
            fuzzes=[replace(r, adapter=name) for r in file.fuzzes if r.adapter == label],
            benches=[
                replace(row, adapter=names_of.get(row.adapter, row.adapter))
                for row in file.benches
                if row.adapter in names_of or row.is_floor
            ],
            growths=[],
        )
        for file in run.files
    )
