"""Labels with no title and no colon, and chat logs, are split; their lookalikes are not."""

import pytest

from polispeech.corpus import read_corpus

SAID = {
    "Lind": "We will cut the harbor levy and let the boats work.",
    "Okafor": "I would spend it on the village schools and the clinic.",
}


def documents(tmp_path, lines):
    (tmp_path / "talk.txt").write_text("\n".join(lines))
    return read_corpus(tmp_path / "talk.txt").documents


@pytest.mark.parametrize(
    "layout",
    [
        "{upper}. {words}",
        "10:0{at}:15 From {name} to Everyone:\n\t{words}",
        "10:0{at}:15\t From {name} : {words}",
    ],
)
def test_each_voice_gets_its_own_words(tmp_path, layout):
    turns = enumerate([*SAID.items()] * 3)
    lines = [layout.format(at=at, name=n, upper=n.upper(), words=w) for at, (n, w) in turns]
    found = documents(tmp_path, lines)
    assert list(found["speaker"].str.title()) == list(SAID)
    for text, (name, words) in zip(found["text"], SAID.items(), strict=True):
        assert text.count(words) == 3, name


@pytest.mark.parametrize(
    "openings",
    [
        ["III", "VII", "III", "VII", "III", "VII"],
        ["JOBS", "SCHOOLS", "HEALTH", "DEFENSE", "FARMS", "TRADE"],
        ["NEVER"] * 6,
    ],
)
def test_numerals_headings_and_refrains_are_no_speakers(tmp_path, openings):
    found = documents(tmp_path, [f"{opening}. {SAID['Lind']}" for opening in openings])
    assert list(found["speaker"]) == [""]
