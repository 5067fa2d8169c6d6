"""Collects the site's files as pages are rendered and charts are drawn."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import jinja2

from .. import figures, stats
from ..ranking import family, is_reference
from ..results.rows import COUNTED_UNITS, FAILURES
from ..results.run import Run
from ..text import clause_words, first_sentence, shortened, slug
from .charts.canvas import Chart
from .charts.games import shares_of
from .charts.speed import unit_words
from .palette import Look

FOLDER = Path(__file__).parent
STATIC_FILES = ("style.css", "icon.svg")


class Image(NamedTuple):
    path: str
    width: int
    height: int
    description: str


class Pages:
    def __init__(self, run: Run, title: str, menu: dict[str, str], looks: dict[str, Look]) -> None:
        self.run, self.menu, self.looks = run, menu, looks
        floors = {row.adapter for row in run.benches if row.is_floor}
        self.library_pages = {
            name: f"library-{slug(name)}" for name in run.libraries if name not in floors
        }
        self.files = {name: (FOLDER / name).read_bytes() for name in STATIC_FILES}
        self.templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(FOLDER / "templates"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.templates.globals.update(
            run=run, site_title=title, menu=menu, looks=looks, stats=stats, failures=FAILURES
        )
        self.templates.globals.update(counted_units=COUNTED_UNITS, library_pages=self.library_pages)
        self.templates.filters.update(
            number=figures.number,
            compact=figures.count,
            size=figures.size,
            duration=figures.duration,
            change=figures.change,
            plural=figures.plural,
            unit_words=unit_words,
            shortened=shortened,
            clause_words=clause_words,
            first_sentence=first_sentence,
            slug=slug,
            family=family,
            shares=shares_of,
        )
        self.templates.tests.update(reference=is_reference)

    def image(self, chart: Chart, description: str) -> Image:
        """Named by its content, so that a cached page never shows another run's chart."""
        path = f"charts/{hashlib.sha256(chart.svg).hexdigest()[:16]}.svg"
        self.files[path] = chart.svg
        return Image(path, chart.width, chart.height, description)

    def render(self, template: str, page: str = "", /, **values: object) -> None:
        """A page is named after its template unless it is given a name."""
        name = page or template
        html = self.templates.get_template(f"{template}.html").render(page=name, **values)
        self.files[f"{name}.html"] = html.encode()
