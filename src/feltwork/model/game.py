"""`Game`: the class that a rulebook is written in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, MappingView, Sequence
from enum import EnumType
from inspect import isfunction
from typing import Any, ClassVar, NoReturn, TypeVar, cast

from feltwork.model import moves
from feltwork.model.cards import Card
from feltwork.model.chance import Randomiser
from feltwork.model.concealed import Concealed, Secret
from feltwork.model.decisions import NoOptions, decide, decide_by_priority, decide_together
from feltwork.model.drawing import PASSED, UNABLE, Options
from feltwork.model.endings import are_rivals, best_seats, finish, seats_of, side_of
from feltwork.model.hints import hint_cards
from feltwork.model.host import Refused
from feltwork.model.looks import Look
from feltwork.model.measures import collect_measures
from feltwork.model.moves import is_hidden
from feltwork.model.options import Option, collect_options
from feltwork.model.players import Player, TurnOrder
from feltwork.model.reflection import inlined
from feltwork.model.rules.stack import RuleStack
from feltwork.model.table import EVERYONE, current
from feltwork.model.wrappers import mix_in
from feltwork.model.zones import Zone

T = TypeVar("T")
P = TypeVar("P", bound=Player)
F = TypeVar("F", bound=Callable[..., Any])

Offer = Options[T] | type[T] | Iterable[T]
Hidden = Card | Concealed | Iterable[Card] | Iterable[Concealed]


def strategy(method: F) -> F:
    """Make a method of a game a named bot, such as `hold:20`.

    It takes the deciding player and, if it wants one, the number after the colon, which needs a
    default. It returns the option to take; if that is not on offer, the bot moves at random.
    It is asked in an imagined world, so it cannot cheat.
    """
    method.is_strategy = True  # type: ignore[attr-defined]
    return method


class Game(Randomiser):
    """Subclass this, and write `setup` and `turn`. Plain fields are public; secrets lie in zones."""

    rules: RuleStack
    version: ClassVar[int] = 1
    """Raise it when a change to the rules would make old records replay differently."""
    max_turns: ClassVar[int] = 10_000
    """A game that lasts longer counts as unfinished."""
    agreed_draws: ClassVar[bool] = False
    """Whether people may offer one another a draw."""
    wraps: ClassVar[str] = ""
    """For a class that adds something to any game: its option that names the game to be mixed with."""
    table_options: ClassVar[dict[str, object]] = {}
    """The options whose defaults differ at an online table."""

    _parts: ClassVar[tuple[type[Game], ...]] = ()
    """The wrapper and the game, in a class that was made from such an option."""
    _options: ClassVar[dict[str, Option]] = {}
    _strategies: ClassVar[tuple[tuple[Callable[..., Any], bool], ...]] = ()
    """Each strategy, and whether it takes a number."""
    _measures: ClassVar[tuple[tuple[Callable[..., Any], bool], ...]] = ()
    """Each measure, and whether it takes a player."""

    def __init_subclass__(cls) -> None:
        cls._options = collect_options(cls)
        mix_in(cls, Game)
        super().__init_subclass__()
        methods = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        strategies = [
            method for method in methods.values() if isfunction(method) and hasattr(method, "is_strategy")
        ]
        cls._strategies = tuple((method, method.__code__.co_argcount > 2) for method in strategies)
        cls._measures = collect_measures(methods.values())

    # What a game writes

    def setup(self) -> None:
        """Lay out players, cards and boards. Any Python, but no chance: it runs once for many games."""

    def begin(self) -> None:
        """Start one game: shuffle, deal, choose sides."""

    def turn(self) -> None:
        """Play one turn. It is called again and again until the game ends.

        A game with no turn loop leaves it out, and pushes rules: those are resolved until none applies.
        """
        stack = current().stack
        if not stack._pushed:
            raise NotImplementedError(f"{type(self).__name__} needs a turn() method")
        if not stack._resolve(True):
            self.end_by_score("no rule applies")

    def on_leave(self, player: Any) -> None:
        """Called between turns for each player whose seat has resigned or timed out."""

    def on_arranged(self) -> None:
        """Called once a scenario has changed what `begin` laid out, to work out what follows from that."""

    def imagine(self, player: Any) -> None:
        """Replace all that a player cannot see of hidden boards by a guess. Bots think in such guesses.

        It is called as a turn starts, must use only what the player knows, and may use chance.
        """

    def is_possible(self) -> bool:
        """Whether the hidden cards and secrets, as they lie, fit the plain fields' record of play.

        It holds in the true game between turns, and bots think only in worlds in which it does. It is
        for what no hint at one card can tell, such as that one of these two is a spy.
        """
        return True

    def team_sizes(self, seats: int) -> Sequence[int]:
        """How many people or bots take turns in each of the rules' seats, if there are such teams."""
        return ()

    def seat_score(self, seat: int) -> float:
        """A seat's score in the result: by default, the sum of its players' scores, or its team's."""
        return sum(
            player.score
            for player in current().players
            if player.seat == seat or (player._true_team() is not None and side_of(player.seat) >> seat & 1)
        )

    def can_win(self, seat: int) -> bool:
        """Whether a seat could still win. If its last rival runs out of time when it could not, they draw."""
        return True

    def evaluate(self, seat: int) -> float:
        """How well a seat stands in mid-game, for `greedy`: by default, its lead over the best rival."""
        side = side_of(seat)
        rivals = [self.seat_score(other) for other in range(current().seats) if not side >> other & 1]
        return self.seat_score(seat) - (max(rivals) if rivals else 0)

    def payoff(self, seat: int) -> float:
        """What bots play for, from 0 to 1, once the game is over: by default, the seat's share of the win."""
        table = current()
        winners = table.winners or ((1 << table.seats) - 1 if table.tied else 0)
        if not winners >> seat & 1:
            return 0.0
        return (winners & side_of(seat)).bit_count() / winners.bit_count() if table.tied else 1.0

    def move_text(self, player: Any, option: Any) -> str:
        """How a move is written."""
        return moves.move_text(option, 1 << player.index)

    def read_move(self, player: Any, text: str) -> str:
        """Turn other spellings of a move into `move_text`'s. Raise ValueError to say why one is illegal."""
        return text

    def accepts(self, player: Any, option: Any) -> bool:
        """Whether `feltwork replay` counts an offered move as a placement. A try that would fail is none."""
        return True

    def diagram(self) -> list[str] | None:
        """The true board as rows of text from the top, for `feltwork replay`."""
        return None

    def dress(self, look: Look) -> None:
        """Say how the table is drawn for `look.viewer`. It must change nothing, and tell no secret."""

    def gesture(self, player: Any, option: Any) -> Any:
        """What to point at for a move: a tuple is steps in order, a set is any one, and None is a button."""
        return option

    # Decisions

    def choose(
        self,
        player: Player,
        options: Offer[T],
        prompt: str = "",
        *,
        legal: Callable[[T], bool] | None = None,
        priority: Callable[[T], Any] | None = None,
        secret: bool = False,
    ) -> T:
        """Have a player pick one option.

        With `legal`, the options are candidates: each should be listed once, and only those that
        pass the test are moves. With `priority`, only those for which it is highest are, as when
        one must follow suit if able. With `secret`, others learn only that a choice was made.
        """
        offer = _indexed(options)
        place = decide_by_priority(player, offer, prompt, legal, priority, False, secret)
        if place == UNABLE:
            raise NoOptions(f"{player} was offered no option")
        return offer[place]

    def choose_or_pass(
        self,
        player: Player,
        options: Offer[T],
        prompt: str = "",
        *,
        legal: Callable[[T], bool] | None = None,
        priority: Callable[[T], Any] | None = None,
        secret: bool = False,
    ) -> T | None:
        """As `choose`, but the player may pass, which gives None. They are asked even if they must."""
        offer = _indexed(options)
        place = decide_by_priority(player, offer, prompt, legal, priority, True, secret)
        return None if place == PASSED else offer[place]

    def choose_if_able(
        self,
        player: Player,
        options: Offer[T],
        prompt: str = "",
        *,
        legal: Callable[[T], bool] | None = None,
        priority: Callable[[T], Any] | None = None,
    ) -> T | None:
        """As `choose`, but if nothing is legal, ask nobody and give None. Everyone can tell that it did."""
        offer = _indexed(options)
        place = decide_by_priority(player, offer, prompt, legal, priority, False, False)
        return None if place == UNABLE else offer[place]

    def confirm(self, player: Player, prompt: str = "", *, secret: bool = False) -> bool:
        """Ask a player for a yes or a no."""
        return self.choose(player, (False, True), prompt, secret=secret)

    def choose_several(
        self,
        player: Player,
        options: Iterable[T],
        prompt: str = "",
        *,
        least: int = 0,
        most: int | None = None,
    ) -> list[T]:
        """Have a player pick from `least` to `most` options, one at a time. Passing means "done"."""
        left = list(options)
        picked: list[T] = []
        limit = len(left) if most is None else min(most, len(left))
        if least > limit:
            raise NoOptions(f"{player} must pick {least}, but can pick only {limit}")
        # How many cards of a hand were on offer may be a secret, so running out must not end the asking.
        if not isinstance(options, Zone) and (not left or any(map(is_hidden, left))):
            limit = len(left) + 1 if most is None else most
        while len(picked) < limit:
            place = decide(player, left, prompt, None, len(picked) >= least, False)
            if place == PASSED:
                break
            picked.append(left.pop(place))
        return picked

    def choose_together(
        self,
        players: Iterable[P],
        options: Callable[[P], Offer[T]],
        prompt: str = "",
        *,
        legal: Callable[[P, T], bool] | None = None,
        secret: bool = False,
    ) -> list[T]:
        """Have players pick at the same time, each from `options(player)`. Gives the picks in order."""
        asked = _kept(players)
        offers = [_indexed(options(player)) for player in asked]
        places = decide_together(asked, offers, prompt, legal, False, secret)
        return [offer[place] for offer, place in zip(offers, places, strict=True)]

    def choose_or_pass_together(
        self,
        players: Iterable[P],
        options: Callable[[P], Offer[T]],
        prompt: str = "",
        *,
        legal: Callable[[P, T], bool] | None = None,
        secret: bool = False,
    ) -> list[T | None]:
        """As `choose_together`, but each may pass, which gives None."""
        asked = _kept(players)
        offers = [_indexed(options(player)) for player in asked]
        places = decide_together(asked, offers, prompt, legal, True, secret)
        return [
            None if place == PASSED else offer[place] for offer, place in zip(offers, places, strict=True)
        ]

    def react(
        self, players: Iterable[P], options: Callable[[P], Offer[T]], prompt: str = ""
    ) -> tuple[P, T] | None:
        """Offer players in turn one of `options(player)` or a pass. Gives the first who takes one, and it.

        Those with no option are asked too, so nobody can tell who could have reacted.
        """
        for player in players:
            offer = _indexed(options(player))
            place = decide(player, offer, prompt, None, True, False)
            if place != PASSED:
                return player, offer[place]
        return None

    def refuse(self, player: Player, reason: str) -> NoReturn:
        """Tell a player why the secret move that they just made has failed, and start `turn` again.

        The try counts as neither a turn nor a round, so nobody else learns of it. Offer it no more.
        """
        table = current()
        table.refusals += 1
        if table.teams is not None:
            table.up = table.up_before
        if table.host.listening:
            table.host.refused(player, reason)
        raise Refused

    # Chance and knowledge

    def at_random(self, options: Offer[T], *, secret: bool = False) -> T:
        """Pick one option by chance, in sight of everyone. A `secret` pick is for a hidden board."""
        if secret and not current().hides_boards:
            raise ValueError("a secret pick is for a hidden board: for anything else, roll a Secret")
        offer = _indexed(options)
        return offer[self._secretly_below(len(offer)) if secret else self._openly_below(len(offer))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A new list of these in a random order, which everyone sees. To hide an order, shuffle a zone."""
        order = list(items)
        self._openly_shuffle(order)
        return order

    def reveal(self, hidden: Hidden) -> None:
        """Show everyone a card or a secret, or several, where they lie."""
        _disclose(hidden, EVERYONE)

    def peek(self, player: Player, hidden: Hidden) -> None:
        """Show one player a card or a secret, or several, where they lie."""
        _disclose(hidden, 1 << player.index)

    def hint(self, hidden: Hidden, feature: Callable[[Any], Any], *, to: Player | None = None) -> None:
        """Tell everyone, or one player, what a function gives for a card or a secret's value, or for each.

        `hint(hand, lambda card: card.colour is RED)` points out the red cards. The function is tried
        on all that they might be, so it may look only at its argument and at what is public.
        """
        _hint(hidden, feature, EVERYONE if to is None else 1 << to.index)

    def log(self, text: str, *, to: Player | None = None) -> None:
        """Write a line that everyone, or only one player, can read. Moves are logged without it."""
        host = current().host
        if host.listening:
            host.told(EVERYONE if to is None else 1 << to.index, text)

    # Endings. Each stops the turn at once.

    def has_ended(self) -> bool:
        """Whether the game is over, however it ended. It is for scores and looks."""
        return current().over

    def win(self, winners: Player | Iterable[Player], reason: str = "") -> NoReturn:
        """End the game, won by one player or several, and by their teams."""
        finish(seats_of(winners), False, reason)

    def lose(self, reason: str = "") -> NoReturn:
        """End the game, lost by all, as a cooperative or solo game can be."""
        finish(0, False, reason)

    def tie(self, reason: str = "", *, between: Iterable[Player] = ()) -> NoReturn:
        """End the game in a draw, for all or between some."""
        finish(seats_of(between), True, reason)

    def end_by_score(self, reason: str = "", *, lowest: bool = False) -> NoReturn:
        """End the game, won by the seat or team with the highest score, or the lowest."""
        best = best_seats(lowest)
        finish(best, are_rivals(best), reason)


@inlined
def _indexed(options: Offer[T]) -> Options[T]:
    """An enumeration, like a dict, offers what a loop over it gives, though it is indexed by name."""
    if isinstance(options, EnumType | dict | MappingView | Iterator):
        return list(cast(Any, options))
    return cast("Options[T]", options)


@inlined
def _kept(players: Iterable[P]) -> Sequence[P]:
    """Players who can be gone through again, and will be the same."""
    if isinstance(players, tuple):
        return players
    if isinstance(players, TurnOrder):
        return players.members
    return list(players)


def _disclose(hidden: Hidden, audience: int) -> None:
    host = current().host
    for one in (hidden,) if isinstance(hidden, Card | Concealed) else hidden:
        one._disclose(audience)
        if host.counting and audience == EVERYONE and isinstance(one, Card) and not isinstance(hidden, Zone):
            host.revealed(one)


def _hint(hidden: Any, feature: Callable[[Any], Any], audience: int) -> None:
    if isinstance(hidden, Card):
        hint_cards(audience, [hidden], feature)
    elif isinstance(hidden, Zone):
        hint_cards(audience, hidden, feature)
    elif isinstance(hidden, Secret):
        hidden._hint(audience, feature)
    else:
        for one in hidden:
            if isinstance(one, Card):
                hint_cards(audience, [one], feature)
            else:
                one._hint(audience, feature)
