import pytest

from tests.pages.test_presenters import shipped


def test_every_flagged_paragraph_is_offered(view):
    fit = shipped("anti-elite", "sotu_modern")[1]
    own = fit.speeches["id"][fit.speeches["party"] == "D"]
    flagged = fit.flagged()["id"].isin(own).sum()
    page = view("anti_elite", fit="sotu_modern", by="party", who="Democrats")
    assert flagged > 50 and f"Show more ({flagged - 5:,} left)" in page.buttons


def test_an_elite_narrows_the_whole_page_and_experts_get_no_figure(view):
    fit = shipped("anti-elite", "sotu_modern")[1]
    in_2010 = fit.speeches["id"][fit.speeches["date"].str.startswith("2010")]
    flagged = fit.flagged("Washington")["id"].isin(in_2010).sum()
    query = {"by": "party", "who": "Democrats", "versus": "Republicans", "when": "2010"}
    page = view("anti_elite", fit="sotu_modern", elite="Washington", **query)
    assert "attacked Washington most" in page.findings[0]
    assert flagged > 1 and f"{flagged} paragraphs flagged" in page.text
    assert "Washington" in page.charts["ranking"].title
    ranked, two = (page.charts[name].table.iloc[:, 1].max() for name in ("ranking", "two"))
    assert two == pytest.approx(ranked) and "attacks on Washington" in page.charts["two"].title
    assert "experts" not in page.app.selectbox(key="address_elite").options
    assert not any("experts" in chart.table.to_numpy() for chart in page.charts.values())
    assert "misses most attacks on experts" in page.charts["elites"].caption
