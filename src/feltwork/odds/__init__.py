"""The odds of a draw or a roll: exact where that is cheap, and otherwise simulated."""

from feltwork.odds.answers import Answer, OddsError
from feltwork.odds.draws import Draw, Facts, odds_of_draw
from feltwork.odds.rolls import Roll, odds_of_roll

__all__ = ["Answer", "Draw", "Facts", "OddsError", "Roll", "odds_of_draw", "odds_of_roll"]
