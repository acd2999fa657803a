"""Which card, option or rule is dead?"""

from __future__ import annotations

import inspect
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from feltwork.bots.arena import MCTS
from feltwork.engine.examining.census import Census
from feltwork.engine.examining.counts import Manner, Topic
from feltwork.model.cards import Card
from feltwork.model.keys import text_key
from feltwork.model.rules.methods import query
from feltwork.model.rules.pushed import Rule
from feltwork.playtest.answers import Answer, Finding, Listing
from feltwork.playtest.inquiry import Inquiry
from feltwork.playtest.questions.cards import are_worth_drawing
from feltwork.playtest.questions.ways import Way, Ways
from feltwork.playtest.statistics import wilson
from feltwork.playtest.wording import counted, listed, rate

_FEWEST_GAMES = 100
_FEWEST_OFFERS = 20
"""A card that was never on offer is dead only if the others of its pile typically were this often."""
_SHUNNED = 0.1
"""A move is dead if search takes it less than this share as often as chance does."""
_MOST_NAMED = 8


class _Subject(NamedTuple):
    """A card or an option, and where its offers are counted."""

    name: str
    key: int
    offered: Topic
    taken: Topic
    ways: tuple[int, ...] = (0,)

    def times(self, census: Census, manners: Iterable[Manner] = Manner) -> tuple[int, int]:
        """How often it was offered, and taken."""
        places = [way * len(Manner) + manner for manner in manners for way in self.ways]
        offers = sum(census.total(self.offered, self.key, place) for place in places)
        return offers, sum(census.total(self.taken, self.key, place) for place in places)

    def example(self, census: Census, manner: Manner) -> int | None:
        games = (census.example(self.offered, self.key, way * len(Manner) + manner) for way in self.ways)
        return min((game for game in games if game is not None), default=None)


def answer(inquiry: Inquiry) -> Answer:
    result = Answer("dead", "Which card, option or rule is dead?")
    ways = Ways(inquiry)
    census, asides = ways.census, ways.asides()
    games = census.total(Topic.GAMES)
    names, rules = inquiry.names, _rule_names(inquiry, census)
    cards = _cards(inquiry, [way for way in ways.all if way not in asides])
    words = {
        key: _Subject(word, key, Topic.WORD_OFFERED, Topic.WORD_TAKEN)
        for key in sorted({key for key, _ in census.of_topic(Topic.WORD_OFFERED)})
        if (word := names.word(key))
    }
    tables = [("Card", "Cards", cards), ("Option", "Options", words)]
    tables += [("Card", f"Cards at “{way.prompt}”", _cards(inquiry, [way])) for way in asides]
    for heading, title, subjects in tables:
        rows: list[list[str | int]] = [[each.name, *each.times(census)] for each in subjects.values()]
        if any(row[1] for row in rows):
            columns = [heading, "Offered", "Taken"]
            result.listings.append(Listing(f"{title}, in {counted(games, 'game')}", columns, rows))
    if rules:
        rows = [[name, census.total(Topic.RULE_FIRED, text_key(name))] for name in rules]
        result.listings.append(Listing(f"Rules, in {counted(games, 'game')}", ["Rule", "Fired"], rows))
    if not result.listings:
        return result
    if games < _FEWEST_GAMES:
        result.wants = f"Too few games to call anything dead: {_FEWEST_GAMES} would do."
        return result
    never = [(name, f"{name} was never a legal choice") for name in _never_offered(inquiry, census, cards)]
    never += [
        (name, f"The rule {name} never fired")
        for name in rules
        if not census.total(Topic.RULE_FIRED, text_key(name))
    ]
    bound = wilson(0, games)[1]
    findings = [
        Finding(
            "dead",
            name,
            f"{text} in the {games:,} games examined.",
            size=0.0,
            low=0.0,
            high=bound,
            unit="share of games",
        )
        for name, text in never
    ]
    findings += _shunned(inquiry, census, [*cards.values(), *words.values()])
    result.findings = findings[:_MOST_NAMED]
    if rest := [finding.subject for finding in findings[_MOST_NAMED:]]:
        result.remarks.append(f"Also dead: {listed(rest, 20)}.")
    if not findings:
        result.remarks.append(f"Nothing went unused in {games:,} games.")
    return result


def _cards(inquiry: Inquiry, ways: list[Way]) -> dict[int, _Subject]:
    names, numbers = inquiry.names, tuple(way.number for way in ways)
    return {
        rank: _Subject(names.card(rank), rank, Topic.CARD_OFFERED, Topic.CARD_TAKEN, numbers)
        for rank in names.designs
    }


def _never_offered(inquiry: Inquiry, census: Census, cards: dict[int, _Subject]) -> Iterator[str]:
    """Cards and members of enums that could never be chosen, though most of their kind could."""
    names, chances = inquiry.names, {rank: card.times(census)[0] for rank, card in cards.items()}
    piles: dict[int | None, list[int]] = defaultdict(list)
    for rank, card in names.designs.items():
        piles[None if card._zone is None else card._zone._serial].append(rank)
    # A pile of one design is a market's, and the market is its kind.
    kinds = [ranks for ranks in piles.values() if len(ranks) > 1]
    kinds.append([ranks[0] for ranks in piles.values() if len(ranks) == 1])
    groups = [{names.card(rank): chances[rank] for rank in ranks} for ranks in kinds]
    for enumeration in names.enumerations:
        keys = [text_key(member.name) for member in enumeration]
        words = [_Subject(str(names.word(key)), key, Topic.WORD_OFFERED, Topic.WORD_TAKEN) for key in keys]
        groups.append({word.name: word.times(census)[0] for word in words})
    passive = _passive(inquiry, census, chances)
    for offers in filter(None, groups):
        if statistics.median_high(offers.values()) >= _FEWEST_OFFERS:
            yield from (name for name, count in offers.items() if not count and name not in passive)


def _passive(inquiry: Inquiry, census: Census, chances: dict[int, int]) -> set[str]:
    """The cards that work without being chosen.

    They are those that the rules pick out to reveal, those that pay to draw, and those of classes with
    several designs, none of which is ever chosen: events, say.
    """
    shown = {rank for rank, _ in census.of_topic(Topic.CARD_REVEALED)}
    working = (shown | are_worth_drawing(inquiry)) & chances.keys()
    by_class: dict[type, list[int]] = defaultdict(list)
    for rank, card in inquiry.names.designs.items():
        by_class[type(card)].append(rank)
    for ranks in by_class.values():
        if len(ranks) > 1 and not any(chances[rank] for rank in ranks):
            working.update(ranks)
    return set(map(inquiry.names.card, working))


def _shunned(inquiry: Inquiry, census: Census, subjects: list[_Subject]) -> Iterator[Finding]:
    searches = [study for study in inquiry.studies if all(bot.brain.kind == MCTS for bot in study.plan.bots)]
    for subject in subjects if searches else ():
        study, name = searches[-1], subject.name
        offers, takes = subject.times(study.census, [Manner.DELIBERATE])
        random_offers, random_takes = subject.times(census, [Manner.RANDOM])
        by_chance = random_takes / max(1, random_offers)
        low, high = wilson(takes, offers)
        if high < _SHUNNED * by_chance:
            yield Finding(
                "dead",
                name,
                f"Of the {offers:,} times that it could, {study.bots} chose {name} in {rate(takes, offers)}.",
                size=takes / offers,
                low=low,
                high=high,
                unit="share of offers taken",
                **study.watch(subject.example(study.census, Manner.DELIBERATE)),
            )


def _rule_names(inquiry: Inquiry, census: Census) -> list[str]:
    """The rules that could fire: those of the classes on the table, and of those that can be pushed."""
    laid_out = {type(card) for card in inquiry.names.designs.values()}
    classes = [cls for cls in inquiry.names.classes if cls in laid_out or not issubclass(cls, Card)]
    methods = [
        name
        for cls in classes
        for base in cls.__mro__
        for name, member in vars(base).items()
        if inspect.isfunction(member) and getattr(member, "remake", query) is not query
    ]
    pushed = [
        cls.__name__
        for cls in classes
        if issubclass(cls, Rule) and cls._has_effect and not cls.__subclasses__()
    ]
    fired = {key for key, _ in census.of_topic(Topic.RULE_FIRED)} - set(map(text_key, methods + pushed))
    # A rule that fired under a name of its own may be of any class.
    return list(
        dict.fromkeys(methods + (list(filter(None, map(inquiry.names.word, sorted(fired)))) or pushed))
    )
