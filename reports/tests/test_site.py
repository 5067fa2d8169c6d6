"""The site in a real browser, and hostile text in every output."""

import csv
import json
from pathlib import Path
from urllib.parse import unquote, urldefrag, urlparse
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

from ecsuite_reports.__main__ import main
from ecsuite_reports.text import slug
from reports.tests.samples import games_run, whole_run
from scripts.tests.tools import need_browser

NAME = "=$\\x$<u>`|*a*"
WORDS = (
    '=1+1 \x1b[2J</pre><u>x</u><img src="y"> "\' $\\frac{$ [l](z) \\| ``c`` @a {{7}} ../é日\ud800'
)
BROWSER_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

INSPECT = """() => ({
    links: [...document.links].map(link => link.href),
    ids: [...document.querySelectorAll('[id]')].map(element => element.id),
    brokenImages: [...document.images].filter(image => !image.naturalWidth).length,
    injected: document.querySelectorAll('u').length,
    text: document.body.textContent,
    bugReports: [...document.querySelectorAll('.paste')].map(element => element.textContent),
})"""
# Each answer of the first library in the front page's table.
ANSWERS_IN_VIEW = """() => ['.overall', 'td.game', '.checked', '.faults'].map(part => {
    const box = document.querySelector(`.board tbody ${part}`).getBoundingClientRect()
    return box.width > 0 && box.right <= innerWidth && box.bottom <= innerHeight
})"""
LIBRARY_PAGE = f"library-{slug(NAME)}.html"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    top = tmp_path_factory.mktemp("site")
    for number, folder in enumerate(("history/first", "second"), 1):
        whole_run(top / folder, number, NAME, WORDS)
        games_run(top / folder, number, NAME, WORDS)
    places = ["--history", str(top / "history"), "--out", str(top / "site")]
    assert main(["publish", str(top / "second"), *places, "--title", NAME]) == 0
    return top / "site"


def failure_of(request):
    """The icon loads after its page, so going to the next page may cut it short."""
    is_cut_short = request.url.endswith("icon.svg") and request.failure == "net::ERR_ABORTED"
    return [] if is_cut_short else [f"{request.url}: {request.failure}"]


@pytest.fixture(scope="module")
def browsed(site):
    """What the browser saw on each page."""
    seen = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need_browser(), args=BROWSER_FLAGS)
        tab = browser.new_context(offline=True).new_page()
        requests, complaints = [], []
        tab.on("request", lambda request: requests.append(request.url))
        tab.on("requestfailed", lambda request: complaints.extend(failure_of(request)))
        tab.on("console", lambda message: complaints.append(message.text))
        tab.on("pageerror", lambda error: complaints.append(str(error)))
        for page in site.glob("*.html"):
            tab.goto(page.as_uri())
            seen[page] = tab.evaluate(INSPECT) | {"overflow": [], "answers": []}
            for width in (360, 1280):
                tab.set_viewport_size({"width": width, "height": 800})
                if tab.evaluate("document.documentElement.scrollWidth") > width:
                    seen[page]["overflow"].append(width)
                if page.name == "index.html":
                    seen[page]["answers"] += tab.evaluate(ANSWERS_IN_VIEW)
            seen[page] |= {"requests": requests[:], "complaints": complaints[:]}
            requests.clear()
            complaints.clear()
        browser.close()
    assert len(seen) == 20
    return seen


def test_pages_load_cleanly_with_no_outside_request(site, browsed):
    for page, seen in browsed.items():
        assert (seen["complaints"], seen["brokenImages"]) == ([], 0), page
        assert all(url.startswith(site.as_uri()) for url in seen["requests"]), page


def test_no_link_is_broken(site, browsed):
    for page, seen in browsed.items():
        assert len(set(seen["ids"])) == len(seen["ids"]), page
        for link in seen["links"]:
            url, anchor = urldefrag(link)
            target = Path(unquote(urlparse(url).path))
            assert target.is_relative_to(site) and target.is_file(), (page, link)
            assert not anchor or anchor in browsed[target]["ids"], (page, link)


def test_no_page_is_wider_than_a_phone(browsed):
    assert {page.name: seen["overflow"] for page, seen in browsed.items() if seen["overflow"]} == {}


def test_hostile_text_stays_text_in_pages(site, browsed):
    for page, seen in browsed.items():
        assert (seen["injected"], NAME in seen["text"]) == (0, True), page
    named = ("games.html", "conformance.html", LIBRARY_PAGE)
    for page in (*site.glob("differences-*"), *(site / name for name in named)):
        assert WORDS[9:50] in browsed[page]["text"], page


def test_the_first_screen_answers_three_questions(site, browsed):
    seen = browsed[site / "index.html"]
    assert seen["answers"] == [True] * 8
    text = " ".join(seen["text"].split())
    assert "1.00×900 2 of 3 cases incomplete 1 new failure, 1 failed benchmark" in text
    assert "● recs reference 0.556×500 2 of 2 cases none found" in text
    assert "5 regressions" in text


def test_hostile_text_stays_text_in_a_bug_report(site, browsed):
    [report] = browsed[site / LIBRARY_PAGE]["bugReports"]
    blocks = MarkdownIt("commonmark").enable("table").parse(report)
    spans = [span for block in blocks for span in block.children or []]
    assert {span.type for span in spans} == {"text", "code_inline"}
    assert not any("$" in span.content for span in spans if span.type == "text")
    fenced = [block.content for block in blocks if block.type == "fence"]
    assert [WORDS[9:70] in text for text in fenced] == [True] * 7
    assert fenced[0].startswith("```\n") and "\n````\n# " in fenced[0]


def test_a_growth_setting_that_was_given_up_is_named(site, browsed):
    assert "Gave up on step:1@1 (ramp:1000, glibc)" in browsed[site / "growth.html"]["text"]


def test_hostile_text_stays_text_in_charts_and_badges(site):
    for folder in ("charts", "badges"):
        drawings = [ElementTree.parse(path).getroot() for path in (site / folder).rglob("*.svg")]
        assert any(NAME in text for drawing in drawings for text in drawing.itertext())


def test_hostile_text_stays_text_in_sheets_and_json(site):
    sheets = list((site / "exports").glob("*.csv"))
    assert len(sheets) == 6
    for path in sheets:
        with path.open(newline="") as stream:
            cells = [cell for row in csv.reader(stream) for cell in row]
        assert f"'{NAME}" in cells
        assert not any(cell.startswith("=") for cell in cells)
    assert any(NAME in name for name in json.loads((site / "exports/bencher.json").read_text()))


def test_hostile_text_stays_text_in_markdown(site):
    blocks = (
        MarkdownIt("commonmark").enable("table").parse((site / "exports/changes.md").read_text())
    )
    spans = [span for block in blocks for span in block.children or []]
    assert {span.type for span in spans} == {"text", "code_inline", "strong_open", "strong_close"}
    code = [span.content for span in spans if span.type == "code_inline"]
    assert NAME in code
    assert any(WORDS[9:70] in text for text in code)
    assert not any("$" in span.content for span in spans if span.type == "text")


def test_hostile_text_cannot_drive_a_terminal(site, command):
    status, output = command("compare", site.parent / "history/first", site.parent / "second")
    assert (status, NAME in output, "\x1b" in output) == (1, True, False)
