"""Files in memory as a corpus, and what that holds."""

from polispeech.corpus.choices import Choices
from polispeech.corpus.limits import HOST
from polispeech.corpus.read import import_sources
from polispeech.corpus.sources import File, read_sources


def imported(files, limits=HOST, **choices):
    """`files` has each name's text or bytes."""
    files = [File.of(n, c.encode() if isinstance(c, str) else c) for n, c in files.items()]
    sources = read_sources(files, limits=limits)
    return import_sources(sources, Choices(**{"language": "english"} | choices))


def load(files, **choices):
    return imported(files, **choices).corpus


def said(corpus):
    """Each speaker's words that count."""
    words = (" ".join(text.split()) for text in corpus.spoken)
    return dict(zip(corpus.documents["speaker"], words, strict=True))


def cells(corpus, *columns):
    return corpus.documents[list(columns)].to_numpy().tolist()
