import pandas as pd

from polispeech.charts import court as charts
from polispeech.court.findings import MEASURES


def test_only_clear_gaps_get_a_side_and_names_stay_text():
    justices = pd.DataFrame(
        {
            "justice": ["Al <b>Bold</b>", "Bo Near", "Cy Few"],
            "gap": [0.2, -0.1, 0.5],
            "low": [0.1, -0.19, None],
            "high": [0.3, -0.01, None],
            "clear": [True, False, False],
        }
    )
    chart = charts.gaps(justices, MEASURES["skepticism"])
    drawn = {trace.name: list(trace.x) for trace in chart.data}
    assert drawn == {"Higher toward the liberal side": [20], "No clear gap": [-10]}
    assert list(chart.layout.yaxis.ticktext) == ["Near", "&lt;b&gt;Bold&lt;/b&gt;"]
