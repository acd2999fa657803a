"""The interpreter's quicker ways give what the plain ones do."""

import itertools
import random
import threading

import pytest

import feltwork
from feltwork import Game, Player, TurnOrder
from feltwork.games.chess import Chess
from feltwork.model.bits import mix, mix_in_steps
from feltwork.model.reflection import spelt_out


def test_both_ways_to_mix_agree():
    numbers = (0, 1, -1, 2**62 + 12345, 2**63 - 1, -(2**63), 2**70 + 3, -0x123456789ABCDEF)
    for pair in itertools.product(numbers, repeat=2):
        assert mix(*pair) == mix_in_steps(*pair)


@pytest.mark.parametrize("game", ["chess", "blokus"])
def test_candidates_come_in_the_order_of_their_indices(game):
    match, chance = feltwork.start(game), random.Random(0)
    for _ in range(9):
        (prompt,) = match.position._halt.prompts
        candidates = prompt._options
        assert spelt_out(candidates) == [candidates[place] for place in range(len(candidates))]
        match.play_move(prompt.seat, chance.choice(prompt.moves))


def test_a_variant_that_moves_otherwise_has_its_checks_marked():
    class Vanishing(Chess):
        def make(self, move):
            super().make(move)
            self.put(12, None)

    fen = "4k3/8/8/8/8/8/P3P3/K3R3 w - - 0 1"
    assert "a3" in feltwork.start(Chess, fen=fen).legal_moves(0)
    assert "a3+" in feltwork.start(Vanishing, fen=fen).legal_moves(0)


def test_a_game_that_is_stuck_writing_its_moves_holds_up_no_other():
    begun, freed = threading.Event(), threading.Event()

    class Stuck(Game):
        players: TurnOrder[Player]

        def setup(self):
            self.players = TurnOrder([Player()])

        def turn(self):
            self.choose(self.players.current, ["wait"])

        def move_text(self, player, option):
            begun.set()
            return "freed" if freed.wait(10) else "gave up"

    match = feltwork.start(Stuck)
    thread = threading.Thread(target=match.legal_moves, args=(0,))
    thread.start()
    begun.wait()
    assert len(feltwork.start("tic-tac-toe").legal_moves(0)) == 9
    freed.set()
    thread.join()
    assert match.legal_moves(0) == ["freed"]
