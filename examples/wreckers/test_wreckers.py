"""Tests of the rules. `feltwork check` looks much further, and takes longer."""

from pathlib import Path

import pytest

import feltwork

GAME = Path(__file__).parent
ROLES = ["Lookout", "Keeper", "Keeper", "Squire", "Cutthroat", "Wrecker", "Keeper"]
LOOKOUT, KEEPER, SQUIRE, CUTTHROAT = 0, 1, 3, 4


def village(players: int = 5, spyglass: bool = False) -> feltwork.Match:
    """Ada, Bram, Cora, Digory, Elowen, Finn and Gwen, with the roles above."""
    dealt = {"players": {seat: {"role": [role]} for seat, role in enumerate(ROLES[:players])}}
    return feltwork.start(GAME, seed=1, scenario=dealt, players=players, spyglass=spyglass)


def propose(match: feltwork.Match, watch: str, ayes: int) -> None:
    for name in watch.split():
        match.play_move(match.next_to_play()[0], name)
    for seat in range(match.num_players):
        match.play_move(seat, "aye" if seat < ayes else "nay")


def night(match: feltwork.Match, watch: str) -> None:
    """The watch is sent, and its wreckers douse the light."""
    propose(match, watch, match.num_players)
    for seat in match.next_to_play():
        match.play_move(seat, "Douse" if "Douse" in match.legal_moves(seat) else "Tend")


def roles_seen(match: feltwork.Match, seat: int | None) -> list[dict]:
    return [player["fields"]["role"]["cards"][0] for player in match.view(seat)["players"]]


def test_wreckers_know_each_other_and_the_lookout_knows_all_but_the_squire() -> None:
    match = village()
    assert [role.get("name") for role in roles_seen(match, SQUIRE)[2:]] == [None, "Squire", "Cutthroat"]
    guesses = [role.get("could_be") for role in roles_seen(match, LOOKOUT)]
    assert guesses[CUTTHROAT] == ["Cutthroat"]
    assert guesses[SQUIRE] == guesses[KEEPER]
    assert roles_seen(match, KEEPER)[2:] == [{"kind": "back"}] * 3


def test_five_refusals_in_a_row_win_for_the_wreckers_and_a_tied_vote_is_one() -> None:
    match = feltwork.start(GAME, seed=1, players=6)
    for _ in range(5):
        assert match.result is None
        propose(match, "Ada Bram", ayes=3)
    assert match.result.reason == "nobody kept watch"
    assert len(match.result.winners) == 2


def test_only_the_tally_of_a_night_is_shown() -> None:
    for deeds in (["Douse", "Tend"], ["Tend", "Douse"]):
        match = village()
        propose(match, "Digory Elowen", ayes=5)
        match.play_move(SQUIRE, deeds[0])
        match.play_move(CUTTHROAT, deeds[1])
        view = match.view(KEEPER)
        assert sorted(card["name"] for card in view["state"]["last_night"]["cards"]) == ["Douse", "Tend"]
        moves = [line["text"] for line in view["log"] if line["kind"] == "move"]
        assert moves[-2:] == ["Digory makes a move", "Elowen makes a move"]


def test_the_spyglass_shows_a_side_to_its_holder_alone_and_passes_on() -> None:
    match = village(spyglass=True)
    night(match, "Ada Bram")
    night(match, "Ada Bram Cora")
    (spy,) = match.next_to_play()
    suspect = "Digory" if spy != SQUIRE else "Elowen"
    match.play_move(spy, suspect)
    match.play_move(spy, "keepers")
    truth = f"You see that {suspect} is one of the wreckers"
    told = [seat for seat in range(5) if truth in [line["text"] for line in match.view(seat)["log"]]]
    assert told == [spy]
    assert match.view(None)["state"]["spy"]["name"] == suspect


@pytest.mark.parametrize(("guess", "winners"), [("Ada", [3, 4]), ("Bram", [0, 1, 2])])
def test_the_cutthroat_has_a_last_guess_at_the_lookout(guess: str, winners: list[int]) -> None:
    match = village()
    for watch in ("Ada Bram", "Ada Bram Cora", "Ada Bram"):
        night(match, watch)
    match.play_move(CUTTHROAT, guess)
    assert match.result.winners == winners


def test_with_seven_one_wrecker_cannot_spoil_the_fourth_night() -> None:
    match = village(players=7)
    for watch in ("Ada Finn", "Ada Bram Finn", "Ada Bram Cora", "Ada Bram Cora Finn"):
        night(match, watch)
    assert match.view(None)["log"][-1]["text"] == "1 doused the light, and the ship comes home"
