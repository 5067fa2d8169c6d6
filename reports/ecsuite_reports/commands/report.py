"""Make a static site, with exports and badges, from result files.

Shards, fuzzing seeds and runs of different kinds are merged. The site needs no server or network.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import Status
from ..files import require_writable_folder
from ..results.file import read_files
from ..results.run import Run
from ..site.folder import write_site
from ..text import one_line


def add_input_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", type=Path, nargs="+", metavar="FILE", help="a result file, or a folder of them"
    )
    parser.add_argument(
        "--title", type=one_line, default="ecsuite report", help="the heading of every page"
    )


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the site's folder")


def announce(run: Run, site: Path) -> None:
    for warning in run.warnings():
        print(f"ecsuite: warning: {warning}", file=sys.stderr)
    print(site / "index.html")


def main(arguments: Namespace) -> Status:
    run = Run(read_files(arguments.files))
    require_writable_folder(arguments.out)
    # matplotlib takes most of a second to load, which --help and bad input need not wait for.
    from ..site.build import build_site

    write_site(arguments.out, build_site(run, arguments.title))
    announce(run, arguments.out)
    return Status.OK
