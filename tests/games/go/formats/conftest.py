"""Opening records from their content."""

import json

import pytest

from feltwork.formats.records import open_record


@pytest.fixture
def opened(tmp_path):
    """Opens text as SGF, and anything else as JSON."""

    def opened(content, game=None, **choice):
        path = tmp_path / ("game.sgf" if isinstance(content, str) else "game.json")
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return open_record(path, game, **choice)

    return opened
