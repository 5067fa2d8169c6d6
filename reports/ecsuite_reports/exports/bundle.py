"""Everything in a site's exports/ folder."""

from pathlib import Path

from ..comparison.changes import Comparison
from ..comparison.tables import as_markdown
from ..ranking import Contest
from ..results.context import Machine
from ..results.run import Run
from . import trackers
from .sheets import sheets

SCHEMA = Path(__file__).parent.parent / "result.schema.json"


def tracker_files(run: Run, contests: dict[Machine, list[Contest]]) -> dict[str, str]:
    """No tracker's format has room for a second machine, so each further one gets a folder."""
    contexts = {file.context.machine: file.context for file in run.files if file.benches}
    files = {}
    for number, (machine, held) in enumerate(contests.items(), 1):
        folder = f"machine-{number}/" if number > 1 else ""
        files[f"{folder}google-benchmark.json"] = trackers.google_benchmark(held, contexts[machine])
        files[f"{folder}github-action-benchmark.json"] = trackers.github_action_benchmark(held)
        files[f"{folder}bencher.json"] = trackers.bencher(held)
    return files


def exports(
    run: Run, contests: dict[Machine, list[Contest]], changes: Comparison | None
) -> dict[str, bytes]:
    texts = {**sheets(run, contests), **tracker_files(run, contests)}
    if changes:
        texts["changes.md"] = as_markdown(changes)
    files = {name: text.encode() for name, text in texts.items()}
    for number, file in enumerate(run.files, 1):
        files[f"results/{number}-{file.kind}.json"] = file.content
    files[SCHEMA.name] = SCHEMA.read_bytes()
    return {f"exports/{name}": content for name, content in files.items()}
