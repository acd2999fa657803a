"""Comparing column headings, and the usual headings for a card's name and its number of copies."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable

_LONGEST_HEADING = 100


def heading_key(heading: str) -> str:
    """What is left of a heading without case, accents, spaces and punctuation.

    >>> heading_key("Victory Points") == heading_key("victory_points")
    True
    """
    folded = unicodedata.normalize("NFKD", heading).casefold()
    # Only Latin accents go: in other scripts a combining mark makes another word.
    kept = (
        letter
        for letter in folded
        if letter.isalnum() or (unicodedata.category(letter)[0] == "M" and letter > "\u036f")
    )
    return unicodedata.normalize("NFC", "".join(kept)) or "".join(folded.split())


def _ranks(*groups: str) -> dict[str, int]:
    return {heading_key(word): rank for rank, group in enumerate(groups) for word in group.split()}


# Surest first: beside a column "Copies", one called "Count" is a property of the card.
_COPIES_RANKS = _ranks(
    "copies number-of-copies no-of-copies of-copies num-copies n-copies card-copies copies-in-deck copy-count"
    " copias kopien exemplaires exemplare",
    "qty quantity card-qty card-quantity deck-qty deck-quantity qty-in-deck quantity-in-deck card-count"
    " number-of-cards no-of-cards of-cards num-cards number-in-deck count-in-deck how-many"
    " anzahl aantal antal cantidad quantidade qtd qtde quantite qte quantita ilość количество 枚数 数量 수량",
    "count",
)
_NAME_RANKS = _ranks(
    "name card-name",
    "title card-title nom nome nombre naam namn navn nazwa titel titre titulo titolo название 名前 名称 이름",
    "card carta carte karte kaart",
)
# As often a card's value or its serial number as its copies, so they earn a note and no more.
DOUBTFUL_COPIES = frozenset({"amount", "number", "num", "#", "frequency", "freq", "copy"})
USUAL_KEYS = frozenset(_COPIES_RANKS) | frozenset(_NAME_RANKS)


def copies_rank(heading: str) -> int | None:
    """How surely a heading means copies, lowest first; None if it does not."""
    if heading.casefold() == "@count":
        return -1
    return _COPIES_RANKS.get(heading_key(heading))


def name_rank(heading: str, kind: str) -> int | None:
    """How surely a heading means the name of a card of some kind, such as "Trick"."""
    key, kind_key = heading_key(heading), heading_key(kind)
    if key in _NAME_RANKS:
        return _NAME_RANKS[key]
    return len(_NAME_RANKS) if key in (kind_key, kind_key + "name") else None


def count_known(texts: Iterable[str], known: frozenset[str]) -> int:
    return len(known.intersection(heading_key(text) for text in texts if len(text) <= _LONGEST_HEADING))
