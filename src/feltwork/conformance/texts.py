"""Checking that the moves of one decision can be told apart, and read back, by their texts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from feltwork.conformance.cards import are_told_apart
from feltwork.conformance.observing import take_apart
from feltwork.conformance.report import Finding
from feltwork.conformance.walking import Turn
from feltwork.engine.prompts import EVENTS, LONGEST_MOVE, Prompt, folded, running
from feltwork.model.cards import Card
from feltwork.model.entity import Entity
from feltwork.model.game import Game
from feltwork.model.moves import card_in, move_key

_NUMBERED = re.compile(r"(.*?) ?\(\d+\)", re.DOTALL)
_MOST_READ = 12
"""Of one decision's moves, since a game's own reader may be slow."""
_MOST_COMPARED = 200
"""Of one decision's options, in the search for copies that are one move."""
_ADVICE = "Give them different names, or write the game's move_text()."


def faults_in_texts(turn: Turn, prompt: Prompt) -> Iterator[Finding]:
    with running(turn.table, turn.walk.seed):
        problems = [*_clashes(prompt), *_mergers(turn, prompt), *_misreadings(prompt)]
    for kind, text, is_fault in problems:
        yield turn.finding(kind, text, turn.site, turn.table.moves - turn.snapshot.moves, is_fault)


def _clashes(prompt: Prompt) -> Iterator[tuple[str, str, bool]]:
    numbered: dict[str, list[Any]] = {}
    spellings: dict[str, str] = {}
    # A game's own reader may give case a meaning, as that of chess does with bxc5 and Bxc5.
    minds_case = type(prompt._table.game).read_move is not Game.read_move
    for answer, text in enumerate(prompt.moves):
        if (found := _NUMBERED.fullmatch(text)) and prompt.words(answer) != text:
            numbered.setdefault(found[1], []).append(prompt.option(answer))
        if (other := spellings.setdefault(folded(text), text)) != text and not minds_case:
            yield "near clash", f"The moves {other!r} and {text!r} differ only in case or spacing.", False
        if len(text) > LONGEST_MOVE:
            yield "too long", f"A move has {len(text)} characters, and the most is {LONGEST_MOVE}.", True
    for text, (first, *others) in numbered.items():
        if folded(text) in (*EVENTS, ""):
            meaning = "which means leaving the game" if folded(text) else "which is no text at all"
            yield "reserved", f"A move is written {text!r}, {meaning}. Write it another way.", True
        elif all(_are_copies(first, other) for other in others):
            advice = "If it matters which is which, write the game's move_text()."
            yield "copies", f"Several copies of {text!r} are on offer, so they are numbered. {advice}", False
        else:
            yield "clash", f"{len(others) + 1} different moves are all written {text!r}. {_ADVICE}", True


def _are_copies(one: Any, other: Any) -> bool:
    """Whether two options are the same but for which copy of a card or a piece they name."""
    if isinstance(one, Entity) and not isinstance(one, Card):
        return one.is_like(other)
    if isinstance(one, tuple | list) and isinstance(other, tuple | list) and len(one) == len(other):
        return all(map(_are_copies, one, other))
    ours: list[Card] = []
    theirs: list[Card] = []
    same_shape = take_apart(one, ours) == take_apart(other, theirs)
    return same_shape and [card._face for card in ours] == [card._face for card in theirs]


def _mergers(turn: Turn, prompt: Prompt) -> Iterator[tuple[str, str, bool]]:
    """Copies that lie face up together are one move, which is wrong if it matters which is taken."""
    options, first = prompt._options, dict[int, Card]()
    for place in range(min(len(options), _MOST_COMPARED) if turn.table.cards else 0):
        card = card_in(options[place])
        if card is None or card._zone is None or not card.face_up:
            continue
        key = move_key(options[place], 1 << prompt.player.index)
        other = first.setdefault(key, card)
        if other is not card and key in prompt.question.keys and are_told_apart(turn, other, card):
            text = (
                f"Two copies of {card} in {card._zone} are one move, but the rules tell them apart, "
                "by a field or since something names one of them.\n"
                "Keep them in a Tableau, where each is its own move, or offer what names them."
            )
            yield "merged", text, False
            return


def _misreadings(prompt: Prompt) -> Iterator[tuple[str, str, bool]]:
    moves, chosen = prompt.moves, prompt.question.answer
    for answer in sorted({chosen, *range(0, len(moves), len(moves) // _MOST_READ + 1)}):
        text = moves[answer]
        if text != prompt.words(answer) or prompt.option(answer) is None:
            continue
        try:
            read = str(prompt._table.game.read_move(prompt.player, text.strip()))
        except ValueError as error:
            yield "misread", f"read_move() refuses the legal move {text!r}: {error}", True
        else:
            if read != text and (read in moves or folded(read) != folded(text)):
                yield "misread", f"read_move() turns the legal move {text!r} into {read!r}.", True
