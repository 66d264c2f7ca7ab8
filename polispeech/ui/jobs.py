"""Background jobs on screen: a progress bar, a way to cancel, and a link to the result."""

import streamlit as st

from polispeech.commands import analysis_named
from polispeech.store import Workspace, jobs
from polispeech.ui import text


def start_job(workspace: Workspace, title: str, argv: list[str]) -> None:
    """Run a command line in the background, and redraw the page to show it."""
    jobs.start(workspace, title, argv)
    st.rerun()


def job_panel(workspace: Workspace) -> None:
    """Every job that has not been dismissed. It is read from disk, so it survives a reload."""
    active = {job.path for job in jobs.list_jobs(workspace) if job.active}

    @st.fragment(run_every=1.0 if active else None)
    def panel() -> None:
        listed = jobs.list_jobs(workspace)
        if active - {job.path for job in listed if job.active}:
            st.rerun()  # the rest of the page may have been waiting for it
        for job in listed:
            with st.container(border=True, key=f"job_{job.path.name}"):
                _show(job)

    panel()


def _show(job: jobs.Job) -> None:
    key = job.path.name
    if job.state == "failed":
        text.problem(f"{job.title}: {job.message}")
    with st.container(horizontal=True, vertical_alignment="center"):
        if job.state != "failed":
            text.plain(f"{job.title}: {job.message}")
        if job.active:
            st.button("Cancel", key=f"cancel_{key}", on_click=jobs.cancel, args=(job,))
        else:
            analysis = analysis_named(job.argv[0]) if job.result else None
            if analysis and st.button("Open the result", key=f"open_{key}", type="primary"):
                jobs.dismiss(job)
                st.switch_page(analysis.page, query_params={"fit": job.result})
            st.button("Dismiss", key=f"dismiss_{key}", on_click=jobs.dismiss, args=(job,))
    if job.active:
        st.progress(job.fraction)
