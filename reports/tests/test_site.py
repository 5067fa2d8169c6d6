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
})"""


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
            seen[page] = tab.evaluate(INSPECT) | {"overflow": []}
            for width in (360, 1280):
                tab.set_viewport_size({"width": width, "height": 800})
                if tab.evaluate("document.documentElement.scrollWidth") > width:
                    seen[page]["overflow"].append(width)
            seen[page] |= {"requests": requests[:], "complaints": complaints[:]}
            requests.clear()
            complaints.clear()
        browser.close()
    assert len(seen) == 17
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
    for page in (*site.glob("differences-*"), site / "games.html", site / "conformance.html"):
        assert WORDS[9:50] in browsed[page]["text"], page


def test_the_first_screen_answers_three_questions(site, browsed):
    text = " ".join(browsed[site / "index.html"]["text"].split())
    assert "Passing every case: ● recs." in text
    assert "Of 2 contests: ● recs wins 2." in text
    assert "5 regressions" in text
    assert "own reference library" in text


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
