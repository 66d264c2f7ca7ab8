"""Listen, label with one key, watch the accuracy grow, and fit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from polispeech.analyses.court.model.fitting import usual_tone
from polispeech.analyses.tone.analysis import ANALYSIS
from polispeech.analyses.tone.history import Labelled, history, remember
from polispeech.analyses.tone.model import Settings
from polispeech.analyses.tone.model.training import FEWEST_LABELS
from polispeech.analyses.tone.report.voices import accuracy_finding
from polispeech.corpus.audio import Sound
from polispeech.errors import InputError
from polispeech.store import Workspace
from polispeech.store.fits import list_fits
from polispeech.ui import problems, query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.downloads import table_files
from polispeech.ui.jobs import show_jobs, start_job
from polispeech.ui.tone import voices
from polispeech.ui.tone.pools import SKIPPED, Pool, labels_file, pick_pool
from polispeech.ui.tone.progress import show_progress
from polispeech.ui.tone.recording import link_recordings

_USUAL = "skeptical, neutral"
_MOST_KEYS = 9
_MOST_TRIED = 50  # unplayable utterances passed over in search of the next one


def render(workspace: Workspace) -> None:
    """The tone half of the Train page."""
    opened, fitted = "fit" in st.query_params, ""
    if opened:
        fitted = _show_fits(workspace)
        text.heading("Label more")
    if pool := pick_pool(workspace, fitted):
        _show_pool(workspace, pool)
    if not opened:
        _show_fits(workspace)


def _show_pool(workspace: Workspace, pool: Pool) -> None:
    if pool.fictional:
        text.note(
            "These justices are fictional. A synthesiser hums their words, higher and louder when "
            "they are skeptical."
        )
    labels = pool.all_labels()
    speakers = sorted(pool.recordings.utterances["speaker"].unique())
    usual = ", ".join(sorted(set(labels["label"]))) if len(pool.recordings.labels) else _USUAL
    if last := history(workspace).get(pool.labels.name):
        usual = ", ".join(last.tones)  # so that each key means what it did
    first, second, third = st.columns(3)
    with first:
        speaker = query_params.choose("Speaker", speakers, "speaker")
    with second:
        about = "Name your own, with commas between them."
        typed = query_params.typed("Tones to tell apart", "tones", placeholder=usual, help=about)
    with third:
        about = "Name each coder. Where they disagree, the label counts in part for each tone."
        coder = query_params.typed("Coder (optional)", "coder", help=about)
    named = (" ".join(tone.lower().split()) for tone in (typed or usual).split(","))
    tones = list(dict.fromkeys(filter(None, [*named, *sorted(set(labels["label"]))])))
    if not 2 <= len(tones) <= _MOST_KEYS:
        raise InputError(f"Name 2 to {_MOST_KEYS} tones, separated by commas.")
    used = partial(remember, workspace, pool.labels.name, Labelled(pool.title, tones, pool.table))
    with st.container(border=True):
        _show_card(pool, speaker, tones, coder, used)
    given = pool.exported()
    counts = pd.crosstab(given["speaker"], given["label"])
    own = counts.loc[speaker].items() if speaker in counts.index else ()
    text.note(f"Labels for {speaker}: {', '.join(f'{n} {tone}' for tone, n in own) or 'none yet'}.")
    _show_fit_button(workspace, pool, counts, usual_tone(tones), used)
    curve = st.container()
    with st.expander("Import and export"):
        _show_exchange(pool)
    with curve:  # last, since it may take a moment
        show_progress(workspace, pool, speaker)


def _show_card(
    pool: Pool, speaker: str, tones: list[str], coder: str, used: Callable[[], None]
) -> None:
    row, sound, passed = _next_playable(pool, speaker, coder)
    text.finding(
        f"Play it. How does {speaker} sound?"
        if row is not None
        else f"There is nothing more of {speaker} to hear."
    )
    # The buttons' keys name the utterance, so a key pressed twice cannot label one never heard.
    with st.container(horizontal=True):
        if row is not None:
            answers = [
                (tone, text.label(tone.capitalize()), str(n)) for n, tone in enumerate(tones, 1)
            ]
            for label, name, key in [*answers, (SKIPPED, "Skip", "S")]:
                st.button(
                    name,
                    f"tone_{key}_{row['id']}",
                    shortcut=key,
                    on_click=problems.callback(_label),
                    args=(pool, row["id"], label, coder, used),
                )
        last = pool.last_action(speaker, coder)
        st.button(
            "Undo",
            f"undo_tone_{last.number if last else 0}",
            shortcut="U",
            type="tertiary",
            disabled=last is None,
            help=f"Takes back your last label of {text.label(speaker)}.",
            on_click=problems.callback(pool.labels.undo),
            args=(last,),
        )
    if row is not None:
        voices.play(sound, row["file"], st.session_state.get("tone_started", False))
        if row["text"]:
            text.passage(row["text"])
    if passed:
        reasons = "; ".join(list(dict.fromkeys(passed))[:3])
        text.note(f"Passed over {len(passed)} that cannot be played: {reasons}.")


def _next_playable(
    pool: Pool, speaker: str, coder: str
) -> tuple[pd.Series | None, Sound, list[str]]:
    passed: list[str] = []
    for _, row in pool.queue(speaker, coder)[:_MOST_TRIED].iterrows():
        sound = voices.sound_of(pool.recordings.read, row)
        if len(sound.samples):
            return row, sound, passed
        passed.append(f"{row['file']} {sound.problem}")
    return None, Sound(), passed


def _label(pool: Pool, utterance: str, label: str, coder: str, used: Callable[[], None]) -> None:
    st.session_state["tone_started"] = True  # from now on, each utterance plays by itself
    pool.add(utterance, label, coder)
    used()


def _show_fit_button(
    workspace: Workspace, pool: Pool, counts: pd.DataFrame, measured: str, used: Callable[[], None]
) -> None:
    ready = int(((counts >= FEWEST_LABELS).sum(axis=1) >= 2).sum())
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button("Fit", type="primary", icon=":material/play_arrow:", disabled=not ready)
        with st.popover("Settings", type="tertiary"):
            differences = st.checkbox("Also learn how the sound changes between moments (slower)")
    text.note(
        f"Fit scores the unlabelled utterances. A speaker needs {FEWEST_LABELS} labels in each of "
        f"two tones ({ready} of {pool.recordings.utterances['speaker'].nunique()} have them), and "
        "about 50 is a good start."
    )
    if pressed:
        used()
        file = labels_file(workspace, pool.for_fitting(), pool.title)
        if pool.court:
            settings = replace(pool.court.settings, tone=measured, differences=differences)
            request = replace(
                pool.court, settings=settings, inputs=replace(pool.court.inputs, labels=file)
            )
        else:
            request = ANALYSIS.request(str(file), Settings(differences=differences))
        start_job(workspace, f"Tone of voice, {pool.title}", request, "tone")
    show_jobs(workspace, "tone")


def _show_exchange(pool: Pool) -> None:
    upload = st.file_uploader(
        "Labels with the columns id, label and maybe coder", ["csv", "tsv", "txt"]
    )
    if upload and st.button("Import"):
        try:
            st.session_state["tone_imported"] = pool.take_in(upload.getvalue(), upload.name)
            st.rerun()
        except InputError as error:
            text.problem(str(error))
    if imported := st.session_state.pop("tone_imported", None):
        text.notice(imported)
    if last := next((action for action in pool.labels.actions() if len(action.items) > 1), None):
        label = f"Undo the last import ({len(last.items):,} labels)"
        st.button(label, on_click=problems.callback(pool.labels.undo), args=(last,))
    with st.container(horizontal=True, vertical_alignment="center"):
        text.plain("Export the labels")
        table_files(pool.exported, "tone_labels")


def _show_fits(workspace: Workspace) -> str:
    """Fits of the user's own recordings (a court's open on Court). Returns its source's name."""
    records, unreadable = list_fits(workspace, "tone")
    for problem in unreadable:
        text.problem(problem)
    if not records:
        return ""
    text.heading("Your tone models")
    by_name = {record.name: record for record in records}
    titles = {r.name: f"{r.title or r.source.name} ({text.moment(r.created)})" for r in records}
    clears = ("voice", "pool", "speaker", "tones")
    name = query_params.choose("Fit", list(titles), "fit", shown=titles.__getitem__, clears=clears)
    context = PageContext.open(workspace, ANALYSIS, by_name[name])
    fit, source = context.fit, context.presenter.source
    text.finding(accuracy_finding(fit, source))
    link_recordings(workspace, fit)
    voices.show_accuracy(fit, source)
    voice = query_params.choose("Voice", list(fit.speakers["speaker"]), "voice")
    voices.show_voice(fit, voice, source)
    with st.expander("Every utterance's tone"):
        columns = ["file", "speaker", "start", "label", "predicted", "probability", "problem"]
        text.table(fit.utterances[columns].round(2), "utterances", source)
    context.show_small_print()
    context.show_downloads()
    return context.record.source.name
