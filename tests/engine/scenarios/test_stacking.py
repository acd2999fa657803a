"""`begin()` deals the named cards itself, and what it showed of any other deal is taken back."""

import pytest

import feltwork
from feltwork import Card, Deck, FeltworkError, Game, Hand, Player, Secret, Tableau, TurnOrder
from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.engine.position import first_table


class Role(Card):
    wounds: int = 0


class Agent(Player):
    role: Hand[Role]
    field: Tableau[Role]
    code: Secret[int]


class Spies(Game):
    """The spies know each other, the first of them starts, and all hear what the top spare role is."""

    shuffles: bool = feltwork.option(True)
    order: TurnOrder[Agent]
    roles: Deck[Role]
    first: int = 0

    def setup(self):
        self.order = TurnOrder(Agent(code=Secret(range(3))) for _ in range(4))
        self.roles = Deck(Role(name) for name in ["Spy"] * 2 + ["Loyal"] * 3 + ["Fool"] * 2)

    def begin(self):
        if self.shuffles:
            self.roles.shuffle()
        for agent in self.order:
            agent.role.add(self.roles.draw() if self.shuffles else self.roles.draw_at_random())
        spies = [agent for agent in self.order if agent.role.top.name == "Spy"]
        for spy in spies:
            for other in spies:
                self.peek(spy, other.role)
        self.first = spies[0].index if spies else -1
        self.hint(self.roles.top, lambda card: card.name == "Fool")

    def turn(self):
        self.choose(self.order.current, (1, 2))
        self.win([agent for agent in self.order if agent.role.top.name == "Spy"])


def tables(scenario, **options):
    configuration = Configuration(Spies, options, scenario)
    return [first_table(configuration, seed) for seed in range(30)]


def peeks(table):
    """Pairs of a player, and another whose role they have seen."""
    pairs = ((one, other) for one in table.players for other in table.players if one is not other)
    return {(one.index, other.index) for one, other in pairs if other.role.top._seen >> one.index & 1}


SPY = {"players": {0: {"role": ["Spy"]}}}


@pytest.mark.parametrize("role", [["Spy"], {"holds": ["Spy"]}, {"top": ["Spy"]}])
def test_what_begin_derives_is_true_of_the_named_cards(role):
    partners = set()
    for table in tables({"players": {0: {"role": role}}}):
        spies = [agent.index for agent in table.players if agent.role.top.name == "Spy"]
        assert spies[0] == table.game.first == 0
        assert peeks(table) == {(one, other) for one in spies for other in spies if one != other}
        partners.add(tuple(spies[1:]))
    assert partners == {(), (1,), (2,), (3,)}


def test_a_hint_that_begin_gave_is_remembered():
    match = feltwork.start(Spies, seed=1, scenario={"state": {"roles": {"top": ["Fool"]}}})
    assert match.view(None)["state"]["roles"]["cards"][-1]["could_be"] == ["Fool"]


def test_a_deal_that_cannot_be_stacked_leaves_no_peek_on_a_wrong_card():
    for table in tables(SPY, shuffles=False):
        assert table.players[0].role.top.name == "Spy"
        assert all(table.players[index].role.top.name == "Spy" for pair in peeks(table) for index in pair)


def test_setting_a_secret_takes_back_the_peeks():
    assert not any(map(peeks, tables({"players": {0: {"code": 2}}})))


def test_both_executors_stack_alike():
    scenario = {"players": {0: {"role": ["Spy"], "code": 1, "field": [{"card": "Fool", "wounds": 1}]}}}
    configuration = Configuration(Spies, {}, scenario)
    native, interpreted = (Runner(configuration, (), each).worker() for each in ("native", "interpreter"))
    assert native.play(1, 0, 40) == interpreted.play(1, 0, 40)


def test_a_field_is_set_on_the_copy_that_is_listed():
    for table in tables({"players": {1: {"field": ["Loyal", {"card": "Loyal", "wounds": 2}]}}}):
        assert [card.wounds for card in table.players[1].field] == [0, 2]
        assert sum(card.wounds for card in table.cards) == 2


def test_a_name_with_copies_is_no_label():
    with pytest.raises(FeltworkError, match=r'to "Loyal #3", or write \{ card = "Loyal", wounds ='):
        tables({"objects": {"Loyal": {"wounds": 1}}})
