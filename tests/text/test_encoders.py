import numpy as np
import pytest

from polispeech.errors import InputError
from polispeech.store.vectors import cached_encoder
from polispeech.text import encoders, hub

pytest.importorskip("sentence_transformers")


@pytest.fixture(scope="module")
def model():
    try:
        return str(hub.fetch_model(encoders.ENCODERS["e5-small"].repository))
    except InputError as error:
        pytest.skip(str(error))


def test_vectors_are_cached_by_content(model, tmp_path, monkeypatch):
    encode = cached_encoder(tmp_path)
    first = encode("e5-small", ["The banks won.", "A walk in the park.", "The banks won."])
    assert np.linalg.norm(first, axis=1) == pytest.approx(1, abs=1e-3)
    monkeypatch.setattr(hub, "torch_installed", lambda: False)
    assert np.array_equal(encode("e5-small", ["A walk in the park.", "The banks won."]), first[1:])
    with pytest.raises(InputError, match="PyTorch"):
        encode("e5-small", ["Something new."])
    with pytest.raises(InputError, match="PyTorch"):
        encode("minilm", ["The banks won."])


def test_the_end_of_a_long_text_counts(model):
    start, end = "We walked by the river. " * 90, "Bankers rig the tax code. " * 20
    plain, longer, ending = encoders.encode("e5-small", [start, start + end, end])
    assert longer @ ending > plain @ ending + 0.02


def test_a_failed_download_says_so(monkeypatch):
    def offline(*args, **options):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    with pytest.raises(InputError, match="could not be downloaded"):
        encoders.encode("minilm", ["Hello."])
    with pytest.raises(InputError, match="no encoder “minilem”"):
        encoders.encode("minilem", ["Hello."])


def test_a_first_download_reports_its_progress(model, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    name, seen = encoders.ENCODERS["minilm"].repository, []
    assert hub.local_model(name) is None
    folder = hub.fetch_model(name, lambda fraction, message: seen.append(fraction))
    assert hub.local_model(name) == folder
    assert max(seen) > 0.5
