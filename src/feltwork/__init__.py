"""Feltwork: write a tabletop game once, in plain Python, and playtest it at native speed."""

from feltwork.model import (
    Card,
    Deck,
    Die,
    Entity,
    Game,
    Grid,
    Hand,
    Pile,
    Player,
    Point,
    SeenBy,
    TurnOrder,
    Zone,
    option,
    strategy,
)

__all__ = [
    "Card",
    "Deck",
    "Die",
    "Entity",
    "Game",
    "Grid",
    "Hand",
    "Pile",
    "Player",
    "Point",
    "SeenBy",
    "TurnOrder",
    "Zone",
    "option",
    "strategy",
]
