"""`list --differences`, the site's pages of it, and its cases on every library that is built.

conformance/tests/test_habits.c runs the same cases on the model.
"""

import html
import json
import re
import subprocess
from itertools import combinations

import pytest

from ecsuite_reports.differences import HABITS, Side, differences
from ecsuite_reports.results.file import read_file
from ecsuite_reports.results.rows import FAILURES
from reports.tests.samples import check_row, save

# Cases that loop up to a limit beyond this are left to the model, for the time that they take.
LARGEST_LIMIT = 5000
HELD_BACK = ("", "undefined", "unsupported")
# Where a library falls short of what it declares, and its known failures say so.
FAULTS = {("dominion", "dead-destroy"), ("shipyard", "reset-events")}


@pytest.fixture(scope="module")
def built(prefix, tmp_path_factory):
    """The bundled libraries that are built, from a result file."""
    folder = tmp_path_factory.mktemp("built")
    (folder / "one.ecs").write_text("case one\nspawn e\n")
    command = [prefix / "bin/ecsuite", "check", "--cases", "one.ecs", "--json", "check.json"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=120)
    libraries = read_file(folder / "check.json").context.libraries
    return [Side(*each) for each in libraries.items()]


def squeezed(text):
    return " ".join(text.split())


def words_of(found):
    """Each difference, as the terminal and the page both have it."""
    labels = (found.first.label, found.second.label)
    for each in found.behaviour:
        answers = zip(each.answers, labels, strict=False)
        last = [f"{each.steps[-1]} -> {answer} # {label}" for answer, label in answers]
        yield squeezed(" ".join([each.name, each.sentence, *each.steps[:-1], *last]))
    for profiles in (found.only_first, found.only_second):
        for each in (each for lacked in profiles.values() for each in lacked):
            case = [*each.steps, "->", *each.answers] if each.steps else []
            yield squeezed(" ".join([each.sentence, f"({each.name})", *case]))


def assert_same(printed, pairs):
    """Between the differences there is nothing but headings."""
    rest, headings = squeezed(printed).removeprefix(HABITS["key"]), []
    for words in (words for found in pairs for words in words_of(found)):
        heading, found, rest = rest.partition(words)
        assert found, words
        headings.append(heading)
    assert not re.search(r"->|\(|, but ", " ".join([*headings, rest]))


def page_text(path):
    return squeezed(html.unescape(re.sub(r"<[^>]*>", "", path.read_text())))


def test_list_and_the_site_tell_the_same(ecsuite, command, prefix, tmp_path):
    libraries = ("recs", f"mine={prefix}/tests/toy.so")
    (tmp_path / "one.ecs").write_text("case one\nspawn e\n")
    ecsuite("check", *libraries, "--cases", "one.ecs", "--json", "check.json")
    sides = read_file(tmp_path / "check.json").context.libraries.items()
    found = differences(*(Side(*each) for each in sides))
    printed = ecsuite("list", *libraries, "--differences").stdout
    assert_same(printed, [found])
    assert (
        "When you read a component of a destroyed entity, recs reports an error, but mine may do "
        "anything, even crash. spawn e A=1 destroy e get e A -> error dead # recs "
        "get e A -> undefined # mine"
    ) in squeezed(printed)
    assert "recs declares no limit, but mine allows 2." in squeezed(printed)
    assert "conflicts" not in printed.splitlines()
    assert ecsuite("list", libraries[1], "--differences").stdout == printed

    assert command("report", "check.json", "--out", "site")[0] == 0
    assert 'href="differences-recs.mine.html"' in (tmp_path / "site/differences.html").read_text()
    page = page_text(tmp_path / "site/differences-recs.mine.html")
    assert [words for words in words_of(found) if words not in page] == []


def test_they_tell_the_same_of_the_bundled_libraries(ecsuite, built):
    for first in {built[0].label: built[0], built[-1].label: built[-1]}.values():
        others = [side for side in built if side != first]
        names = [side.label for side in others]
        printed = ecsuite("list", first.label, *names, "--differences").stdout
        assert_same(printed, [differences(first, other) for other in others])


@pytest.mark.parametrize(
    ("theirs", "topics"),
    [
        ("dead-has=error", []),
        ("dead-has=ignored", ["dead-has"]),
        ("dead-read=ignored", ["dead-read"]),
    ],
)
def test_a_topic_that_follows_another_is_compared_by_what_it_comes_to(
    ecsuite, prefix, tmp_path, theirs, topics
):
    env = {"REDECLARED": str(prefix / "lib/ecsuite/adapters/recs.so"), "DECLARES": theirs}
    libraries = ("recs", f"other={prefix}/tests/redeclared.so")
    (tmp_path / "one.ecs").write_text("case one\nspawn e\n")
    ecsuite("check", *libraries, "--cases", "one.ecs", "--json", "check.json", env=env)
    sides = read_file(tmp_path / "check.json").context.libraries.items()
    found = differences(*(Side(*each) for each in sides))
    assert [each.name for each in found.behaviour if each.name in HABITS["choices"]] == topics
    assert_same(ecsuite("list", *libraries, "--differences", env=env).stdout, [found])


def cases_by_library(built):
    """Steps, answer and topic of all that is shown for any two. An empty answer is a lacked one."""
    shown = {side.label: set() for side in built}
    for first, second in combinations(built, 2):
        found = differences(first, second)
        for each in found.behaviour:
            for side, answer in zip((first, second), each.answers, strict=False):
                shown[side.label].add((each.steps, answer, each.name))
        for owner, other, only in (
            (first, second, found.only_first),
            (second, first, found.only_second),
        ):
            for each in (each for lacked in only.values() for each in lacked if each.steps):
                shown[owner.label].add((each.steps, each.answers[0], each.name))
                shown[other.label].add((each.steps, "", each.name))
    return shown


def is_quick(steps):
    return all(int(number) <= LARGEST_LIMIT for number in re.findall(r"\.\.(\d+)", " ".join(steps)))


def test_each_library_gives_the_answers_that_are_shown_for_it(ecsuite, built, tmp_path):
    """`check` holds back what a library declares undefined, and says that it did."""
    shown, wrong = cases_by_library(built), []
    for label, library in built:
        cases = sorted(case for case in shown[label] if is_quick(case[0]))
        lines = ["case first", "spawn e"]
        for number, (steps, answer, topic) in enumerate(cases):
            declared = library.declarations.get(topic)
            expected = (
                "any" if answer in HELD_BACK else re.sub(", once .*| or unsupported", "", answer)
            )
            lines += [f"case {number}", *([f"given {topic}={declared.value}"] if declared else [])]
            lines += [*steps[:-1], f"{steps[-1]} -> {expected}"]
        (tmp_path / "shown.ecs").write_text("\n".join(lines))
        done = ecsuite("check", label, "--cases", "shown.ecs", "--json", "shown.json")
        assert done.returncode in (0, 1), done.stderr
        rows = {
            row["case"]: row for row in json.loads((tmp_path / "shown.json").read_text())["results"]
        }
        for number, (_, answer, topic) in enumerate(cases):
            outcome, message = rows[str(number)]["outcome"], rows[str(number)].get("message", "")
            if (label, topic) in FAULTS:
                is_right = outcome in FAILURES
            elif answer == "undefined" and topic in HABITS["choices"]:
                is_right = message.startswith("undefined in this library")
            elif outcome == "unsupported":
                is_right = not answer or answer.endswith(("unsupported", "undefined"))
            else:
                is_right = outcome == "pass" and answer not in HELD_BACK
            if not is_right:
                wrong.append((label, topic, answer, outcome, message))
    assert not wrong, "\n".join(map(str, wrong))


def test_files_of_an_earlier_and_of_a_later_release_have_differences(command, tmp_path):
    def library(features, **values):
        declarations = {name.replace("_", "-"): {"value": value} for name, value in values.items()}
        return {"features": {"core": features}, "declarations": declarations}

    libraries = {
        "a": library(
            {"add": True, "masks": True, "fly": True},
            set_missing="adds",
            tides="high",
            mask_bits="8",
        ),
        "b": library(
            {"add": True, "masks": False, "fly": False},
            set_missing="sulks",
            tides="low",
            worlds="4",
        ),
    }
    save(tmp_path / "check.json", "check", [check_row("a"), check_row("b")], libraries=libraries)
    assert command("report", "check.json", "--out", "site")[0] == 0
    page = page_text(tmp_path / "site/differences-a.b.html")
    assert "a adds it, but b declares sulks." in page
    assert "On tides, a declares high, but b declares low." in page
    assert "a declares no limit, but b allows 4." in page
    assert "Use fly." in page
    assert "mask-bits" not in page


def test_list_points_to_the_differences_and_refuses_what_has_none(ecsuite, prefix):
    toy = prefix / "tests/toy.so"
    assert "--differences" in ecsuite("list", "recs", toy).stdout
    assert "They declare the same" in ecsuite("list", "recs", "recs", "--differences").stdout
    for words in ([], ["--cases"], ["recs", "arrays"]):
        assert ecsuite("list", *words, "--differences").returncode == 2
    printed = ecsuite("list", f"a\x1b[2J\nb={toy}", "--differences").stdout
    assert ("\x1b" in printed, "a\\x1b[2J" in printed) == (False, True)
