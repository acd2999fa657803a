"""Exact figures for the small games, where the reference data is at hand."""

import json
from pathlib import Path

import pytest

FIGURES = Path(__file__).resolve().parents[3] / "shared" / "reference" / "known_figures.json"


@pytest.fixture(scope="session")
def known_figures():
    if not FIGURES.is_file():
        pytest.skip("../shared/reference/known_figures.json is absent")
    return json.loads(FIGURES.read_text())
