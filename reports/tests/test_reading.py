import json

import jsonschema
import pytest

from ecsuite_reports.errors import InputError
from ecsuite_reports.exports.bundle import SCHEMA
from ecsuite_reports.results.file import read_file
from reports.tests.samples import bench_row, check_row, document, fuzz_row, growth_row, whole_run

VALIDATOR = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_text()))
GOOD = json.dumps(document("bench", [bench_row()]), indent=1)
BARE_ROWS = {"check": check_row(), "fuzz": fuzz_row(), "bench": bench_row(), "growth": growth_row()}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (GOOD[:200], "truncated"),
        ("", "truncated"),
        ("[" * 100_000, "not JSON"),
        ("[]", "expected an object"),
        ("{}", "not a result file"),
        (GOOD.replace("ecsuite/1", "ecsuite/2"), "newer"),
        (GOOD.replace('"bench"', '"guess"'), '"kind" must be one of'),
        (GOOD.replace("10.0,", "NaN,"), 'row 1: "samples" must be a list of numbers'),
        (GOOD.replace("10000", "-1"), '"entities" must be a whole number'),
        (GOOD.replace("2026-03-01", "soon"), '"date" must be a date'),
        (json.dumps(document("bench", [bench_row(samples=[])])), "at least one sample"),
        (json.dumps(document("check", [], shard={"index": 3, "count": 2})), "no shard 3 of 2"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_named_with_the_cause_and_nothing_is_written(
    command, tmp_path, content, cause
):
    (tmp_path / "odd.json").write_text(content)
    for words in (
        ["report", "--out", "o"],
        ["publish", "--history", "h", "--out", "o"],
        ["compare"],
    ):
        status, output = command(*words, "odd.json")
        assert status == 2
        assert "odd.json" in output
        assert cause in output
    assert [path.name for path in tmp_path.iterdir()] == ["odd.json"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "clean.json").write_text(GOOD)
    (tmp_path / "saved.json").write_text(GOOD, encoding=encoding, newline="\r\n")
    assert read_file(tmp_path / "saved.json").benches == read_file(tmp_path / "clean.json").benches


@pytest.mark.parametrize("kind", BARE_ROWS)
def test_the_schema_and_the_reader_need_the_same_keys(tmp_path, kind):
    row, path = BARE_ROWS[kind], tmp_path / "file.json"
    VALIDATOR.validate(document(kind, [row]))
    for key in row:
        for broken in ({name: row[name] for name in row if name != key}, row | {key: {}}):
            assert not VALIDATOR.is_valid(document(kind, [broken]))
            path.write_text(json.dumps(document(kind, [broken])))
            with pytest.raises(InputError, match=key):
                read_file(path)


def test_the_schema_takes_every_optional_key(tmp_path):
    VALIDATOR.check_schema(VALIDATOR.schema)
    for path in whole_run(tmp_path):
        VALIDATOR.validate(json.loads(path.read_text()))


def test_files_with_only_the_required_keys_make_a_site(command, tmp_path):
    for kind, row in BARE_ROWS.items():
        (tmp_path / f"{kind}.json").write_text(json.dumps(document(kind, [row]) | {"context": {}}))
        (tmp_path / f"empty-{kind}.json").write_text(json.dumps(document(kind, [])))
    assert command("publish", ".", "--history", "history", "--out", "site")[0] == 0
    pages = {path.stem for path in (tmp_path / "site").glob("*.html")}
    assert pages >= {"index", "conformance", "fuzzing", "workloads", "growth", "history", "method"}
