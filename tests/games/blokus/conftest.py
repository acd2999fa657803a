"""Pentobi's games, where the reference data is at hand."""

import json
from pathlib import Path

import pytest

REFERENCE = Path(__file__).resolve().parents[4] / "shared" / "reference" / "blokus"


@pytest.fixture(scope="session")
def pentobi_folder():
    if not REFERENCE.is_dir():
        pytest.skip("../shared/reference/blokus is absent")
    return REFERENCE


@pytest.fixture(scope="session")
def pentobi_games(pentobi_folder):
    games = [json.loads(line) for line in (pentobi_folder / "games.jsonl").read_text().splitlines()]
    return {game["id"]: game for game in games}
