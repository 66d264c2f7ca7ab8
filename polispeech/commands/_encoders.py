"""The pretrained encoders that the shipped classifiers run on."""

from dataclasses import dataclass
from functools import cache

from polispeech.paths import CACHE
from polispeech.store import folder
from polispeech.store.models import model_path
from polispeech.text.encoders import encoder_spec

_MEGABYTES = {"intfloat/e5-small-v2": 135, "FacebookAI/roberta-base": 500}


@dataclass(frozen=True)
class Encoder:
    repository: str
    megabytes: int


@cache
def needed_encoders() -> dict[str, Encoder]:
    """Each analysis's encoder, as its shipped model names it."""
    needed = {}
    for analysis in ("anti-elite", "markers"):
        fields = folder.read_manifest(model_path(CACHE, analysis, "default"))["content"]["fields"]
        repository = encoder_spec(fields["encoder"]["value"]).repository
        needed[analysis] = Encoder(repository, _MEGABYTES[repository])
    return needed
