"""Tests of the rules. `feltwork check` looks much further, and takes longer."""

from pathlib import Path
from typing import Any

import pytest

import feltwork

GAME = Path(__file__).parent
NORTH, SOUTH = 0, 1


def duel(north: dict[str, Any], south: dict[str, Any]) -> feltwork.Match:
    """North's turn, at the point of casting. Each has five winds, and the cards that are named."""
    winds = ["Harbour Gull", "Harbour Gull", "Squall Hound", "Squall Hound", "Old Leviathan"]
    players = {seat: {"winds": winds, **cards} for seat, cards in enumerate((north, south))}
    match = feltwork.start(GAME, seed=1, scenario={"players": players})
    play(match, "pass")
    return match


def play(match: feltwork.Match, *moves: str) -> None:
    for move in moves:
        match.play_move(match.next_to_play()[0], move)


def seen(match: feltwork.Match, seat: int, field: str) -> Any:
    return match.view(seat)["players"][seat]["fields"][field]


def names(match: feltwork.Match, seat: int, zone: str) -> list[str]:
    return [card["name"] for card in seen(match, seat, zone)["cards"]]


def mights(match: feltwork.Match, seat: int) -> list[str]:
    return [card["fields"]["might"] for card in seen(match, seat, "creatures")["cards"]]


def test_a_counter_can_be_countered() -> None:
    match = duel({"hand": ["Forked Bolt", "Becalm"]}, {"hand": ["Becalm"]})
    play(match, "Forked Bolt", "South", "pass", "Becalm", "North's Forked Bolt at South", "pass")
    play(match, "Becalm", "South's Becalm at North's Forked Bolt", *["pass"] * 4)
    assert seen(match, SOUTH, "life") == 13


def test_the_newest_spell_resolves_first_and_lasts_for_the_turn() -> None:
    match = duel({"hand": ["Forked Bolt"]}, {"hand": ["Tailwind"], "creatures": ["Wrecker"]})
    play(match, "Forked Bolt", "Wrecker", "pass", "Tailwind", "Wrecker", *["pass"] * 4)
    assert mights(match, SOUTH) == ["4/2"]
    play(match, "pass", "pass")
    assert mights(match, SOUTH) == ["2/2"]


def test_either_of_two_like_creatures_can_be_the_target() -> None:
    match = duel({"hand": ["Tailwind"], "creatures": ["Reef Crab", "Reef Crab", "Bosun"]}, {})
    play(match, "Tailwind", "Reef Crab in North's creatures #2", "pass", "pass")
    assert mights(match, NORTH) == ["3/4", "5/6", "2/2"]


@pytest.mark.parametrize(
    ("order", "rod"), [(["Breakwater", "Lightning Rod"], "0/2"), (["Thunderhead", "Breakwater"], "0/1")]
)
def test_whoever_is_hit_orders_the_lessening_redirecting_and_doubling(order: list[str], rod: str) -> None:
    north = {"hand": ["Forked Bolt"], "creatures": ["Thunderhead"]}
    match = duel(north, {"creatures": ["Lightning Rod", "Breakwater"]})
    play(match, "Forked Bolt", "South", "pass", "pass")
    assert match.next_to_play() == [SOUTH]
    play(match, *order)
    assert (seen(match, SOUTH, "life"), mights(match, SOUTH)) == (15, [rod, "0/3"])


def test_of_two_fates_the_chosen_is_met_and_nothing_dies() -> None:
    north = {"hand": ["Maelstrom"], "creatures": ["Undertow", "Wrecker"]}
    match = duel(north, {"hand": [], "creatures": ["Tide Wraith"]})
    play(match, "Maelstrom", "Tide Wraith", "pass", "pass", "Tide Wraith")
    assert (names(match, SOUTH, "hand"), match.position.inspect(lambda game: game.stack)) == (
        ["Tide Wraith"],
        [],
    )


def test_tokens_leave_nothing_behind_but_their_deaths_count() -> None:
    match = duel({"hand": ["Gull Keeper"]}, {"hand": ["Forked Bolt"], "creatures": ["Wrecker"]})
    play(match, "Gull Keeper", *["pass"] * 5, "Forked Bolt", "Gull in North's creatures #2", *["pass"] * 4)
    assert names(match, NORTH, "creatures") == ["Gull Keeper", "Gull"]
    assert (names(match, NORTH, "discards"), seen(match, NORTH, "life")) == ([], 14)
