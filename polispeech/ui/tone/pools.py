"""The recordings that can be labelled, and the labels that the user has given them."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import pandas as pd
import streamlit as st

from polispeech.analyses.court import analysis as court
from polispeech.analyses.court.model.fiction import fictional_court
from polispeech.analyses.court.readers.audio import court_recordings
from polispeech.analyses.declaration import Request
from polispeech.analyses.tone.history import history, title_of
from polispeech.caching import Cache
from polispeech.corpus.recordings import Recordings, read_recordings, require_columns, tone_labels
from polispeech.corpus.tables import parse_table
from polispeech.errors import InputError
from polispeech.services.jobs import save_input
from polispeech.services.recordings import corpora_of_recordings
from polispeech.services.voice_layers import sentences_to_label
from polispeech.store import Workspace
from polispeech.store.export import csv_bytes
from polispeech.store.fits import FitRecord, list_fits
from polispeech.store.folder import digest_of
from polispeech.store.labels import Action, LabelSet
from polispeech.ui import query_params, text
from polispeech.ui.fits import open_fit

SKIPPED = "(skipped)"
_PLACE = ["id", "file", "speaker", "start", "end"]
_TABLES = Cache(4)


@dataclass(frozen=True)
class Pool:
    """Utterances to label. `court` is the request that fits them, if they are a court's."""

    title: str
    recordings: Recordings
    labels: LabelSet
    court: Request | None = None
    table: str = ""  # or else the path of the table that lists them

    @property
    def fictional(self) -> bool:
        return self.court is not None and self.court.data.name == "fictional"

    def judgements(self) -> pd.DataFrame:
        """The user's labels and skips, oldest first: `id`, `label` and `coder`."""
        return self.labels.table(["id", "coder"])[["id", "label", "coder"]].astype(str)

    def all_labels(self) -> pd.DataFrame:
        """The labels that came with the recordings, then the user's."""
        own = self.judgements()
        own = own[(own["label"] != SKIPPED) & own["id"].isin(self.recordings.utterances["id"])]
        return pd.concat([self.recordings.labels.assign(coder=""), own], ignore_index=True)

    def add(self, utterance: str, label: str, coder: str) -> None:
        self.labels.add(f"{coder}\t{utterance}", label, id=utterance, coder=coder)

    def last_action(self, speaker: str, coder: str) -> Action | None:
        """The coder's last label of the speaker. Nobody else's is theirs to undo."""
        utterances = self.recordings.utterances
        own = {f"{coder}\t{id}" for id in utterances.loc[utterances["speaker"] == speaker, "id"]}
        single = (action for action in self.labels.actions() if len(action.items) == 1)
        return next((action for action in single if action.items[0] in own), None)

    def queue(self, speaker: str, coder: str) -> pd.DataFrame:
        """What the coder has yet to hear, in an order that is random and never changes."""
        own, utterances = self.judgements(), self.recordings.utterances
        done = {*own.loc[own["coder"] == coder, "id"], *self.recordings.labels["id"]}
        rows = utterances[(utterances["speaker"] == speaker) & ~utterances["id"].isin(done)]
        return rows.sort_values("id", key=lambda ids: ids.map(digest_of))

    def exported(self) -> pd.DataFrame:
        """The labels, as a table that the commands and `take_in` read."""
        return self.recordings.utterances[_PLACE].merge(self.all_labels(), on="id")

    def for_fitting(self) -> pd.DataFrame:
        """The file that the fit is given: a court's labels, or else every utterance."""
        if self.court:
            return self.exported()
        table = self.recordings.utterances.merge(self.all_labels(), how="left", on="id")
        return table.assign(file=[str(Path(self.recordings.folder, f)) for f in table["file"]])

    def take_in(self, content: bytes, name: str) -> str:
        """Import a table of `id`, `label` and maybe `coder`, and say what came of it."""
        table = parse_table(content, name, ("id", "label", "coder"))
        require_columns(table, name, ("id", "label"))
        coder = table["coder"].str.strip() if "coder" in table else ""
        table = table.assign(
            id=table["id"].str.strip(), coder=coder, label=tone_labels(table["label"], name)
        )
        given = set(self.recordings.labels[["id", "label"]].itertuples(index=False, name=None))
        fresh = [pair not in given for pair in zip(table["id"], table["label"], strict=True)]
        table = table[
            (table["label"] != "") & ((table["coder"] != "") | pd.Series(fresh, table.index, bool))
        ]
        known = table[table["id"].isin(self.recordings.utterances["id"])]
        entries = known[["id", "label", "coder"]].assign(item=known["coder"] + "\t" + known["id"])
        new, changed = self.labels.import_table(entries)
        return (
            f"{new} new labels, {changed} changed, {len(table) - len(known)} for other recordings."
        )


def pick_pool(workspace: Workspace, fitted: str = "") -> Pool | None:
    """A menu of recordings: the fictional court, the user's courts and corpora, or a table.

    It opens on those that have the title `fitted`, or else on the last that were labelled.
    """
    makers: dict[str, tuple[str, Callable[[], Pool | None]]] = {
        "fictional": ("The fictional court (for practice)", lambda: _fictional(workspace))
    }
    for record in list_fits(workspace, "court").records:
        inputs = {} if record.shipped else open_fit(record, court.ANALYSIS).inputs
        from_train = Path(inputs.get("labels", "")).is_relative_to(fitted_folder(workspace))
        if "audio" in inputs and not from_train and (key := court_key(inputs)) not in makers:
            title = f"Your court in {Path(inputs['folder']).name}"
            makers[key] = (title, partial(_court, workspace, record))
    used = history(workspace)
    if not workspace.visitor:  # recordings are named by their path
        for title, reference in corpora_of_recordings(workspace).items():
            makers[corpus_key(reference)] = (title, partial(_corpus, workspace, reference, title))
        for name, labelled in used.items():
            if labelled.table:
                makers[name] = (labelled.title, partial(_table, workspace, Path(labelled.table)))
        makers["table"] = ("My own recordings…", lambda: _typed_table(workspace))
    recent = [name for name, labelled in used.items() if fitted in ("", labelled.title)]
    chosen = query_params.choose(
        "Recordings",
        list(makers),
        "pool",
        next(iter(recent), "table" if fitted else None),
        shown=lambda key: makers[key][0],
        clears=("speaker", "tones"),
    )
    return makers[chosen][1]()


def fitted_folder(workspace: Workspace) -> Path:
    """Where Train keeps the labels that each of its fits was given."""
    return workspace.root / "labels" / "fitted"


def labels_file(workspace: Workspace, table: pd.DataFrame, title: str) -> Path:
    """Save a table for a fit to read. The fit is named after it."""
    content, name = csv_bytes(table), re.sub(r'[\\/:*?"<>|]', "-", title)
    file = fitted_folder(workspace) / digest_of(content.decode())[:12] / f"{name}.csv"
    save_input(file, content)
    return file


def corpus_key(reference: str) -> str:
    """Names the labels of a corpus of transcribed recordings."""
    return f"corpus-{zlib.crc32(reference.encode()):08x}"


def court_key(inputs: dict[str, str]) -> str:
    """Names a court's labels. It stays the same when cases are added to its folder."""
    return f"court-{zlib.crc32(inputs['folder'].encode()):08x}"


def _fictional(workspace: Workspace) -> Pool:
    saved = LabelSet.named(workspace.root, "tone", "fictional court")
    return Pool(
        "the fictional court", _fictional_recordings(), saved, court.ANALYSIS.request("fictional")
    )


@cache
def _fictional_recordings() -> Recordings:
    heard, labels = fictional_court()
    return court.fictional_recordings(heard, labels[:0])


def _court(workspace: Workspace, record: FitRecord) -> Pool:
    fit = open_fit(record, court.ANALYSIS)
    inputs = fit.inputs
    files = {role: Path(path) for role, path in inputs.items() if role not in ("folder", "labels")}
    given = Path(inputs.get("labels", ""))
    return Pool(
        Path(inputs["folder"]).name,
        court_recordings(fit.utterances, inputs["audio"], given if given.is_file() else None),
        LabelSet.named(workspace.root, "tone", court_key(inputs)),
        court.ANALYSIS.request(inputs["folder"], inputs=court.Inputs(**files)),
    )


def _corpus(workspace: Workspace, reference: str, title: str) -> Pool:
    saved = LabelSet.named(workspace.root, "tone", corpus_key(reference))
    return Pool(title, sentences_to_label(workspace, reference, title), saved)


def _typed_table(workspace: Workspace) -> Pool | None:
    typed = query_params.typed(
        "Where is the table of recordings?",
        "table",
        ("speaker", "tones"),
        placeholder="…/clips/labels.csv",
    )
    if not typed:
        text.plain(
            "For one recording, drop it on Home and press “Label tones of voice” under its text."
        )
        text.plain(
            "For clips, put a CSV beside them with the columns file, speaker and label. Labels may "
            "be empty. For parts of a long file, add start and end in seconds."
        )
        return None
    return _table(workspace, Path(typed.strip("\"'")).expanduser().absolute())


def _table(workspace: Workspace, path: Path) -> Pool:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Type the whole path of the CSV file.")
    saved = LabelSet.named(workspace.root, "tone", f"table-{zlib.crc32(bytes(path)):08x}")
    with st.spinner("Reading the table…"):
        recordings = _TABLES.get((path, path.stat().st_mtime_ns), lambda: read_recordings(path))
    return Pool(title_of(path), recordings, saved, table=str(path))
