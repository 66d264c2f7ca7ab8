"""Tables on a page."""

from streamlit.testing.v1 import AppTest


def test_a_table_of_any_size_is_drawn_and_a_small_one_has_true_minus_signs():
    def page():
        import pandas as pd

        from polispeech.ui import text

        for rows in (2, 300_000):
            text.figures(pd.DataFrame({"gap": -0.5}, index=[0] * rows))

    app = AppTest.from_function(page, default_timeout=90).run()
    assert not app.exception
    small, large = app.dataframe
    assert "−0.500".encode() in small.proto.SerializeToString()
    assert len(large.value) == 300_000
