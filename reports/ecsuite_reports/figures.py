"""Numbers as people read them."""

import math


def number(value: float) -> str:
    """Three significant digits, or every digit before the point."""
    if value == 0:
        return "0"
    decimals = 2 - math.floor(math.log10(abs(value)))
    return f"{value:,.{min(max(decimals, 0), 6)}f}"


def count(value: float) -> str:
    """10k and 1M, as on the command line, where that loses nothing."""
    for suffix, size in (("M", 1_000_000), ("k", 1000)):
        if value >= size and value % (size // 10) == 0:
            return f"{value / size:g}{suffix}"
    return f"{value:,.0f}"


def size(byte_count: float) -> str:
    for unit, scale in (("GiB", 2**30), ("MiB", 2**20), ("KiB", 2**10)):
        if byte_count >= scale:
            return f"{number(byte_count / scale)} {unit}"
    return f"{byte_count:.0f} B"


def duration(nanoseconds: float) -> str:
    for unit, scale in (("s", 1e9), ("ms", 1e6), ("µs", 1e3)):
        if nanoseconds >= scale:
            return f"{number(nanoseconds / scale)} {unit}"
    return f"{number(nanoseconds)} ns"


def change(old: float, new: float) -> str:
    if old == new:
        return "+0.0%"
    return "from 0" if old == 0 or math.isinf(new) else f"{new / old - 1:+.1%}"


def plural(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}" + ("" if amount == 1 else "s")
