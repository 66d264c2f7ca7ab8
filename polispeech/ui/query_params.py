"""Selections that live in the address, so that a link reopens the same view."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from polispeech.report import Chart, tools
from polispeech.ui import navigation, text
from polispeech.ui.downloads import table_files


def select(values: dict[str, Any], clears: Iterable[str] = ()) -> None:
    """Put values in the address, and remove the selections that depended on the old ones."""
    navigation.restore_address()
    address = st.query_params.to_dict() | dict.fromkeys(clears) | values
    navigation.set_address(
        {k: str(value) for k, value in address.items() if value not in (None, "")}
    )


def selected(name: str, options: Sequence[str], default: str | None = None) -> str:
    """The option that the address names, else `default`, else the first. A bad link is reported."""
    fallback = default if default is not None and default in options else options[0]
    wanted = st.query_params.get(name, fallback)
    if wanted in options:
        return wanted
    text.problem(f"This link's {name}, “{wanted[:80]}”, was not found. Another is shown instead.")
    select({name: None})
    return fallback


def choose(
    label: str,
    options: Sequence[str],
    name: str,
    default: str | None = None,
    shown: Callable[[str], str] = str,
    clears: Iterable[str] = (),
    widget: Callable[..., Any] = st.selectbox,
    **details: Any,
) -> str:
    """A select box (or `st.radio`, or `st.segmented_control`) tied to the address's `name`."""
    value, key = selected(name, options, default), f"address_{name}"
    navigation.set_widget(key, value, (label, *map(shown, options)))
    # Also as the default: a browser that draws the widget late starts from that, and sends it back.
    buttons = widget in (st.segmented_control, st.pills)
    details |= {"default": value} if buttons else {"index": options.index(value)}
    widget(
        label,
        options,
        format_func=shown,
        key=key,
        on_change=lambda: select({name: st.session_state[key]}, clears),
        **details,
    )
    return value


def choose_in(
    place: DeltaGenerator | None,
    label: str,
    name: str,
    titles: Mapping[str, str],
    default: str,
    *clears: str,
) -> str:
    """`choose`, drawn in a `place`. With none there is no menu, and the address alone decides."""
    if place is None:
        asked = st.query_params.get(name, default)
        return asked if asked in titles else default
    with place:
        return choose(label, list(titles), name, default, titles.__getitem__, clears)


def typed(label: str, name: str, clears: Iterable[str] = (), **details: Any) -> str:
    """A line of text tied to the address's `name`."""
    value, key = st.query_params.get(name, ""), f"address_{name}"
    navigation.set_widget(key, value, label)
    st.text_input(
        label,
        value,
        key=key,
        on_change=lambda: select({name: st.session_state[key]}, clears),
        **details,
    )
    return value.strip()


def switch(label: str, name: str, on: str = "1", widget: Callable[..., Any] = st.checkbox) -> bool:
    """A check box (or `st.toggle`) that is ticked while the address has `name`, with value `on`."""
    value, key = st.query_params.get(name) == on, f"address_{name}"
    navigation.set_widget(key, value)
    widget(
        label,
        value,
        key=key,
        on_change=lambda: select({name: on if st.session_state[key] else None}),
    )
    return value


def chart(
    drawn: Chart,
    key: str,
    sets: Sequence[str] = (),
    clears: Iterable[str] = (),
    behind: str = "",
) -> None:
    """Draw a chart, with a fold for its table and its files.

    A click on a mark puts its custom data in the address under `sets`. Where its sentences are
    not right beside the chart, `behind` is the anchor of their heading.
    """

    def clicked() -> None:
        points = st.session_state[key]["selection"]["points"]
        if points and (data := points[0].get("customdata")):
            values = list(data.values()) if isinstance(data, dict) else data
            select(dict(zip(sets, values, strict=False)), clears)

    with st.container(gap=None, key=f"chart_{key}"):
        st.plotly_chart(
            drawn.figure,
            key=key,
            alt=drawn.title,
            on_select=clicked if sets else "ignore",
            selection_mode="points",
            config={"displayModeBar": False},
        )
        jump = tools.jump_button(behind) if behind else ""
        st.html(f'<div class="ps-tools">{jump}{tools.image_button(drawn)}</div>')
        fold = st.expander("Table and files", key=f"table_{key}", on_change="rerun", type="compact")
        if fold.open:
            with fold:
                text.figures(drawn.table)
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.html(f'<div class="ps-tools">{tools.vector_buttons(drawn)}</div>')
                    table_files(drawn.exported, drawn.title, drawn.about)
