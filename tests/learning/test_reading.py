"""Observations hold what a seat may know, and nothing else."""

import json

import numpy as np
import pytest

from feltwork import Entity, Game, Player, Shape, TurnOrder
from feltwork.learning import TurnEnv


def played(game, moves, options=None, seed=0):
    environment = TurnEnv(game, options=options)
    environment.reset(seed=seed)
    for move in moves:
        actions = {text: action for action, text in environment.moves(environment.agent_selection).items()}
        environment.step(actions[move])
    return environment


def seen(environment, seat):
    return [array.tobytes() for array in environment.observe(f"player_{seat}").values()]


def feature(environment, seat, name):
    return environment.observe(f"player_{seat}")["observation"][environment.layout.features[name]].tolist()


def test_a_board_is_planes_with_the_viewers_pieces_first():
    environment = played("connect-four", "ddc")
    for seat, own, rival in ((0, [[0, 2], [0, 3]], [[1, 3]]), (1, [[1, 3]], [[0, 2], [0, 3]])):
        planes = environment.layout.boards(environment.observe(f"player_{seat}")["observation"])["board"]
        assert planes.shape == (2, 6, 7)
        assert [np.argwhere(plane).tolist() for plane in planes] == [own, rival]


def test_zones_are_counts_by_face_and_the_prompt_has_a_slot():
    environment = played("kuhn-poker", ["bet"])
    rank = environment.match.position.inspect(lambda game: game.gamblers[1].hand.top.rank)
    assert feature(environment, 1, "player+0.hand.faces") == [face == rank for face in range(4)]
    assert feature(environment, 1, "player+1.hand.faces") == [0] * 4
    assert feature(environment, 1, "player+1.hand.could hold") == [face not in (0, rank) for face in range(4)]
    assert feature(environment, 1, "player+1.stake") == [2]
    assert [feature(environment, seat, "prompt.Fold or call") for seat in (0, 1)] == [[0], [1]]


@pytest.mark.parametrize(("game", "moves"), [("kuhn-poker", ["bet"]), ("liars-dice", ["1x2"])])
def test_deals_give_the_same_arrays_just_when_they_give_the_same_view(game, moves):
    deals = [played(game, moves, seed=seed) for seed in range(24)]
    for seat in (0, 1):
        pairs = {(json.dumps(deal.match.view(seat)), *seen(deal, seat)) for deal in deals}
        assert len(pairs) == len({pair[0] for pair in pairs}) == len({pair[1:] for pair in pairs}) < 7
        assert len(pairs) > 1


@pytest.mark.parametrize(
    ("game", "options", "one", "other", "blind"),
    [
        ("phantom-go", {"size": 3}, ["aa"], ["cc"], 1),
        ("phantom-go", {"size": 3}, ["aa", "aa", "bb"], ["aa", "cc"], 0),
        ("goofspiel", {"cards": 3}, ["1"], ["3"], 1),
        ("goofspiel", {"cards": 3}, [], ["3"], 1),
        ("parallel-go", {"size": 3, "move_limit": 6}, ["aa"], ["pass"], 1),
        ("one-color-go", {"size": 3}, ["aa", "cc"], ["cc", "aa"], None),
    ],
    ids=["hidden stone", "failed try", "sealed bid", "not yet bid", "staged stone", "disguised stones"],
)
def test_what_a_seat_cannot_know_changes_nothing(game, options, one, other, blind):
    first, second = played(game, one, options), played(game, other, options)
    if blind is None:
        boards = [
            each.layout.boards(each.observe("player_0")["observation"])["board"] for each in (first, second)
        ]
        assert boards[0].any()
        assert np.array_equal(*boards)
    else:
        assert seen(first, blind) == seen(second, blind)
        assert game != "phantom-go" or seen(first, 1 - blind) != seen(second, 1 - blind)


def test_a_hint_narrows_the_faces_at_a_place_that_its_owner_cannot_see():
    environment = played("fireworks", [])
    before = feature(environment, 1, "player+0.hand.0")
    environment.step(
        next(key for key, text in environment.moves("player_0").items() if text.startswith("tell"))
    )
    assert 1 < sum(feature(environment, 1, "player+0.hand.0")) < sum(before)


class Room(Entity):
    gold: int = 0
    doors: list["Room"]


class Maze(Game):
    def setup(self):
        self.order = TurnOrder([Player()])
        self.rooms = [Room() for _ in range(8)]
        for room in self.rooms:
            room.doors = list(self.rooms)

    def turn(self):
        self.choose(self.order.current, self.rooms).gold += 1
        if sum(room.gold for room in self.rooms) == 3:
            self.lose()


class Summary(Maze):
    def observation(self, player):
        return {"richest": max(room.gold for room in self.rooms)}


def test_entities_that_refer_to_each_other_are_read_once():
    environment = TurnEnv(Maze)
    environment.reset(seed=0)
    environment.step(2)
    assert feature(environment, 0, "rooms.gold") == [0, 0, 1, 0, 0, 0, 0, 0]
    assert not any("doors" in name and "gold" in name for name in environment.layout.features)


def test_a_game_may_say_what_is_observed():
    environment = TurnEnv(Summary)
    environment.reset(seed=0)
    environment.step(2)
    assert feature(environment, 0, "observation.richest") == [1]
    assert "rooms.gold" not in environment.layout.features


class Survey(Game):
    def setup(self):
        self.player = Player()
        self.sites = [layer.points[0] for layer in Shape.parse("hexagonal:2").layers()]
        self.last, self.visits = self.sites[0], dict.fromkeys(self.sites, 0)

    def turn(self):
        self.last = self.choose(self.player, self.sites)
        self.visits[self.last] += 1
        if sum(self.visits.values()) == 2:
            self.lose()


def test_a_cell_a_corner_and_an_edge_of_one_number_are_told_apart():
    environment, found = TurnEnv(Survey), []
    for action in range(3):
        environment.reset(seed=0)
        environment.step(action)
        found.append({name: feature(environment, 0, name) for name in environment.layout.features})
    for field in ("last.", "visits."):
        assert len({str([each[name] for name in each if name.startswith(field)]) for each in found}) == 3
