"""Kingdom, a deck-builder. Its cards are in cards.csv, and priority lists that play it in strategies/."""

from feltwork.games.kingdom.rules import Kingdom

__all__ = ["Kingdom"]
