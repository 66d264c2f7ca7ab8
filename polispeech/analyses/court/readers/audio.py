"""Give the Court's utterances their recordings and their tone labels."""

from pathlib import Path

import numpy as np
import pandas as pd

from polispeech.analyses.court.model.hearings import Hearings
from polispeech.analyses.court.model.names import docket_key, name_parts
from polispeech.corpus.audio import Reader
from polispeech.corpus.recordings import (
    Recordings,
    clip_rows,
    folder_reader,
    placeholder_notes,
    require_columns,
    seconds,
    tone_labels,
)
from polispeech.corpus.tables import read_table
from polispeech.errors import InputError
from polispeech.recording.sound import is_recording
from polispeech.wording import first_few

_NEAR = 0.06  # seconds: a spreadsheet may have rounded a start to one decimal
_EXPECTED = ("label", "id", "term", "docket", "start", "end", "file", "speaker", "justice")


def find_audio(hearings: Hearings, folder: Path) -> pd.Series:
    """Each utterance's recording, relative to `folder`; "" where its argument has none.

    A recording is named like its transcript (2014.13-895-t01.mp3), as Oyez names it, or, for a
    case argued once, like the case or its docket.
    """
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the folder that holds the recordings.")
    held = {
        path.stem.lower(): path.relative_to(folder).as_posix()
        for path in sorted(folder.rglob("*"))
        if is_recording(path)
    }
    arguments = hearings.utterances.drop_duplicates("argument")
    once = ~arguments["docket"].duplicated(keep=False)
    files = {}
    for row, alone in zip(arguments.itertuples(), once, strict=True):
        names = [row.argument, *(Path(name).stem for name in hearings.media[row.argument])]
        names += [row.argument.rsplit("-t", 1)[0], row.docket] if alone else []
        files[row.argument] = next((held[n.lower()] for n in names if n.lower() in held), "")
    if not any(files.values()):
        raise InputError(
            f"{folder} holds no recording of these arguments. Name each like its transcript, as "
            f"in {arguments['argument'].iloc[0]}.mp3 (or .wav, .flac, .ogg)."
        )
    return hearings.utterances["argument"].map(files)


def court_recordings(
    utterances: pd.DataFrame, folder: str, labels_file: Path | None, read: Reader | None = None
) -> Recordings:
    """The utterances that have a `file`, with their labels.

    A label names its utterance by `id`, by `term`, `docket` and `start`, or by `file` and
    `start`. A row of `file`, `speaker` and `label` that is no utterance is an extra example.
    """
    heard = utterances[utterances["file"] != ""]
    table = heard.assign(speaker=heard["justice"], recording=heard["file"])
    table = table[["id", "file", "speaker", "start", "end", "recording", "text"]]
    notes = []
    if len(missing := utterances.loc[utterances["file"] == "", "argument"].unique()):
        notes.append(f"No recording was found for {', '.join(missing)}; only the words count.")
    labels = pd.DataFrame({"id": [], "label": []}, dtype=str)
    if labels_file:
        labels, extra, more_notes = _read_labels(labels_file, utterances, folder)
        table = pd.concat([table, extra.drop_duplicates("id")[table.columns]])
        notes += more_notes
    table = table.reset_index(drop=True)
    labels = labels[labels["id"].isin(table["id"])]
    return Recordings("court", table, labels, read or folder_reader(folder), folder, tuple(notes))


def _read_labels(
    path: Path, utterances: pd.DataFrame, folder: str
) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    table = read_table(path, _EXPECTED)
    require_columns(table, path.name, ["label"])
    if not any(set(way) <= set(table) for way in (["id"], ["docket", "start"], ["file"])):
        raise InputError(
            f"{path.name} does not say which utterance each label is for. Add a column label to "
            "utterances.csv, or give the columns file, speaker, start, end and label."
        )
    notes = list(placeholder_notes(table["label"], path.name))
    table = table.assign(label=tone_labels(table["label"], path.name))
    table = table[table["label"] != ""]
    for column in _EXPECTED:
        table[column] = table[column].str.strip() if column in table else ""
    justices = utterances["justice"].unique()
    named = table["speaker"].where(table["speaker"] != "", table["justice"])
    meant = {name: _justice(name, justices) for name in set(named)}
    table["speaker"] = named.map(meant).astype(str)
    ids = _match(table, utterances, path.name)
    loose = table[(ids == "") & (table["file"] != "") & (table["speaker"] != "") & bool(folder)]
    loose = loose[(loose["start"] == "") == (loose["end"] == "")]
    # Extra examples are named relative to the labels, or else to the recordings.
    beside = {file: path.absolute().parent / file.replace("\\", "/") for file in loose["file"]}
    located = {
        file: str(full.relative_to(folder) if full.is_relative_to(folder) else full)
        for file, full in beside.items()
        if full.is_file()
    }
    extra = clip_rows(loose.assign(file=loose["file"].replace(located)), path.name)
    if len(lost := table.index[ids == ""].difference(loose.index)):
        rows = first_few(map(str, lost), 10)
        notes.append(f"{len(lost)} labels in {path.name} match no utterance (rows {rows}).")
    labels = pd.concat([table.assign(id=ids)[ids != ""], extra])[["id", "label"]]
    return labels, extra, notes


def _match(table: pd.DataFrame, utterances: pd.DataFrame, name: str) -> pd.Series:
    """The id of the utterance that each row means, or ""."""
    known = set(utterances["id"])
    stems = utterances["file"].map(lambda file: Path(file).stem.lower())
    places = utterances.groupby(stems).indices
    dockets = utterances.groupby(utterances["docket"].map(docket_key)).indices
    starts, ends = (utterances[column].to_numpy() for column in ("start", "end"))
    terms, justices = (utterances[column].astype(str).to_numpy() for column in ("term", "justice"))
    times = zip(seconds(table["start"], name), seconds(table["end"], name), strict=True)
    ids = []
    for row, (start, end) in zip(table.itertuples(), times, strict=True):
        if row.id in known:
            ids.append(row.id)
            continue
        stem = Path(row.file.replace("\\", "/")).stem.lower()
        rows = places.get(stem) if row.file else dockets.get(docket_key(row.docket))
        rows = np.zeros(0, int) if rows is None else rows
        fits = (np.abs(starts[rows] - start) < _NEAR) & ~(np.abs(ends[rows] - end) > 1)
        fits &= (terms[rows] == "".join(filter(str.isdigit, row.term))[:4]) | (not row.term)
        fits &= (justices[rows] == row.speaker) | (not row.speaker)
        ids.append(utterances["id"].iloc[rows[fits][0]] if fits.sum() == 1 else "")
    return pd.Series(ids, table.index, dtype=str)


def _justice(name: str, justices: np.ndarray) -> str:
    """The justice meant by "Scalia", "AScalia" or "antonin_scalia"; otherwise the name itself."""
    parts = name_parts(name)
    if name in justices or not parts:
        return name
    same = []
    for justice in justices:
        theirs = name_parts(justice) or [""]
        initials = "".join(part[:1] for part in theirs[:-1])
        by_surname = parts[-1] == theirs[-1] and (len(parts) == 1 or parts[0][0] == theirs[0][0])
        if by_surname or parts in ([initials + theirs[-1]], [initials[:1] + theirs[-1]]):
            same.append(justice)
    return same[0] if len(same) == 1 else name
