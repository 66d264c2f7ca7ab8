"""Files and downloads, turned into a Corpus."""

from polispeech.corpus.model import Corpus
from polispeech.corpus.read import read_corpus

__all__ = ["Corpus", "read_corpus"]
