#!/usr/bin/env python3
"""Hold a result file of `ecsuite bench` against recs's speed targets, as Markdown tables.

It takes the workloads or, with --games, the games. The targets are for native libraries.
Situations, which each strain one thing, have a table and a count of their own.

Exit status: 0 every measured target is met; 1 one is missed; 2 bad usage or input.
"""

import argparse
import json
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SMALL, LARGE, TRANSACTIONAL = 10_000, 1_000_000, 50_000

# The better of flecs and EnTT divided by recs, at least, for the small and the large size.
TARGETS: dict[str, tuple[float | None, float | None]] = {
    "spawn": (2, 2),
    "spawn_cold": (1.2, 3),
    "spawn_bulk": (0.9, 0.9),
    "spawn_worst": (None, 4),
    "destroy": (3, 3),
    "destroy_random": (2.5, 2.5),
    "add_remove": (1.5, 1.5),
    "add_remove_table": (2, 2),
    "get_random": (0.9, 0.9),
    "get_batch": (None, 2),
    "has": (0.85, 0.85),
    "iterate": (0.9, 0.9),
    "iterate_26": (0.9, 0.9),
    "iterate_1024": (None, 0.9),
    "commands": (2.5, 2.5),
    "pair_add": (1.5, 1.5),
    "pair_has": (3, 3),
    "wildcard_query": (0.9, 0.9),
    "cascade": (2, 2),
    "memory": (1.1, 1.1),
    "frame": (1.5, 1.5),
}
# Where another library beats both flecs and EnTT, recs takes at most this times as long.
WITHIN_OF_OTHERS = 1.1
# A transactional workload takes at most this times as long as its direct counterpart in recs.
OWN_TARGETS = {"tx_read": ("get_random", 10.0), "tx_scan": ("iterate", 1.5)}

# In a game: a heading, and the least for the best native peer divided by recs.
GAME_TARGETS = {
    "mean_frame": ("mean frame, us", 1.5),
    "worst_frame": ("worst frame, us", 1.0),
    "memory": ("memory, MiB", 1 / 1.1),
}


@dataclass(frozen=True)
class Limit:
    """recs's figure is at most `most`: times the yardstick if one is given, else in `unit`."""

    subject: str
    most: float
    own: str = ""  # recs's figure for this
    peers: tuple[str, ...] = ()  # the best of these on the subject
    fewer: int = 1  # recs's figure for the subject, with this many times fewer entities
    unit: str = ""


# What a figure is multiplied by, from the number of entities. A game's memory is in MiB already.
UNITS: dict[str, Callable[[int], float]] = {
    "MiB": lambda _: 1,
    "MiB in all": lambda entities: entities / 2**20,
    "GiB for 1,000 worlds": lambda _: 5_000_000 / 2**30,
}
SITUATIONS = {
    *("children", "retarget", "retarget_iterate", "retarget_memory", "family", "family_queries"),
    *("brood", "brood_heap", "shrink", "worlds", "worlds_reserved"),
}
CLIFFS = {path.stem for path in (Path(__file__).parents[1] / "bench/games/cliffs").glob("*.yaml")}
LIMITS = [
    Limit("children", 1, peers=("flecs", "bevy")),
    Limit("retarget_iterate", 1, peers=("flecs",)),
    Limit("retarget_memory", 16, unit="MiB in all"),
    Limit("family_queries", 1.3, own="family"),
    Limit("brood", 1.3, own="brood_heap"),
    Limit("shrink", 1, peers=("flecs",)),
    Limit("worlds_reserved", 8, unit="GiB for 1,000 worlds"),
    Limit("tx_threads", 1, own="tx_commit"),
    Limit("tx_iterate", 15, own="iterate"),
    Limit("tx_children", 1.5, fewer=10),
    Limit("game:flags:systems", 1, peers=("flecs",)),
    Limit("game:flags:memory", 16, unit="MiB"),
    Limit("game:targets:systems", 1, peers=("flecs",)),
    Limit("game:targets:memory", 16, unit="MiB"),
    Limit("game:last-type:lookups", 1.3, own="game:first-type:lookups"),
    Limit("game:few-disabled:lookups", 1.3, own="game:none-disabled:lookups"),
    Limit("game:few-disabled:systems", 1.3, own="game:none-disabled:systems"),
    Limit("game:half-disabled:systems", 1, peers=("flecs",)),
    Limit("game:sparse-pools:systems", 2, peers=("entt",)),
    Limit("game:sparse-pools:memory", 1.5, peers=("entt",)),
    Limit("game:pool-term:systems", 1.5, peers=("entt",)),
    Limit("game:families:systems", 2, own="game:no-families:systems"),
    Limit("game:families:memory", 2, own="game:no-families:memory"),
]

BEGIN, END = "<!-- scripts/targets.py writes from here -->", "<!-- to here -->"

Medians = dict[str, float]


@dataclass
class Run:
    """What was measured under one allocator."""

    context: dict[str, Any]
    allocator: str
    adapters: list[str] = field(default_factory=list)
    medians: dict[tuple[str, int], Medians] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)
    rounds: set[int] = field(default_factory=set)
    runtimes: dict[str, str] = field(default_factory=dict)


def read_runs(path: Path, games: bool) -> list[Run]:
    document = json.loads(path.read_text(encoding="utf-8"))
    if (document["format"], document["kind"]) != ("ecsuite/1", "bench"):
        raise ValueError("it is not a bench result in the format ecsuite/1")
    runs: dict[str, Run] = {}
    for row in document["results"]:
        is_wanted = "game" in row if games else not ("game" in row or row.get("runtime"))
        if row["outcome"] == "unsupported" or not is_wanted:
            continue
        if row["unit"] in ("instructions", "allocations"):
            raise ValueError("the targets are for times, and it holds counts")
        run = runs.setdefault(row["allocator"], Run(document["context"], row["allocator"]))
        if row["outcome"] != "pass":
            where = f"{row['workload']} under {run.allocator}"
            run.failures.append(f"{row['adapter']} in {where}: {row['outcome']}")
            continue
        if row["adapter"] not in run.adapters:
            run.adapters.append(row["adapter"])
        run.rounds.add(len(row["samples"]))
        if row.get("runtime"):
            run.runtimes[row["adapter"]] = row["runtime"]
        contest = run.medians.setdefault((row["workload"], row["entities"]), {})
        scale = row["entities"] / 2**20 if row.get("measure") == "memory" else 1
        contest[row["adapter"]] = statistics.median(row["samples"]) * scale
        for phase, median in row.get("phases", {}).items():
            part = run.medians.setdefault((f"{row['workload']}:{phase}", row["entities"]), {})
            part[row["adapter"]] = median
    if not runs or any("recs" not in run.adapters for run in runs.values()):
        raise ValueError("it has no figures for recs")
    return list(runs.values())


def figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def size(entities: int) -> str:
    for unit, suffix in ((1_000_000, "M"), (1000, "k")):
        if entities % unit == 0:
            return f"{entities // unit}{suffix}"
    return str(entities)


def table(head: list[str], rows: list[list[str]]) -> list[str]:
    lines = [head, ["---", *["--:"] * (len(head) - 2), "---"], *rows]
    return ["| " + " | ".join(line) + " |" for line in lines] + [""]


def builds_of(libraries: tuple[str, ...], medians: Medians) -> list[float]:
    return [median for name, median in medians.items() if name.split("+")[0] in libraries]


def judge(workload: str, entities: int, medians: Medians) -> tuple[str, str, str]:
    """The ratio, the target and the verdict, each empty where there is none."""
    rivals = builds_of(("flecs", "entt"), medians)
    if "recs" not in medians or not rivals or medians["recs"] == 0:
        return "", "", ""
    ratio = min(rivals) / medians["recs"]
    target = dict(zip((SMALL, LARGE), TARGETS.get(workload, ()), strict=False)).get(entities)
    misses = ["**missed**"] if target and ratio < target else []
    misses += [
        f"**behind {name}**"
        for name, other in medians.items()
        if name not in ("recs", "arrays")
        and other < min(rivals)
        and medians["recs"] > other * WITHIN_OF_OTHERS
    ]
    if not target:
        return f"{ratio:.2f}", "", ""
    return f"{ratio:.2f}", f"{target:g}", ", ".join(misses) or "met"


def peer_rows(run: Run, entities: int) -> list[list[str]]:
    return [
        [workload, *(figure(medians.get(a)) for a in run.adapters), *judge(workload, n, medians)]
        for (workload, n), medians in run.medians.items()
        if n == entities and not workload.startswith("tx_") and workload not in SITUATIONS
    ]


def transaction_rows(run: Run) -> list[list[str]]:
    rows = []
    for (workload, entities), medians in run.medians.items():
        if not workload.startswith("tx_") or "recs" not in medians:
            continue
        direct, most = OWN_TARGETS.get(workload, ("", 0))
        base = run.medians.get((direct, entities), {}).get("recs")
        verdict = ["", "", ""]
        if base and entities == TRANSACTIONAL:
            ratio = medians["recs"] / base
            met = "met" if ratio <= most else "**missed**"
            verdict = [f"{ratio:.2f} × {direct}", f"at most {most:g}", met]
        rows.append([workload, size(entities), figure(medians["recs"]), *verdict])
    return rows


def yardstick(run: Run, limit: Limit, entities: int) -> tuple[float | None, str]:
    """What recs's figure is divided by, if the run has it, and the words for that."""
    if limit.unit:
        return 1 / UNITS[limit.unit](entities), limit.unit
    if limit.peers:
        rivals = builds_of(limit.peers, run.medians[limit.subject, entities])
        return min(rivals, default=None), f"× {' or '.join(limit.peers)}"
    smaller = entities // limit.fewer
    medians = run.medians.get((limit.own or limit.subject, smaller), {})
    return medians.get("recs"), f"× {limit.own or f'itself at {size(smaller)}'}"


def limit_rows(run: Run) -> list[list[str]]:
    rows = []
    for limit in LIMITS:
        for (subject, entities), medians in run.medians.items():
            if subject != limit.subject or "recs" not in medians:
                continue
            base, words = yardstick(run, limit, entities)
            if not base:
                continue
            value = medians["recs"] / base
            verdict = "met" if value <= limit.most else "**missed**"
            target = f"at most {limit.most:g}"
            rows.append([subject, size(entities), f"{figure(value)} {words}", target, verdict])
    return rows


def situation_tables(run: Run) -> tuple[list[str], list[str]]:
    measured = {key: medians for key, medians in run.medians.items() if key[0] in SITUATIONS}
    names = [name for name in run.adapters if any(name in each for each in measured.values())]
    figures = [
        [workload, size(entities), *(figure(medians.get(name)) for name in names), ""]
        for (workload, entities), medians in measured.items()
    ]
    lines = table(["situations", "entities", *names, ""], figures) if figures else []
    rows = limit_rows(run)
    lines += table(["situations", "entities", "recs", "target", ""], rows) if rows else []
    return lines, [row[-1] for row in rows]


def method(run: Run) -> str:
    known = run.context.get
    versions = ", ".join(
        f"{name} {library['version']}"
        for name, library in known("libraries", {}).items()
        if name != "arrays" and "+" not in name and name in run.adapters
    )
    rounds = " or ".join(map(str, sorted(run.rounds)))
    return (
        f"Medians of {rounds} rounds, on {known('cores')} cores of "
        f"an {known('cpu')}\n({known('os')}, huge pages: {known('huge_pages')}), built by "
        f"{known('compiler')} with `{known('flags')}`.\n"
        f"A hypervisor took {known('stolen_percent', 0):.1f}% of the time. Versions: {versions}."
    )


def games_of(run: Run, measure: str) -> dict[str, Medians]:
    names = {workload.split(":")[1]: n for workload, n in run.medians}
    suffix = "" if measure == "mean_frame" else f":{measure}"
    return {
        name: run.medians[f"game:{name}{suffix}", n]
        for name, n in names.items()
        if name not in CLIFFS
    }


def game_tables(run: Run) -> tuple[list[str], list[str]]:
    natives = [name for name in run.adapters if name not in run.runtimes]
    lines, verdicts = [], []
    for measure, (heading, target) in GAME_TARGETS.items():
        rows = []
        for game, medians in games_of(run, measure).items():
            rivals = [medians[name] for name in natives if name != "recs" and name in medians]
            verdict = ["", "", ""]
            if rivals and medians.get("recs"):
                ratio = min(rivals) / medians["recs"]
                verdicts.append("met" if ratio >= target else "**missed**")
                verdict = [f"{ratio:.2f}", f"{target:.2g}", verdicts[-1]]
            rows.append([game, *(figure(medians.get(name)) for name in natives), *verdict])
        lines += table([heading, *natives, "ratio", "target", ""], rows) if rows else []
    if run.runtimes:
        frames = games_of(run, "mean_frame")
        rows = [
            [name, *(figure(medians.get(name)) for medians in frames.values()), runtime]
            for name, runtime in sorted(run.runtimes.items(), key=lambda item: item[1])
        ]
        lines += table(["mean frame, us", *frames, "runtime"], rows)
    return lines, verdicts


def workload_tables(run: Run) -> tuple[list[str], list[str]]:
    lines, verdicts = [], []
    for entities in sorted({n for _, n in run.medians} - {TRANSACTIONAL}):
        rows = peer_rows(run, entities)
        head = [f"{size(entities)} entities", *run.adapters, "ratio", "target", ""]
        lines += table(head, rows) if rows else []
        verdicts += [row[-1] for row in rows if row[-1]]
    if rows := transaction_rows(run):
        lines += table(["transactions", "entities", "recs", "ratio", "target", ""], rows)
        verdicts += [row[-1] for row in rows if row[-1]]
    return lines, verdicts


def section(run: Run, games: bool, folded: bool) -> tuple[list[str], list[str]]:
    """One allocator's lines, and its verdicts."""
    lines, verdicts = game_tables(run) if games else workload_tables(run)
    more, strained = situation_tables(run)
    lines += more
    if folded:
        lines = ["<details><summary>The tables</summary>", "", *lines, "</details>", ""]
    counts = [
        f"{judged.count('met')} of the {len(judged)} {which}"
        for judged, which in ((verdicts, "targets measured"), (strained, "targets for situations"))
        if judged
    ]
    summary = f"recs meets {', and '.join(counts)}." if counts else "Nothing here has a target."
    failures = [f"No figure for {failure}." for failure in run.failures]
    head = [f"### Under {run.allocator}", "", summary, *failures, ""]
    return head + lines, verdicts + strained


def report(runs: list[Run], games: bool) -> tuple[str, bool]:
    lines, all_met = [method(runs[0]), ""], True
    for run in runs:
        more, verdicts = section(run, games, folded=run is not runs[0])
        lines += more
        all_met &= set(verdicts) <= {"met"} and not run.failures
    return "\n".join(lines).rstrip(), all_met


def update(page: Path, text: str) -> None:
    before, begin, rest = page.read_text(encoding="utf-8").partition(BEGIN)
    _, end, after = rest.partition(END)
    if not (begin and end):
        raise ValueError(f"{page} lacks the lines {BEGIN} and {END}")
    draft = page.with_name(page.name + ".new")
    draft.write_text(f"{before}{BEGIN}\n\n{text}\n\n{END}{after}", encoding="utf-8")
    draft.replace(page)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--games", action="store_true")
    parser.add_argument("--update", type=Path, metavar="PAGE", help="such as docs/benchmarks.md")
    arguments = parser.parse_args()
    try:
        text, all_met = report(read_runs(arguments.results, arguments.games), arguments.games)
        if arguments.update:
            update(arguments.update, text)
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"cannot use {arguments.results}: {error}")
    print(text)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
