"""Games that differ only in what a seat cannot know look the same to it, and to its bot.

A twin is made from a true position by exchanging cards that the seat cannot tell apart and changing the
key of all chance. The turn is then replayed, and the twin counts if the turn went the same way in the
seat's sight, whatever the others have staged.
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
from feltwork.engine.configuration import Configuration
from feltwork.engine.faults import RuleFault
from feltwork.engine.loading import find_rules
from feltwork.engine.presenter import advance
from feltwork.engine.redealing import Redealer
from feltwork.engine.scenes import Scene
from feltwork.games.tricks import Trick, Tricks
from feltwork.model.memory import memory_of, remember
from feltwork.model.table import Table

GAMES = {
    "kuhn-poker": {},
    "goofspiel": {"cards": 6, "players": 3},
    "tricks": {"players": 3, "goal": 40},
}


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


def exchange(cards, luck):
    places = [(card._zone, card._zone._cards.index(card), card._seen) for card in cards]
    for card, (zone, place, seen) in zip(luck.sample(cards, len(cards)), places, strict=True):
        zone._cards[place], card._zone, card._seen = card, zone, seen


def twin(position, seat, luck):
    """Another position that the seat cannot tell from this one, or None if this try failed to make one."""
    halt, clone = position._halt, position.configuration.clone
    snapshot = clone(halt.snapshot)
    unseen = [card._number for card in halt.table.cards if not card._seen >> seat & 1]
    hidden = [snapshot.cards[n] for n in unseen if not snapshot.cards[n]._seen >> seat & 1]
    memory = memory_of(snapshot, 1 << seat)
    for lot in sorted({memory.lot(card) for card in hidden}):
        exchange([card for card in hidden if memory.lot(card) == lot], luck)
    # What the others remember no longer holds.
    remember(snapshot, [each.eyes for each in snapshot.memories if each is not memory])
    snapshot.memories.append(memory)
    snapshot.rekey(luck.getrandbits(63), luck.getrandbits(63))
    try:
        other, _ = advance(clone, snapshot, halt.script, 0, position.round)
    except RuleFault:
        return None
    if (other.table.turns, other.outcomes) != (halt.table.turns, halt.outcomes) or known(
        other, seat
    ) != known(halt, seat):
        return None
    staged = tuple(
        answer if answer is None or prompt.seat == seat else luck.randrange(len(prompt.moves))
        for prompt, answer in zip(other.prompts, position._staged, strict=True)
    )
    return dataclasses.replace(position, _halt=other, _staged=staged, _seed=0)


def known(halt, seat):
    return {
        (card._face, card._zone._serial, card._zone._cards.index(card))
        for card in halt.table.cards
        if card._seen >> seat & 1
    }


def pairs(game, seeds):
    configuration, luck = configured(game), random.Random(1)
    for seed in seeds:
        for position, seat in positions(configuration, seed):
            other = next(filter(None, (twin(position, seat, luck) for _ in range(12))), None)
            if other is not None:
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


@pytest.mark.parametrize("game", GAMES)
def test_real_games_from_different_seeds_look_the_same_while_the_seat_has_seen_the_same(game):
    """Nothing here reaches into the state: it is two whole histories that are compared."""
    configuration = configured(game)
    if game == "tricks":
        configuration = Configuration(FewTricks)
    advise = Adviser(configuration, "mcts:30").move
    groups = {}
    for seed in range(40):
        for position, seat in itertools.islice(positions(configuration, seed), 3):
            groups.setdefault(
                repr(position.view(seat)["log"]) + repr((seat, position.next_to_play())), []
            ).append((position, seat))
    shared = [group for group in groups.values() if len({position for position, _ in group}) > 1]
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
