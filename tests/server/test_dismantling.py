"""Dropped positions are freed without the collector, and those that are kept are unharmed."""

import gc
import random
import weakref

import pytest

import feltwork
from feltwork.engine.configuration import Configuration
from feltwork.engine.position import Position
from feltwork.server.dealers.dismantling import DismantlingCloner
from feltwork.server.dealers.jobs import picture


@pytest.mark.parametrize("game", ["tricks", "house-rules", "liars-dice"])
def test_it_plays_as_ever_and_leaves_nothing_for_the_collector(game):
    plain, chance = feltwork.start(game, seed=1).position, random.Random(1)
    configuration = Configuration(plain.rules)
    configuration.clone = DismantlingCloner(configuration.template)
    position = Position._opening(configuration, 1)
    for _ in range(6):
        if seats := plain.next_to_play():
            move = chance.choice(plain.legal_moves(seats[0]))
            plain, position = plain.after(seats[0], move), position.after(seats[0], move)
            assert picture(position, seats[0]) == picture(plain, seats[0])
    table = position._halt.table
    entities = [weakref.ref(entity) for entity in (*table.players, *table.cards)]
    gc.collect()
    del position, table
    assert [entity for entity in entities if entity() is not None] == []
