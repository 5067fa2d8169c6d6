"""A fault as Markdown, for a library's own tracker."""

from ..results.run import Run
from ..text import clause_words, markdown_block, markdown_span
from .faults import Fault


def bug_report(run: Run, fault: Fault) -> str:
    row, found = fault.shown, fault.shown.evidence
    library = run.libraries[row.adapter]
    name = f"{library.name or row.adapter} {library.version}".strip()
    build = f" ({markdown_span(library.build)})" if library.build else ""
    rules = (f"{clause}: {clause_words(run.clauses.get(clause, ''))}" for clause in fault.clauses)
    sections = [
        *(
            (f"On the library's own API, {markdown_span(file)}", text)
            for file, text in found.reproduction.items()
        ),
        ("The case, in the language of ecsuite, a conformance suite", found.text),
        (f"What happened ({row.outcome})", f"{found.step}\n{found.message}".strip()),
        ("What it printed", found.output),
        ("The rule that the case tests", "\n".join(rules)),
        ("Hint", found.hint),
        ("To run the case again", found.replay),
    ]
    paragraphs = [
        f"### {markdown_span(fault.title)}",
        f"Found in {markdown_span(name)}{build}.",
        *(f"{heading}:\n\n{markdown_block(text)}" for heading, text in sections if text.strip()),
    ]
    return "\n\n".join(paragraphs) + "\n"
