"""The anti-elite classifier that ships, with its measured accuracy."""

from dataclasses import dataclass, field
from functools import partial

import pandas as pd

from polispeech.analyses.anti_elite.model.cascade import Cascade
from polispeech.analyses.anti_elite.model.network import ENCODER
from polispeech.analyses.paragraphs.model.findings import CONCEPT
from polispeech.progress import Progress
from polispeech.text.encoders import Encode


@dataclass(frozen=True)
class Shipped:
    """A cascade, and how it did on labels that it had not seen."""

    cascade: Cascade
    threshold: float
    # The tables of `validation`.
    measures: pd.DataFrame = field(default_factory=pd.DataFrame)
    errors: pd.DataFrame = field(default_factory=pd.DataFrame)
    errors_by_elite: pd.DataFrame = field(default_factory=pd.DataFrame)
    concept: str = CONCEPT
    language: str = "english"
    encoder: str = ENCODER

    gives_shares = counts_flagged = True
    level_range = ()

    def classify(self, texts: list[str], encode: Encode, progress: Progress) -> pd.DataFrame:
        """Each paragraph's `probability` of attacking an elite, and which `elite` that would be."""
        read = partial(encode, self.encoder, progress=progress, pooling=self.cascade.network)
        return self.cascade.classify(texts, read)

    @property
    def accuracy(self) -> str:
        """What is known of how well it works."""
        if self.measures.empty:
            return "Its accuracy has not been measured."
        ours = self.measures.query("method == 'classifier' and subset == 'all'").set_index("data")
        passages, speeches = (
            "{value:.2f} (95% interval {low:.2f} to {high:.2f})".format(**ours.loc[data])
            for data in ("human-coded passages", "human-graded speeches")
        )
        return (
            "Accuracy was measured on US presidential campaign speech in English, against people's "
            f"judgements: AUC {passages} on passages from 1956 to 2016, and rank correlation "
            f"{speeches} on speeches from 2015 and 2016. Expect less on new text: an earlier "
            "classifier fell from 0.93 on these passages to 0.87 on others by the same coders. "
            "Those people coded populism, of which attacking elites is one half. The training "
            "paragraphs are model-labelled."
        )
