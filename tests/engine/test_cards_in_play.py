"""Cards in play: each is its own move, and shows what the rules have made of it."""

import pytest

import feltwork
from feltwork import Card, Deck, Game, Pile, Player, Rule, Tableau, modifies, query


class Ox(Card):
    weight: int = 2

    @query
    def pull(self):
        return self.weight

    def appearance(self):
        return {"pull": self.pull(), "where": str(self.zone)}


class Fed(Rule):
    ox: Ox

    @modifies(Ox.pull)
    def strengthen(self, pull, ox):
        return pull + (ox is self.ox)


class Farm(Game):
    def setup(self):
        self.farmer = Player()
        self.yoke = Tableau([Ox("Ox", tags="horned"), Card("Plough"), Ox("Ox", tags="horned")])
        self.market, self.barn = Pile([Ox("Ox"), Ox("Ox")]), Deck([Ox("Ox")])
        self.promised = self.barn.top

    def turn(self):
        self.rules.push(Fed(ox=self.choose(self.farmer, [*self.yoke, *self.market])), until=self.turn)
        self.confirm(self.farmer)


def test_copies_in_play_are_different_moves_and_others_are_one():
    moves = feltwork.start(Farm).legal_moves(0)
    assert sorted(moves) == ["Ox in market", "Ox in yoke #1", "Ox in yoke #3", "Plough"]


@pytest.mark.parametrize(("move", "pulls"), [("Ox in yoke #1", [3, 2]), ("Ox in yoke #3", [2, 3])])
def test_a_face_lists_what_its_appearance_gives(move, pulls):
    match = feltwork.start(Farm)
    match.play_move(0, move)
    faces = [card["fields"] for card in match.view(0)["state"]["yoke"]["cards"][::2]]
    assert faces == [{"pull": pull, "where": "yoke", "tags": ["horned"]} for pull in pulls]


def test_a_hidden_card_that_a_field_names_shows_only_its_print():
    assert feltwork.start(Farm).view(0)["state"]["promised"]["fields"] == {"weight": 2}


def test_a_rule_that_only_modifies_is_shown_to_last_until_its_end():
    match = feltwork.start(Farm)
    match.play_move(0, "Ox in yoke #1")
    (fed,) = match.view(0)["rules"]
    assert (fed["lasting"], fed["until"]) == (True, "turn")


def test_an_appearance_that_is_no_dict_is_a_fault():
    class Vain(Card):
        def appearance(self):
            return "splendid"

    class Show(Farm):
        def begin(self):
            self.yoke.add(Vain("Vain"))

    with pytest.raises(feltwork.FeltworkError, match=r"Vain.appearance\(\) must give a dict"):
        feltwork.start(Show).view(0)
