"""The pipe kits keep logs, trackers and the ledger, and run reactions, for their adapters."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from adapters.kits.tests.steps import FOLDER, printed_steps, shell, use_dotnet
from scripts.tests.tools import need_kit

WATCHED = Path(__file__).with_name("watched")


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "adapter.py"),
        ("javascript", "adapter.mjs"),
        ("java", "adapter/Adapter.java"),
        ("csharp", "World.cs"),
    ],
)
def test_a_kit_serves_what_lies_beyond_core(
    ecsuite, prefix, tmp_path, monkeypatch, language, source
):
    if language == "csharp":
        use_dotnet(prefix, monkeypatch)
    need_kit(language)
    steps = "\n".join(printed_steps(ecsuite, language))
    shutil.copy(WATCHED / Path(source).name, tmp_path / FOLDER / source)
    cases = shlex.join(["--cases", str(WATCHED / "kit.ecs"), "--json", "r.json"])

    run = shell(steps.replace("--profile core", cases), tmp_path)

    assert run.returncode == 0, run.stdout + run.stderr
    rows = json.loads((tmp_path / FOLDER / "r.json").read_text())["results"]
    assert len(rows) == (WATCHED / "kit.ecs").read_text().count("\ncase ")
    others = {Path(row["case"]).name: row["outcome"] for row in rows if row["outcome"] != "pass"}
    assert others == {"a-refused-observer-is-no-object": "unsupported"}
