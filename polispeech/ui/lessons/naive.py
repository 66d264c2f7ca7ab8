"""Why the naive measure misleads."""

import streamlit as st

from polispeech.analyses.partisanship import charts
from polispeech.analyses.partisanship.analysis import ANALYSIS
from polispeech.analyses.partisanship.model import Fit, findings
from polispeech.report import Chart, Finding, source_line
from polispeech.store import Workspace
from polispeech.ui import query_params, text
from polispeech.ui.lessons import pieces
from polispeech.ui.partisanship.sentences import show_phrase_sentences

ANSWERS = {
    "gone": "It falls to about 50%, a coin toss",
    "half": "It falls about halfway to 50%",
    "stays": "It stays about the same",
}
_NAMES = {"plug_in": "Naive", "leave_out": "Direct"}
_PHRASES = 3  # of each side


def verdict(real: float, shuffled: float) -> str:
    """Which of ANSWERS is nearest to what shuffling does to the naive estimate."""
    expected = {"gone": 0.5, "half": (0.5 + real) / 2, "stays": real}
    return min(expected, key=lambda answer: abs(expected[answer] - shuffled))


class Lesson:
    """The plug-in estimate beside its placebo, on the State of the Union addresses."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.record, fit = pieces.shipped_fit(workspace, ANALYSIS, "sotu")
        self.fit: Fit = fit
        self.period = findings.default_period(fit)
        self.real, self.shuffled = (
            self.fit.line("plug_in", parties).set_index("period").loc[self.period]
            for parties in ("real", "random")
        )
        self.speakers = self.real["speakers_a"] + self.real["speakers_b"]

    def guess(self) -> None:
        text.finding(
            "You hear one phrase from a State of the Union address. How sure can you be of the "
            "president’s party?"
        )
        text.plain(
            "The naive way to find out is to count how often each party says each phrase, and "
            f"then judge the same speeches by those counts. For {self.speakers} Democratic and "
            f"Republican presidents it answers {self.real['value']:.1%}, where 50% is a coin toss."
        )
        text.plain(
            "Now shuffle the party labels among the presidents, so that they mean nothing, and "
            "count again."
        )
        pieces.ask("What happens to the naive measure?", ANSWERS)

    def see(self) -> None:
        pieces.reveal(ANSWERS, verdict(self.real["value"], self.shuffled["value"]))
        source = source_line(self.record)
        found = (
            f"With the real parties of {self.speakers} presidents, the naive measure says that one "
            f"phrase leaves a listener {self.real['value']:.1%} sure of the party. With shuffled "
            f"parties it says {self.shuffled['value']:.1%} (95% of shuffles give "
            f"{self.shuffled['low']:.1%} to {self.shuffled['high']:.1%})."
        )
        text.plain(Finding(found, source))
        lines = [
            charts.Line(
                f"{name}, {labels}", self.fit.line(estimator, parties), parties == "random",
                estimator == "plug_in",
            )
            for estimator, name in _NAMES.items()
            for parties, labels in (("real", "real"), ("random", "shuffled"))
        ]  # fmt: skip
        ranges = (
            "Ranges: sampling noise for “Naive, real”, a 95% interval for “Direct, real”, and "
            "95% of shuffles for the others."
        )
        figure = charts.series(lines, "How sure after one phrase").update_layout(title=None)
        figure.update_traces(customdata=[["read"]])  # a click leads to the sentences
        title = "What one phrase reveals of a president’s party, by two measures"
        query_params.chart(
            Chart(
                figure,
                title,
                f"{self.speakers} presidents. {ranges}",
                source,
                table=charts.series_table(lines),
            ),
            "lesson",
            sets=["step"],
        )
        text.note(
            "A sound measure gives about 50% when the labels mean nothing. The direct one judges "
            f"each president only by what the others said. {ranges}"
        )

    def read(self) -> None:
        phrases = self.fit.phrases_in(self.period)
        alone = phrases.query("uses_a == 0 or uses_b == 0")
        uses = alone["uses_a"] + alone["uses_b"]
        text.finding(
            f"Of {len(phrases):,} counted phrases, {len(alone):,} were said by one party only, "
            f"typically {uses.median():.0f} times in all. The naive measure takes each for a sure "
            "sign."
        )
        shuffled = alone.sample(frac=1, random_state=0)
        examples = shuffled.groupby(shuffled["uses_a"] > 0).head(_PHRASES)
        phrase = pieces.pick_phrase("A few of them, drawn at random", examples)
        row = examples.loc[phrase]
        text.plain(
            f"“{row['written']}” was said {uses[phrase]} times, by {row['users']} presidents, all "
            f"of them {self.fit.sides.labels[int(row['uses_b'] > 0)]}. Ask the class: is it "
            "partisan, or could that be luck?"
        )
        show_phrase_sentences(self.workspace, self.record, self.fit, self.period, phrase)

    def conclude(self) -> None:
        direct, figures = findings.level(self.fit, "leave_out", self.period)
        direct = f"By the direct measure, {direct[0].lower()}{direct[1:]}"
        text.finding(Finding(direct, source_line(self.record), figures))
        text.plain(
            "The naive measure is tested on the very speech that it learned from, so it mistakes "
            "luck for signs. The less speech there is, the more it finds. Before you trust a "
            "measure, try it on labels that mean nothing."
        )
        record, press = pieces.shipped_fit(self.workspace, ANALYSIS, "press")
        elsewhere = findings.level(press, "leave_out", findings.default_period(press))
        text.plain(
            "That does not show that the parties speak alike: these presidents are few, and spread "
            "over many eras. With many speakers of one time, as in congressional press releases, "
            "the same measure can tell."
        )
        text.plain(Finding(elsewhere.sentence, source_line(record), elsewhere.figures))
        st.page_link(
            "pages/partisanship.py",
            label="Explore it on Partisanship",
            icon=":material/timeline:",
            query_params={"fit": self.record.name, "classroom": "on"},
        )
