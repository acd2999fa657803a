"""Tricks: its cards, its turn, and that it always ends."""

import re
from pathlib import Path

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.games import tricks
from feltwork.games.tricks import FULL_HAND, Tricks

FOLDER = Path(tricks.__file__).parent


class Rigged(Tricks):
    """Every roll is a 3, and the first skater opens with Ollie, Nollie, Heelflip and Laser Flip."""

    def setup(self):
        super().setup()
        self.die = feltwork.Die([3])

    def begin(self):
        for name in ("Ollie", "Nollie", "Heelflip"):
            self.skaters[0].hand.add(next(trick for trick in self.deck if trick.name == name))


class Audited(Tricks):
    def turn(self):
        zones = [self.deck, self.discards, *(skater.hand for skater in self.skaters)]
        assert sum(map(len, zones)) == 48
        assert all(len(skater.hand) < FULL_HAND for skater in self.skaters)
        assert self.deck
        super().turn()


def test_the_sheet_has_twenty_tricks_that_can_all_be_landed():
    cards = feltwork.read_cards(FOLDER / "tricks.csv", tricks.Trick)
    difficulties = {card.name: card.difficulty for card in cards}
    assert (len(difficulties), len(cards), difficulties["Heelflip"]) == (20, 48, 3)
    assert max(difficulties.values()) < 6


@pytest.mark.parametrize(
    ("moves", "score"),
    [
        (["pass"], 0),
        (["Nollie", "pass", "pass"], 2),
        (["Heelflip", "pass"], 0),
        (["Heelflip", "Ollie", "pass"], 4),
        (["Ollie", "pass", "Nollie", "pass", "pass"], 1 + 2 + 1),
        (["Ollie", "pass", "Nollie", "pass", "Heelflip", "Laser Flip"], 1 + 2 + 1 + 4 + 2),
        (["Ollie", "pass", "Laser Flip", "Nollie"], 0),
    ],
)
def test_a_turn_scores_its_combo_unless_the_skater_falls(moves, score):
    match = feltwork.start(Rigged, seed=1)
    for move in moves:
        match.play_move(0, move)
    assert match.next_to_play() == [1]
    assert match.view(None)["players"][0]["score"] == score


def test_a_turn_starts_with_a_draw_that_only_its_player_sees():
    match = feltwork.start("tricks", seed=1)
    own, other = (player["fields"]["hand"]["cards"] for player in match.view(0)["players"])
    assert [card["kind"] for card in own + other] == ["card"] * 4 + ["back"] * 3


def test_a_full_hand_cannot_rest():
    match = feltwork.start("tricks", seed=1)
    match.play_move(0, "pass")
    match.play_move(1, "pass")
    assert "pass" not in match.legal_moves(0)


@pytest.mark.parametrize("players", [2, 5])
def test_long_games_reshuffle_keep_every_card_and_end_when_the_park_closes(players):
    configuration = Configuration(Audited, {"players": players, "goal": 10**6})
    batch = Runner(configuration, executor="interpreter").worker().play(1, 0, 10)
    assert batch.fault is None
    assert list(batch.rows[3::5]) == [50 * players] * 10


@pytest.mark.parametrize(("name", "source"), [("tricks.py", "__init__.py"), ("tricks.csv", "tricks.csv")])
def test_the_tutorial_ends_with_the_built_in_game(name, source):
    tutorial = (Path(__file__).resolve().parents[2] / "docs" / "tutorial.md").read_text()
    versions = re.findall(rf"<!-- file: {name} -->\n```\w*\n(.*?)```", tutorial, re.DOTALL)
    assert versions[-1] == (FOLDER / source).read_text()
