"""The front page's ranking, the page of each library, and marks in charts."""

import re
from xml.etree import ElementTree

from reports.tests.samples import bench_row, check_row, game_rows

JVM = {"runtime": "JVM"}


def plain(text):
    return re.sub(r"[●■▲◆▼✚✖★○□△◇▽] ", "", text)


def chart_texts(tmp_path):
    drawings = (ElementTree.parse(path).getroot() for path in tmp_path.glob("site/charts/*.svg"))
    return [text.strip() for drawing in drawings for text in drawing.itertext()]


def test_the_front_page_ranks_what_can_be_shipped_within_its_runtime(report, tmp_path):
    frames = {"recs": (50, 50), "a": (400, 100), "b": (100, 100), "b+fast": (100, 100)}
    frames["c"] = (102, 102)
    rows = [
        row
        for name, levels in frames.items()
        for game, level in zip(("one", "two"), levels, strict=True)
        for row in game_rows(name, level, game)
    ]
    rows += [*game_rows("j", 10, "one", **JVM), *game_rows("j", 900, "two", **JVM)]
    rows += game_rows("quitter", 20, "one", **JVM)
    pages = report("bench", rows)
    assert (
        "Native 1 b 1.00× 100 100 b+fast 1.00× 100 100 1 c 1.02× 102 102 3 a 2.00× 400 100 "
        "recs reference 0.500× 50.0 50.0 "
        "JVM by the 1 game that all ran 1 j 1.00× 10.0 900 2 quitter 2.00× 20.0 –"
    ) in plain(pages["index"])
    assert "one 4.00 3 of 3 400 µs 1,600 µs 3.00 MiB systems 75%" in pages["library-a"]
    assert "recs reference 50.0 0.500" in pages["games"]
    assert {"recs (ref.)", "400 µs", "spawning"} <= set(chart_texts(tmp_path))
    sheet = (tmp_path / "site/exports/bench.csv").read_text()
    assert re.search(r"^recs,game:one,.*,best,", sheet, re.MULTILINE)


def test_without_games_the_workloads_rank_and_show_strengths(report):
    levels = {"spawn": (10, 40), "has": (90, 10)}
    rows = [
        bench_row(name, level, workload=workload)
        for workload, pair in levels.items()
        for name, level in zip("ab", pair, strict=True)
    ]
    rows += [bench_row("arrays", 1)]
    rows += [bench_row("a", workload="walk", outcome="unsupported", message="no trees")]
    pages = report("bench", rows)
    assert "1 b 2.00× 2 a 3.00×" in plain(pages["index"])
    assert "library-arrays" not in pages
    page = pages["library-a"]
    assert re.search(r"best workloads [^0-9]* spawn 10k best 1 of 2 10.0 ns Furthest behind", page)
    assert re.search(r"Furthest behind [^0-9]* has 10k 9.00 2 of 2 90.0 ns Every", page)
    assert "walk 10k unsupported: no trees" in page


def test_a_librarys_page_has_faults_by_cause_and_what_did_not_run(report):
    program = {"known": True, "reproduction": {"repro/a.c": "int main;"}}
    rows = [
        check_row(case="core/ok"),
        check_row("lib", "core/a", "fail", reason="lost (repro/a.c)", hint="declare it", **program),
        check_row("lib", "core/b", "crash", reason="gone (repro/a.c)", text="spawn", **program),
        check_row("lib", "core/new", "fail"),
        check_row("lib", "core/c", "unsupported", message="needs none-of"),
    ]
    declared = {"dead-read": "error", "dead-has": "as-get", "worlds": "1000"}
    library = {
        "version": "1.2",
        "features": {"core": {"add": True, "none-of": False}},
        "declarations": {topic: {"value": value} for topic, value in declared.items()},
    }
    battery = [*(row["case"] for row in rows), "core/left-out"]
    pages = report("check", rows, libraries={"lib": library}, battery=battery)
    assert "lib 1.2 4 of 6 cases incomplete 1 new failure , 1 known fault" in pages["index"]
    for words in (
        "lost fail, 2 cases",
        "Hint: declare it Also seen in core/b. On its own API repro/a.c int main;",
        "### `lost` Found in `lib 1.2`. On the library's own API, `repro/a.c`: ``` int main; ```",
        "does not claim: Query for entities that lack a component. (none-of) Why",
        "this run left them out 1 case needs none-of 1 case",
        "lib reports an error. dead-has",
        "If you need many worlds at once, lib allows 1,000.",
    ):
        assert words in pages["library-lib"]


def test_a_clipped_interval_is_marked_with_its_true_end(report, tmp_path):
    rows = [
        bench_row(name, samples=[10, 10, 10, end, end], entities=entities)
        for name, end in (("a", 70), ("b", 90), ("c", 11))
        for entities in (10, 100)
    ]
    report("bench", rows)
    texts = chart_texts(tmp_path)
    assert {text for text in texts if "(to" in text} == {"10.0 tie (to 70.0)", "10.0 tie (to 90.0)"}
    assert texts.count("↑") == 6
