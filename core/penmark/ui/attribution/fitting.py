"""Fitting an attributor once for each set of candidates, whichever page or tab asks for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from penmark.attribution.attributor import Attributor
from penmark.attribution.methods import METHODS
from penmark.attribution.results import Attribution
from penmark.intake import Document
from penmark.ui.attribution.inputs import Settings
from penmark.ui.attribution.training import trained
from penmark.ui.keys import key_of
from penmark.ui.work import Work


@dataclass(frozen=True)
class Answers:
    """`key` identifies the fitted attributor in caches. `unmasked` holds the answers with topic words left in."""

    key: str
    attributor: Attributor
    questioned: Sequence[Document]
    results: Sequence[Attribution]
    unmasked: Sequence[Attribution] | None


def analyse(
    known: Sequence[Document], questioned: Sequence[Document], settings: Settings, aside: DeltaGenerator
) -> Answers | None:
    """None while the method's networks are still to be trained."""

    def answers(key: str, attributor: Attributor) -> list[Attribution]:
        return _predict(key, key_of(questioned), settings.outsider_prior, attributor, questioned)

    if METHODS[settings.method].trains_networks:
        key = f"{key_of(known)} {settings.method} {settings.style_only} {settings.glove} {settings.num}"
        ready = trained(key, known, settings, aside)
        # The unmasked answer would take a second training.
        return Answers(*ready, questioned, answers(*ready), None) if ready else None
    model = fitted(known, settings.method, settings.style_only)
    unmasked = answers(*fitted(known, settings.method)) if settings.style_only else None
    return Answers(*model, questioned, answers(*model), unmasked)


def fitted(known: Sequence[Document], method: str = "default", style_only: bool = False) -> tuple[str, Attributor]:
    """The attributor, and its key in caches."""
    key = f"{key_of(known)} {method} {style_only}"
    return key, _fit(key, method, style_only, known).result()


@st.cache_resource(max_entries=8, ttl="2h", show_spinner=False, validate=Work.is_sound)
def _fit(key: str, method: str, style_only: bool, _known: Sequence[Document]) -> Work[Attributor]:
    return Work("Learning the candidates' styles", partial(Attributor(method, style_only=style_only).fit, _known))


@st.cache_resource(scope="session", max_entries=20, show_spinner="Comparing the texts…", show_time=True)
def _predict(
    key: str, questioned_key: str, outsider_prior: float, _attributor: Attributor, _questioned: Sequence[Document]
) -> list[Attribution]:
    return _attributor.predict(_questioned, outsider_prior=outsider_prior)
