"""A speech's text as HTML, with layers drawn on it and skipped spans greyed out."""

import html
import itertools
from collections import defaultdict
from collections.abc import Sequence

from polispeech.charts.style import faded
from polispeech.ui.layers import Mark, Reading

#: Scrolls the reader to the linked place. It holds none of the user's text.
SCROLL_TO_FOCUS = """<script>setTimeout(() => {
  const focus = document.querySelector(".ps-focus"), box = focus?.closest(".ps-speech");
  if (box) { box.scrollTop = focus.offsetTop - box.clientHeight / 3; }
}, 300)</script>"""


def speech_html(
    text: str,
    skipped: Sequence[tuple[int, int]],
    readings: Sequence[Reading],
    focus: tuple[int, int] | None = None,
) -> str:
    """The whole text. Where spans overlap, the shorter is drawn inside the longer."""
    spans = [(start, end, '<span class="ps-skipped">', "</span>") for start, end in skipped]
    if focus:
        spans.append((*focus, '<span class="ps-focus">', "</span>"))
    for reading in readings:
        for start, end, label, score in _drawn(reading):
            spans.append((start, end, _mark(reading.marks[label], score), "</mark>"))
    spans.sort(key=lambda span: span[0] - span[1])

    toggles: dict[int, set[int]] = defaultdict(set, {0: set(), len(text): set()})
    for number, (start, end, _, _) in enumerate(spans):
        toggles[start] ^= {number}
        toggles[end] ^= {number}
    pieces: list[str] = []
    inside: set[int] = set()
    opened: list[int] = []
    for start, end in itertools.pairwise([*sorted(toggles), len(text)]):
        inside ^= toggles[start]
        wanted = sorted(inside)
        while opened != wanted[: len(opened)]:
            pieces.append(spans[opened.pop()][3])
        pieces += [spans[number][2] for number in wanted[len(opened) :]]
        pieces.append(html.escape(text[start:end]))
        opened = wanted
    region = 'tabindex="0" role="region" aria-label="The speech"'
    return f'<div class="ps-speech" {region}>{"".join(pieces)}</div>'


def legend_html(readings: Sequence[Reading], any_skipped: bool) -> str:
    """What each kind of highlight means."""
    marks = [mark for reading in readings for mark in reading.marks.values()]
    entries = [f"{_mark(mark, 0.8)}{html.escape(mark.name)}</mark>" for mark in marks]
    if any_skipped:
        entries.append('<span class="ps-skipped">Not the speaker, so not counted</span>')
    return f'<div class="ps-legend">{"".join(entries)}</div>'


def strip_html(reading: Reading, length: int) -> str:
    """Where a layer's spans fall, from the start of the speech to its end."""
    ticks = "".join(
        f'<i style="left:{start / length:.2%};width:{(end - start) / length:.2%};'
        f'background:{faded(reading.marks[label].color, 0.4 + 0.6 * score)}"></i>'
        for start, end, label, score in _drawn(reading)
    )
    return f'<div class="ps-strip" role="img" aria-label="Marks from start to end">{ticks}</div>'


def _drawn(reading: Reading) -> list[tuple[int, int, str, float]]:
    spans = reading.spans[reading.spans["label"].isin(list(reading.marks))]
    return list(spans[["start", "end", "label", "score"]].itertuples(index=False, name=None))


def _mark(mark: Mark, score: float) -> str:
    line = "none" if mark.underline == "none" else f"underline {mark.underline} {mark.color} 1px"
    style = f"background:{faded(mark.color, 0.06 + 0.3 * score)};text-decoration:{line}"
    return f'<mark style="{style}" title="{html.escape(mark.name)}">'
