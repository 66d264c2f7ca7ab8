"""What earlier releases saved must open, whole; what later ones save must be refused, clearly."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from polispeech.analyses import registry
from polispeech.analyses.concept.storage import Concept
from polispeech.analyses.ideology.model import Lexicon
from polispeech.analyses.markers.classifier import accepted_terms
from polispeech.corpus.read import import_sources
from polispeech.corpus.sources import read_sources
from polispeech.services import cleanup
from polispeech.services.importing import unpack
from polispeech.store import Workspace, drafts, folder, labels
from polispeech.store.corpora import (
    choices_of,
    corpus_path,
    digests_of,
    list_corpora,
    open_corpus,
    save_corpus,
)
from polispeech.store.fits import list_fits, own_fits
from polispeech.store.labels import LabelSet
from polispeech.store.uploads import open_uploads

SAVED = sorted((Path(__file__).parents[1] / "fixtures").glob("workspace-*"))
FIRST_FITS = ["concept", "court", "ideology", "markers", "partisanship", "tone"]


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.name)
def test_all_of_a_saved_workspace_opens(saved, workspace, colleague, files_in):
    shutil.copytree(saved, workspace.root)
    cleanup.tidy(workspace)
    (reference,) = workspace.published()
    corpus = open_corpus(workspace, reference)
    assert corpus.fictional and len(corpus) == 20 and reference.endswith(corpus.digest[:8])

    records = own_fits(workspace)
    later = [] if saved == SAVED[0] else ["anti-elite", "topics"]
    assert sorted(record.analysis for record in records) == sorted(FIRST_FITS + later)
    for record in records:
        analysis = registry()[record.analysis]
        fit = folder.load(record.path, analysis.fit_type)
        assert analysis.summary(fit) and any(map(len, analysis.tables(fit).values()))
        assert record.source.reference == "" or record.source.digest == corpus.digest

    (concept,) = Concept.all(workspace)
    assert len(concept.examples()) == 29  # 24 imported, and 6 given of which one was undone
    assert concept.classifier().vectors.shape[1] == 384
    (lexicon,) = drafts.children(workspace.root / "models" / "ideology")
    assert len(folder.load(lexicon, Lexicon).cues)
    assert accepted_terms(workspace) == {"as it were": "hedge"}
    assert len(LabelSet.named(workspace.root, "tone", "fictional court").table()) == 1

    with (saved / "campaign.polispeech").open("rb") as file:
        assert unpack(colleague, file, "campaign")[0] == reference
    assert len(own_fits(colleague)) == 3 + len(later)
    migrated = set(files_in(saved).values()) - set(files_in(workspace.root).values())
    assert [json.loads(one)["analysis"] for one in migrated] == ([] if later else ["anti-elite"])


@pytest.mark.parametrize("saved", SAVED[1:], ids=lambda path: path.name)
def test_a_saved_upload_reads_again_as_the_corpus_that_it_made(saved):
    workspace = Workspace(saved)
    (reference,) = (path.name for path in drafts.children(saved / "uploads"))
    corpus, path = open_corpus(workspace, reference), corpus_path(workspace, reference)
    again = import_sources(read_sources(open_uploads(workspace, reference)), choices_of(path))
    assert [again.corpus.digest, replace(corpus).digest] == digests_of(path)[:1] * 2
    assert len(digests_of(path)) == 2 and corpus.documents["party"].item() == "R"
    assert "Small business" in corpus.spoken[0] and "Working families" not in corpus.spoken[0]


def test_a_concepts_fit_keeps_its_name_and_is_still_reused(workspace, cli):
    shutil.copytree(SAVED[0], workspace.root)
    (reference,) = workspace.published()
    (before,) = drafts.children(workspace.root / "fits" / "anti-elite")
    assert cli("anti-elite", reference, "--classifier", "promise").status == 0
    assert [record.name for record in list_fits(workspace, "concept").records] == [before.name]
    assert not before.exists()


def test_the_fixtures_exist_and_stay_small():
    assert len(SAVED) > 1 and all(drafts.size_of(saved) < 1.2e6 for saved in SAVED)


def test_newer_folders_are_named_and_never_written_over(stocked, cli, files_in):
    workspace, reference = stocked
    corpus = open_corpus(workspace, reference)
    for manifest in workspace.root.glob("*/**/manifest.json"):
        manifest.write_text(json.dumps({"format": folder.FORMAT + 1}))
    before = files_in(workspace.root)
    outcome = cli("inspect", reference)
    assert outcome.status == 2 and "newer PoliSpeech" in outcome.err
    assert "newer PoliSpeech" in [*list_corpora(workspace).values()][-1].description
    assert "newer PoliSpeech" in list_fits(workspace, "ideology").problems[0]
    with pytest.raises(folder.NewerFormat):
        save_corpus(workspace, corpus)
    assert files_in(workspace.root) == before


def test_newer_labels_are_refused(stocked, cli):
    path = Concept.named(stocked[0], "promise").labels.path
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {labels.FORMAT + 1}")
    before = path.read_bytes()
    outcome = cli("label", "promise", "--undo")
    assert outcome.status == 2 and "newer PoliSpeech" in outcome.err
    assert path.read_bytes() == before
