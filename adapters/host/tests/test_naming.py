"""How adapters are named, and what is said when one cannot be used."""

import json
import shutil

import pytest

ONE_CASE = "case one\nspawn a A=1\nget a A -> 1\n"


@pytest.fixture
def recs_plugin(prefix):
    return prefix / "lib/ecsuite/adapters/recs.so"


@pytest.mark.parametrize(
    ("adapter", "cause"),
    [
        ("flex", "unknown adapter 'flex'"),
        ("missing.so", "cannot find the plug-in missing.so"),
        ("./", "is a folder"),
        ("notes.txt", "does not load as a plug-in"),
        ("recs+turbo", "no variant 'recs+turbo'"),
        ("=recs", "LABEL=ADAPTER"),
        ("pipe: ", "needs a command"),
        ("arrays", "only serves 'ecsuite bench'"),
    ],
)
def test_a_name_that_leads_nowhere(ecsuite, tmp_path, adapter, cause):
    (tmp_path / "notes.txt").write_text("no plug-in")
    run = ecsuite("check", adapter)
    assert run.returncode == 2
    assert cause in run.stderr


@pytest.mark.parametrize(
    ("plugin", "way", "cause"),
    [
        ("entryless", "", "entry symbol ecsuite_adapter_entry"),
        ("bad", "version", "ABI version 99"),
        ("bad", "null", "returned null"),
        ("bad", "crash", r"no licence \x1b[31mfound"),
        ("bad", "hang", "still running after 1 s"),
    ],
)
def test_a_plugin_that_does_not_load(ecsuite, prefix, plugin, way, cause):
    path = prefix / "adapters/host" / f"{plugin}.so"
    run = ecsuite("check", path, env={"BAD_PLUGIN": way, "ECSUITE_LOAD_SECONDS": "1"})
    assert run.returncode == 2
    assert f"cannot use {path}" in run.stderr
    assert cause in run.stderr


def test_a_missing_or_broken_peer_does_not_stop_recs(ecsuite, prefix, recs_plugin, tmp_path):
    adapters = tmp_path / "prefix/lib/ecsuite/adapters"
    adapters.mkdir(parents=True)
    (tmp_path / "prefix/share").symlink_to(prefix / "share")
    shutil.copy(recs_plugin, adapters)
    (adapters / "hecs.so").write_text("cut short")
    (tmp_path / "one.ecs").write_text(ONE_CASE)
    elsewhere = {"ECSUITE_PREFIX": str(tmp_path / "prefix")}

    everything = ecsuite("check", "--cases", "one.ecs", env=elsewhere)
    assert everything.returncode == 0
    assert "leaving out hecs" in everything.stderr

    named = ecsuite("check", "bevy", env=elsewhere)
    assert named.returncode == 2
    assert "bevy is not built. It needs cargo" in named.stderr


def test_labels_tell_builds_apart(ecsuite, recs_plugin, tmp_path):
    shutil.copy(recs_plugin, tmp_path / "é =1.so")
    (tmp_path / "one.ecs").write_text(ONE_CASE)
    adapters = ["recs", "é =1.so", f"</b> new={recs_plugin}"]
    assert ecsuite("check", *adapters, "--cases", "one.ecs", "--json", "r.json").returncode == 0
    rows = json.loads((tmp_path / "r.json").read_text())["results"]
    assert [row["adapter"] for row in rows] == ["recs", "recs-2", "</b> new"]

    twice = ecsuite("check", "a=recs", "a=recs")
    assert twice.returncode == 2
    assert "two adapters have the label 'a'" in twice.stderr
