"""The suite catches the faults that old releases of koota shipped with."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

APPENDED_CHILD = "hierarchy/a-new-child-changes-the-list"


def built(folder):
    if not folder.exists():
        pytest.skip("koota is not built with its tests")
    return folder


def node(*arguments):
    return "pipe:" + shlex.join(["node", *map(str, arguments)])


@pytest.fixture
def check(ecsuite, tmp_path):
    """Gives the version that an adapter reports, and its row for one case."""

    def run(adapter, case):
        ecsuite("check", adapter, "--case", case, "--json", "check.json")
        results = json.loads((tmp_path / "check.json").read_text())
        [library] = results["context"]["libraries"].values()
        [row] = results["results"]
        return library["version"], row

    return run


@pytest.mark.parametrize(
    ("case", "step"),
    [
        ("events/a-write-through-a-query-reaches-the-observer-that-is-left", "events second"),
        ("changes/the-first-poll-has-a-change-since-the-tracker-was-made", "poll t"),
        ("core/no-term-forgets-the-destroyed", "query"),
        ("core/missing-first-id-does-not-spare-the-second", "has e B"),
    ],
)
def test_a_fault_of_0_2_2_fails_a_case_that_the_bundled_release_passes(check, prefix, case, step):
    package = built(prefix / "old-koota/node_modules/koota")

    version, row = check(node(Path(__file__).with_name("adapter-0.2.mjs"), package), case)

    assert (version, row["outcome"], row["step"]) == ("0.2.2", "fail", step)
    assert check("koota", case)[1]["outcome"] == "pass"


@pytest.mark.parametrize(
    "case",
    [
        "events/a-write-through-a-query-is-observed",
        "changes/a-set-is-a-change",
        "core/no-term-yields-everything",
        "core/missing-last-id-does-not-spare-the-first",
    ],
)
def test_0_2_2_passes_the_neighbour_of_each_such_case(check, prefix, case):
    package = built(prefix / "old-koota/node_modules/koota")

    _, row = check(node(Path(__file__).with_name("adapter-0.2.mjs"), package), case)

    assert row["outcome"] == "pass"


def test_an_append_that_does_not_flag_the_list_is_caught(check, prefix, tmp_path):
    """The fault of 0.6.3, put back into a copy of the bundled release."""
    copy = shutil.copytree(built(prefix / "share/ecsuite/peers/koota"), tmp_path / "koota")
    [bundle] = copy.glob("node_modules/koota/dist/chunk-*.js")
    flagging = r"(_appendWithoutSync\(item\) \{[^}]*?)setChanged\(.*\);"
    faulty, count = re.subn(flagging, r"\1", bundle.read_text())
    assert count == 1
    bundle.write_text(faulty)

    _, row = check(node(copy / "adapter.mjs"), APPENDED_CHILD)

    assert (row["outcome"], row["step"]) == ("fail", "poll t")
    assert check("koota", APPENDED_CHILD)[1]["outcome"] == "pass"
