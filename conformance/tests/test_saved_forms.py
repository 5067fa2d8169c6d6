"""Cases and known failures, as editors save them, give what the clean files give."""

import pytest

CASES = """# mine
case right
spec TAB-3
repeat i 0..1
  spawn e$i B=$(i+1)
end
query B -> e0=1 e1=2 # both

case wrong
spawn a A=1
get a A -> 2
"""
KNOWN = "# mine\n\nright unstable flickers\nwrong deliberate\n"

FORMS = {
    "clean": str.encode,
    "byte-order-mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "padded": lambda text: text.replace("\n", " \t\n  ").encode(),
    "no-break-spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    "no-final-newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_reads_as_the_clean_one(results, tmp_path, form):
    folder = tmp_path / "mes cas d'été"
    folder.mkdir()
    (folder / "à voir.ecs").write_bytes(FORMS[form](CASES))
    (folder / "déjà vu.txt").write_bytes(FORMS[form](KNOWN))
    done, file = results("check", "recs", "--cases", folder, "--known", folder / "déjà vu.txt")
    assert done.returncode == 0
    right, wrong = file["results"]
    assert (right["case"], right["outcome"], right["clauses"]) == ("right", "pass", ["TAB-3"])
    assert (wrong["case"], wrong["message"], wrong["line"]) == ("wrong", "expected 2, got 1", 11)
    assert (right["reason"], wrong["reason"]) == ("flickers", "deliberate")
    assert wrong["file"].endswith("mes cas d'été/à voir.ecs")
