"""The Hedges page's sections: the map, favourite markers, the trend and departures."""

import pandas as pd
import streamlit as st

from polispeech.charts import markers as charts
from polispeech.charts.rates import trend_chart
from polispeech.markers import findings
from polispeech.markers.departures import FEWEST_OTHERS, departures
from polispeech.markers.fit import AUDIENCE_NOTES
from polispeech.markers.scores import MARKERS
from polispeech.markers.summaries import PER, favourites
from polispeech.rates import trend
from polispeech.ui import address, evidence, text
from polispeech.ui.markers.view import GROUP, NOT_GIVEN, OF_GROUP, View, groupings

_MOST_POINTS = 50
_MOST_SPEECH_POINTS = 3000
_OWN_TREND = 15  # dated speeches, below which the trend opens on everyone
_FAVOURITES = _DEPARTURES = 8
_UNIT = " unit"  # the user's own name for it may be one of ours, such as "title" or "label"


def show_map(view: View) -> None:
    """The finding, every group's two rates, and what they do not show."""
    rest = "the other named speakers" if view.by == "speaker" else f"the other {view.by} groups"
    text.finding(
        findings.rate_finding(
            view.name, view.where, view.own, view.others, view.fit.min_words, view.alike, rest
        )
    )
    rated = view.rates.dropna(subset="hedge")
    largest = rated["words"].rank(ascending=False, method="first") <= _MOST_POINTS
    drawn = rated[(largest & (rated["group"] != NOT_GIVEN)) | (rated["group"] == view.group)]
    notes = []
    if len(drawn):
        alt = "Each group's hedges against its authority markers, per 1,000 words"
        address.chart(charts.marker_map(drawn, view.group), "map", alt, ["group"], OF_GROUP)
        notes.append(
            "Click a mark. A hedge softens a claim (“I think”, “maybe”); an authority marker "
            "presses it (“of course”, “we must”). Lines are 95% intervals over speeches."
        )
    if drawn["hedge_low"].isna().any():
        notes.append("A hollow mark rests on one speech, and has no interval.")
    if short := len(view.rates) - len(rated):
        notes.append(f"{short:,} with under {view.fit.min_words:,} words got no rate.")
    if hidden := len(rated) - len(drawn):
        notes.append(f"“All rates” below has {hidden:,} more.")
    if view.by != "speaker":
        notes.append("A group's intervals describe its speakers, and say nothing of anyone else.")
    text.note(" ".join(notes))
    text.notice(
        "A marker is a way of speaking, and no evidence of lying. Prepared text hedges less than "
        "a transcript of the same speaker" + _delivery_advice(view)
    )


def _delivery_advice(view: View) -> str:
    if view.alike:
        kind = view.speeches[view.fit.delivery].iloc[0]
        return f", so only texts marked “{kind}” are compared here."
    advice = ". These texts are not marked as one or the other, so a gap may be one of format."
    if view.speeches[AUDIENCE_NOTES].nunique() > 1:
        advice += (
            " To check, compare by audience notes such as “(applause)”, a sign of a transcript."
        )
    return advice


def show_favourites(view: View) -> None:
    """The group's most used markers, and the sentences of the chosen one."""
    liked = favourites(view.fit, view.speeches, GROUP, _FAVOURITES)
    liked = liked[liked["group"] == view.group]
    text.heading(f"Favourite markers: {view.group}")
    for place, label in zip(st.columns(2), MARKERS, strict=True):
        if len(rows := liked[liked["label"] == label]):
            with place:
                alt = f"The most used {findings.PLURALS[label]}"
                address.chart(charts.favourite_bars(rows, label), f"top_{label}", alt, ["marker"])
    names = {f"{label}:": f"All {plural}" for label, plural in findings.PLURALS.items()}
    names |= {f"{r.label}:{r.term}": f"“{r.term}” as {r.label}" for r in liked.itertuples()}
    marker = address.choose(
        "Sentences with", list(names), "marker", shown=names.__getitem__, width=420
    )
    label, _, term = marker.partition(":")
    view.sentences(view.own["id"], label, "favourites", term)


def show_trend(view: View) -> None:
    """Each speech's rate over time, and the sentences of a speech that was clicked."""
    dated = view.speeches[view.speeches["date"] != ""]
    if dated["date"].nunique() < 2:
        return
    text.heading("Over time")
    own = dated[dated[GROUP] == view.group]
    radio: dict = {"widget": st.radio, "horizontal": True, "label_visibility": "collapsed"}
    first, second = st.columns(2)
    with first:
        label = address.choose("Marker", MARKERS, "kind", shown=charts.NAMES.__getitem__, **radio)
    with second:
        scopes = {"group": text.label(view.group), "all": "Everyone"}
        default = "group" if len(own) >= _OWN_TREND else "all"
        scope = address.choose(
            "Whose", list(scopes), "scope", default, scopes.__getitem__, ["speech"], **radio
        )
    speeches = own if scope == "group" else dated
    points = speeches[speeches["words"] >= view.fit.min_words].nlargest(
        _MOST_SPEECH_POINTS, "words"
    )
    points = points.assign(
        value=PER * points[label] / points["words"],
        name=[evidence.byline(row) for row in points.to_dict("records")],
    )
    band = trend(speeches, label, "words", per=PER)
    if points.empty and band.empty:
        text.note("There are too few dated speeches of any length to draw.")
        return
    chosen = address.selected("speech", ["", *points["id"]])
    axis = f"{charts.NAMES[label]} per 1,000 words"
    address.chart(
        trend_chart(points, band, axis, chosen, ".0f"), "trend", f"{axis}, over time", ["speech"]
    )
    undrawn = len(view.own if scope == "group" else view.speeches) - len(points)
    text.note(
        "Each mark is a speech. Click one for its sentences."
        + " The trend mixes speakers, so it also moves when the speaker changes." * (scope == "all")
        + f" Left off the chart: {undrawn:,} short or undated." * (undrawn > 0)
    )
    if chosen:
        speech = points[points["id"] == chosen].iloc[0]
        with st.container(border=True):
            hedges, authority, words = (int(speech[column]) for column in (*MARKERS, "words"))
            said = findings.speech_finding(hedges, authority, words, view.fit.min_words)
            text.plain(f"{speech['name']}. {said}")
            view.sentences([chosen], label, "speech")


def show_departures(view: View) -> None:
    """The speeches or topics in which the group's speakers are least like themselves."""
    speeches = view.speeches[view.speeches["speaker"].isin(set(view.own["speaker"]) - {""})]
    if speeches.empty:
        return
    text.heading("Departures from habit")
    varying = [
        name
        for name in groupings(speeches)
        if name != GROUP and speeches.groupby("speaker")[name].nunique().max() > 1
    ]
    unit = address.choose(
        "Look for an unusual", ["id", *varying], "unit", clears=["departure"], width=280,
        shown=lambda name: "Speech" if name == "id" else name.capitalize(),
    )  # fmt: skip
    speeches = speeches.assign(**{_UNIT: speeches[unit]})
    table = departures(speeches, ["speaker"], _UNIT, view.fit.min_words, jointly=True)
    in_group = pd.MultiIndex.from_frame(view.own[["speaker", unit]])
    table = table[pd.MultiIndex.from_frame(table[["speaker", _UNIT]]).isin(in_group)][:_DEPARTURES]
    if table.empty:
        text.note(
            f"A departure takes {view.fit.min_words:,} words, and a habit at least "
            f"{FEWEST_OTHERS} other speeches by the same speaker."
        )
        return

    documents = speeches.set_index("id", drop=False)
    several = table["speaker"].nunique() > 1
    titles, names = [], []
    for speaker, value in zip(table["speaker"], table[_UNIT], strict=True):
        is_speech = unit == "id"
        titles.append(
            evidence.byline(documents.loc[value]) if is_speech else f"{unit.capitalize()} “{value}”"
        )
        short = (documents.loc[value, "date"] or value) if is_speech else value
        names.append(f"{short}, {speaker}" if several else short)
    table = table.assign(
        key=table["label"] + ":" + table["speaker"] + ":" + table[_UNIT], name=names, title=titles
    )
    alt = "The largest departures, each against the speaker's usual rate"
    address.chart(charts.departure_lines(table), "departures", alt, ["departure"])
    shown = dict(
        zip(table["key"], table["title"] + ": " + table["label"].map(findings.PLURALS), strict=True)
    )
    key = address.choose("Sentences from", list(shown), "departure", shown=shown.__getitem__)
    row = table[table["key"] == key].iloc[0]
    text.plain(findings.departure_finding(row["title"], row["speaker"], row, view.alike))
    ids = speeches.loc[
        (speeches["speaker"] == row["speaker"]) & (speeches[unit] == row[_UNIT]), "id"
    ]
    view.sentences(ids, row["label"], "departure")
