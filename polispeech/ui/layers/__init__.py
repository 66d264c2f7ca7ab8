"""What an analysis adds to the Speech page. Each module here has one `LAYER`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import pandas as pd
import plotly.graph_objects as go

from polispeech.corpus import Corpus
from polispeech.discovery import modules
from polispeech.store import Workspace


@dataclass(frozen=True)
class Speech:
    """The speech on screen."""

    corpus: Corpus  # holds this one document
    reference: str = ""  # the corpus that it comes from; empty if it was pasted
    fit: str | None = None  # the fit that a link came from, of whichever analysis

    @property
    def id(self) -> str:
        return str(self.corpus.documents["id"].iloc[0])

    @property
    def text(self) -> str:
        return str(self.corpus.documents["text"].iloc[0])


@dataclass(frozen=True)
class Mark:
    """How one label is drawn. The underline tells labels apart without colour."""

    name: str
    color: str  # "#rrggbb"
    underline: str = "solid"  # or double, dotted, dashed, wavy, none


@dataclass(frozen=True)
class Reading:
    """What a layer found."""

    finding: str  # one quotable sentence
    spans: pd.DataFrame  # start, end, label, and score from 0 to 1, which sets the tint
    marks: Mapping[str, Mark] = field(default_factory=dict)  # other labels are not drawn
    note: str = ""
    strip: go.Figure | None = None  # the speech from start to end; by default, its spans


@dataclass(frozen=True)
class Layer:
    """`read` may draw its own controls, and may raise InputError to say why it cannot read."""

    name: str  # in the address
    title: str
    read: Callable[[Speech, Workspace], Reading]
    order: int = 100


def layers() -> dict[str, Layer]:
    """Every layer, by name, in order."""
    found = sorted((module.LAYER for module in modules(__name__)), key=lambda layer: layer.order)
    return {layer.name: layer for layer in found}
