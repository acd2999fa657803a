"""Games that differ only in what a seat cannot know look the same to it, and to its bot.

The twins here are the conformance check's, made into real positions with another key for chance and
other staged moves.
"""

import dataclasses
import functools
import itertools
import random

import pytest

import feltwork
from feltwork.bots.advice import Adviser
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.conformance.observing import Observer
from feltwork.conformance.twins import real_twin
from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import find_rules
from feltwork.engine.presenter import advance
from feltwork.engine.redealing import Redealer
from feltwork.engine.scenes import Scene
from feltwork.games.tricks import Trick, Tricks
from feltwork.model.generators import Luck
from feltwork.model.table import Table

GAMES = {
    "kuhn-poker": {},
    "goofspiel": {"cards": 6, "players": 3},
    "tricks": {"players": 3, "goal": 40},
    "liars-dice": {},
    "courtiers": {"players": 3},
    "kingdom": {},
}
"""In the other games with secrets, two deals hardly ever give a seat the same hand."""


@functools.cache
def configured(game):
    return Configuration(find_rules(game), GAMES[game])


@functools.cache
def adviser(game):
    return Adviser(configured(game), "mcts:30")


def positions(configuration, seed):
    """Those of a random game in which the last seat to move moves first, so that others have staged moves."""
    match, luck = feltwork.Match(configuration, seed), random.Random(seed)
    while seats := match.next_to_play():
        yield match.position, seats[0]
        match.play_move(seats[-1], luck.choice(match.legal_moves(seats[-1])))


def twin(position, seat, luck):
    """Another position that the seat cannot tell from this one, or None if none was found."""
    halt, configuration = position._halt, position._configuration
    found = real_twin(Observer(configuration, halt.snapshot, seat).observe(halt.script), luck)
    if found is None:
        return None
    other, _ = advance(configuration.clone, found.start, found.script, 0, position.round)
    staged = tuple(
        answer if answer is None or prompt.seat == seat else luck.below(len(prompt.moves))
        for prompt, answer in zip(other.prompts, position._staged, strict=True)
    )
    return dataclasses.replace(position, _halt=other, _staged=staged, _seed=0)


def pairs(game, seeds):
    luck = Luck()
    for seed in seeds:
        for position, seat in positions(configured(game), seed):
            if (other := twin(position, seat, luck)) is not None:
                yield position, other, seat


def impression(position, seat, advise):
    return (
        position.view(seat),
        position.legal_moves(seat),
        [advise(position, seat, seed) for seed in range(2)],
    )


@pytest.mark.parametrize(("game", "seeds"), [("kuhn-poker", 12), ("goofspiel", 2), ("tricks", 1)])
def test_twins_give_the_same_view_log_moves_and_advice(game, seeds):
    found = list(pairs(game, range(seeds)))
    for position, other, seat in found:
        assert impression(position, seat, adviser(game).move) == impression(other, seat, adviser(game).move)
    assert sum(position != other for position, other, _ in found) > 10
    assert adviser(game).note is None
    if game == "tricks":
        reshuffled = [
            p for p, _, s in found if sum(line["kind"] == "shuffle" for line in p.view(s)["log"]) > 1
        ]
        assert any(position._halt.script and position._halt.outcomes for position in reshuffled)


class FewTricks(Tricks):
    """So few designs that different seeds often deal a seat the same."""

    def setup(self) -> None:
        super().setup()
        self.deck = feltwork.Deck(Trick(f"T{n}", difficulty=n, points=n) for n in (1, 4) * 6)


def histories(configuration, seeds):
    """Groups of different early positions, of real games, in which a seat has read the same log."""
    groups = {}
    for seed in range(seeds):
        for position, seat in itertools.islice(positions(configuration, seed), 3):
            heard = repr((position.view(seat)["log"], seat, position.next_to_play()))
            groups.setdefault(heard, {})[position] = seat
    return [list(group.items()) for group in groups.values() if len(group) > 1]


@pytest.mark.parametrize("game", GAMES)
def test_real_games_from_different_seeds_look_the_same_while_the_seat_has_seen_the_same(game):
    """Nothing here reaches into the state: it is two whole histories that are compared."""
    configuration = Configuration(FewTricks) if game == "tricks" else configured(game)
    advise = (Adviser(configuration, "mcts:30") if game == "tricks" else adviser(game)).move
    shared = histories(configuration, 5 if game == "kingdom" else 40)
    assert shared
    for (first, seat), *others in shared:
        for other, _ in others[:3]:
            assert impression(first, seat, advise) == impression(other, seat, advise)


def interpreted(game):
    """Advice from the interpreter, which heeds a planted cheat."""
    configuration = configured(game)
    bots = [parse_bot("mcts:12", configuration.rules)] * configuration.seats
    worker = Runner(configuration, bots, "interpreter", purpose="advice").worker()
    return lambda position, seat, seed: worker.move(
        position._halt.snapshot, position._halt.script, seat, seed
    )


CHEATS = {
    "the bot sees the cards": ("kuhn-poker", Redealer, "lay", lambda self, table, cards: None),
    "the bot knows the dice": ("tricks", Table, "rekey", lambda self, low, high: None),
    "the view shows the cards": ("kuhn-poker", Scene, "_card", lambda self, card, place, public: card.name),
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_planted_cheat_is_caught(cheat, monkeypatch):
    game, *patch = CHEATS[cheat]
    found, advise = list(itertools.islice(pairs(game, range(12)), 8)), interpreted(game)

    def tells_apart():
        return any(
            impression(one, seat, advise) != impression(other, seat, advise) for one, other, seat in found
        )

    assert not tells_apart()
    monkeypatch.setattr(*patch)
    assert tells_apart()
