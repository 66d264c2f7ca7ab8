"""Left and right in one speech."""

import numpy as np
import pandas as pd

from polispeech.charts.ideology import strip
from polispeech.charts.style import SIDE_COLORS
from polispeech.commands.ideology import ANALYSIS
from polispeech.errors import InputError
from polispeech.ideology import Fit
from polispeech.ideology.cues import sequences_of
from polispeech.ideology.findings import side_name, speech_finding
from polispeech.ideology.speeches import score_speeches, state_probabilities
from polispeech.store import Workspace
from polispeech.ui.fits import fit_of, open_fit
from polispeech.ui.layers import Layer, Mark, Reading, Speech

_FEWEST_PEERS = 10
_UNDERLINES = {"left": "solid", "center": "none", "right": "double"}
_FULL_TINT = 0.7  # the pull at which a cue is fully tinted
_FAINTEST = 0.1  # cues with less pull count, but are not drawn


def _read(speech: Speech, workspace: Workspace) -> Reading:
    record = fit_of(workspace, ANALYSIS, speech.reference, speech.fit)
    standard = fit_of(workspace, ANALYSIS, "campaigns")
    if record is None or (
        standard
        and record.model == standard.model
        and open_fit(record, ANALYSIS).speeches["right"].count() <= _FEWEST_PEERS
    ):
        record = standard
    if record is None:
        raise InputError("The shipped fits are missing. Install PoliSpeech again.")
    fit: Fit = open_fit(record, ANALYSIS)
    lexicon, peers = fit.lexicon, fit.speeches
    if record.source.reference == speech.reference:
        peers = peers[peers["id"] != speech.id]

    scores, uses = score_speeches(speech.corpus, lexicon)
    score = scores.iloc[0]
    cues = lexicon.described.iloc[uses["cue"]]
    spans = uses[["start", "end"]].assign(
        label=cues["side"].array, score=np.minimum(cues["pull"].to_numpy() / _FULL_TINT, 1)
    )
    figure = None
    if pd.notna(score["right"]):
        sides = state_probabilities(sequences_of(uses)[0], lexicon) @ lexicon.tree.to_classes
        figure = strip(uses["start"].to_numpy() / len(speech.text), sides)
    return Reading(
        finding=speech_finding(lexicon, score, peers["right"], f"“{record.source.name}”"),
        spans=spans[cues["pull"].to_numpy() >= _FAINTEST],
        marks={
            side: Mark(f"{side.title()} cue", color, _UNDERLINES[side])
            for side, color in SIDE_COLORS.items()
            if side in lexicon.tree.names
        },
        note=f"A cue is a phrase that {side_name(lexicon, 'left')}, the center or the right uses "
        "more than the others do. A deeper tint is a stronger cue. This measures wording, not "
        "positions: quoting an opponent counts too.",
        strip=figure,
    )


LAYER = Layer("ideology", "Left and right", _read, order=0)
