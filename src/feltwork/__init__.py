"""Feltwork: write a tabletop game once, in plain Python, and playtest it at native speed."""

import importlib
from typing import TYPE_CHECKING

from feltwork.errors import FeltworkError, Interrupted
from feltwork.model import (
    Board,
    BotHints,
    Card,
    Coin,
    Deck,
    Die,
    Entity,
    Game,
    Grid,
    Hand,
    Look,
    Node,
    Pile,
    Player,
    Point,
    Rule,
    RuleStack,
    Secret,
    SeenBy,
    Shape,
    Sight,
    Tableau,
    Tally,
    Token,
    TurnOrder,
    Zone,
    after,
    before,
    instead,
    measure,
    modifies,
    option,
    query,
    rule,
    strategy,
    wrapping_add,
    wrapping_multiply,
)

__all__ = [
    "Adviser",
    "Board",
    "Bot",
    "BotHints",
    "Card",
    "CheckFailed",
    "CheckReport",
    "Coin",
    "Deck",
    "Die",
    "Entity",
    "FeltworkError",
    "Forfeit",
    "Game",
    "Grid",
    "GtpDialect",
    "Hand",
    "IllegalMove",
    "Interrupted",
    "Look",
    "Match",
    "Node",
    "Pile",
    "Player",
    "Point",
    "Position",
    "RecordError",
    "RecordFormat",
    "Result",
    "Rule",
    "RuleStack",
    "Secret",
    "SeenBy",
    "Shape",
    "Sight",
    "Situation",
    "Tableau",
    "Tally",
    "Token",
    "Transcript",
    "TurnOrder",
    "World",
    "Zone",
    "after",
    "before",
    "check",
    "find_rules",
    "from_record",
    "instead",
    "measure",
    "modifies",
    "open_record",
    "option",
    "query",
    "read_cards",
    "read_record",
    "read_table",
    "rule",
    "start",
    "strategy",
    "to_record",
    "wrapping_add",
    "wrapping_multiply",
    "write_record",
]

_IMPORTED_ON_USE = {
    "Adviser": "feltwork.bots.advice",
    "Bot": "feltwork.bots.own.api",
    "CheckFailed": "feltwork.conformance",
    "CheckReport": "feltwork.conformance",
    "Forfeit": "feltwork.bots.outside",
    "GtpDialect": "feltwork.bots.gtp.dialects",
    "IllegalMove": "feltwork.engine.prompts",
    "Match": "feltwork.engine.match",
    "Position": "feltwork.engine.position",
    "RecordError": "feltwork.formats.transcripts",
    "RecordFormat": "feltwork.formats.transcripts",
    "Result": "feltwork.engine.results",
    "Situation": "feltwork.bots.own.api",
    "Transcript": "feltwork.formats.transcripts",
    "World": "feltwork.bots.own.api",
    "check": "feltwork.conformance",
    "find_rules": "feltwork.engine.loading",
    "from_record": "feltwork.formats.records",
    "open_record": "feltwork.formats.records",
    "read_cards": "feltwork.formats.sheets",
    "read_record": "feltwork.formats.records",
    "read_table": "feltwork.formats.tables",
    "start": "feltwork.engine.match",
    "to_record": "feltwork.formats.records",
    "write_record": "feltwork.formats.records",
}

if TYPE_CHECKING:
    from feltwork.bots.advice import Adviser
    from feltwork.bots.gtp.dialects import GtpDialect
    from feltwork.bots.outside import Forfeit
    from feltwork.bots.own.api import Bot, Situation, World
    from feltwork.conformance import CheckFailed, CheckReport, check
    from feltwork.engine.loading import find_rules
    from feltwork.engine.match import Match, start
    from feltwork.engine.position import Position
    from feltwork.engine.prompts import IllegalMove
    from feltwork.engine.results import Result
    from feltwork.formats.records import from_record, open_record, read_record, to_record, write_record
    from feltwork.formats.sheets import read_cards
    from feltwork.formats.tables import read_table
    from feltwork.formats.transcripts import RecordError, RecordFormat, Transcript
else:

    def __getattr__(name):
        if name not in _IMPORTED_ON_USE:
            raise AttributeError(f"module 'feltwork' has no attribute {name!r}")
        value = globals()[name] = getattr(importlib.import_module(_IMPORTED_ON_USE[name]), name)
        return value

    def __dir__():
        return __all__
