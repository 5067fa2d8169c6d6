"""Changes in the growth lab's peaks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .. import figures
from ..results.file import ResultFile
from ..results.rows import GrowthRow
from ..results.run import Run
from .changes import ABSENT, Change, Verdict
from .gate import Pair, judge
from .measurements import Rules
from .outcomes import NO_RESULT

# A resident peak is one figure with no rounds to test, and it moves by whole huge pages.
RESIDENT_NOISE = 2 * 2**20


class GrowthSetting(NamedTuple):
    """Peaks compare if all of this is the same. Those that are counted do so across machines."""

    adapter: str
    name: str
    components: tuple[str, ...]
    reset: str
    # Only a resident peak depends on it.
    huge_pages: str | None


def growth_setting(file: ResultFile, row: GrowthRow) -> GrowthSetting:
    context, name = file.context, f"{row.policy} {row.trace} {row.allocator}"
    huge_pages = row.machine.huge_pages if row.is_outside else None
    return GrowthSetting(row.adapter, name, tuple(context.components), context.reset, huge_pages)


def rows_by_setting(files: Iterable[ResultFile]) -> dict[GrowthSetting, GrowthRow]:
    return {growth_setting(file, row): row for file in files for row in file.growths}


def judge_peak(old: GrowthRow, new: GrowthRow, rules: Rules) -> tuple[Verdict, str]:
    pair = Pair([old.peak_bytes], [new.peak_bytes], rules.threshold_for("growth"), True)
    if pair.is_large and new.runtime:
        return Verdict.INCONCLUSIVE, "a server's peak rests on its garbage collector"
    if pair.is_large and new.is_outside and abs(new.peak_bytes - old.peak_bytes) <= RESIDENT_NOISE:
        return Verdict.INCONCLUSIVE, "within the noise"
    return judge([pair])[0]


def growth_changes(old: Run, new: Run, rules: Rules) -> Iterator[Change]:
    before, after = rows_by_setting(old.files), rows_by_setting(new.files)
    named_now = {(setting.adapter, setting.name): setting for setting in after}
    for setting in before | after:
        was, now = before.get(setting), after.get(setting)
        verdict, amount, note = Verdict.NEW, "", ""
        if now is None:
            verdict, note = Verdict.MISSING, NO_RESULT
            if namesake := named_now.get((setting.adapter, setting.name)):
                note = "--component or --reset changed"
                if namesake.huge_pages != setting.huge_pages:
                    note = "the huge-page modes differ"
        elif was is not None:
            verdict, note = judge_peak(was, now, rules)
            amount = figures.change(was.peak_bytes, now.peak_bytes)
        old_size, new_size = (figures.size(row.peak_bytes) if row else ABSENT for row in (was, now))
        yield Change(
            verdict, "growth", setting.adapter, setting.name, old_size, new_size, amount, note
        )
