"""What a check found, as data and in words."""

from __future__ import annotations

import dataclasses
import json
import re
import textwrap
from dataclasses import dataclass, field
from typing import Any, Literal

from feltwork.conformance.sites import Site
from feltwork.engine.faults import RuleFault, shorten
from feltwork.engine.match import Move
from feltwork.errors import FeltworkError

Status = Literal["passed", "warned", "failed", "skipped"]

TITLES = {
    "executors": "Both executors agree",
    "playouts": "No crash or stall",
    "cards": "No card is lost or doubled",
    "records": "Records replay, and any seat may resign",
    "texts": "Move texts are unambiguous",
    "secrets": "No seat learns a secret",
    "playthrough": "The playthrough is unchanged",
}

_MOST_MOVES_SHOWN = 24
_TOLD_ONCE = ("copies", "merged", "near clash")
"""The kinds of warning that have one cure, wherever they turn up."""
_PLURAL = re.compile(r"((?<=ch|ss)e)?s\b")
_INDENT = " " * 9


@dataclass(frozen=True)
class Finding:
    """A fault or a warning. A match with its options, seed and moves shows it."""

    kind: str
    text: str
    is_fault: bool = True
    _site: Site | None = None
    seed: int | None = None
    moves: tuple[Move, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)
    _other_sites: tuple[Site, ...] = ()
    """Where else the same was found, for a kind that is told only once."""
    _callers: tuple[str, ...] = ()
    """The last lines of a crash's text, which are shown below the line that they call."""

    @classmethod
    def _of_error(cls, error: FeltworkError, seed: int | None, moves: tuple[Move, ...] = ()) -> Finding:
        if not isinstance(error, RuleFault):
            return cls("crash", str(error), seed=seed, moves=moves)
        callers = tuple(error.story.splitlines()[1:])
        site = Site(error.file, error.line) if error.file else None
        return cls("crash", "\n".join([error.problem, *callers]), True, site, seed, moves, _callers=callers)

    @property
    def file(self) -> str | None:
        return self._site and shorten(self._site.file)

    @property
    def line(self) -> int | None:
        return self._site and self._site.line

    def __str__(self) -> str:
        cause = [line for line in self.text.split("\n") if line not in self._callers]
        lines = [*cause, *([str(self._site)] if self._site else []), *self._callers]
        if self._other_sites:
            lines.append(
                f"Also at {', '.join(f'{shorten(file)}:{line}' for file, line in self._other_sites)}"
            )
        settings = [f"{name}={value}" for name, value in self.options.items()]
        settings += [] if self.seed is None else [f"seed {self.seed}"]
        shown = [
            f"{seat} {json.dumps(text, ensure_ascii=False)}" for seat, text in self.moves[-_MOST_MOVES_SHOWN:]
        ]
        if len(shown) < len(self.moves):
            settings.append(f"{len(self.moves)} moves, which --json lists. The last are: {', '.join(shown)}")
        elif shown:
            settings.append(f"these seats and moves: {', '.join(shown)}")
        return "\n".join([*lines, *([f"With {', '.join(settings)}"] if settings else [])])

    def as_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "is_fault": self.is_fault,
            "text": self.text,
            "file": self.file,
            "line": self.line,
            "options": self.options,
            # As text, since many readers of JSON round large numbers.
            "seed": None if self.seed is None else str(self.seed),
            "moves": [{"seat": seat, "move": text} for seat, text in self.moves],
        }


@dataclass
class Outcome:
    """How one of the checks went."""

    name: str
    counts: dict[str, int] = field(default_factory=dict)
    """How much was tried, by what it is called."""
    findings: list[Finding] = field(default_factory=list)
    excuse: str = ""
    """Why nothing was tried, if nothing was."""

    def count(self, what: str, amount: int = 1) -> None:
        if amount:
            self.counts[what] = self.counts.get(what, 0) + amount

    def add(self, finding: Finding | None) -> None:
        """Keep the first finding of each kind at each place."""
        if finding is None:
            return
        for place, old in enumerate(self.findings):
            if old.kind == finding.kind and old.kind in _TOLD_ONCE:
                sites = dict.fromkeys((*old._other_sites, finding._site, *finding._other_sites))
                others = tuple(site for site in sites if site is not None and site != old._site)
                self.findings[place] = dataclasses.replace(old, _other_sites=others)
                return
        if all((old.kind, old._site) != (finding.kind, finding._site) for old in self.findings):
            self.findings.append(finding)

    def absorb(self, other: Outcome, options: dict[str, Any]) -> None:
        """Add the same check's outcome under certain options."""
        for what, amount in other.counts.items():
            self.count(what, amount)
        for finding in other.findings:
            self.add(dataclasses.replace(finding, options=options))
        self.excuse = self.excuse or other.excuse

    @property
    def status(self) -> Status:
        if self.findings:
            return "failed" if any(finding.is_fault for finding in self.findings) else "warned"
        return "passed" if self.counts else "skipped"

    @property
    def summary(self) -> str:
        tried = [
            f"{amount:,} {_PLURAL.sub('', what, count=1) if amount == 1 else what}"
            for what, amount in self.counts.items()
        ]
        return ", ".join(tried) or self.excuse

    def __str__(self) -> str:
        status = "FAILED" if self.status == "failed" else self.status
        heading = f"{status:<9}{TITLES[self.name]}" + (f": {self.summary}" if self.summary else "")
        return "\n".join([heading, *(textwrap.indent(str(finding), _INDENT) for finding in self.findings)])


@dataclass
class CheckReport:
    """What `check` tried, and what it found. As text, it is what `feltwork check` prints."""

    game: str
    seed: int
    _checks: dict[str, Outcome]
    players: list[int]
    """The numbers of seats with which the game was tried."""

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self._findings() if finding.is_fault]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self._findings() if not finding.is_fault]

    def _findings(self) -> list[Finding]:
        return [finding for outcome in self._checks.values() for finding in outcome.findings]

    def __str__(self) -> str:
        *others, last = map(str, self.players)
        seats = f"{', '.join(others)} and {last}" if others else last
        tallies = [
            f"{len(found) or 'no'} {word}{'s' * (len(found) != 1)}"
            for found, word in ((self.faults, "fault"), (self.warnings, "warning"))
        ]
        return "\n".join(
            [
                f"{self.game}, with {seats} seat{'s' * (seats != '1')}, seed {self.seed}",
                *map(str, self._checks.values()),
                f"{', '.join(tallies).capitalize()}.",
            ]
        )

    def as_json(self) -> dict[str, Any]:
        """The report as JSON-ready data."""
        checks = [
            {
                "name": name,
                "status": outcome.status,
                "summary": outcome.summary,
                "findings": [finding.as_json() for finding in outcome.findings],
            }
            for name, outcome in self._checks.items()
        ]
        heading = {"game": self.game, "seed": str(self.seed), "players": self.players}
        return heading | {"passed": not self.faults, "checks": checks}


class CheckFailed(FeltworkError, AssertionError):
    """A check found a fault. The message is the whole report."""

    def __init__(self, report: CheckReport) -> None:
        super().__init__(report)
        self.report = report
