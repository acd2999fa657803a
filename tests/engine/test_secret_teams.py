"""Teams and factions that a hidden card decides."""

import enum

import pytest

import feltwork
from feltwork import Card, Deck, Game, Hand, Player, TurnOrder
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.conformance import CheckFailed
from feltwork.playtest import playtest


class Side(enum.Enum):
    COURT = "court"
    PLOT = "plot"


class Role(Card):
    side: Side


class Guest(Player):
    role: Hand[Role]

    @property
    def team(self):
        return self.role.top.side

    @property
    def faction(self):
        return self.role.top


class Masque(Game):
    """The host names a judge, who says which side wins. Plotters know each other, and the Seer them."""

    guest = Guest

    def setup(self):
        self.guests = TurnOrder(self.guest() for _ in range(5))
        sides = {"Seer": Side.COURT, "Page": Side.COURT, "Plotter": Side.PLOT}
        self.roles = Deck(Role(name, side=sides[name]) for name in [*sides, "Page", "Plotter"])

    def begin(self):
        self.roles.shuffle()
        self.roles.deal([guest.role for guest in self.guests])
        for guest in self.guests:
            for other in self.guests.others(guest):
                if guest.role.top.side is other.role.top.side is Side.PLOT:
                    self.peek(guest, other.role)
                if guest.role.top.name == "Seer":
                    self.hint(other.role, lambda role: role.side, to=guest)

    def turn(self):
        judge = self.choose(self.guests[0], self.guests.others(self.guests[0]))
        side = self.choose(judge, Side)
        self.win(next(guest for guest in self.guests if guest.team is side))


class Whispers(Masque):
    """Everyone hears how many of the second and third guests are plotters."""

    heard = 0

    def plotters(self):
        return sum(self.guests[place].team is Side.PLOT for place in (1, 2))

    def begin(self):
        super().begin()
        self.heard = self.plotters()

    def is_possible(self):
        return self.plotters() == self.heard


@pytest.fixture
def uncompiled(monkeypatch):
    monkeypatch.setattr(Runner, "_compile", lambda *_, **__: None)


def roles(match):
    return [guest.role.top.name for guest in match.position._halt.table.players]


def deals(host, count, game=Masque):
    matches = (feltwork.start(game, seed=seed) for seed in range(1000))
    hosted = (match for match in matches if roles(match)[0] == host)
    return [next(hosted) for _ in range(count)]


def judges(bot, matches):
    """For each match, the index of the guest whom the bot names."""
    configuration = matches[0]._configuration
    bots = [parse_bot(bot, configuration.rules)] * 5
    worker = Runner(configuration, bots, "interpreter", "advice").worker()
    halts = [match.position._halt for match in matches]
    keys = [worker.move(halt.snapshot, halt.script, 0, 1) for halt in halts]
    return [1 + halt.prompts[0].question.keys.index(key) for halt, key in zip(halts, keys, strict=True)]


def test_a_secret_team_wins_whole_and_is_shown_only_then():
    (match,) = deals("Page", 1)
    assert {player["team"] for seat in (0, 1, None) for player in match.view(seat)["players"]} == {None}
    match.play_move(0, "Guest 2")
    match.play_move(1, "plot")
    teams = ["plot" if role == "Plotter" else "court" for role in roles(match)]
    assert [player["team"] for player in match.view(None)["players"]] == teams
    assert match.result.winners == [seat for seat, team in enumerate(teams) if team == "plot"]


def test_the_last_of_a_secret_team_leaves_without_giving_that_away():
    (match,) = deals("Page", 1)
    for seat in [seat for seat, role in enumerate(roles(match)) if role == "Plotter"]:
        match.play_move(seat, "resign")
    assert match.result is None


def test_a_game_may_end_before_its_roles_are_dealt():
    class Late(Masque):
        def begin(self):
            self.confirm(self.guests[0])

    match = feltwork.start(Late)
    for seat in range(4, 0, -1):
        match.play_move(seat, "resign")
    assert match.view(0)["result"]["winners"] == [0]


@pytest.mark.parametrize(
    ("bot", "host"), [("mcts:60", "Plotter"), ("mcts:60", "Seer"), ("alphabeta:2", "Plotter")]
)
def test_a_bot_trusts_those_whom_it_was_shown_to_be_on_its_side(bot, host, sample):
    matches = deals(host, sample(1, 8))
    for match, judge in zip(matches, judges(bot, matches), strict=True):
        assert (roles(match)[judge] == "Plotter") == (host == "Plotter")


@pytest.mark.parametrize("bot", ["mcts:20", "alphabeta:2", "greedy"])
def test_a_bot_that_was_shown_nothing_chooses_alike_in_every_deal(bot, sample):
    assert len(set(judges(bot, deals("Page", sample(3, 12))))) == 1


def test_a_bot_reasons_from_a_tally():
    by_tally = {match.view(0)["state"]["heard"]: match for match in deals("Page", 20, Whispers)}
    # A bot that ignored the tally would name the same guest in both.
    after_none, after_both = judges("mcts:40", [by_tally[0], by_tally[2]])
    assert after_none in (1, 2)
    assert after_both in (3, 4)


def test_a_tally_that_the_true_game_belies_is_a_fault(uncompiled):
    class Deaf(Whispers):
        def is_possible(self):
            return self.plotters() != self.heard

    with pytest.raises(CheckFailed, match=r"is_possible\(\) is false of the true game"):
        feltwork.check(Deaf, games=2)


def test_the_report_tells_a_teams_edge_once_and_how_each_role_fares():
    class Rigged(Masque):
        def turn(self):
            side = self.at_random([Side.PLOT] * 3 + [Side.COURT])
            self.win([guest for guest in self.guests if guest.team is side])

    report = playtest(Rigged, 100, seed=1, executor="interpreter", jobs=1)
    (concern,) = [finding for finding in report.findings if finding.concern and finding.kind != "choices"]
    assert (concern.kind, concern.subject) == ("team", "plot")
    assert concern.low < 0.5 < concern.high
    (roll_call,) = [finding.text for finding in report.findings if finding.kind == "faction"]
    assert roll_call.index("as Plotter") < min(roll_call.index("as Seer"), roll_call.index("as Page"))


def test_a_team_that_is_assigned_from_a_hidden_card_is_a_leak_with_its_remedy(uncompiled):
    class Careless(Player):
        role: Hand[Role]

    class Unmasked(Masque):
        guest = Careless

        def begin(self):
            super().begin()
            for guest in self.guests:
                guest.team = guest.role.top.side

    with pytest.raises(CheckFailed, match="make `team` a property"):
        feltwork.check(Unmasked, games=10)
