"""A bundled adapter builds outside the checkout, against another copy of its library."""

import json

import pytest

from adapters.kits.tests.steps import FOLDER, assert_plays_a_game, printed_steps, shell


@pytest.fixture
def exported(ecsuite, prefix, tmp_path):
    """Runs the printed steps, with a user's own before the check. Gives the library's version."""

    def run(name, before_build="", before_check="", crashes=(), options="", plays=False):
        if not list(prefix.glob(f"lib/ecsuite/adapters/{name}.*")):
            pytest.skip(f"{name} is not built, so its tools may be missing")
        enter, *build, check = printed_steps(ecsuite, name)
        steps = [enter, before_build, *build, before_check, f"{check} {options} --json r.json"]
        ran = shell("\n".join(steps), tmp_path)
        assert ran.returncode == bool(crashes), ran.stdout + ran.stderr
        results = json.loads((tmp_path / FOLDER / "r.json").read_text())
        assert sum(row["outcome"] == "pass" for row in results["results"]) > 80
        crashed = [row for row in results["results"] if row["outcome"] == "crash"]
        assert {row["case"] for row in crashed} >= set(crashes)
        if plays:
            assert_plays_a_game([enter, check.replace("java.options", "timing.options")], tmp_path)
        [library] = results["context"]["libraries"].values()
        return library["version"]

    return run


def test_hecs_builds_against_an_older_release_and_shows_its_mended_fault(exported):
    crashes = ["core/single-spawn-after-a-bulk-spawn-took-the-free-slot"]
    assert exported("hecs", before_build="cargo add hecs@=0.11.0", crashes=crashes) == "0.11.0"


def test_koota_runs_against_a_linked_copy_of_another_release(exported, tmp_path, monkeypatch):
    # A link goes through npm's global folder. That moves, and the settings in it must stay.
    settings = shell("npm config get globalconfig", tmp_path).stdout.strip()
    monkeypatch.setenv("npm_config_globalconfig", settings)
    monkeypatch.setenv("npm_config_prefix", str(tmp_path / "global"))
    link = """mkdir -p ../global/lib
        (cd .. && tar xf "$(npm pack --silent koota@0.6.5)")
        npm link --ignore-scripts ../package"""
    # That release has no listeners for pairs, which the adapter claims.
    options = "--profile core,relations"
    assert exported("koota", before_check=link, options=options, plays=True) == "0.6.5"


def test_entt_is_found_by_find_package(exported, prefix, monkeypatch):
    monkeypatch.setenv("CMAKE_PREFIX_PATH", str(prefix / "peers/entt"))
    assert exported("entt").startswith("3.")


def test_a_java_adapter_builds_with_maven(exported):
    assert exported("artemis", plays=True) == "2.3.0"


def test_a_python_adapter_installs_its_library(exported):
    assert exported("esper", plays=True) == "3.9"
