"""Whole games, with zones, dice, decisions and the rule stack, compared move for move."""

from feltwork.bots.native_rig import NativeRig
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.bots.worker import Worker
from feltwork.engine.configuration import Configuration
from feltwork.engine.examining.examiner import Examination
from feltwork.native.problems import Limit, Stopped

from .. import harness
from . import state
from .certainties import CERTAINTIES
from .grammar import Writer, defined, indented, options

_PRELUDE = """
from feltwork import *

class Gem(Card):
    worth: int = 1
    wear: int = 0
    def use(self, player):
        self.wear += 1
        return self.worth

class Charm(Gem):
    @modifies("allowance")
    def more(self, value, player):
        return value + self.worth
    def use(self, player):
        player.coins += 1
        return super().use(player) - 1

class Ward(Gem):
    @instead("earn", when=lambda self, player, n: player is self.zone.owner and n % 2 == 1)
    def shield(self, player, n):
        self.wear += 1

class Badge(Entity):
    level: int = 0

class Token(Entity):
    size: int = 1
    history: list[int]

class Seat(Player):
    hand: Hand[Gem]
    shelf: Tableau[Gem]
    coins: int = 0
    tokens: list[Token]
    cup: Secret[int]

class Tax(Rule):
    amount: int = 1
    def effect(self):
        self.game.order.current.coins -= self.amount

class Veto(Rule):
    @before("earn")
    def forbid(self, player, n):
        self.rules.cancel()
"""
_FRAME = """\
order: TurnOrder[Seat]
deck: Deck[Gem]
pile: Pile[Gem]
tokens: list[Token]
kept: Gem | None = None
digest: int = 0
turns: int = 0

@query
def allowance(z, player):
    return 1 + player.coins % 2

def begin(z):
    z.deck.shuffle()
    z.deck.deal([seat.hand for seat in z.order], 2)

def turn(z):
    z.turns += 1
    player = z.order.current
    z.take_in(z.play(player, z.choose(player, (0, 1, 2, 5))))
    z.order.advance()
    if z.turns == 12:
        for seat in z.order:
            seat.score += z.digest % (7 + seat.index) + seat.coins % 5 + len(seat.hand)
        z.end_by_score()

def take_in(z, trace):
    for number in trace:
        z.digest = (z.digest * 31 + number % 1000003) % 1000003

@measure
def summary(z):
    return z.digest""".splitlines()
_SETUP = """z.order = TurnOrder(Seat(cup=Secret(range(3))) for _ in range({seats}));
    z.die = Die({sides}); z.board = Grid(3, 2, 0); z.fuel = Tally(2, maximum=5); z.coin = Coin();
    z.deck = Deck(kind(f'{{kind.__name__}} {{k}}', worth=k) for kind in {kinds} for k in (2, *PRIMES))"""

_LEAVES = {
    "int": "player.coins; len(player.hand); len(z.deck); z.turns",
    "player": "player; player; z.order.next; z.order[0]",
    "zone": "z.deck; z.pile; player.hand; player.shelf",
    "card": "z.deck.top; z.kept or z.deck.bottom; player.hand[0]",
    "token": "Token(); z.tokens[-1]",
}
_BRANCHES = {
    "player": "z.order.after(<player>); z.order[<small>]; max(z.order, key=lambda k: k.coins)",
    "zone": "<player>.hand; <player>.shelf; z.pile; z.deck",
    "card": "<zone>.top; <zone>[<small>]; <zone>.draw(); <zone>.draw_at_random(); Gem('Made', worth=<small>)",
    "token": "Token(size=<int>); <player>.tokens[<small>]; z.tokens.pop()",
    "int": """<card>.worth; <card>.use(<player>); len(<zone>); z.die.roll(); z.allowance(<player>);
        <token>.size; sum(k.worth + k.wear for k in <zone>); len(z.rules);
        z.board[z.board.points[<small>]]; <player>.cup.value; z.fuel.take(<small>); <zone>.index(<card>);
        z.board.longest_line((1, 1)); len(z.board.regions(0)); len(z.order.remaining)""",
    "bool": """<card> in <zone>; isinstance(<card>, Charm); <player> is <player>; <card>.zone is <zone>;
        <card>.face_up; <card>.tapped; <token>.has_tag(<str>); z.coin.heads; <card>.is_like(<card>)""",
    "list": "<token>.history",
}
_SIMPLE = """<zone>.add(<card>); <zone>.add(<card>); <player>.hand.add(z.deck.draw()); <zone>.shuffle();
    <zone>.take_all(<zone>); <zone>.add_to_bottom(<card>); <zone>.sort(key=lambda k: k.worth);
    z.kept = <card>; <zone>.reverse(); <player>.shelf.add(<card>); <player>.coins += <int> % 5;
    z.tokens.append(<token>); <player>.tokens.append(<token>); <token>.history.append(<int>);
    <token>.attach(Badge(level=<int>)); trace.append((<token>.component(Badge) or Badge()).level);
    trace.append(<card>.worth); z.order.reverse(); trace.append(z.die.roll());
    trace.append(z.at_random(PRIMES)); trace.append(len([0] * 9000)); z.reveal(<card>);
    z.peek(<player>, <card>); z.log(f"{player} has {<int>}"); z.order.skip();
    z.board[z.board.points[<small>]] = <int>; trace.append(z.allowance(<player>));
    z.pile.add(<card>.copy()); <zone>.cut(); <zone>.cut(<small>); <zone>.add_at_random(<card>);
    <zone>.insert(<small>, <card>, secret=<bool>); <zone>.add(<card>, face_down=True); <card>.flip();
    <card>.tap(); <zone>.take_all(z.deck.draw(2)); <zone>.sort(); <player>.cup.roll(); z.reveal(player.cup);
    z.pile.take_all(<zone>.draw_until(lambda k: k.worth > 4)); <player>.cup.value = <small>;
    z.peek(<player>, <player>.cup); z.hint(player.hand, lambda k: k.worth > 3); z.fuel.add(<small>);
    z.hint(<player>.cup, lambda k: k > 0, to=player); trace += z.shuffled(<tuple>); z.order.start_at_random();
    z.order.eliminate(z.order.next); z.order.reinstate(); <token>.add_tag(<str>); z.coin.toss();
    z.board[z.at_random(z.board.points)] += 1; trace.append(<player>.cup.value); <player>.score += <small>"""
_DECIDING = """z.earn(<player>, <int>); trace.append(+z.earn(player, n)); z.rules.push(Veto());
    z.rules.resolve(); z.rules.push(Tax(amount=<small>)); z.rules.push(Tax(), after=z.earn);
    z.rules.remove(Tax); z.rules.suspend(z.earn, once=True); z.rules.push(Veto(lasting=True), until=z.turn);
    z.pile.add(z.choose(player, player.hand)); z.kept = z.choose_or_pass(<player>, <zone>);
    z.kept = z.choose_if_able(player, player.hand, legal=lambda k: k.worth > z.limit);
    player.shelf.take_all(z.choose_several(player, player.hand, most=2)); z.flag = z.confirm(<player>);
    trace.append(z.choose(<player>, <list>[:4])); trace += z.choose_together(z.order, lambda k: (1, 2));
    z.place = z.choose(player, [(0, 1), <pair>]); z.suit = z.choose(player, list(Suit));
    z.board[z.choose(player, z.board.points, legal=lambda k: not z.board[k])] = <small>;
    z.bid = z.choose_or_pass(player, range(<small> % 4), secret=True);
    z.bids = z.choose_or_pass_together(z.order, lambda k: range(3), legal=lambda k, q: q != k.coins % 3);
    z.pile.take_all(z.choose_together(z.order, lambda k: k.hand));
    z.flag = z.react(z.order.others(player), lambda k: k.hand) is None; z.rules.replace(Tax, Tax(amount=2));
    z.pile.add(z.choose(player, player.hand, priority=lambda k: k.worth % 2)); z.rules.resume(z.earn);
    trace.append(z.choose(player, range(40), legal=lambda k: k % 13 == z.limit));
    trace.append(z.choose(player, (k for k in PRIMES if k > n))); z.word = z.choose(player, NAMES);
    if rare(z.digest): z.tie('even'); if rare(z.digest + n): z.win(<player>, 'lucky')"""


def write(random):
    """The text of a module with a game called `Generated`."""
    plain = random.choice([state.STATE, CERTAINTIES])
    tabletop = plain._replace(simple=[]).extended(_LEAVES, _BRANCHES, _SIMPLE).thinned(random)
    grammar = tabletop._replace(simple=tabletop.simple + plain.thinned(random).simple)
    inner = Writer(random, grammar, random.randint(0, 1))
    lines = []
    for mark, name in (("@rule", "earn"), (random.choice(["@before(earn)", "@after(earn)"]), "answer")):
        body = ["trace = []", *inner.guarded(1), "z.take_in(trace)"]
        lines += [mark, *defined(f"def {name}(z, player, n):", body)]
    deciding = random.sample(options(_DECIDING), 8)
    outer = Writer(random, grammar._replace(simple=grammar.simple + 2 * deciding), random.randint(1, 2))
    body = [line for _ in range(7) for line in outer.guarded(random.randint(0, 1))]
    lines += defined("def play(z, player, n):", ["trace = []", *body, "return trace"])
    annotations, setup = state.declared(random, lines)
    kinds = random.choice(["[Gem]", "[Gem, Charm]", "[Ward, Gem, Charm]"])
    table = _SETUP.format(seats=random.randint(2, 3), sides=random.choice([1, 6, [2, 2, 9]]), kinds=kinds)
    members = [*annotations, *_FRAME, "def setup(z):", *indented(options(table) + setup), *lines]
    return "\n".join(
        [_PRELUDE.replace("\n", "", 1) + state.PRELUDE, "class Generated(Game):", *indented(members), ""]
    )


class _Unaided(Worker):
    """Where compiled code stops, that is the batch's fault: neither Python nor a larger machine steps in."""

    def _recover(self, native, stopped):
        return False

    def _settle(self, stopped, batch, seed, number):
        batch.fault, batch.fault_moves = stopped, self._moves_made


def _played(worker, first, count):
    """The games up to any that stopped, and then what stopped it or else the last one's moves."""
    batch = worker.play(1, first, count)
    fault, batch.fault = batch.fault, None
    if fault is None:
        return batch, list(worker.moves)
    return batch, fault.failure if isinstance(fault, Stopped) else type(fault.__cause__)


def check(rules, bot="random", games=12, purpose="moves", examination=None):
    """Assert that games are the same in Python, compiled and tailored. Gives how many were compared."""
    configuration = Configuration(rules)
    runner = Runner(
        configuration, [parse_bot(bot, rules)] * configuration.seats, "native", purpose, examination
    )
    workers = {"compiled": _Unaided(runner, NativeRig(runner.blueprint))}
    workers["compiled"]._may_tailor = False
    runner.tailor()
    assert runner.note is None, runner.note
    workers["tailored"] = _Unaided(runner, NativeRig(runner.blueprint))
    first = compared = 0
    while first < games:
        batch, stop = _played(workers["compiled"], first, games - first)
        # Past a limit, Python could take any time and memory.
        count = min(games - first, len(batch) + (not isinstance(stop, Limit)))
        expected = _played(Worker(runner, None), first, count) if count else None
        for way, worker in workers.items() if count else ():
            found = _played(worker, first, count)
            assert found == expected, f"{bot}, {way}, from {first}: {found!r:.900} is not {expected!r:.900}"
        first, compared = first + len(batch) + 1, compared + count
    return compared


def try_one(random, folder, bots=("random",) * 3 + ("mcts:3", "mcts:4", "greedy")):
    bot, purpose = random.choice(bots), random.choice(["moves", "results"])
    examination = Examination(1, 3) if purpose == "results" and random.random() < 0.3 else None
    rules = harness.load_text(folder, write(random)).Generated
    return check(rules, bot, 12 if bot == "random" else 2, purpose, examination)
