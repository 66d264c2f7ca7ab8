"""How well the tone models do, in plain words."""

from polispeech.analyses.tone.model.fitting import Fit
from polispeech.stats.rates import wilson
from polispeech.wording import Statement, interval, percent


def summary(fit: Fit) -> str:
    """The overall accuracy, and then each speaker's."""
    columns = ["speaker", "labels", "accuracy", "low", "high", "majority", "sounds", "ridge"]
    return f"{finding(fit)}\n{fit.speakers[columns].round(2).to_string(index=False)}"


def finding(fit: Fit) -> Statement:
    """The out-of-bag accuracy over all speakers, beside what guessing would give."""
    speakers = fit.speakers.dropna(subset="accuracy")
    if speakers.empty:
        return Statement("The coders disagree on every utterance, so there is no accuracy.")
    count = int(speakers["labels"].sum())
    accuracy, guess = speakers["labels"] @ speakers[["accuracy", "majority"]] / count
    low, high = wilson(round(accuracy * count) / count, count)
    sentence = "The models do not yet tell the tones apart clearly better than guessing does."
    if low > guess:
        sentence = "The models tell the tones apart better than guessing, on labels new to them."
    return Statement(
        sentence,
        f"They are right on {percent(accuracy)} of {count:,} utterances (95% interval "
        f"{interval(low, high)}). Guessing each speaker's commonest tone gets {percent(guess)}.",
    )
