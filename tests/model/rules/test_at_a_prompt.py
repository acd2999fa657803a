"""The rule stack with no game; its trace; and what it says of mistakes."""

import pytest

import feltwork
from feltwork import (
    Card,
    Entity,
    FeltworkError,
    Game,
    Player,
    Rule,
    RuleStack,
    Tableau,
    after,
    modifies,
    query,
    rule,
)
from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.model.rules.tracing import EndlessChain
from feltwork.model.table import CURRENT, FREE_TABLE


@pytest.fixture
def rules():
    CURRENT.set(FREE_TABLE)
    return RuleStack()


def test_rules_can_be_made_of_plain_functions(rules):
    counted = []
    rules.push(
        Rule("count", lasting=True, condition=lambda: len(counted) < 2, effect=lambda: counted.append(1))
    )
    rules.push(Rule("balk", effect=lambda: False), after="count")
    assert rules.resolve() == 2
    assert rules.trace.splitlines() == [
        "count, as its condition holds",
        "  balk, after count",
        "  balk fails",
        "count, as its condition holds",
    ]


def test_the_trace_says_what_carried_a_rule_and_who_pushed_one(rules):
    class Bell(Entity):
        @rule
        def ring(self, times):
            rules.push(Rule("echo", effect=lambda: None))

    class Dog(Card):
        @after("ring")
        def bark(self, times):
            pass

    Tableau([Dog("Rex")])
    Bell().ring(3)
    rules.resolve()
    assert rules.trace.splitlines() == ["Bell: ring(3)", "  Rex: bark(3), after ring", "echo, pushed by ring"]


class Ping(Rule):
    def effect(self):
        self.rules.push(Pong())


class Pong(Rule):
    def effect(self):
        self.rules.push(Ping())


def test_rules_that_push_one_another_for_ever_are_named(rules):
    rules.push(Rule("serve", effect=lambda: rules.push(Ping()) and None))
    with pytest.raises(EndlessChain, match=r"without end: Ping → Pong → Ping → …$"):
        rules.resolve()


class Solo(Game):
    def setup(self):
        self.player = Player()

    @rule
    def gain(self, amount):
        self.player.score += amount

    @query
    def limit(self):
        return 3

    def turn(self):
        self.gain(1)
        self.end_by_score()


class Greedy(Solo):
    @after("gain")
    def bonus(self, amount):
        self.gain(amount)


@pytest.mark.parametrize("executor", ["native", "interpreter"])
def test_responses_that_answer_one_another_for_ever_are_named(executor):
    fault = Runner(Configuration(Greedy), executor=executor).worker().play(1, 0, 1).fault
    assert "without end: gain → bonus → gain → …" in str(fault)
    assert len(str(fault).splitlines()) < 25


def test_an_error_leaves_the_stack_usable(rules):
    broken = rules.push(Rule("broken", effect=lambda: 1 / 0 > 0))
    with pytest.raises(ZeroDivisionError):
        rules.resolve()
    rules.replace(broken, Rule("sound", effect=lambda: None))
    assert (rules.resolve(), rules.trace.splitlines()[-1]) == (1, "sound")


class Countdown(Rule["Quiet"]):
    lasting = True

    def condition(self):
        return self.game.player.score < 3

    def effect(self):
        self.game.player.score += self.game.choose(self.game.player, (1, 2))


class Quiet(Game):
    def setup(self):
        self.player = Player()
        self.rules.push(Countdown())


def test_a_game_with_no_turn_loop_resolves_until_it_is_quiet():
    match = feltwork.start(Quiet)
    assert [entry["name"] for entry in match.view(0)["rules"]] == ["Countdown"]
    match.play_move(0, "2")
    match.play_move(0, "2")
    assert (list(match.result.scores), match.result.reason) == ([4], "no rule applies")
    runner = Runner(Configuration(Quiet), executor="native")
    assert set(runner.worker().play(1, 0, 30).scores) == {3, 4}


@pytest.mark.parametrize(
    ("decorator", "method", "message"),
    [
        (
            after("gian"),
            lambda self, amount: None,
            "no method of that name is marked @rule. Did you mean 'gain'",
        ),
        (after("limit"), lambda self: None, "which is a @query: use @modifies"),
        (modifies("gain"), lambda self, value: value, "which is a @rule: use @before"),
        (after("gain"), lambda self: None, "must take the arguments of gain: 1 after self, not 0"),
        (modifies("limit"), lambda self: 1, "must take the value so far and then the arguments of limit"),
    ],
)
def test_a_response_that_could_never_run_is_refused_at_set_up(decorator, method, message):
    with pytest.raises(FeltworkError, match=message):
        feltwork.start(type("Slip", (Solo,), {"slip": decorator(method)}))


def test_only_a_rule_can_be_answered():
    with pytest.raises(TypeError, match="takes a method that is marked @rule, and turn is not"):
        after(Solo.turn)


def test_a_rule_that_returns_a_value_is_told_to_be_a_query():
    class Giving(Solo):
        def gain(self, amount):
            return amount

    with pytest.raises(FeltworkError, match="make it a @query"):
        feltwork.start(Giving)


@pytest.mark.parametrize(
    ("aim", "message"),
    [
        (lambda game: {"until": "gian"}, r"no rule is called 'gian'.*Did you mean 'gain'"),
        (lambda game: {"after": game.setup}, "no rule is called 'setup': mark the method @rule"),
        (lambda game: {"until": game.gain(1)}, "with no brackets"),
    ],
)
def test_a_rule_that_is_aimed_at_nothing_is_refused(aim, message):
    class Aiming(Solo):
        def turn(self):
            self.rules.push(Ping(), **aim(self))

    with pytest.raises(FeltworkError, match=message):
        feltwork.start(Aiming)
