"""A small game's folder, and table files made to order."""

import shutil
from pathlib import Path

import pytest

SKATE = Path(__file__).parent / "skate"


@pytest.fixture
def skate(tmp_path):
    return Path(shutil.copytree(SKATE, tmp_path / "skate"))


@pytest.fixture(scope="session")
def skate_text():
    return (SKATE / "table.toml").read_text()


@pytest.fixture(scope="session")
def file_of():
    """A whole file, given its things. They start on line 3."""
    return lambda things: f'format = "feltwork table"\nversion = 1\n{things}\n'
