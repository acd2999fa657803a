"""Tests of the rules. `feltwork check` looks much further, and takes longer."""

from collections import Counter
from pathlib import Path
from typing import Any

import feltwork

GAME = Path(__file__).parent
SHORE = ["v3-v7", "v0-v3", "v0-v4", "v1-v4"]


class Rigged(feltwork.find_rules(GAME)):
    """Red's turn on a bare map, with dice that always roll the same."""

    players = 3
    roll: int = feltwork.option(3)

    def setup(self) -> None:
        super().setup()
        self.dice = [feltwork.Die([self.roll])]

    def begin(self) -> None:
        self.fog = self.land.points[-1]


def fen(
    hands: list[str], favours: str = "", huts: Any = (), causeways: Any = (), **options: int
) -> feltwork.Match:
    """Only field 4 yields: eel, on an eight. The favours are Red's."""
    players = {seat: {"hand": hand.title().split()} for seat, hand in enumerate(hands)}
    players[0]["favours"] = favours.split()
    state = {
        "land": {"4": {"good": "eel", "number": 8}},
        "buildings": {corner: {"owner": seat} for corner, seat in dict(huts).items()},
        "causeways": dict(causeways),
    }
    return feltwork.start(Rigged, seed=1, scenario={"players": players, "state": state}, **options)


def play(match: feltwork.Match, moves: str) -> None:
    for move in moves.split():
        match.play_move(match.next_to_play()[0], move)


def goods(match: feltwork.Match, seat: int) -> Counter[str]:
    return Counter(
        card["fields"]["good"] for card in match.view(seat)["players"][seat]["fields"]["hand"]["cards"]
    )


def scores(match: feltwork.Match) -> list[int]:
    return [player["score"] for player in match.view(None)["players"]]


def test_each_game_has_its_own_map_and_huts_keep_their_distance() -> None:
    match, other = feltwork.start(GAME, seed=1), feltwork.start(GAME, seed=2)
    assert match.view(0)["state"]["land"]["cells"] != other.view(0)["state"]["land"]["cells"]
    play(match, "v12 v12-v17")
    assert len(match.legal_moves(1)) == 50
    assert not {"v7", "v8", "v12", "v17"} & set(match.legal_moves(1))


def test_a_field_yields_to_the_huts_on_its_corners() -> None:
    match = fen(["", "", ""], roll=8, huts={"v12": 0, "v18": 0, "v13": 1, "v0": 2})
    assert [goods(match, seat)["eel"] for seat in range(3)] == [2, 1, 0]


def test_a_flood_takes_half_of_a_full_hand_and_the_fog_steals() -> None:
    match = fen(["", "peat " * 9, "clay " * 7], roll=7, huts={"v12": 2})
    play(match, "Peat Peat Peat Peat 4 White")
    assert [goods(match, seat) for seat in range(3)] == [{"clay": 1}, {"peat": 5}, {"clay": 6}]


def test_a_counter_offer_can_be_taken_up() -> None:
    match = fen(["reed reed", "peat", ""])
    play(match, "offer reed pass peat pass counter peat reed reed")
    assert match.legal_moves(2) == ["decline"]
    play(match, "decline Blue")
    assert [goods(match, 0), goods(match, 1)] == [{"peat": 1}, {"reed": 2}]


def test_five_causeways_win_the_award_and_a_rivals_hut_breaks_them() -> None:
    causeways = dict.fromkeys(SHORE, 0) | {"v4-v8": 1}
    match = fen(["reed clay", "reed clay eel barley", ""], causeways=causeways)
    play(match, "causeway v1-v5")
    assert scores(match) == [2, 0, 0]
    play(match, "pass hut v4")
    assert scores(match) == [0, 1, 0]


def test_a_tithe_takes_all_of_one_good_and_only_one_favour_is_played() -> None:
    match = fen(["", "eel eel clay", "eel"], "Tithe Lantern")
    play(match, "Tithe eel")
    assert [goods(match, seat) for seat in range(3)] == [{"eel": 3}, {"clay": 1}, {}]
    assert "Lantern" not in match.legal_moves(0)


def test_relics_stay_hidden_until_they_win() -> None:
    match = fen(["barley barley peat peat peat", "", ""], "Relic Relic", huts={"v12": 0}, goal=3)
    assert [card["kind"] for card in match.view(1)["players"][0]["fields"]["favours"]["cards"]] == [
        "back"
    ] * 2
    play(match, "hall v12")
    assert match.result is not None
    assert match.result.winners == [0]
