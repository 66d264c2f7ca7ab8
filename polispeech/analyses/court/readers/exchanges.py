"""Each justice's turn with the words on either side of it."""

import re
from collections.abc import Iterable

import pandas as pd

from polispeech.analyses.court.readers.lectern import turn_sides
from polispeech.analyses.court.readers.oyez import Argument, Turn

COLUMNS = [
    *("argument", "turn", "justice", "advocate", "side", "start", "end"),
    *("interrupts", "before", "text", "reply"),
]
_BROKEN_OFF = re.compile(r"[-–—\u00ad]\s*$")
_UNDER_WAY = 4  # words. With fewer, it was counsel who broke in on the justice.


def exchanges(arguments: Iterable[Argument]) -> pd.DataFrame:
    """A row for each turn by a justice, with COLUMNS, in the order spoken.

    `turn` counts the justices' turns from 0. `before` and `reply` are counsel's adjoining turns,
    or "" where a justice has that turn. A justice `interrupts` if counsel was under way and the
    transcript breaks off with a dash.
    """
    return pd.DataFrame([row for one in arguments for row in _rows(one)], columns=COLUMNS)


def _rows(argument: Argument) -> list[tuple]:
    spoken = [turn for section in argument.sections for turn in section]
    counsel = ["", *("" if argument.on_bench(turn) else _text(turn) for turn in spoken), ""]
    places = [at for at, turn in enumerate(spoken) if argument.on_bench(turn)]
    sided = turn_sides(argument)
    rows = []
    for number, (at, (_, turn, advocate, side)) in enumerate(zip(places, sided, strict=True)):
        if not (turn.blocks and turn.speaker):
            continue
        before, reply = counsel[at], counsel[at + 2]
        start = turn.blocks[0][0]
        end = max(start, turn.blocks[-1][1])
        interrupts = bool(_BROKEN_OFF.search(before[-9:])) and (
            len(before.replace("--", " ").split()) >= _UNDER_WAY
        )
        who = (argument.name, number, turn.speaker.name, advocate, side)
        rows.append((*who, start, end, interrupts, before, _text(turn), reply))
    return rows


def _text(turn: Turn) -> str:
    return " ".join(text for _, _, text in turn.blocks).strip()
