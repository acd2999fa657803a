"""Each check reports its planted fault in words, with a way to reproduce it."""

import copy
import linecache

import pytest

import feltwork
from feltwork import Card, Deck, Game, Hand, Pile, Player, TurnOrder, option
from feltwork.bots.worker import Worker
from feltwork.conformance import CheckFailed, examine


class Holder(Player):
    hand: Hand[Card]


class Drawing(Game):
    """Each turn, a player draws a card and says yes or no. A subclass adds something."""

    order: TurnOrder[Holder]
    deck: Deck[Card]
    box: Pile[Card]

    def setup(self):
        self.order = TurnOrder(Holder() for _ in range(getattr(self, "players", 2)))
        self.deck = Deck(Card(name) for name in "ABCDEFGHIJKL")

    def begin(self):
        self.deck.shuffle()

    def turn(self):
        holder = self.order.current
        holder.hand.add(self.deck.draw())
        holder.score += self.confirm(holder)
        self.extra(holder)
        if len(self.deck) < 8:
            self.end_by_score()
        self.order.advance()

    def extra(self, holder):
        pass


def only_finding(rules, check, **options):
    report = examine(rules, options, games=20)
    assert report.faults + report.warnings == report._checks[check].findings, report
    (finding,) = report._checks[check].findings
    return finding


def replayed(rules, finding):
    match = feltwork.start(rules, finding.seed, **finding.options)
    for move in finding.moves:
        match.play_move(*move)
    return match


class Crashes(Drawing):
    def extra(self, holder):
        holder.score //= 2 - holder.score  # here


class CrashesWithMany(Drawing):
    players: int = option(3, minimum=2, maximum=4)

    def extra(self, holder):
        holder.score += (1, 2, 3)[holder.index]  # here


class CrashesOnLeaving(Drawing):
    players = 3

    def on_leave(self, player):
        self.box.add(self.box.top)  # here


@pytest.mark.usefixtures("uncompiled")
@pytest.mark.parametrize("rules", [Crashes, CrashesWithMany, CrashesOnLeaving])
def test_a_crash_is_told_at_its_line_with_the_moves_that_bring_it(rules):
    (crash,) = examine(rules, games=20).faults
    assert "# here" in linecache.getline(*crash._site)
    assert crash.options == ({"players": 4} if rules is CrashesWithMany else {})
    with pytest.raises(feltwork.FeltworkError, match=crash.text.partition(":")[0]):
        replayed(rules, crash)


@pytest.mark.usefixtures("uncompiled")
def test_a_number_of_players_that_was_set_is_the_only_one_tried():
    assert feltwork.check(CrashesWithMany, games=20, players=2).players == [2]


class Endless(Drawing):
    max_turns = 6

    def turn(self):
        self.confirm(self.order.current)


class OftenLong(Endless):
    max_turns = 2

    def turn(self):
        if self.confirm(self.order.current):
            self.tie()


class LongTurn(Drawing):
    def turn(self):
        for _ in range(200):
            self.confirm(self.order.current)
        self.tie()


class Unshuffled(Drawing):
    def begin(self):
        pass


class Drops(Drawing):
    def extra(self, holder):
        self.deck.draw()  # here


class Strands(Drawing):
    def extra(self, holder):
        Pile().add(self.deck.draw())  # here


class Doubles(Drawing):
    def extra(self, holder):
        self.box._cards.append(copy.copy(self.box.top) if self.box else holder.hand.top)


class Clashes(Drawing):
    def extra(self, holder):
        self.choose(holder, [1, "1"])  # here


class Resigns(Drawing):
    def extra(self, holder):
        self.choose(holder, ["Resign", "stay"])  # here


class NearlyClashes(Drawing):
    def extra(self, holder):
        self.choose(holder, ["bb", "Bb"])  # here


class OffersCopies(Drawing):
    def setup(self):
        super().setup()
        self.box = Pile([Card("Ox"), Card("Ox")])

    def extra(self, holder):
        self.box.top.tap()
        self.choose(holder, self.box)  # here


class MergesCopies(OffersCopies):
    marked: Card | None = None

    def extra(self, holder):
        self.marked = self.box.top
        self.choose(holder, self.box)  # here


class Misreads(Drawing):
    def read_move(self, player, text):
        return "no"


FINDINGS = {
    Endless: ("playouts", True, "had not ended after 6 turns"),
    OftenLong: ("playouts", False, "had not ended after 2 turns"),
    LongTurn: ("playouts", False, "One turn has 200 decisions"),
    Unshuffled: ("playouts", False, "drawn from deck, which is face down but never shuffled"),
    Drops: ("cards", True, "no zone and no field.\nTo take a card out of the game on purpose"),
    Strands: ("cards", True, "in a Pile that no field leads to"),
    Clashes: ("texts", True, "2 different moves are all written '1'"),
    Resigns: ("texts", True, "means leaving the game"),
    NearlyClashes: ("texts", False, "differ only in case"),
    OffersCopies: ("texts", False, "Several copies of 'Ox"),
    MergesCopies: ("texts", False, "Two copies of Ox in box are one move"),
    Misreads: ("texts", True, "turns the legal move 'yes' into 'no'"),
}


@pytest.mark.usefixtures("uncompiled")
@pytest.mark.parametrize("rules", FINDINGS)
def test_a_planted_fault_or_warning_is_the_only_finding(rules):
    check, is_fault, words = FINDINGS[rules]
    finding = only_finding(rules, check)
    assert (finding.is_fault, words in finding.text) == (is_fault, True), finding
    if "extra" in vars(rules):
        assert "# here" in linecache.getline(*finding._site)
    assert replayed(rules, finding).moves == list(finding.moves)


@pytest.mark.usefixtures("uncompiled")
def test_a_card_in_two_zones_is_a_fault():
    assert "is doubled" in examine(Doubles, games=20)._checks["cards"].findings[0].text


class SpendsTokens(OffersCopies):
    def extra(self, holder):
        self.box.add(Card("Ox"))
        self.box.remove(self.choose(holder, [self.box.top]))
        self.choose(holder, self.box)


@pytest.mark.usefixtures("uncompiled")
def test_a_token_may_cease_to_be_and_plain_copies_may_be_one_move():
    report = examine(SpendsTokens, games=10)
    assert report.faults + report.warnings == []


class KeepsOneAside(Drawing):
    aside: Card | None = None

    def extra(self, holder):
        if self.aside is not None:
            self.box.add(self.aside)
        self.aside = self.deck.draw()


@pytest.mark.usefixtures("uncompiled")
def test_a_card_may_lie_in_a_field():
    assert feltwork.check(KeepsOneAside, games=20)._checks["cards"].status == "passed"


class CountsOutside(Drawing):
    def extra(self, holder):
        CountsOutside.calls += 1
        holder.score += CountsOutside.calls


CountsOutside.calls = 0


@pytest.mark.usefixtures("uncompiled")
def test_state_outside_the_game_keeps_records_from_replaying():
    assert (
        "keep all that changes in fields"
        in examine(CountsOutside, games=20)._checks["records"].findings[0].text
    )


class Evaluates(Drawing):
    def extra(self, holder):
        holder.score += eval("1")


def test_a_game_that_does_not_compile_gets_a_warning_with_the_compilers_note():
    report = feltwork.check(Evaluates, games=20)
    (warning,) = report.warnings
    assert report._checks["executors"].status == "warned"
    assert 'eval("1")' in warning.text


def test_executors_that_disagree_are_a_fault(monkeypatch):
    play, move = Worker.play, Worker.move
    monkeypatch.setattr(
        Worker, "play", lambda self, seed, *rest: play(self, seed + (not self._native), *rest)
    )
    (fault,) = examine("tic-tac-toe", games=20).faults
    assert "part ways after" in fault.text
    monkeypatch.setattr(Worker, "play", play)
    monkeypatch.setattr(Worker, "move", lambda self, *question: move(self, *question) + (not self._native))
    (fault,) = examine("tic-tac-toe", games=20).faults
    assert "A search chooses differently" in fault.text


@pytest.mark.usefixtures("uncompiled")
def test_the_helper_raises_the_whole_report_and_a_run_is_repeatable():
    with pytest.raises(CheckFailed) as caught:
        feltwork.check(Drops, games=20, seed=5)
    assert isinstance(caught.value, AssertionError)
    assert str(caught.value) == str(examine(Drops, games=20, seed=5))
    assert "FAILED   No card is lost" in str(caught.value)
    assert "With seed 5, these seats and moves: 0 " in str(caught.value)


@pytest.mark.parametrize("arguments", [{"games": 0}, {"games": "9"}, {"seed": -1}, {"gaol": 3}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(feltwork.FeltworkError, match=r"whole number|Did you mean 'goal'"):
        feltwork.check("pig", **arguments)


class OffersCopiesTwice(OffersCopies):
    def extra(self, holder):
        super().extra(holder)
        self.choose(holder, self.box, "Again")


def test_numbered_copies_are_one_warning_however_many_lines_offer_them(uncompiled):
    (warning,) = examine(OffersCopiesTwice, games=10)._checks["texts"].findings
    assert "Also at " in str(warning)
