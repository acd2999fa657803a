"""Each way of using the rule stack does what it should, and the same on both executors."""

import pytest

import feltwork
from feltwork import (
    Card,
    Deck,
    Entity,
    Game,
    Pile,
    Player,
    Rule,
    Tableau,
    after,
    before,
    instead,
    modifies,
    option,
    query,
    rule,
)
from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration


class Note(Rule["Bench"]):
    digit: int

    def effect(self):
        self.game.note(self.digit)


class Loud(Note):
    pass


class Failing(Note):
    def effect(self):
        super().effect()
        return False


class Pusher(Rule["Bench"]):
    def effect(self):
        self.game.note(1)
        self.rules.push(Note(digit=2))
        self.rules.push(Note(digit=3))


class WhileSmall(Note):
    lasting = True

    def condition(self):
        return self.game.player.score < 100


class Veto(Note):
    def effect(self):
        super().effect()
        self.rules.remove(self.event)


class Cancel(Note):
    def effect(self):
        super().effect()
        self.rules.cancel()


class Twice(Rule["Bench"]):
    @instead("ring")
    def ring_twice(self, game, digit):
        game.ring(digit)
        return game.ring(digit + 1)


class Echo(Rule["Bench"]):
    lasting = True

    @after(Note, when=lambda self, note: note.digit < 5)
    def echo(self, note):
        self.game.note(note.digit + 5)


class Cheaper(Rule["Bench"]):
    lasting = True

    @modifies("price")
    def halve(self, price, base):
        return price // 2


class Bell(Card):
    digit: int

    @after("ring")
    def chime(self, game, digit):
        game.note(self.digit)

    @after("silence")
    def fade(self):
        self.game.note(self.digit)

    @modifies("price", when=lambda self, price, base: base > 1)
    def tax(self, price, base):
        return price + 2


class Clapper(Entity):
    @before("ring")
    def swing(self, game, digit):
        game.note(9)


class Bench(Game):
    """What happens is written down as the digits of the score."""

    case: str = option("")
    player: Player
    table: Tableau[Bell]
    box: Pile[Bell]

    def setup(self):
        self.player = Player()
        self.box = Pile([Bell(digit=7), Bell(digit=8)])
        self.deck = Deck([Card()])

    def note(self, digit):
        self.player.score = 10 * self.player.score + digit

    def report(self, succeeded):
        self.note(1 if succeeded else 0)

    @rule
    def ring(self, digit=1):
        self.note(digit)

    @rule(when=lambda self, digit: digit > 1)
    def knock(self, digit):
        self.note(digit)
        return digit != 4

    @before(knock)
    def raise_hand(self, digit):
        self.note(5)

    @after(knock)
    def listen(self, digit):
        self.note(6)

    @after(knock)
    def wait(self, digit):
        self.note(7)

    @after(listen)
    def wonder(self, digit):
        self.note(8)

    @rule
    def silence(self):
        self.box.take_all(self.table)

    @query
    def price(self, base):
        return base

    def turn(self):
        rules, low, high = self.rules, self.box[0], self.box[1]
        match self.case:
            case "responses run newest first, and are answered in turn":
                self.report(self.knock(2))
            case "nothing follows a rule that fails":
                self.report(self.knock(digit=4))
            case "nothing answers a rule whose condition does not hold":
                self.note(9)
                self.report(self.knock(1))
            case "the newest waiting rule resolves first":
                rules.push(Note(digit=4))
                rules.push(Pusher())
                self.note(rules.resolve())
            case "one waiting rule can be resolved alone":
                rules.push(Note(digit=4))
                rules.push(Pusher())
                self.note(rules.resolve(once=True))
                self.note(len(rules))
            case "a lasting rule fires while its condition holds":
                rules.push(WhileSmall(digit=2))
                rules.resolve()
                self.note(len(rules))
            case "a one-shot response fires once":
                rules.push(Note(digit=2), before=self.ring)
                rules.push(Note(digit=3, lasting=True), after=Bench.ring)
                self.ring()
                self.ring()
            case "a rule fires instead, and its outcome counts":
                rules.replace(self.ring, Failing(digit=2))
                self.report(self.ring())
                self.report(self.ring())
            case "each replacement applies once, and may call the original":
                rules.push(Twice(lasting=True))
                rules.push(Twice())
                self.ring()
                self.ring(5)
            case "a response can aim at one entry, or at a class":
                first = rules.push(Note(digit=1))
                rules.push(Loud(digit=2))
                rules.push(Failing(digit=3), after=first)
                rules.push(Failing(digit=4, lasting=True), before=Loud)
                rules.resolve()
            case "a method answers a class of rules":
                rules.push(Echo())
                rules.push(Loud(digit=2))
                rules.push(Failing(digit=3))
                rules.resolve()
            case "a veto can be vetoed":
                veto = rules.push(Veto(digit=2), before=rules.push(Note(digit=1)))
                rules.push(Veto(digit=3), before=veto)
                rules.push(Veto(digit=5), before=rules.push(Note(digit=4)))
                rules.resolve()
                self.note(len(rules))
            case "a response before a rule can cancel it":
                rules.push(Note(digit=3), before=self.ring)
                rules.push(Cancel(digit=2), before=self.ring)
                self.report(self.ring())
                self.report(self.ring())
            case "a rule is suspended once, or until it is resumed":
                rules.suspend(self.ring, once=True)
                self.ring(1)
                self.ring(2)
                rules.suspend(self.ring)
                rules.suspend(self.listen)
                self.ring(3)
                self.ring(3)
                rules.resume(self.ring)
                self.ring(4)
                self.knock(2)
            case "a suspended entry waits":
                waiting = rules.push(Note(digit=1))
                rules.push(Note(digit=2))
                rules.suspend(waiting)
                rules.resolve()
                self.note(3)
                rules.resume(waiting)
                rules.resolve()
            case "entries are removed and replaced":
                old = rules.push(Note(digit=1))
                rules.push(Note(digit=2))
                rules.push(Loud(digit=3))
                rules.replace(old, Note(digit=4))
                self.report(rules.remove(Loud))
                self.report(rules.remove(Loud))
                rules.resolve()
            case "a rule lasts until another has fired":
                rules.push(Note(digit=2, lasting=True), after=self.ring, until=self.knock)
                self.ring()
                self.knock(4)
                self.ring()
            case "a rule lasts until the turn is over":
                self.ring()
                if self.player.score == 1:
                    rules.push(Note(digit=2, lasting=True), after=self.ring, until=self.turn)
                    self.ring()
                    return
            case "a card answers the rule that takes it out of play":
                self.table.add(low)
                self.silence()
                self.silence()
            case "a card's rules hold while it is in play":
                self.table.add(low)
                self.table.add(high)
                self.ring()
                rules.suspend(high)
                self.ring()
                self.box.take_all(self.table)
                self.ring()
            case "components' rules follow their holder":
                clapper = low.attach(Clapper())
                low.attach(Note(digit=3))
                self.ring()
                self.table.add(low)
                rules.resolve()
                self.ring()
                low.detach(clapper)
                self.ring()
            case "queries are modified oldest first":
                self.table.add(low)
                self.note(self.price(1))
                self.note(self.price(4))
                rules.push(Cheaper())
                self.note(self.price(base=4))
                self.table.add(low)
                self.note(self.price(4))
        self.end_by_score()


class Variant(Bench):
    def ring(self, digit=1):
        self.note(0)
        return super().ring(digit)

    def price(self, base):
        return super().price(base) + 2


EXPECTED = {
    "responses run newest first, and are answered in turn": 527681,
    "nothing follows a rule that fails": 540,
    "nothing answers a rule whose condition does not hold": 90,
    "the newest waiting rule resolves first": 13244,
    "one waiting rule can be resolved alone": 113,
    "a lasting rule fires while its condition holds": 2221,
    "a one-shot response fires once": 21313,
    "a rule fires instead, and its outcome counts": 2011,
    "each replacement applies once, and may call the original": 122356,
    "a response can aim at one entry, or at a class": 4213,
    "a method answers a class of rules": 327,
    "a veto can be vetoed": 5310,
    "a response before a rule can cancel it": 20311,
    "a rule is suspended once, or until it is resumed": 24527,
    "a suspended entry waits": 231,
    "entries are removed and replaced": 1024,
    "a rule lasts until another has fired": 12541,
    "a rule lasts until the turn is over": 1121,
    "a card answers the rule that takes it out of play": 7,
    "a card's rules hold while it is in play": 187171,
    "components' rules follow their holder": 1391717,
    "queries are modified oldest first": 1634,
}


def natively(rules, case):
    runner = Runner(Configuration(rules, {"case": case}), executor="native")
    scores = runner.worker().play(1, 0, 1).scores
    assert runner.note is None
    return scores[0]


@pytest.mark.parametrize("case", EXPECTED)
def test_the_interpreter(case):
    assert feltwork.start(Bench, case=case).result.scores[0] == EXPECTED[case]


def test_compiled_code():
    worker = Runner(Configuration(Bench), executor="native").worker()
    found = {}
    for case in EXPECTED:
        worker._native.load(Configuration(Bench, {"case": case}).template)
        found[case] = worker.play(1, 0, 1).scores[0]
    assert found == EXPECTED
    assert worker._runner.note is None


@pytest.mark.parametrize(
    ("case", "score"),
    [("a one-shot response fires once", 2013013), ("queries are modified oldest first", 3845)],
)
def test_an_override_is_one_event_with_the_rule_that_it_extends(case, score):
    assert feltwork.start(Variant, case=case).result.scores[0] == natively(Variant, case) == score


class Armour(Card):
    @instead("hurt", when=lambda self, amount: amount > 2)
    def blunt(self, amount):
        self.game.hurt(amount - 2)


class Curse(Rule["Joust"]):
    @instead("hurt")
    def double(self, amount):
        self.game.hurt(2 * amount)


class Graze(Rule["Joust"]):
    def effect(self):
        self.game.hurt(5)


class Joust(Game):
    def setup(self):
        self.player = Player(worn=Tableau([Armour("Armour")]))

    @rule(ordered_by=lambda self, amount: self.player)
    def hurt(self, amount):
        self.player.score += amount

    def turn(self):
        self.rules.push(Curse())
        self.rules.push(Graze(), instead=self.hurt)
        self.rules.suspend(self.rules.push(Curse()))
        self.hurt(3)
        self.end_by_score()


def test_a_player_orders_the_replacements_that_apply():
    assert sorted(feltwork.start(Joust).legal_moves(0)) == ["Armour", "Curse", "Graze"]
    match = feltwork.start(Joust)
    match.play_move(0, "Armour")
    assert sorted(match.legal_moves(0)) == ["Curse", "Graze"]
    match.play_move(0, "Graze")
    assert match.result.scores[0] == 2 * 5
    native, interpreted = (
        Runner(Configuration(Joust), executor=executor).worker().play(1, 0, 60)
        for executor in ("native", "interpreter")
    )
    assert native == interpreted
    assert set(native.scores) == {5, 2 * 5 - 2, 2 * (5 - 2), 5 - 2, 2 * 5}
