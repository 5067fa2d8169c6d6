"""`python -m ecsuite_reports COMMAND`, which the `ecsuite` command starts."""

import argparse
import gc
import io
import os
import signal
import sys
import traceback
from types import FrameType

from .commands import compare, publish, report
from .errors import InputError, Status
from .text import one_line


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="ecsuite", allow_abbrev=False)
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    for name, module in (("report", report), ("compare", compare), ("publish", publish)):
        command = commands.add_parser(
            name,
            description=module.__doc__,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(command)
        command.set_defaults(main=module.main)
    return top


def complain(message: str) -> None:
    print(f"ecsuite: {one_line(message)}", file=sys.stderr)


def stop(number: int, _frame: FrameType | None) -> None:
    """Unwinds, so that whatever was half written is removed."""
    complain("interrupted; no file is left half written")
    raise SystemExit(128 + number)


def drop_unwritable_output() -> None:
    """Python would try it again as it exits, and answer the failure with status 120."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(words: list[str]) -> int:
    arguments = parser().parse_args(words)
    try:
        status = int(arguments.main(arguments))
        sys.stdout.flush()
    except InputError as error:
        complain(str(error))
        return Status.BAD_INPUT
    except OSError as error:
        complain(f"cannot write {error.filename or 'the output'}: {error.strerror}")
        return Status.BROKEN
    except Exception:
        # Python's own status would be 1, which a gate takes for a regression.
        traceback.print_exc()
        return Status.BROKEN
    finally:
        drop_unwritable_output()
    return status


if __name__ == "__main__":
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) is not signal.SIG_IGN:
            signal.signal(ending, stop)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # A long history is millions of small objects, which the collector would scan over and over.
    gc.set_threshold(200_000, 50, 100)
    sys.exit(main(sys.argv[1:]))
