"""The Speech page's brief, and the views behind it."""

DEBATE = (
    "MODERATOR: What would each of you do about the bridges of this state, which many of our "
    "viewers have written to ask about?\nSEN. LIND: Well, Okafor let all the <b>bridges</b> rot.\n"
    "GOV. OKAFOR: I mended nine of them myself.\nSEN. LIND: That is not so at all.\n"
    "GOV. OKAFOR: It is so, and more.\n"
) * 4


def pasted(view, words, speaker="", **query):
    page = view("speech", source="paste", **query)
    page.app.text_area[0].set_value(words)
    page.app.text_input[0].set_value(speaker)
    page.buttons["Read it"].click().run()
    return page


def test_a_speech_opens_on_its_brief_with_one_layer(view):
    page = view("speech", corpus="sotu", id="2016-Obama-1")
    assert "earlier State of the Union addresses by Barack Obama (20" in page.text
    assert "first time ever" not in page.text and len(page.of_class("quote")) == 2
    assert sum(toggle.value for toggle in page.app.toggle) == 1


def test_only_one_red_and_blue_layer_is_drawn(view):
    page = view("speech", corpus="sample", layer="ideology")
    page.app.toggle(key="layer_partisanship").set_value(True).run()
    on = [toggle.key for toggle in page.app.toggle if toggle.value]
    assert on == ["layer_partisanship"]


def test_what_is_new_shows_sentences_and_the_earlier_wording(view):
    page = view("speech", corpus="sotu", id="2003-Bush-1", view="new")
    assert "Saddam" in page.text and "Earlier" in page.text


def test_quotes_come_with_reasons(view):
    page = view("speech", corpus="sotu", id="2016-Obama-1", view="quotes")
    assert 5 <= len(page.of_class("quote")) <= 10


def test_a_doubtful_name_is_asked(view):
    page = pasted(view, "We will mend the bridge.", "Harris")
    (asked,) = (box for box in page.app.selectbox if box.label.startswith("Who is"))
    assert "Kamala Harris" in asked.options and asked.value == "-"


def test_a_debate_is_shown_whole(view):
    page = pasted(view, DEBATE)
    page.app.query_params["view"] = "debate"
    page.app.run()
    assert page.findings[0].startswith("Lind said most: 54%")
    assert "<b>bridges</b>" in page.text and not page.texts("//p//b")


def test_an_undated_speech_by_a_speaker_of_another_age_gets_no_side(view):
    words = "We will cut taxes, secure the border and defend the right to life. " * 5
    page = pasted(view, words, "Reagan")
    assert "“Left and right” is not shown. It has no date" in page.text and "in 1988" in page.text
    assert "“Left and right” is not shown" not in pasted(view, words, "Donald Trump").text
