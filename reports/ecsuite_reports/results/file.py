"""Reads and checks a result file."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError
from ..text import one_line
from . import rows
from .context import Context, read_context
from .fields import Fields, quoted

FORMAT = "ecsuite/1"
KINDS = ("check", "fuzz", "bench", "growth")
LARGEST_FILE = 256 * 2**20


@dataclass(frozen=True)
class ResultFile:
    name: str
    content: bytes
    kind: str
    context: Context
    checks: list[rows.CheckRow] = field(default_factory=list)
    fuzzes: list[rows.FuzzRow] = field(default_factory=list)
    benches: list[rows.BenchRow] = field(default_factory=list)
    growths: list[rows.GrowthRow] = field(default_factory=list)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            content = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None
    if len(content) > LARGEST_FILE:
        raise InputError(f"{path}: larger than the limit of {LARGEST_FILE >> 20} MiB")
    return content


def decode(content: bytes, path: Path) -> Fields:
    try:
        document = Fields(json.loads(content), str(path))
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise InputError(f"{path}:{error.lineno}: truncated or not JSON: {cause}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: truncated or not JSON: {error}") from None

    found = document.values.get("format")
    if found == FORMAT:
        return document
    if isinstance(found, str) and found.startswith("ecsuite/"):
        raise InputError(
            f'{path}: its format is {quoted(found)}, and this ecsuite reads "{FORMAT}"; '
            "a newer format needs a newer ecsuite"
        )
    raise InputError(f'{path}: not a result file: it lacks "format": "{FORMAT}"')


def read_file(path: Path) -> ResultFile:
    content = read_bytes(path)
    document = decode(content, path)
    kind, context = document.one_of("kind", KINDS), read_context(document.child("context"))
    listed = document.values.get("results")
    if not isinstance(listed, list):
        document.refuse("results", "a list")

    file = ResultFile(one_line(path.name), content, kind, context)
    for number, row in enumerate(listed, 1):
        fields = Fields(row, f"{path}: row {number}")
        if kind == "check":
            file.checks.append(rows.read_check_row(fields))
        elif kind == "fuzz":
            file.fuzzes.append(rows.read_fuzz_row(fields))
        elif kind == "bench":
            file.benches.append(rows.read_bench_row(fields, context))
        else:
            file.growths.append(rows.read_growth_row(fields, context))
    return file


def read_files(paths: Iterable[Path]) -> list[ResultFile]:
    """A folder stands for the .json files in it. A file that is given twice counts once."""
    files: dict[bytes, ResultFile] = {}
    for path in paths:
        members = sorted(path.glob("*.json")) if path.is_dir() else [path]
        if not members:
            raise InputError(f"{path}: the folder has no .json file")
        for member in members:
            file = read_file(member)
            files.setdefault(file.content, file)
    return list(files.values())
