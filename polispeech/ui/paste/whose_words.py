"""Ask which words of a pasted text count: whose turns, and which passages are left out."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from polispeech.corpus import Corpus, pasted
from polispeech.corpus.cleaning import all_but, mask, share_counted
from polispeech.corpus.transcripts import Attribution, Transcript, Turn, attribute, read_transcript
from polispeech.text.spans import Span
from polispeech.ui import doubts, text
from polispeech.ui.paste.held import Paste
from polispeech.wording import first_few

_MOST_PASSAGES = 1000
_EVERYONE = "*"


def as_chosen(paste: Paste, below: DeltaGenerator, headed: bool) -> Corpus | None:
    """A corpus of the one document. None until the user has answered any question."""
    words, speaker, date = paste.words, paste.speaker, paste.date
    if (transcript := _confirmed_labels(paste)) is None:
        return None
    own = attribute(words, transcript, speaker)
    chairs = ", chairs or short turns" if transcript.is_exchange else ""
    fold = below.expander(f"Leave out passages{chairs}")
    if (everything := _is_all_theirs(paste, transcript, own, fold)) is None:
        return None
    picks = not everything and (transcript.is_exchange or (own.is_guess and bool(own.turns)))
    if picks and own.is_guess:
        text.notice(f"No label in this transcript is clearly “{speaker}”. Pick the speaker below.")
    row = st.container(horizontal=True, vertical_alignment="bottom")
    heading = row.empty()
    with row:
        chosen = _pick_speaker(transcript, own, paste) if picks else None
    with fold:
        turns = None if chosen is None else _pick_turns(transcript, chosen, own, paste)
        left_out = _pick_passages(paste, turns, chosen)
    if chosen is not None and (not speaker or own.is_guess or chosen not in own.names):
        speaker = "" if chosen == _EVERYONE else chosen
    if headed:
        with heading:
            text.heading(f"What {speaker} said" if speaker else "The pasted text")
    return pasted.pasted_document(words, speaker, date, turns, left_out, transcript, everything)


def _confirmed_labels(paste: Paste) -> Transcript | None:
    """The transcript, once the user has said which doubtful labels are people's."""
    read = partial(read_transcript, paste.words, speaker=paste.speaker)
    transcript = read()
    if doubtful := transcript.doubtful:
        label = text.label(f"These are speakers, not headings: {first_few(doubtful)}")
        if paste.widget(st.checkbox, "speakers", False, label):
            return read(sure=True, people=doubtful)
    own = attribute(paste.words, transcript, paste.speaker).names if paste.speaker else ()
    if not (unsure := [name for name in transcript.unsure if name not in own]):
        return transcript
    are_people = paste.widget(st.radio, "lone", None, **doubts.lone_label_question(unsure))
    if are_people is None:
        return None
    return transcript if are_people else read(headings=unsure)


def _is_all_theirs(
    paste: Paste, transcript: Transcript, own: Attribution, fold: DeltaGenerator
) -> bool | None:
    """Asked outright, once, if most of a named speaker's text would be left out."""
    words, all_theirs = paste.words, "All of this is the speaker’s"
    skipped = all_but(words, transcript, own.turns if transcript.turns else None, paste.speaker)
    share = share_counted(words, mask(words, skipped))
    if share == 1:
        return False
    if not paste.speaker or own.is_guess or share >= 0.5:
        about = "Other voices, labels and quotations then count too."
        return bool(paste.widget(fold.checkbox, "all", False, all_theirs, help=about))
    answers = {False: f"Only those {share:.0%}", True: all_theirs}
    with fold if paste.is_answered("all_asked") else st.container():
        text.notice(
            f"Only {share:.0%} of this text seems to be {paste.speaker}’s own words. The rest "
            "reads as other voices or quotations."
        )
        answer: bool | None = paste.widget(
            st.radio, "all_asked", None, "Which words count?", list(answers),
            format_func=answers.__getitem__, horizontal=True,
        )  # fmt: skip
    return answer


def _pick_speaker(transcript: Transcript, own: Attribution, paste: Paste) -> str:
    people = sorted(transcript.words, key=lambda name: name in transcript.moderators)
    likeliest = next((name for name in people if name in own.names), people[0])

    def shown(name: str) -> str:
        if name == _EVERYONE:
            return "Everyone but the chairs"
        role = " (moderator)" if name in transcript.moderators else ""
        return (name or "Before the first label") + role

    label, options = "This is a transcript. Whose words count?", [*people, _EVERYONE]
    name = f"who_{len(people)}"  # the people change with what is taken for a heading
    menu = partial(st.selectbox, format_func=shown, width=280)
    return str(paste.widget(menu, name, likeliest, label, options))


def _pick_turns(transcript: Transcript, chosen: str, own: Attribution, paste: Paste) -> list[Turn]:
    speakers = set(own.names) if chosen in own.names else {chosen}
    if chosen == _EVERYONE:
        people = [name for name in transcript.words if name]
        usual = [name for name in people if name in transcript.moderators]
        chairs = paste.widget(
            st.multiselect, f"chairs_{len(people)}", usual, "Chairs and moderators", people
        )
        speakers = set(transcript.words) - set(chairs)
    else:
        text.note("Chairs, moderators and everyone else are left out already.")
    fewest = paste.widget(st.number_input, "short", 0, "Turns of fewer words than", 0, 500, step=5)
    return pasted.kept_turns(transcript.turns, speakers, fewest)


def _pick_passages(paste: Paste, turns: list[Turn] | None, chosen: str | None) -> list[Span]:
    words = paste.words
    spans = {
        f"{number}. {' '.join(words[start:end][:200].split())[:90]}": (start, end)
        for number, (start, end) in enumerate(pasted.passages(words, turns)[:_MOST_PASSAGES], 1)
    }
    name = f"passages_{chosen}_{len(spans)}"
    picked = paste.widget(
        st.multiselect, name, [], "Passages", list(spans), placeholder="None left out"
    )
    label = "Or these exact words, such as a quotation"
    typed = paste.widget(st.text_input, f"exact_{chosen}", "", label)
    return [*(spans[name] for name in picked), *pasted.quoted(words, typed)]
