import pytest

from feltwork.playtest import page, playtest


@pytest.fixture
def run(stunts, monkeypatch):
    """Plays the designer's game into the folder `out`, with a page that costs no drawing."""
    monkeypatch.setattr(page, "write_page", lambda report, path: path.write_text(f"{report.games} games"))

    def run(games=10, game=stunts, **arguments):
        usual = {"executor": "interpreter", "seed": 5, "effort": 0, "jobs": 1, "out": "out"}
        return playtest(game, games, **{**usual, **arguments})

    return run
