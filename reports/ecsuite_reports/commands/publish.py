"""Add a run to a history, and make the site of the latest run, with trends and what changed.

The files given are one run. Publishing the same files again adds nothing.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import Status
from ..files import check_site_folder, write_site
from ..history import store
from ..history.timeline import Timeline
from ..results.file import read_files
from . import report


def add_arguments(parser: ArgumentParser) -> None:
    report.add_arguments(parser)
    parser.add_argument(
        "--history", type=Path, required=True, metavar="DIR", help="the folder of earlier runs"
    )


def main(arguments: Namespace) -> Status:
    files = read_files(arguments.files)
    from ..site.build import build_site

    with store.locked(arguments.history):
        # Nothing is written until the site is known to build.
        fresh = store.new_entry(arguments.history, files)
        timeline = Timeline(store.entries_with(arguments.history, fresh))
        site = build_site(timeline.latest, arguments.title, timeline)
        check_site_folder(arguments.out, site)
        store.save(fresh)
        write_site(arguments.out, site)
    report.announce(timeline.latest, arguments.out)
    return Status.OK
