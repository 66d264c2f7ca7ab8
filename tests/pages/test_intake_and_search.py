"""Uploads and searches that are out of the ordinary."""

import pandas as pd

from polispeech.corpus import Corpus
from polispeech.store import corpora

SPEECH = "We will mend the old bridge before the winter comes."


def test_a_file_that_loses_its_chosen_column_can_still_be_adjusted(view, workspace):
    page, table = view("corpora"), f"asked,answered\n{SPEECH},{SPEECH} Soon."
    page.app.file_uploader[0].set_value([("a.csv", table.encode(), "text/csv")]).run()
    page.app.selectbox[0].set_value("answered").run()
    (reference,) = corpora.saved_corpora(workspace)

    page = view("corpora", corpus=reference)
    page.run("adjust")
    (more,) = (one for one in page.app.file_uploader if one.label.startswith("Add files"))
    more.set_value([("a.csv", table.replace("answered", "replied").encode(), "text/csv")])
    page.run("adjust")
    page.run("adjust")
    assert "no column “answered”" in page.of_class("problem")[0]
    assert "replied" in next(box for box in page.app.selectbox if box.label == "Text").options


def test_a_comparison_says_when_it_counts_other_forms(view):
    for match, opening in (("forms", "in any of their forms, “taxes”"), ("exact", "“taxes”")):
        page = view("search", corpus="sample", q="taxes", also="zebras", match=match)
        assert page.findings[0].startswith(f"Of these terms, {opening} occurs most")


def test_a_language_with_no_stemmer_is_searched_as_typed(view, workspace):
    documents = Corpus.from_frame(pd.DataFrame({"text": ["Ми збудуємо міст."]})).documents
    reference = corpora.save_corpus(workspace, Corpus(documents, "Промови", "uk"))
    page = view("search", corpus=reference, q="міст", match="forms")
    assert page.findings[0].startswith("“міст” occurs once")
