"""What the methods say of a classifier that the user trained."""

from polispeech.analyses.concept.model.search import Searched
from polispeech.analyses.paragraphs.report.methods import ClassifierCard, Describer, encoder_name
from polispeech.wording import count_of


def _card(model: Searched) -> ClassifierCard:
    encoder, winner = encoder_name(model.encoder), model.winner
    description = (
        f"The classifier was trained on {count_of(len(model.labels), 'paragraph')} with the "
        f"user's labels. It is the best of {model.leaderboard['rank'].count():,} by "
        f"cross-validated log loss: {winner.learner} on {encoder} vectors, with "
        f"{winner.resampling.replace('none', 'no')} resampling (seed {model.seed})."
    )
    return ClassifierCard(description, encoder)


DESCRIBER = Describer("concepts", Searched, _card)
