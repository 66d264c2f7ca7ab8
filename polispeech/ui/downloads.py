"""Buttons that hand over a table or a report. Each file is made only when it is asked for."""

import uuid
from collections.abc import Callable

import pandas as pd
import streamlit as st

from polispeech.store.export import csv_bytes, excel_bytes
from polispeech.store.workspace import slug

_EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def table_files(table: Callable[[], pd.DataFrame], name: str, source: str = "") -> None:
    """Two small buttons, for a table as an Excel file, which notes its `source`, and as CSV."""
    files = {
        "Excel": (lambda: excel_bytes(table(), source), "xlsx", _EXCEL),
        "CSV": (lambda: csv_bytes(table(), for_excel=True), "csv", "text/csv"),
    }
    # The buttons hold no state, and one page may show the same table twice.
    key = f"files_{uuid.uuid4().hex}"
    with st.container(key=key, horizontal=True, horizontal_alignment="right", width="content"):
        for label, (content, ending, kind) in files.items():
            st.download_button(
                label, content, f"{slug(name)}.{ending}", kind, key=f"{key}_{ending}",
                on_click="ignore", type="tertiary", icon=":material/download:",
            )  # fmt: skip
