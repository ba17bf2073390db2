"""Methods that train networks: in the background, and only when asked."""

from collections.abc import Sequence
from dataclasses import asdict

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from penmark.attribution.attributor import Attributor
from penmark.attribution.background import MODEL, training_job
from penmark.attribution.known import prepare_known
from penmark.errors import PenmarkError
from penmark.intake import Document
from penmark.jobs.job import Job, State
from penmark.plots.curves import loss_figure
from penmark.ui import display
from penmark.ui.attribution.inputs import Settings
from penmark.ui.job_progress import job_progress

_MODELS_KEPT = 3


def trained(
    key: str, known: Sequence[Document], settings: Settings, aside: DeltaGenerator
) -> tuple[str, Attributor] | None:
    """The attributor and its key in caches, once it is trained or uploaded. Its training is then shown in `aside`."""
    jobs: dict[str, Job] = st.session_state.setdefault("training_jobs", {})
    for other in jobs.keys() - {key}:
        if jobs[other].status.state is State.RUNNING:
            display.note("A training with other texts or settings is still running. Starting this one stops it.")
    job = jobs.get(key)
    state = job_progress(job, "training").state if job else None
    if job and state is State.DONE:
        with aside.expander("Loss curves, and the model"):
            display.chart(loss_figure(job.status.series), "losses")
            st.download_button("Download the model", job.outputs[MODEL], "dfse.safetensors", on_click="ignore")
            display.small("The file holds the known texts too: keep it as you keep the evidence.")
        return key, _loaded(key, job.outputs[MODEL])
    return None if state is State.RUNNING else _offer(jobs, key, known, settings)


def _offer(
    jobs: dict[str, Job], key: str, known: Sequence[Document], settings: Settings
) -> tuple[str, Attributor] | None:
    start, upload = st.columns(2, border=True)
    file = upload.file_uploader("Or a model saved from these known texts", key="saved_model")
    with start:
        display.paragraph(
            "This method trains three neural networks on the known texts, in the background. "
            "Allow a minute, and two more for each million words."
        )
        if st.button("Train the networks", type="primary", key="train"):
            for other in list(jobs):
                if jobs[other].status.state is State.RUNNING:
                    jobs[other].cancel()
                if len(jobs) >= _MODELS_KEPT:
                    del jobs[other]
            options = {name: value for name, value in asdict(settings).items() if name != "outsider_prior"}
            jobs[key] = training_job(known, **options).start()
            st.rerun()
    if not file:
        return None
    return f"{key} {file.file_id}", _uploaded(key, file.file_id, file, known, settings)


@st.cache_resource(scope="session", max_entries=_MODELS_KEPT, show_spinner="Opening the model…", show_time=True)
def _loaded(key: str, _data: bytes) -> Attributor:
    return Attributor.from_bytes(_data)


@st.cache_resource(scope="session", max_entries=1, show_spinner="Opening the model…", show_time=True)
def _uploaded(
    key: str, file_id: str, _file: UploadedFile, _known: Sequence[Document], _settings: Settings
) -> Attributor:
    attributor = Attributor.from_bytes(_file.getvalue(), _file.name)

    def words(documents: Sequence[Document]) -> list[tuple[str | None, str]]:
        return [(document.author, document.text) for document in documents]

    if words(attributor.known.documents) != words(prepare_known(_known).documents):
        raise PenmarkError(f"{_file.name}: it was trained on other known texts than those above.")
    if (attributor.method, attributor.style_only, attributor.keep_shared) != (
        _settings.method,
        _settings.style_only,
        False,
    ):
        raise PenmarkError(f"{_file.name}: it was saved with another method or masking than is chosen above.")
    return attributor
