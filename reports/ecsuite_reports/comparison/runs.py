"""Compares two whole runs, or two labels inside runs."""

from dataclasses import replace

from ..errors import InputError
from ..results.run import Run
from .changes import Comparison
from .measurements import Rules, bench_changes, growth_changes
from .outcomes import case_changes, fuzz_changes


def compare_runs(old: Run, new: Run, rules: Rules) -> Comparison:
    """Times and resident memory from unlike machines are passed over."""
    return Comparison(
        old_commit=old.commit,
        new_commit=new.commit,
        changes=[
            *case_changes(old, new),
            *fuzz_changes(old, new),
            *bench_changes(old, new, rules),
            *growth_changes(old, new, rules),
        ],
        warnings=new.warnings() + toolchain_warnings(old, new),
    )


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
