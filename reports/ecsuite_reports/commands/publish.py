"""Add a run to a history, and make the site of the latest run, with trends and what changed.

The files given are one run. Publishing the same files again adds nothing.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import Status
from ..files import require_writable_folder
from ..history import store
from ..history.timeline import Timeline
from ..results.file import read_files
from ..site.folder import check_site_folder, write_site
from . import report


def add_arguments(parser: ArgumentParser) -> None:
    report.add_input_arguments(parser)
    parser.add_argument(
        "--history", type=Path, required=True, metavar="DIR", help="the folder of earlier runs"
    )
    site = parser.add_mutually_exclusive_group(required=True)
    site.add_argument("--out", type=Path, metavar="DIR", help="the site's folder")
    site.add_argument("--no-site", action="store_true", help="only add the run to the history")


def publish_with_site(fresh: store.Entry, arguments: Namespace) -> None:
    """Nothing is written until the site is known to build."""
    from ..site.build import build_site

    timeline = Timeline(store.entries_with(arguments.history, fresh))
    site = build_site(timeline.latest, arguments.title, timeline)
    check_site_folder(arguments.out, site)
    store.save(fresh)
    write_site(arguments.out, site)
    report.announce(timeline.latest, arguments.out)


def main(arguments: Namespace) -> Status:
    files = read_files(arguments.files)
    if not arguments.no_site:
        require_writable_folder(arguments.out)
    with store.locked(arguments.history):
        fresh = store.new_entry(arguments.history, files)
        if arguments.no_site:
            store.save(fresh)
        else:
            publish_with_site(fresh, arguments)
    return Status.OK
