"""Each starter works outside the checkout, by the steps that `ecsuite new` prints."""

import json

import pytest

from adapters.kits.tests.steps import (
    FOLDER,
    assert_plays_a_game,
    play_a_game,
    printed_steps,
    shell,
    use_dotnet,
)
from scripts.tests.tools import need_kit


def assert_passes_core(steps, tmp_path):
    script = [step + " --json r.json" if " check " in step else step for step in steps]
    run = shell("\n".join(script), tmp_path)
    assert run.returncode == 0, run.stdout + run.stderr
    rows = json.loads((tmp_path / FOLDER / "r.json").read_text())["results"]
    assert sum(row["outcome"] == "pass" for row in rows) >= 40
    return run


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_a_pipe_starter_passes_core_and_plays_a_game(ecsuite, tmp_path, language):
    need_kit(language)
    steps = printed_steps(ecsuite, language)
    assert_passes_core(steps, tmp_path)
    assert_plays_a_game(steps, tmp_path)


@pytest.mark.parametrize(
    ("language", "source", "step"),
    [("python", "steps.py", "def propagate("), ("javascript", "steps.mjs", "  follow(")],
)
def test_a_game_that_needs_a_missing_step_is_unsupported(ecsuite, tmp_path, language, source, step):
    need_kit(language)
    steps = printed_steps(ecsuite, language)
    file = tmp_path / FOLDER / source
    file.write_text(file.read_text().replace(step, step.replace("(", "Not(")))
    row = play_a_game(steps, tmp_path)
    assert row["outcome"] == "unsupported"
    assert "has no steps for" in row["message"]


def assert_an_exception_is_a_crash(steps, tmp_path, source, statement, throw):
    toy = tmp_path / FOLDER / source
    toy.write_text(toy.read_text().replace(statement, throw))
    check = " --case 'core/destroy*' --case 'core/remove*' --json r.json"
    run = shell("\n".join(steps) + check, tmp_path)
    assert run.returncode == 1
    assert "toy broke" in run.stdout
    rows = json.loads((tmp_path / FOLDER / "r.json").read_text())["results"]
    assert "crash" in {row["outcome"] for row in rows}


def test_the_cpp_starter_passes_core_and_an_exception_is_a_crash(ecsuite, tmp_path):
    steps = printed_steps(ecsuite, "cpp")
    assert_passes_core(steps, tmp_path)
    assert_plays_a_game(steps, tmp_path)
    removal = "entities.at(holder).erase(component);"
    throw = f'if (holder) throw std::runtime_error("toy broke"); {removal}'
    toy = tmp_path / FOLDER / "toy.hpp"
    toy.write_text("#include <stdexcept>\n" + toy.read_text())
    assert_an_exception_is_a_crash(steps, tmp_path, "toy.hpp", removal, throw)


def test_the_cpp_starter_is_caught_once_it_leaks(ecsuite, tmp_path):
    script = "\n".join(printed_steps(ecsuite, "cpp"))
    script = script.replace("--profile core", "--profile ownership")
    assert shell(script, tmp_path).returncode == 0
    toy = tmp_path / FOLDER / "toy.hpp"
    leak = "new auto(entities.extract(dying));"
    toy.write_text(toy.read_text().replace("entities.erase(dying);", leak))
    run = shell(script, tmp_path)
    assert run.returncode == 1
    assert "OWN-2" in run.stdout
    assert "OWN-9" in run.stdout


def test_the_java_starter_passes_core_and_an_exception_is_a_crash(ecsuite, tmp_path):
    need_kit("java")
    steps = printed_steps(ecsuite, "java")
    assert_passes_core(steps, tmp_path)
    assert "without the full JIT" in play_a_game(steps, tmp_path)["message"]
    assert_plays_a_game(
        [step.replace("java.options", "timing.options") for step in steps], tmp_path
    )
    throw = 'throw new IllegalStateException("toy broke");'
    assert_an_exception_is_a_crash(
        steps, tmp_path, "adapter/Toy.java", "entities.remove(entity);", throw
    )


def test_the_csharp_starter_passes_core_and_an_exception_is_a_crash(
    ecsuite, prefix, tmp_path, monkeypatch
):
    use_dotnet(prefix, monkeypatch)
    steps = printed_steps(ecsuite, "csharp")
    assert_passes_core(steps, tmp_path)
    assert_plays_a_game(steps, tmp_path)
    throw = 'throw new InvalidOperationException("toy broke");'
    assert_an_exception_is_a_crash(steps, tmp_path, "Toy.cs", "entities.Remove(entity);", throw)


def test_the_c_starter_is_checked_timed_and_guarded_by_ctest(ecsuite, tmp_path):
    steps = printed_steps(ecsuite, "c")
    run = assert_passes_core(steps, tmp_path)
    assert "get_random" in run.stdout
    assert_plays_a_game(steps, tmp_path)

    test = "cmake --build build && ctest --test-dir build --no-tests=error --output-on-failure"
    assert shell(test, tmp_path / FOLDER).returncode == 0

    toy = tmp_path / FOLDER / "toy.c"
    toy.write_text(toy.read_text().replace("&= ~(1U << component)", "= 0"))
    broken = shell(test, tmp_path / FOLDER)
    assert broken.returncode != 0
    assert "CMP-6" in broken.stdout


def test_the_rust_starter_passes_core_and_a_panic_is_a_crash(ecsuite, tmp_path):
    need_kit("rust")
    steps = printed_steps(ecsuite, "rust")
    assert_passes_core(steps, tmp_path)
    assert_plays_a_game(steps, tmp_path)

    toy = tmp_path / FOLDER / "src" / "toy.rs"
    deletion = "self.entities.remove(&id);"
    toy.write_text(toy.read_text().replace(deletion, f'assert!(id != 2, "toy broke"); {deletion}'))
    run = shell("\n".join(steps) + " --json r.json", tmp_path)
    assert run.returncode == 1
    assert "toy broke" in run.stdout
    rows = json.loads((tmp_path / FOLDER / "r.json").read_text())["results"]
    assert {row["outcome"] for row in rows} == {"pass", "crash", "unsupported"}


RUST_REFERENCES = """
    fn reference_new(&mut self, entity: Entity, id: Id) -> Answer<usize> {
        Ok(entity as usize * 1000 + id.number as usize)
    }

    fn reference_get(&mut self, key: usize, data: &mut [u8]) -> Answer {
        self.get(key as Entity / 1000, Id::plain(key as u32 % 1000), data)
    }

    fn query("""


def test_a_rust_adapter_can_claim_references(ecsuite, tmp_path):
    need_kit("rust")
    steps = printed_steps(ecsuite, "rust")
    source = tmp_path / FOLDER / "src" / "lib.rs"
    claiming = source.read_text().replace('&["add",', '&["references", "add",')
    source.write_text(claiming.replace("    fn query(", RUST_REFERENCES))
    assert_passes_core(steps, tmp_path)
    rows = json.loads((tmp_path / FOLDER / "r.json").read_text())["results"]
    assert "pass" in {row["outcome"] for row in rows if "CMP-12" in row["clauses"]}


RUST_FLAT_HIERARCHY = """
    fn walk(&mut self, terms: &[Term]) -> Answer<Vec<Entity>> {
        let mut found = Vec::new();
        if terms.iter().all(|term| term.matching != Match::AnAncestorHas) {
            let is_own = |term: &Term| term.matching != Match::NoAncestorHas;
            let own: Vec<_> = terms.iter().copied().filter(is_own).collect();
            self.query(&own, &mut |entities, _| found.extend(entities))?;
        }
        Ok(found)
    }

    fn query("""

WALK_OF_ROOTS = """case roots
spawn a A=1
spawn b B=2
walk A -> a
walk A !^B -> a
walk A ^B -> none
"""


def test_a_rust_adapter_is_sent_walks_and_ancestor_terms(ecsuite, tmp_path):
    need_kit("rust")
    steps = printed_steps(ecsuite, "rust")
    source = tmp_path / FOLDER / "src" / "lib.rs"
    claiming = source.read_text().replace('&["add",', '&["pairs", "walk", "ancestor-terms", "add",')
    claiming = claiming.replace("kind.traits == 0", "kind.number <= ecsuite::catalogue::CHILD_OF")
    source.write_text(claiming.replace("    fn query(", RUST_FLAT_HIERARCHY))
    (tmp_path / "roots.ecs").write_text(WALK_OF_ROOTS)
    script = "\n".join(steps).replace("--profile core", "--cases ../roots.ecs --json r.json")
    run = shell(script, tmp_path)
    assert run.returncode == 0, run.stdout + run.stderr
    [row] = json.loads((tmp_path / FOLDER / "r.json").read_text())["results"]
    assert row["outcome"] == "pass"


def test_nothing_is_overwritten(ecsuite, tmp_path):
    (tmp_path / "adapter.py").write_text("mine")
    run = ecsuite("new", "python", ".")
    assert run.returncode == 2
    assert "is not empty" in run.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("arguments", [["cobol", "x"], ["..", "x"], ["c"], ["c", "x", "y"]])
def test_bad_usage_writes_nothing(ecsuite, tmp_path, arguments):
    assert ecsuite("new", *arguments).returncode == 2
    assert list(tmp_path.iterdir()) == []
