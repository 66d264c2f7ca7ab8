"""The folded part at the foot of a page: how to read it, trust it, download it and cite it."""

from collections.abc import Callable, Mapping
from functools import partial

import pandas as pd
import streamlit as st

from polispeech.commands import Analysis
from polispeech.options import options_of
from polispeech.store.export import csv_bytes
from polispeech.store.fits import FitRecord
from polispeech.ui import text


def settings_and_downloads(record: FitRecord, analysis: Analysis, fit: object, paper: str) -> None:
    """The last folds of every analysis's page. `paper` is the method's citation."""
    with st.expander("Settings"):
        for option in options_of(analysis.settings_type):
            value = record.settings.get(option.name)
            if isinstance(value, list):
                value = ", ".join(map(str, value)) or None
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            text.plain(f"{option.label}: {'default' if shown is None else shown}")
        st.page_link(
            "pages/corpora.py",
            label="Run with other settings",
            icon=":material/tune:",
            query_params={"corpus": record.source.reference, "analysis": analysis.name},
        )
    downloads(lambda: analysis.tables(fit))
    with st.expander("How to cite"):
        text.plain(f"Method: {paper}")
        text.plain(f"Data: {record.source.credit or record.source.name}.")
        text.plain(
            f"Computed with PoliSpeech on {record.created[:10]} (method version "
            f"{record.method_version}, fit {record.key})."
        )


def downloads(tables: Callable[[], Mapping[str, pd.DataFrame]]) -> None:
    """A fold with a CSV button for each table. The tables are made only when it is opened."""
    fold = st.expander("Downloads", key="downloads", on_change="rerun")
    if fold.open:
        with fold, st.container(horizontal=True):
            for name, table in tables().items():
                file = f"{name}.csv"
                st.download_button(
                    file, partial(csv_bytes, table), file, "text/csv", on_click="ignore"
                )
