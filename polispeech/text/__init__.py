"""Words, stems, phrases and sentences, all with character offsets."""

from polispeech.text.phrases import Phrases, find_phrases, name_phrases, phrase_keys
from polispeech.text.sentences import SKIP, sentence_around, sentence_spans
from polispeech.text.tokens import Tokens, batches, tokenize

__all__ = [
    "SKIP",
    "Phrases",
    "Tokens",
    "batches",
    "find_phrases",
    "name_phrases",
    "phrase_keys",
    "sentence_around",
    "sentence_spans",
    "tokenize",
]
