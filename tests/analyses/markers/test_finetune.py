import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.markers.finetune import (
    LOSSES,
    Recipe,
    SpanNetwork,
    batch_loss,
    split,
)
from polispeech.analyses.markers.model.examples import human_examples


@pytest.mark.parametrize(
    ("loss", "weights"),
    [("plain", [1, 1]), ("weighted", [10 / (3 * 2), 10 / (3 * 7)]), ("focal", [0.5**2, 0.2**2])],
)
def test_losses_are_the_papers_formulas(loss, weights):
    torch = pytest.importorskip("torch")
    logits = torch.tensor([[0.5, 0.3, 0.2], [0.1, 0.1, 0.8]]).log()
    found = batch_loss(logits, torch.tensor([0, 2]), torch.tensor([2, 1, 7]), Recipe(loss=loss))
    assert found.item() == pytest.approx(np.mean(-np.log([0.5, 0.8]) * weights), rel=1e-5)


def test_the_split_keeps_transcripts_whole_and_tests_on_people_only(planted):
    examples = human_examples(planted, "planted")[0]
    examples.loc[::9, "source"] = "model"
    part = split(examples, seed=0)
    used = examples[part != "unused"]
    assert part[used.index].groupby(used["transcript"]).nunique().max() == 1
    assert used["transcript"].groupby(part).nunique().to_dict() == {
        "eval": 5,
        "test": 5,
        "train": 22,
    }
    assert set(part[examples["source"] == "model"]) == {"train", "unused"}


def test_the_term_is_marked_even_at_the_end_of_a_long_text(tiny_model):
    network = SpanNetwork(tiny_model)
    text = "the [START] " * 5000 + "in may"
    ids, term = network.mark(text, len(text) - 3, len(text))
    tokens = network.tokenizer.convert_ids_to_tokens(ids)
    assert tokens[-5:] == ["in", "[START]", "may", "[END]", "[SEP]"]
    assert tokens[term] == ["may"]
    assert tokens.count("[START]") == 1


def labels_of(cli, folder, texts, *options):
    pd.DataFrame({"text": texts}).to_csv(folder / "corpus.csv", index=False)
    done = cli("markers", folder / "corpus.csv", "--language", "english", "--out", folder, *options)
    assert done.status == 0, done.err
    return pd.read_csv(folder / "markers.csv")["label"].tolist()


@pytest.mark.parametrize("loss", LOSSES)
def test_each_loss_learns_and_can_replace_the_default(cli, planted, tiny_model, tmp_path, loss):
    planted.to_csv(tmp_path / "labels.csv", index=False)
    options = ["--base", tiny_model, "--loss", loss, "--epochs", 10, "--learning-rate", 0.005]
    options += ["--name", "default", "--out", tmp_path]
    done = cli("markers-finetune", tmp_path / "labels.csv", *options)
    assert done.status == 0, done.err
    scores = pd.read_csv(tmp_path / "scores.csv").set_index("method")["macro_f1"]
    assert scores["classifier"] > 0.95 > 0.7 > scores["lookup"]

    texts = [
        "We may build the road .",
        "In May we saw the road .",
        "It is clear that the park works .",
    ]
    assert labels_of(cli, tmp_path, texts) == ["hedge", "none", "authority"]


def test_a_head_trained_on_your_labels_is_used_by_name(cli, planted, tiny_model, tmp_path):
    planted.to_json(tmp_path / "labels.jsonl", orient="records", lines=True)
    options = ["--encoder", tiny_model, "--layer", 2, "--no-model-labelled"]
    done = cli("markers-train", tmp_path / "labels.jsonl", *options)
    assert "Each term's most common label scores" in done.out
    assert labels_of(cli, tmp_path, ["Perhaps the farm works ."], "--model", "mine") == ["hedge"]
    assert pd.read_csv(tmp_path / "terms.csv")["counted"].sum() == 3
