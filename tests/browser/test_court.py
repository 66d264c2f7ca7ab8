from polispeech.store.labels import LabelSet


def test_it_opens_on_real_pitch_and_calls_it_pitch(dashboard):
    page = dashboard.open("court")
    assert "Scalia spoke at a higher pitch toward the liberal" in dashboard.findings()[0]
    page.get_by_text("It is not a measure of skepticism").wait_for()
    page.get_by_text("Of 99 justice-and-issue cells").wait_for()
    dashboard.click_mark("gaps", 1)
    assert "justice=" in page.url and "Scalia" not in page.url


def test_the_other_sources_say_what_they_are(dashboard):
    dashboard.open("court", fit="published").get_by_text("as published. PoliSpeech did").wait_for()
    page = dashboard.open("court", fit="transcripts")
    page.get_by_role("button", name="Get this transcript").wait_for()
    assert "unpleasant words" in dashboard.findings()[0]
    dashboard.open("court", fit="own").get_by_role("button", name="Import").wait_for()


def test_a_click_on_the_timeline_plays_the_utterance(dashboard):
    page = dashboard.open("court", fit="fictional")
    page.get_by_text("This court is fictional").wait_for()
    before = page.locator("audio").get_attribute("src")
    dashboard.click_mark("timeline", 3)
    assert "utterance=" in page.url
    assert page.locator("audio").get_attribute("src") != before
    page.wait_for_function("document.querySelector('audio').played.length > 0")
    page.locator(".st-key-contours").get_by_text("Pitch (Hz)").wait_for()


def test_one_key_labels_and_accuracy_follows(dashboard):
    page = dashboard.open("train", kind="tone")
    given = []
    for key in "12122u121212":
        page.keyboard.press(key)
        given = given[:-1] if key == "u" else [*given, key]
        neutral = f"{given.count('2')} neutral, " * ("2" in given)
        page.get_by_text(f"Greyling: {neutral}{given.count('1')} skeptical").wait_for()
        dashboard.settle()
    page.get_by_text("With 10 labels, a quick model").wait_for()
    saved = LabelSet.named(dashboard.home, "tone", "fictional court").table()
    assert list(saved["label"]) == ["skeptical", "neutral"] * 5
    assert page.get_by_role("button", name="Fit").is_enabled()
