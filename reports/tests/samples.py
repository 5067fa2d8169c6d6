"""Made-up result files. Those of the real commands are read in test_real_results.py."""

import json
import random

STEADY = (1.0, 1.004, 0.996, 1.008, 0.992, 1.002, 0.998)


def about(level, spread=STEADY):
    return [level * factor for factor in spread]


def document(kind, rows, **context):
    defaults = {"date": "2026-03-01T12:00:00Z", "commit": "a" * 40, "cpu": "Test CPU", "cores": 2}
    return {"format": "ecsuite/1", "kind": kind, "context": defaults | context, "results": rows}


def save(path, kind, rows, **context):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document(kind, rows, **context)))
    return path


def check_row(adapter="lib", case="core/one", outcome="pass", **more):
    row = {"adapter": adapter, "case": case, "profile": "core", "clauses": ["ENT-1"]}
    return row | {"outcome": outcome, "known": False} | more


def fuzz_row(adapter="lib", outcome="pass", **more):
    return {"adapter": adapter, "seed": 1, "operations": 1000, "outcome": outcome} | more


def bench_row(adapter="lib", level=10.0, **more):
    row = {"adapter": adapter, "workload": "spawn", "entities": 10_000, "allocator": "glibc"}
    return row | {"outcome": "pass", "unit": "ns", "samples": about(level)} | more


def growth_row(policy="doubling@256", **more):
    row = {"policy": policy, "trace": "ramp:1000", "allocator": "glibc"}
    return row | {"capacities": [256, 512, 1024], "resizes": 2, "peak_bytes": 49_152} | more


def growth_series(grow):
    series = {"frame": [], "live": [], "capacity": [], "bytes": [], "frame_ns": []}
    capacity = 256
    for frame in range(100):
        before, live = capacity, frame * 10
        while capacity < live:
            capacity = grow(capacity)
        moved = before if capacity != before else 0
        values = (frame, live, capacity, 32 * (capacity + moved), 900 + 40 * moved)
        for name, value in zip(series, values, strict=True):
            series[name].append(value)
    return series


def bench_rows(adapters, workloads, allocators, seed, slowdown=1.0):
    """The first adapter takes `slowdown` times as long as usual."""
    noise = random.Random(seed)
    return [
        bench_row(
            adapter,
            workload=workload,
            entities=entities,
            allocator=allocator,
            samples=[round(level * noise.uniform(0.98, 1.02), 3) for _ in range(5)],
        )
        for workload in workloads
        for entities, growth in ((10_000, 1), (1_000_000, 2.5))
        for allocator in allocators
        for place, adapter in enumerate(adapters)
        for level in [
            growth * (1 if adapter == "arrays" else 4 + 3 * place) * slowdown ** (not place)
        ]
    ]


def whole_run(folder, number=1, name="flecs", words="expected 2, got 3"):
    """Every kind of file, with every optional key. `name` and `words` go wherever text can."""
    context = {"date": f"2026-03-{number:02}T12:00:00Z", "commit": f"{number}{words}", "cpu": name}
    library = {
        "name": name,
        "version": words,
        "build": words,
        "features": {"core": {"add": True, words: False}},
        "declarations": {"add-existing": {"value": words, "source": words}},
    }
    context |= {"libraries": {name: library}, "os": words, "compiler": words, "flags": words}
    evidence = dict.fromkeys(
        ("message", "step", "output", "text", "replay", "reason", "hint", "file"), words
    )
    evidence["reproduction"] = {words: f"```\n{words}\n````\n# {words}"}
    outcome = "fail" if number > 1 else "pass"
    checks = [
        check_row("recs"),
        check_row("recs", words, profile=words, clauses=[words], anomaly=words),
        check_row(name),
        check_row(name, words, outcome, profile=words, clauses=[words], anomaly=words, **evidence),
    ]
    fuzzes = [fuzz_row("recs"), fuzz_row(name, "crash", case=words, profiles=[words], **evidence)]
    benches = bench_rows([name, "recs", "arrays"], [words], ["glibc", name], number, number)
    benches.append(bench_row(name, outcome="fail", samples=[], message=words))
    times = {"worst_frame_ns": 21_000, "trace": words}
    growths = [
        growth_row(series=growth_series(lambda size: size * 2), recommended=True, **times),
        growth_row(name, series=growth_series(lambda size: size + 64), preset=words, **times),
    ]
    advice = {"advice": words, "advice_code": words, "components": [words], "budget_bytes": 65_536}
    advice["unfinished"] = [growth_row("step:1@1", message=words)]
    covered = {"clauses": {words: words}, "battery": ["core/one", words]}
    return [
        save(folder / "check.json", "check", checks, **covered, **context),
        save(folder / "fuzz.json", "fuzz", fuzzes, **context),
        save(folder / "bench.json", "bench", benches, **context),
        save(folder / "growth.json", "growth", growths, **advice, **context),
    ]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def game_rows(adapter="lib", level=500.0, game="bullets", mebibytes=3, note="", **more):
    """The three rows of a timed game."""
    common = {"game": game, "entities": 20_000, "parameters": {"digest": "ab12"}} | more
    phases = {"spawning": level * 0.25, "systems": level * 0.75}
    peak = mebibytes * 2**20
    rows = {
        "mean_frame": ("", "us", level, {"phases": phases, **({"note": note} if note else {})}),
        "worst_frame": (":worst_frame", "us", level * 4, {}),
        "memory": (":memory", "bytes", peak / common["entities"], {"peak_bytes": peak}),
    }
    return [
        bench_row(adapter, figure, workload=f"game:{game}{end}", unit=unit, measure=measure)
        | extra
        | common
        for measure, (end, unit, figure, extra) in rows.items()
    ]


def outside_row(adapter="lib", policy="own", peak=2**24, **more):
    """A growth row of a library that was measured from outside."""
    series = growth_series(lambda size: size * 2)
    row = growth_row(policy, adapter=adapter, measured="outside", peak_bytes=peak, series=series)
    if policy == "own":
        row |= {"capacities": [], "resizes": 0}
        series["capacity"] = [0] * len(series["frame"])
    if more.get("allocator") == "runtime":
        del series["bytes"]
    return row | {"resident_peak_bytes": peak, "worst_frame_ns": 21_000} | more


def games_run(folder, number, name, words):
    """Games, a server and another library's growth, to go beside `whole_run`."""
    context = {"date": f"2026-03-{number:02}T12:00:00Z", "commit": f"{number}{words}", "cpu": name}
    declarations = {"add-existing": {"value": "keeps"}, words: {"value": name}}
    libraries = {
        "recs": {"features": {"core": {words: True}}, "declarations": declarations},
        "server": {"transport": "pipe", "runtime": words},
    }
    context |= {"libraries": libraries, "games": {words: {"summary": words, "notes": [words]}}}
    benches = [
        *game_rows("recs", 500, words),
        *game_rows(name, 900, words, note=words),
        *game_rows("server", 100, words, runtime=words),
    ]
    benches[0]["phases"][name] = 1
    growths = [outside_row("server", trace=f"game:{words}", allocator="runtime", recommended=True)]
    advice = [{"adapter": "server"} | dict.fromkeys(("trace", "words", "code", "language"), words)]
    return [
        save(folder / "games.json", "bench", benches, **context),
        save(folder / "outside.json", "growth", growths, advice_by_adapter=advice, **context),
    ]
