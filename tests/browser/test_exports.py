"""From marks to sentences, and out as images, tables, quotes and reports. Text stays text."""

import io
from dataclasses import fields, replace

import docx
import lxml.etree
import numpy as np
import openpyxl
import pandas as pd
import pypdfium2
import pytest
from PIL import Image

from polispeech.analyses import registry
from polispeech.analyses.anti_elite.model.shipped import Shipped
from polispeech.analyses.court import model as court
from polispeech.analyses.ideology import model as ideology
from polispeech.analyses.markers import model as markers
from polispeech.analyses.markers.classifier import Classifier
from polispeech.analyses.paragraphs import model as antielite
from polispeech.analyses.partisanship import model as partisanship
from polispeech.corpus import Corpus
from polispeech.paths import CACHE, SAMPLES
from polispeech.store import Workspace, drafts, folder
from polispeech.store.corpora import corpus_path, save_corpus, source_of
from polispeech.store.fits import fit_path, read_record, save_fit
from polispeech.store.models import load_model
from tests.browser.conftest import address

ODD = "=SUM( $a$ **b** <i>c</i> --> </script><img src=//localhost/x> ![d](//localhost/y)"


@pytest.fixture(scope="module")
def odd(server):
    """A fit of each analysis, named "odd", with ODD in its names, titles and sentences."""
    workspace = Workspace(server[1])
    table = pd.read_csv(SAMPLES / "speeches.csv").query("speaker == 'Marta Lind'")
    table = table.assign(speaker=ODD, title=ODD, text=table["text"].str.replace(".", f" {ODD}."))
    corpus = Corpus.from_frame(table, ODD, "english", fictional=True)
    source = source_of(corpus, save_corpus(workspace, corpus))

    def save(name, fit, settings, source=source):
        save_fit(workspace, registry()[name], fit, source, settings, name="odd")

    def shipped(name, fit, kind):
        record = read_record(fit_path(CACHE, name, fit))
        return folder.load(record.path, kind), replace(record.source, name=ODD, fictional=True)

    lexicon = load_model(workspace, "ideology", "congress", ideology.Lexicon)[0]
    settings = ideology.Settings(chains=2, precision=0.05)
    save("ideology", ideology.fit(corpus, lexicon, settings), settings)

    model, settings = (
        load_model(workspace, "anti-elite", "default", Shipped)[0],
        antielite.Settings(),
    )
    fit = antielite.fit(corpus, model, settings, lambda _, texts, **__: np.zeros((len(texts), 6)))
    save("anti-elite", fit, settings)

    model, settings = (
        Classifier.open(workspace, markers.Settings()).model,
        markers.Settings(min_words=50),
    )
    fit = markers.fit(corpus, model, settings, lambda rows, _: np.eye(3)[[0] * len(rows)])
    save("markers", fit, settings)

    fit, real = shipped("partisanship", "sotu", partisanship.Fit)
    sides = replace(fit.sides, groups=(("D",), (ODD,)))
    fit = replace(fit, sides=sides, speakers=fit.speakers.assign(party=ODD))
    save("partisanship", fit, partisanship.Settings(period="none"), real)

    fit, made_up = shipped("court", "fictional", court.Fit)
    tables = {field.name: getattr(fit, field.name) for field in fields(fit)}
    tables = {
        name: table.replace("Barnaby Greyling", ODD).drop(columns="voice", errors="ignore")
        for name, table in tables.items()
        if isinstance(table, pd.DataFrame)
    }
    tables["utterances"] = tables["utterances"].assign(name=ODD, text=ODD + fit.utterances["id"])
    save("court", replace(fit, **tables, voices=None), court.Settings(), made_up)
    yield source.reference
    for path in [*workspace.root.glob("fits/*/odd"), corpus_path(workspace, source.reference)]:
        drafts.remove(path)


def assert_literal(page):
    """ODD is on the page as typed, and none of it became an element."""
    assert ODD in page.inner_text("body")
    assert page.locator("img[src*=localhost], .katex, .ps-problem").count() == 0
    assert page.locator("i:text-is('c'), strong:text-is('b'), tspan:text-is('c')").count() == 0


def saved(page, button):
    with page.expect_download() as download:
        button.press("Enter")
    return download.value.path().read_bytes()


def copied(page, label):
    page.context.grant_permissions(["clipboard-read"])
    page.get_by_role("button", name=label).first.press("Enter")
    return page.evaluate("navigator.clipboard.readText()")


def open_offline(dashboard, report, path):
    """The report's page, once it has been seen to ask for nothing and to raise nothing."""
    path.write_bytes(report)
    dashboard.page.context.set_offline(True)
    page, events = dashboard.page.context.new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", events.append)
    page.on("console", lambda message: events.append(message.text))  # a blocked request shows here
    page.goto(path.as_uri())
    page.locator("figure .main-svg").first.wait_for()
    assert events == [path.as_uri()]
    assert page.locator("figure .cartesianlayer").count() == page.locator("figure").count()
    return page


def test_candidates_marks_lead_to_sentences_and_everything_leaves_as_text(dashboard, odd):
    dashboard.page.emulate_media(color_scheme="dark")
    page = dashboard.open("candidates", fit="odd")
    dashboard.click_mark("shift", 1)
    page.get_by_text("in early primary").wait_for()
    page.get_by_role("button", name="Go to its sentences").first.click()
    assert ODD in page.locator(":focus .ps-quote").first.inner_text()
    page.locator(".st-key-behind_words mark").first.wait_for()
    dashboard.click_mark("speeches", 2)
    assert address(page)["speech"] == "lind-primary-3"
    assert "lind-primary-3" in page.locator(".st-key-behind_speech a").first.get_attribute("href")
    assert_literal(page)

    finding, quote = copied(page, "Copy this finding"), copied(page, "Copy this quote")
    assert finding.startswith(dashboard.findings()[0]) and "95% interval" in finding
    assert "20 speeches" in finding and f"made up. Source: “{ODD}”" in finding
    assert "<img src=//localhost/x>" in quote and f"”\n— {ODD} · 20" in quote

    page.get_by_text("Downloads").click()
    book = openpyxl.load_workbook(
        io.BytesIO(saved(page, page.locator(".st-key-downloads button", has_text="Excel")))
    )
    assert (book["Table"]["A2"].value, book["Table"]["A2"].data_type) == (ODD, "s")
    content = saved(page, page.locator(".st-key-downloads button", has_text="CSV"))
    assert content.startswith(b"\xef\xbb\xbfgroup,") and f"\n'{ODD},".encode() in content

    page.set_viewport_size({"width": 390, "height": 800})
    image = Image.open(
        io.BytesIO(saved(page, page.get_by_role("button", name="Save image").nth(1)))
    )
    colors = sorted(image.convert("RGB").getcolors(1 << 24), reverse=True)
    assert image.width == 1800 and colors[0][1] == (255, 255, 255)
    assert (0x7D, 0x6D, 0xDB) in dict(map(reversed, colors))  # the shift's own mark

    page.locator(".st-key-chart_shift summary").click()
    files = {
        form: saved(page, page.get_by_role("button", name=f"{form} of this chart", exact=True))
        for form in ("SVG", "PDF", "Plain PDF")
    }
    svg = lxml.etree.fromstring(files["SVG"])
    assert not svg.xpath("//*[local-name() = 'img' or local-name() = 'script']")
    full, plain = (pypdfium2.PdfDocument(files[form])[0] for form in ("PDF", "Plain PDF"))
    lines = ("".join(text.itertext()) for text in svg.iter("{*}text"))
    for words in (" ".join(lines), " ".join(full.get_textpage().get_text_range().split())):
        for part in (f"{ODD}: the", "95% intervals", "10 (primary)", "Fictional", "Speech on 2"):
            assert part in words
    printed = full.render(8 / 3).to_pil().resize(image.size)
    marks = [np.ptp(np.asarray(one.convert("RGB")), axis=2) > 60 for one in (printed, image)]
    assert np.logical_and(*marks).sum() > 0.7 * np.logical_or(*marks).sum()  # in the same place
    words = plain.get_textpage().get_text_range()
    assert "Fictional" in words and "95% intervals" not in words
    assert not np.ptp(np.asarray(plain.render().to_pil().convert("RGB")), axis=2).any()  # all grey

    content = saved(page, page.locator(".st-key-chart_shift button", has_text="CSV"))
    table = pd.read_csv(io.BytesIO(content))
    assert table["Comparison"][0] == "primary to general" and "made up" in table["Source"][0]


@pytest.mark.parametrize(
    ("name", "chart", "sets"),
    [
        ("anti_elite", "trend", "speech"),
        ("hedges", "top_hedge", "marker"),
        ("phrases", "top", "phrase"),
        ("court", "gaps", "justice"),
    ],
)
def test_a_mark_shows_its_sentences_and_text_stays_text(dashboard, odd, name, chart, sets):
    page = dashboard.open(name, fit="odd")
    assert_literal(page)
    before = page.locator(".ps-quote").all_inner_texts()
    dashboard.click_mark(chart, 2)
    assert sets in address(page)
    assert page.locator(".ps-quote").all_inner_texts() not in (before, [])
    assert "Fictional" in copied(page, "Copy this finding")


def test_a_speakers_mark_reaches_their_speech_in_two_clicks(dashboard, odd):
    page = dashboard.open("partisanship", fit="odd")
    dashboard.click_mark("speakers")
    speaker = address(page)["speaker"]
    assert_literal(page)
    page.get_by_role("link", name="Read their speeches").click()
    page.locator(".ps-speech").wait_for()
    assert address(page)["speaker"] == speaker


def test_a_corpus_report_and_its_speech_and_search_keep_text_as_text(dashboard, odd, tmp_path):
    for name, query in [("speech", {"layer": "ideology"}), ("search", {"q": "taxes"})]:
        assert_literal(dashboard.open(name, corpus=odd, **query))
    page = dashboard.open("corpora", corpus=odd)
    assert_literal(page)
    report = saved(page, page.get_by_role("button", name="Download a report"))
    page = open_offline(dashboard, report, tmp_path / "corpus.html")
    assert_literal(page)
    assert page.locator("h1").inner_text() == ODD and page.locator("article").count() == 3
    page.locator("figure summary").first.click()
    table = pd.read_csv(io.BytesIO(saved(page, page.get_by_role("button", name="as CSV").first)))
    assert len(table) == page.locator("figure").first.locator("tbody tr").count() > 0
    assert ODD[:20] in page.locator(".annotation-text").last.text_content()


def test_a_word_transcript_becomes_a_report_that_opens_offline(dashboard, tmp_path):
    speeches = pd.read_csv(SAMPLES / "speeches.csv").groupby("speaker")["text"]
    transcript = docx.Document()
    for at in range(2):
        transcript.add_paragraph("MODERATOR: What would you do about the harbour?")
        for speaker in ("Marta Lind", "Tobias Okafor"):
            words = " ".join(speeches.get_group(speaker).iloc[at].split())
            transcript.add_paragraph(f"{speaker.upper()}: {words}")
    transcript.save(tmp_path / "Harbour debate.docx")
    page = dashboard.open("corpora")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "Harbour debate.docx")
    page.wait_for_url("**/*corpus=harbour*")
    page = dashboard.open("speech", corpus=address(page)["corpus"], speaker="Marta Lind")
    page.get_by_text("sounds like Republicans in Congress").first.wait_for()
    dashboard.settle()
    report = saved(page, page.get_by_role("button", name="Download a report"))

    page = open_offline(dashboard, report, tmp_path / "speech.html")
    assert page.locator("h1").inner_text().startswith("Marta Lind")
    assert page.locator(".ps-finding").first.inner_text().startswith("Marta Lind spent most time")
    assert "Share that sounds like Republicans in Congress" in page.inner_text("main")
    assert page.locator(".ps-speech mark").count() > 10
    assert "harbour?" not in " ".join(page.locator("blockquote").all_inner_texts())
    assert "Acree" in page.inner_text("main") and "Not in this report" in page.inner_text("main")
