"""The report on recorded games: the same figures and questions, less those that need bots to play."""

from __future__ import annotations

import dataclasses
import itertools
import json
import os
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from feltwork.engine.configuration import Configuration, stored_option
from feltwork.engine.loading import GameName
from feltwork.engine.match import Match, Move
from feltwork.errors import FeltworkError
from feltwork.playtest.answers import Answer
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.lab import Lab
from feltwork.playtest.links import Cited, with_links
from feltwork.playtest.page import write_page
from feltwork.playtest.people.counting import is_cut_short, tally_of
from feltwork.playtest.people.gathering import OTHER_OPTIONS, UNFINISHED, Found, Gatherer
from feltwork.playtest.plan import Plan
from feltwork.playtest.questions import (
    by_importance,
    cards,
    choices,
    dead,
    factions,
    length,
    measures,
    seats,
    teams,
)
from feltwork.playtest.report import People, Report, figures
from feltwork.playtest.results.files import ResultsError, read_json, write_json, writing
from feltwork.playtest.results.folder import LITTER, folder_at
from feltwork.playtest.tally import Tally
from feltwork.playtest.wording import counted, listed, rate

PEOPLE = "people"
_QUESTIONS = [each.answer for each in (length, seats, teams, factions, cards, dead, choices, measures)]
_FILES = ("report.html", "report.json")


class _Group:
    """The games that were played with one set of options."""

    def __init__(self, configuration: Configuration) -> None:
        self.configuration, self.tally = configuration, Tally.empty(configuration.seats)
        self.games: list[tuple[int, list[Move], str | None]] = []
        """Each one's seed, moves and command."""
        self.cut_short, self.wins_by_the_rules = 0, [0] * configuration.seats
        self.played_on = 0
        """How many went on after a seat had left."""

    def add(self, found: Found) -> None:
        match = found.match
        tally = tally_of(match, self.tally.games)
        self.tally = self.tally.then(tally)
        self.games.append((match.seed, match.moves, found.command))
        if is_cut_short(match):
            self.cut_short += 1
        else:
            self.played_on += bool(match.position.departed)
            self.wins_by_the_rules = list(map(sum, zip(self.wins_by_the_rules, tally.wins, strict=True)))

    def find(self, words: str) -> Cited | None:
        for seed, moves, command in self.games:
            if (command or f"seed {seed}") == words:
                match = Match(self.configuration, seed)
                for move in moves:
                    match.play_move(*move)
                return Cited(match)
        return None


class _Study(Study):
    group: _Group

    @property
    def bots(self) -> str:
        return PEOPLE

    @property
    def is_random(self) -> bool:
        return False

    def watch(self, number: int | None) -> dict[str, Any]:
        if number is None:
            return {}
        seed, _, command = self.group.games[number]
        return {"seed": seed, "command": command}


def report_on_records(
    game: GameName,
    paths: Sequence[Path],
    stored: Iterable[dict[str, Any] | None],
    options: Mapping[str, Any],
    out: Path | None = None,
) -> Report:
    """Of the games with these options, those that agree on all others and are the most.

    `stored` are a site's records of the game, with None for each that is unfinished.
    """
    started, folder, gatherer = time.monotonic(), out and _claimed(out), Gatherer(game, options)
    group = _largest_group(
        gatherer, itertools.chain(gatherer.from_paths(paths), gatherer.from_site(stored)), options
    )
    plan = Plan(game, options, ["random"], 0)
    vars(plan)["configuration"] = group.configuration
    study = _Study(plan, group.tally)
    study.group = group
    inquiry, remarks = Inquiry(Lab(1), study, 0.0), _remarks(gatherer, group)
    answers = [Answer("games", "Which games are these?", remarks=remarks)]
    answers += [question(inquiry) for question in _QUESTIONS]
    facts = figures(plan, group.tally)
    facts["seats"] = [dataclasses.replace(seat, bot=PEOPLE) for seat in facts["seats"]]
    facts["bots"] = [PEOPLE] * group.configuration.seats
    report = Report(
        **facts,
        findings=by_importance(finding for answer in answers for finding in answer.findings),
        _answers=[answer for answer in answers if answer != Answer(answer.topic, answer.question)],
        examined=study.examined,
        effort=0.0,
        further_games=0,
        command=None,
        requested_games=group.tally.games,
        interrupted=False,
        executor="interpreter",
        note=None,
        seconds=time.monotonic() - started,
        compile_seconds=0.0,
        _people=People(dict(gatherer.left_out.most_common()), group.cut_short, remarks),
    )
    if folder is not None:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        write_json(folder / "report.json", report.as_json(), indent=1)
        write_page(with_links(report, group.configuration.rules, group.find), folder / "report.html")
    return report


def _largest_group(gatherer: Gatherer, games: Iterable[Found], options: Mapping[str, Any]) -> _Group:
    names = [name.replace("-", "_") for name in options]
    asked = Configuration(gatherer.rules, options).options
    groups: dict[str, _Group] = {}
    for found in games:
        configuration = found.match._configuration
        if any(configuration.options.get(name) != asked.get(name) for name in names):
            gatherer.left_out[OTHER_OPTIONS] += 1
            continue
        key = json.dumps({name: stored_option(value) for name, value in configuration.options.items()})
        try:
            groups.setdefault(key, _Group(configuration)).add(found)
        except FeltworkError as error:
            gatherer.set_aside(error)
    ranked = sorted(groups.values(), key=lambda group: -group.tally.games)
    if others := sum(group.tally.games for group in ranked[1:]):
        gatherer.left_out[OTHER_OPTIONS] += others
    if not ranked or not ranked[0].games:
        why = _left_out(gatherer) if gatherer.left_out else "No record was found."
        raise FeltworkError(f"There is no game to report on. {why}")
    return ranked[0]


def _left_out(gatherer: Gatherer) -> str:
    reasons = [f"{count:,} {reason}" for reason, count in gatherer.left_out.most_common()]
    text = f"Left out {counted(gatherer.left_out.total(), 'game')}: {listed(reasons, most=len(reasons))}."
    return text + "".join(f" {problem}" for problem in gatherer.problems[:3])


def _remarks(gatherer: Gatherer, group: _Group) -> list[str]:
    games, left_out = group.tally.games, gatherer.left_out
    used = f"Replayed {counted(games, 'game')} between people."
    remarks = [f"{used} {_left_out(gatherer)}" if left_out else used]
    if left_out[OTHER_OPTIONS]:
        options = group.configuration.options.items()
        settings = ", ".join(f"{name}={stored_option(value)}" for name, value in options)
        remarks.append(f"The games that were used have {settings}. --set chooses others.")
    if left_out[UNFINISHED] > games / 10:
        remarks.append("If people give up on the games that go badly or drag, the rest flatter the design.")
    if group.cut_short:
        rest = games - group.cut_short
        text = (
            f"{group.cut_short:,} of the games ended by resigning, on time or by agreement. They count with "
            "that result, and with the scores and the length that they had reached, so games look shorter "
            "and scores lower than if they had been played out."
        )
        wins = [f"seat {seat} wins {rate(won, rest)}" for seat, won in enumerate(group.wins_by_the_rules)]
        remarks.append(text + f" Of the other {rest:,}, {listed(wins)}." * bool(rest))
    if group.played_on:
        remarks.append(f"{counted(group.played_on, 'game')} went on after a seat had left and could not win.")
    return [*remarks, "Strategies, skill against luck and recovery need bots to play, so they are not asked."]


def _claimed(out: Path) -> Path:
    """The folder, unless it holds anything but an earlier report of this kind."""
    folder = folder_at(out)
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise ResultsError(f"{folder} is a file, and a report needs a folder.")
    with writing(folder):
        names = set(os.listdir(folder)) - set(LITTER) if os.path.isdir(folder) else set()
    if names and not (_FILES[1] in names and read_json(folder / _FILES[1]).get(PEOPLE)):
        raise ResultsError(f"{folder} holds other files. Choose a new or empty folder for the report.")
    return folder
