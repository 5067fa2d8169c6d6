"""Makes text from users and adapters harmless in each kind of output. Jinja does so for HTML."""

import hashlib
import re

# Control characters, lone surrogates, what XML forbids, and overrides of the writing direction.
UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Spells out what cannot be shown, but keeps line ends and tabs."""
    if text.isprintable():
        return text
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n").replace("\t", " ")


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def clause_words(text: str) -> str:
    """A clause of the spec without its Markdown and its list of features."""
    return text.partition(" *Needs*")[0].replace("`", "")


def first_sentence(text: str) -> str:
    return re.split(r"(?<=\.)\s+(?=[A-Z])", text, maxsplit=1)[0]


def backticks_around(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])


def markdown_span(text: str) -> str:
    """A code span, since backslashes do not stop GitHub's mentions, links and formulas."""
    text = one_line(text)
    if not text.strip():
        return ""
    fence, padding = backticks_around(text, 1), " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def markdown_cell(text: str) -> str:
    return markdown_span(text.replace("|", "\\|"))


def markdown_block(text: str) -> str:
    fence = backticks_around(text, 3)
    return f"{fence}\n{printable(text).rstrip()}\n{fence}"


def spreadsheet_cell(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def slug(text: str) -> str:
    """A file name or anchor: the text itself where that is safe, and distinct where it is not."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", text):
        return text
    readable = re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-")[:50] or "x"
    return f"{readable}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"


def natural_order(text: str) -> list[tuple[str, int, str]]:
    """A sort key that puts ENT-2 before ENT-10."""
    parts = re.findall(r"([^0-9]*)([0-9]*)", text)
    return [(word, len(digits), digits) for word, digits in parts]
