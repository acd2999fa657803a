"""Courtiers: each card's rule, the end of a round, and what players and bots learn."""

import functools
import itertools
from collections import Counter

import pytest

import feltwork
from feltwork.bots.advice import Adviser
from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.games.courtiers import Courtiers

from ..engine.test_imagining import imagined, truth


def dealt(hands, draws, *moves, last=False, burnt="Gossip", **options):
    """A game with these cards in hand and on top of the deck. With `last`, the deck holds no others."""

    class Dealt(Courtiers):
        def begin(self):
            def find(name):
                return next(card for card in self.deck if card.name == name)

            self.deck.shuffle()
            for suitor, name in zip(self.suitors, hands.split(), strict=True):
                suitor.hand.add(find(name))
            self.burnt.add(find(burnt))
            coming = []
            for name in draws.split():
                coming.append(find(name))
                self.deck.remove(coming[-1])
            if last:
                self.absent.take_all(self.deck)
            self.deck.take_all(reversed(coming))

    match = feltwork.start(Dealt, seed=1, players=len(hands.split()), **options)
    for move in moves:
        match.play_move(match.next_to_play()[0], move)
    return match


def hands(match):
    return [" ".join(card.name for card in suitor.hand) for suitor in truth(match).suitors]


def out(match):
    return [seat for seat, player in enumerate(match.view(None)["players"]) if player["eliminated"]]


def scores(match):
    return [player["score"] for player in match.view(None)["players"]]


def suspected(match, seat, of):
    """All the cards that one seat imagines in another's hand, where that holds one."""
    return set(imagined(match, lambda game: game.suitors[of].hand.top.name, 70, seat))


@pytest.mark.parametrize(("players", "face_up", "left"), [(2, 3, 9), (3, 0, 11), (4, 0, 10)])
def test_one_card_is_burnt_and_three_lie_face_up_with_two_players(players, face_up, left):
    state = feltwork.start("courtiers", seed=1, players=players).view(0)["state"]
    assert [card["kind"] for card in state["burnt"]["cards"]] == ["back"]
    assert [card["kind"] for card in state["absent"]["cards"]] == ["card"] * face_up
    assert state["deck"]["count"] == left


def test_the_sheet_has_sixteen_cards_of_eight_ranks():
    ranks = Counter(card.rank for card in Configuration(Courtiers).template.game.deck)
    assert ranks == {1: 5, 2: 2, 3: 2, 4: 2, 5: 2, 6: 1, 7: 1, 8: 1}


def test_a_gossip_names_any_other_card_and_a_right_guess_puts_the_rival_out():
    match = dealt("Gossip Censor Valet", "Valet", "Gossip", "Suitor 2")
    assert len(match.legal_moves(0)) == 7
    assert "Gossip" not in match.legal_moves(0)
    match.play_move(0, "Censor")
    assert (out(match), match.next_to_play()) == ([1], [2])


def test_everyone_learns_from_a_wrong_guess():
    match = dealt("Gossip Valet Censor", "Physician", "Gossip", "Suitor 3", "Favourite")
    assert out(match) == []
    for seat in (None, 0):
        (card,) = match.view(seat)["players"][2]["fields"]["hand"]["cards"]
        assert "Favourite" not in card["could_be"]
    assert "Favourite" not in suspected(match, 1, of=2)


def test_a_valet_shows_a_card_to_its_player_alone():
    match = dealt("Valet Gossip Censor", "Gossip", "Valet", "Suitor 3")
    assert suspected(match, 0, of=2) == {"Censor"}
    assert len(suspected(match, 1, of=2)) > 4


@pytest.mark.parametrize(("kept", "losers"), [("Valet", [0]), ("Censor", [2]), ("Physician", [])])
def test_the_lower_rank_loses_a_duel(kept, losers):
    assert out(dealt("Duellist Gossip Physician", kept, "Duellist", "Suitor 3")) == losers


def test_onlookers_learn_that_the_winner_of_a_duel_outranks_the_loser():
    match = dealt("Duellist Gossip Censor", "Chaperone Gossip", "Duellist", "Suitor 3")
    assert suspected(match, 1, of=0) == {"Ambassador", "Chaperone", "Favourite"}


def test_after_a_drawn_duel_the_duellists_know_both_cards_and_onlookers_that_each_has_a_twin():
    match = dealt("Duellist Gossip Censor", "Censor Gossip", "Duellist", "Suitor 3")
    assert suspected(match, 0, of=2) == suspected(match, 2, of=0) == {"Censor"}
    assert suspected(match, 1, of=0) == {"Gossip", "Valet", "Physician", "Censor"}


def test_a_physician_protects_until_the_next_turn():
    match = dealt("Physician Gossip Valet Valet", "Duellist Gossip Censor", "Physician", "Gossip")
    assert match.legal_moves(1) == ["Suitor 3", "Suitor 4"]
    match = dealt("Physician Gossip", "Valet Gossip Chaperone Censor", "Physician", "Gossip")
    assert match.view(0)["prompt"]["text"] == "Play a card"
    match.play_move(0, "Chaperone")
    match.play_move(1, "Gossip")
    assert match.view(1)["prompt"]["text"].startswith("Name the card")


@pytest.mark.parametrize("card", ["Gossip", "Valet", "Duellist", "Ambassador"])
def test_a_card_does_nothing_when_every_rival_is_protected(card):
    match = dealt(f"Physician {card}", "Favourite Gossip Censor", "Physician", card)
    assert (hands(match), match.next_to_play()) == (["Favourite Censor", "Gossip"], [0])


def test_a_censor_makes_anyone_discard_and_draw():
    match = dealt("Censor Gossip Valet", "Duellist Physician Gossip", "Censor")
    assert match.legal_moves(0) == ["Suitor 1", "Suitor 2", "Suitor 3"]
    match.play_move(0, "Suitor 3")
    assert hands(match) == ["Duellist", "Gossip Gossip", "Physician"]


def test_a_censor_falls_on_its_own_player_when_every_rival_is_protected():
    match = dealt("Physician Censor", "Valet Gossip Duellist Gossip", "Physician", "Censor")
    assert hands(match) == ["Valet Gossip", "Duellist"]


def test_the_burnt_card_is_drawn_when_the_deck_is_empty():
    match = dealt("Censor Gossip", "Ambassador", "Censor", "Suitor 2", last=True, burnt="Favourite")
    assert scores(match) == [0, 1]


def test_an_ambassador_swaps_hands_and_each_remembers_what_they_gave():
    match = dealt("Ambassador Gossip Valet", "Favourite Gossip", "Ambassador", "Suitor 3")
    assert hands(match) == ["Valet", "Gossip Gossip", "Favourite"]
    assert (suspected(match, 0, of=2), suspected(match, 2, of=0)) == ({"Favourite"}, {"Valet"})
    assert len(suspected(match, 1, of=0)) > 3


@pytest.mark.parametrize(
    ("drawn", "moves"),
    [("Censor", ["Chaperone"]), ("Ambassador", ["Chaperone"]), ("Valet", ["Valet", "Chaperone"])],
)
def test_a_chaperone_forbids_a_censor_or_an_ambassador(drawn, moves):
    assert dealt("Chaperone Gossip", drawn).legal_moves(0) == moves


def test_a_forced_chaperone_looks_like_a_free_one():
    forced, free = (dealt("Chaperone Gossip", f"{drawn} Duellist") for drawn in ("Censor", "Valet"))
    assert forced.view(1) == free.view(1)
    for match in (forced, free):
        match.play_move(0, "Chaperone")
    assert forced.view(1) == free.view(1)
    assert {"Censor", "Valet"} <= suspected(forced, 1, of=0)


def test_whoever_plays_a_censor_is_known_not_to_hold_the_chaperone():
    match = dealt("Censor Gossip Valet", "Duellist Physician Gossip", "Censor", "Suitor 3")
    assert "Chaperone" not in suspected(match, 1, of=0)


def test_playing_or_discarding_the_favourite_puts_you_out():
    assert out(dealt("Favourite Gossip Valet", "Gossip", "Favourite")) == [0]
    match = dealt("Censor Gossip Favourite", "Valet Duellist", "Censor", "Suitor 3")
    assert (out(match), hands(match)) == ([2], ["Valet", "Gossip Duellist", ""])


def test_the_last_one_left_earns_a_favour_and_starts_a_fresh_round():
    match = dealt("Favourite Gossip", "Gossip", "Favourite")
    assert (scores(match), out(match), match.next_to_play()) == ([0, 1], [], [1])
    assert match.view(None)["state"]["deck"]["count"] == 9


@pytest.mark.parametrize(
    ("held", "draws", "moves", "favours"),
    [
        ("Valet Censor", "Physician", ["Physician"], [0, 1]),
        ("Valet Valet", "Physician Chaperone", ["Physician", "Chaperone"], [0, 1]),
        ("Valet Valet", "Physician Physician", ["Physician", "Physician"], [1, 1]),
    ],
)
def test_when_the_deck_runs_out_rank_decides_and_then_discards(held, draws, moves, favours):
    assert scores(dealt(held, draws, *moves, last=True)) == favours


@pytest.mark.parametrize(("players", "favours"), [(2, 7), (3, 5), (4, 4)])
def test_random_games_end_with_enough_favours(players, favours):
    batch = (
        Runner(Configuration(Courtiers, {"players": players}), executor="interpreter").worker().play(1, 0, 20)
    )
    assert batch.fault is None
    assert {max(batch.scores[game * players :][:players]) for game in range(20)} == {favours}


@functools.cache
def one_round():
    return Configuration(Courtiers, {"favours": 1})


def guesses_after_a_peek(same_face):
    """Real games, each with a card that the first seat saw. Its holder has played since; now for a guess."""
    for seed in itertools.count():
        match = feltwork.Match(one_round(), seed)
        if "Valet" not in match.legal_moves(0):
            continue
        seen = hands(match)[1]
        match.play_move(0, "Valet")
        harmless = {"Gossip", "Valet", "Chaperone"} & set(match.legal_moves(1))
        fitting = sorted(card for card in harmless if (card == seen) == same_face)
        if seen == "Gossip" or not fitting:
            continue
        match.play_move(1, fitting[0])
        if match.next_to_play() == [1]:
            match.play_move(1, "Favourite")
        if match.result is None and "Gossip" in match.legal_moves(0):
            match.play_move(0, "Gossip")
            yield match, seen


def test_a_bot_that_has_peeked_at_a_card_names_it_after_the_rival_has_drawn_and_played_another():
    advisers = [Adviser(one_round(), bot) for bot in ("greedy", "mcts:200")]
    for match, seen in itertools.islice(guesses_after_a_peek(same_face=False), 6):
        assert [adviser.move(match, 0, seed=1) for adviser in advisers] == [seen, seen]
    assert [adviser.note for adviser in advisers] == [None, None]


def test_a_bot_stops_being_sure_when_the_rival_plays_a_card_of_that_face():
    adviser = Adviser(one_round(), "greedy")
    for match, _ in itertools.islice(guesses_after_a_peek(same_face=True), 2):
        assert "holds" not in match.view(0)["players"][1]["fields"]["hand"]
        assert len(suspected(match, 0, of=1)) > 2
        assert len({adviser.move(match, 0, seed=seed) for seed in range(20)}) > 1


def test_a_peek_is_no_proof_even_when_the_rival_keeps_the_twin_of_the_card_played():
    match = dealt("Valet Physician", "Gossip Physician Duellist", "Valet", "Physician")
    assert hands(match)[1] == "Physician"
    assert {"Physician", "Gossip", "Favourite"} <= suspected(match, 0, of=1)
