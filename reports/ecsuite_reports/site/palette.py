"""One colour and one marker for each library, the same on every page and in every run.

The colours are from Okabe and Ito's and Paul Tol's schemes for colour-blind readers. The markers
differ too, so that nothing rests on colour alone.
"""

from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple

from ..ranking import family
from ..results.rows import FLOOR


class Look(NamedTuple):
    colour: str
    marker: str
    # The marker as a character, for tables.
    symbol: str
    hollow: bool = False


BUNDLED = {
    "recs": Look("#0072b2", "o", "●"),
    "flecs": Look("#e69f00", "s", "■"),
    "entt": Look("#009e73", "^", "▲"),
    "freecs": Look("#cc79a7", "D", "◆"),
    "hecs": Look("#56b4e9", "v", "▼"),
    "bevy": Look("#d55e00", "P", "✚"),
    "bitecs": Look("#332288", "X", "✖"),
    "koota": Look("#999933", "*", "★"),
    "esper": Look("#882255", "<", "◄"),
}
FLOOR_LOOK = Look("#6b7280", "|", "❙")
HOLLOW_SYMBOLS = {"●": "○", "■": "□", "▲": "△", "◆": "◇", "▼": "▽", "★": "☆", "◄": "◅"}


def hollow(look: Look) -> Look:
    return look._replace(hollow=True, symbol=HOLLOW_SYMBOLS.get(look.symbol, look.symbol))


def looks_for(names: Iterable[str]) -> dict[str, Look]:
    """Other libraries take the looks of bundled ones that are absent. A variant is hollow."""
    listed = list(dict.fromkeys(names))
    families = list(dict.fromkeys(map(family, listed)))
    unused = [look for name, look in BUNDLED.items() if name not in families]
    spare = cycle([*unused, Look("#111111", ">", "►"), *map(hollow, reversed(BUNDLED.values()))])
    known = {**BUNDLED, FLOOR: FLOOR_LOOK}
    by_family = {name: known.get(name) or next(spare) for name in families}
    return {
        name: by_family[name] if name in by_family else hollow(by_family[family(name)])
        for name in (*listed, *families)
    }
