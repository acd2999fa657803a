"""Which card, option or rule is dead?"""

from __future__ import annotations

import inspect
import statistics
from collections import defaultdict
from collections.abc import Iterator

from feltwork.bots.arena import MCTS
from feltwork.engine.examining.census import Census
from feltwork.engine.examining.counts import Manner, Topic
from feltwork.model.cards import Card
from feltwork.model.keys import text_key
from feltwork.model.rules.methods import query
from feltwork.model.rules.pushed import Rule
from feltwork.playtest.answers import Answer, Finding, Listing
from feltwork.playtest.inquiry import Inquiry
from feltwork.playtest.statistics import wilson
from feltwork.playtest.wording import counted, listed, rate

_FEWEST_GAMES = 100
_FEWEST_OFFERS = 20
"""A card that was never on offer is dead only if the others of its pile typically were this often."""
_SHUNNED = 0.1
"""A move is dead if search takes it less than this share as often as chance does."""
_MOST_NAMED = 8


def answer(inquiry: Inquiry) -> Answer:
    result = Answer("dead", "Which card, option or rule is dead?")
    census = sum((study.census for study in inquiry.studies), Census())
    games = census.total(Topic.GAMES)
    names, rules = inquiry.names, _rule_names(inquiry, census)
    words = sorted({key for key, _ in census.of_topic(Topic.WORD_OFFERED)})
    offers = {
        "Cards": [(names.card(rank), rank, Topic.CARD_OFFERED, Topic.CARD_TAKEN) for rank in names.designs],
        "Options": [
            (word, key, Topic.WORD_OFFERED, Topic.WORD_TAKEN) for key in words if (word := names.word(key))
        ],
    }
    for title, subjects in offers.items():
        rows: list[list[str | int]] = [
            [name, _times(census, offered, key), _times(census, taken, key)]
            for name, key, offered, taken in subjects
        ]
        if any(row[1] for row in rows):
            result.listings.append(
                Listing(f"{title}, in {counted(games, 'game')}", [title[:-1], "Offered", "Taken"], rows)
            )
    if rules:
        rows = [[name, census.total(Topic.RULE_FIRED, text_key(name))] for name in rules]
        result.listings.append(Listing(f"Rules, in {counted(games, 'game')}", ["Rule", "Fired"], rows))
    if not result.listings:
        return result
    if games < _FEWEST_GAMES:
        result.wants = f"Too few games to call anything dead: {_FEWEST_GAMES} would do."
        return result
    never = [(name, f"{name} was never a legal choice") for name in _never_offered(inquiry, census)]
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
    findings += _shunned(inquiry, census, [subject for subjects in offers.values() for subject in subjects])
    result.findings = findings[:_MOST_NAMED]
    if rest := [finding.subject for finding in findings[_MOST_NAMED:]]:
        result.remarks.append(f"Also dead: {listed(rest, 20)}.")
    if not findings:
        result.remarks.append(f"Nothing went unused in {games:,} games.")
    return result


def _times(census: Census, topic: Topic, subject: int) -> int:
    return sum(census.total(topic, subject, manner) for manner in Manner)


def _never_offered(inquiry: Inquiry, census: Census) -> Iterator[str]:
    """Cards and members of enums that could never be chosen, though most of their kind could."""
    names = inquiry.names
    piles: dict[int | None, list[int]] = defaultdict(list)
    for rank, card in names.designs.items():
        piles[None if card._zone is None else card._zone._serial].append(rank)
    # A pile of one design is a market's, and the market is its kind.
    kinds = [ranks for ranks in piles.values() if len(ranks) > 1]
    kinds.append([ranks[0] for ranks in piles.values() if len(ranks) == 1])
    groups = [
        {names.card(rank): _times(census, Topic.CARD_OFFERED, rank) for rank in ranks} for ranks in kinds
    ]
    for enumeration in names.enumerations:
        keys = [text_key(member.name) for member in enumeration]
        groups.append({str(names.word(key)): _times(census, Topic.WORD_OFFERED, key) for key in keys})
    passive = _passive(inquiry, census)
    for offers in filter(None, groups):
        if statistics.median_high(offers.values()) >= _FEWEST_OFFERS:
            yield from (name for name, count in offers.items() if not count and name not in passive)


def _passive(inquiry: Inquiry, census: Census) -> set[str]:
    """The cards of classes with several designs, none of which is ever chosen: events, say."""
    by_class: dict[type, list[int]] = defaultdict(list)
    for rank, card in inquiry.names.designs.items():
        by_class[type(card)].append(rank)
    return {
        inquiry.names.card(rank)
        for ranks in by_class.values()
        if len(ranks) > 1 and not any(_times(census, Topic.CARD_OFFERED, rank) for rank in ranks)
        for rank in ranks
    }


def _shunned(
    inquiry: Inquiry, census: Census, subjects: list[tuple[str, int, Topic, Topic]]
) -> Iterator[Finding]:
    searches = [study for study in inquiry.studies if all(bot.brain.kind == MCTS for bot in study.plan.bots)]
    for name, key, offered, taken in subjects if searches else ():
        study = searches[-1]
        offers, takes = (study.census.total(topic, key, Manner.DELIBERATE) for topic in (offered, taken))
        by_chance = census.total(taken, key, Manner.RANDOM) / max(
            1, census.total(offered, key, Manner.RANDOM)
        )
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
                **study.watch(study.census.example(offered, key, Manner.DELIBERATE)),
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
