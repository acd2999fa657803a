"""How a decision is made: drawn at once in a playout, or listed and put to the host."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from feltwork.model.cards import Card
from feltwork.model.drawing import BLOCK, ILLEGAL, PASSED, UNABLE, UNDECIDED, Options, draw, draw_highest
from feltwork.model.hints import hint_ceiling, level
from feltwork.model.host import Host, Question
from feltwork.model.keys import PASS
from feltwork.model.moves import audience_of, card_in, move_key
from feltwork.model.players import Player
from feltwork.model.reflection import empty_like, spelt_out, unchecked
from feltwork.model.table import EVERYONE, Table, current
from feltwork.model.zones import Zone

T = TypeVar("T")

MOST_ROUNDS_IN_A_TURN = 5000
_MOST_ROOM = 32


class NoOptions(Exception):
    """A player was asked to choose, and nothing was legal."""


class EndlessTurn(Exception):
    """One turn went on asking for decisions."""


def decide(
    player: Player,
    options: Options[T],
    prompt: str,
    legal: Callable[[T], bool] | None,
    may_pass: bool,
    secret: bool,
) -> int:
    """The index of the option that the player takes, or `PASSED` or `UNABLE`."""
    _check_indexable(options)
    table = current()
    host = table.host
    if host.guiding and (place := host.shortcut(player, options, legal, may_pass)) != UNDECIDED:
        pass
    elif host.at_random:
        place = draw(host, 1 << player.index, options, legal, may_pass)
    else:
        question = _question(player, options, legal, may_pass)
        if not question.keys:
            return UNABLE
        host.pose(question, options, prompt)
        _resolve(table, [question])
        place = question.places[question.answer]
    return _made(player, options, place, secret)


def _made(player: Player, options: Options[T], place: int, secret: bool) -> int:
    table = current()
    if place != UNABLE:
        _count_round(table, 1)
        if table.teams is not None:
            table.up_before, table.up = table.up, table.teams.rotated(table.up, 1 << player.seat)
        if table.host.listening:
            _announce(table.host, player, options, place, secret)
    return place


def decide_by_priority(
    player: Player,
    options: Options[T],
    prompt: str,
    legal: Callable[[T], bool] | None,
    priority: Callable[[T], Any] | None,
    may_pass: bool,
    secret: bool,
) -> int:
    """As `decide`, among the legal options of the highest priority. Others learn that none was higher."""
    if priority is None:
        place = decide(player, options, prompt, legal, may_pass, secret)
        if legal is not None and isinstance(options, Zone) and current().host.listening and place == UNABLE:
            hint_ceiling(options._cards, lambda card: int(bool(legal(cast(Any, card)))), 0)
        return place

    def level_of(option: Any) -> int:
        return level(priority(option)) if legal is None or legal(option) else ILLEGAL

    def highest_level() -> int:
        highest = ILLEGAL + 1
        for place in range(len(options)):
            highest = max(highest, level_of(options[place]))
        return highest

    _check_indexable(options)
    host = current().host
    if isinstance(options, Zone) and host.at_random and not host.guiding and len(options) <= BLOCK:
        place = _made(
            player, options, draw_highest(host, 1 << player.index, options, level_of, may_pass), secret
        )
    else:
        highest = highest_level()
        place = decide(player, options, prompt, lambda option: level_of(option) == highest, may_pass, secret)
    if isinstance(options, Zone) and current().host.listening and not secret and place != PASSED:
        cards: list[Card] = options._cards
        hint_ceiling(cards, level_of, highest_level())
    return place


def decide_together(
    asked: Sequence[Player],
    offers: list[Any],
    prompt: str,
    legal: Callable[[Any, Any], bool] | None,
    may_pass: bool,
    secret: bool,
) -> list[int]:
    """For each player, the index of their pick among their own offer. No one hears another's first."""
    table = current()
    host = table.host
    if host.at_random:
        places = [
            _drawn(host, player, offer, legal, may_pass) for player, offer in zip(asked, offers, strict=True)
        ]
    else:
        questions = [
            _listed(player, offer, legal, may_pass) for player, offer in zip(asked, offers, strict=True)
        ]
        for question, offer in zip(questions, offers, strict=True):
            host.pose(question, offer, prompt)
        _resolve(table, questions)
        places = [question.places[question.answer] for question in questions]
    if asked:
        _count_round(table, len(asked))
        if table.teams is not None:
            moved = 0
            for player in asked:
                moved |= 1 << player.seat
            table.up_before, table.up = table.up, table.teams.rotated(table.up, moved)
    if table.host.listening:
        for player, offer, place in zip(asked, offers, places, strict=True):
            _announce(table.host, player, offer, place, secret)
    return places


def _check_indexable(options: object) -> None:
    if isinstance(options, (set, frozenset, type)):
        raise TypeError("options need an order, which a set or a class has not: wrap a set in sorted(...)")


def _drawn(
    host: Host, player: Player, offer: Any, legal: Callable[[Any, Any], bool] | None, may_pass: bool
) -> int:
    _check_indexable(offer)
    if legal is None:
        place = draw(host, 1 << player.index, offer, None, may_pass)
    else:
        place = draw(host, 1 << player.index, offer, lambda option: legal(player, option), may_pass)
    if place == UNABLE:
        raise NoOptions(f"{player} was offered no option")
    return place


def _listed(player: Player, offer: Any, legal: Callable[[Any, Any], bool] | None, may_pass: bool) -> Question:
    _check_indexable(offer)
    if legal is None:
        question = _question(player, offer, None, may_pass)
    else:
        question = _question(player, offer, lambda option: legal(player, option), may_pass)
    if not question.keys:
        raise NoOptions(f"{player} was offered no option")
    return question


def _question(
    player: Player, options: Options[T], legal: Callable[[T], bool] | None, may_pass: bool
) -> Question:
    eyes, ascending, has_cards = 1 << player.index, True, bool(current().cards)
    room = min(len(options), _MOST_ROOM) + 1
    keys, places = empty_like([PASS], room), empty_like([PASSED], room)
    if may_pass:
        keys.append(PASS)
        places.append(PASSED)
    listed, last = spelt_out(options), PASS
    for place in range(len(listed)):
        option = listed[place]
        if legal is None or legal(option):
            if has_cards:
                card = card_in(option)
                if card is not None and card._zone is None:
                    card._show(eyes)
            key = move_key(option, eyes)
            ascending, last = ascending & (key > last), key
            keys.append(key)
            places.append(place)
    if not ascending and (legal is None or current().host.minds_order()):
        _put_in_order(keys, places)
    return Question(player, keys, places)


def _put_in_order(keys: list[int], places: list[int]) -> None:
    """Sort by key, and keep the first place of each."""
    moves = [(key, places[index]) for index, key in enumerate(keys)]
    moves.sort()
    keys.clear()
    places.clear()
    for key, place in moves:
        if not keys or keys[-1] != key:
            keys.append(key)
            places.append(place)


def _resolve(table: Table, questions: list[Question]) -> None:
    """A seat that has left keeps the first answer, which is a pass if there is one."""
    if table.departures:
        departed = table.departed()
        questions = [question for question in questions if not departed >> question.player.seat & 1]
    if questions:
        table.host.resolve(questions)


@unchecked
def _count_round(table: Table, moves: int) -> None:
    table.rounds += 1
    table.moves += moves
    if table.rounds - table.rounds_before_turn > MOST_ROUNDS_IN_A_TURN:
        raise EndlessTurn(f"one turn has asked for more than {MOST_ROUNDS_IN_A_TURN} decisions")


def _announce(host: Host, player: Player, options: Options[T], place: int, secret: bool) -> None:
    eyes = 1 << player.index
    if place == PASSED:
        host.chose(player, PASS, eyes if secret else EVERYONE, None)
        return
    option = options[place]
    card = card_in(option)
    host.chose(player, move_key(option, eyes), eyes if secret else audience_of(option, eyes), card)
