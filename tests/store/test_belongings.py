import pytest

from polispeech.commands._belongings import belongings
from polispeech.commands._concepts import Concept
from polispeech.store import visitors
from polispeech.store.corpora import open_corpus, saved_corpora
from polispeech.store.fits import own_fits


def test_deleting_a_corpus_says_what_goes_and_waits_for_a_yes(stocked, cli, files_in):
    workspace, reference = stocked
    cli("publish", "fictional campaign")
    before = files_in(workspace.root)
    asked = cli("delete", "corpus", reference)
    assert asked.status == 2 and files_in(workspace.root) == before
    assert asked.out.count("Its fit") == 3 and "Visitors lose it" in asked.out
    assert cli("delete", "corpus", reference, "--yes").status == 0
    assert not saved_corpora(workspace) and not visitors.published(workspace)
    assert {record.analysis for record in own_fits(workspace)} == {"court", "tone", "partisanship"}
    assert len(Concept.named(workspace, "promise").examples()) == 29


def test_renaming_keeps_the_content_and_the_links(stocked, cli):
    workspace, reference = stocked
    digest, fit = open_corpus(workspace, reference).digest, own_fits(workspace)[0]
    assert cli("rename", "corpus", reference, " ../Élan  <b> ").status == 0
    corpus = open_corpus(workspace, reference)
    assert (corpus.name, corpus.digest) == ("../Élan <b>", digest)
    assert {r.source.name for r in own_fits(workspace) if r.source.reference} == {corpus.name}
    cli("rename", "fit", fit.name, "Final")
    assert [record.key for record in own_fits(workspace) if record.title == "Final"] == [fit.key]
    assert "1 to 100 characters" in cli("rename", "fit", fit.name, " ").err

    Concept.named(workspace, "blame").labels.add_all([])
    assert "already" in cli("rename", "concept", "promise", "Blame").err
    cli("rename", "concept", "promise", "Pledge")
    pledge = Concept.named(workspace, "pledge")
    assert len(pledge.examples()) == 29 and pledge.classifier().concept == "pledge"
    assert not Concept.named(workspace, "promise").labels.exists


def test_everything_saved_is_listed_and_can_be_deleted(stocked, cli, files_in):
    workspace, _ = stocked
    (own_fits(workspace)[0].path / "manifest.json").write_text("{")
    assert "cannot be opened" in cli("saved").out
    while things := belongings(workspace):
        assert cli("delete", things[0].kind, things[0].name, "--yes").status == 0
    assert [path.name for path in files_in(workspace.root)] == ["campaign.polispeech"]


@pytest.mark.parametrize(
    ("kind", "name"), [("fit", "campaigns"), ("corpus", ".."), ("model", "default")]
)
def test_only_ones_own_things_can_be_deleted(kind, name, cli):
    assert f"You have no {kind}" in cli("delete", kind, name, "--yes").err
