"""Who says what, in a file, a table's cell or a pasted text.

`read_transcript` recognises the source's layout and splits the text into turns. `attribute` picks
those of one speaker, and says what is in doubt.
"""

from polispeech.corpus.transcripts.attribution import Attribution, attribute, is_nameless
from polispeech.corpus.transcripts.model import Transcript, Turn
from polispeech.corpus.transcripts.segmentation import NO_LABELS, read_transcript

__all__ = [
    "NO_LABELS", "Attribution", "Transcript", "Turn", "attribute", "is_nameless", "read_transcript",
]  # fmt: skip
