"""What games are made of. It is plain Python, and all of it that runs during play compiles."""

from feltwork.model.bits import wrapping_add, wrapping_multiply
from feltwork.model.board import Board, Sight
from feltwork.model.bot_hints import BotHints
from feltwork.model.cards import Card
from feltwork.model.chance import Die
from feltwork.model.concealed import Secret
from feltwork.model.entity import Entity
from feltwork.model.game import Game, strategy
from feltwork.model.grid import Grid, Point
from feltwork.model.looks import Look
from feltwork.model.measures import measure
from feltwork.model.options import option
from feltwork.model.pieces import Coin, Tally, Token
from feltwork.model.players import Player, TurnOrder
from feltwork.model.rules.methods import after, before, instead, modifies, query, rule
from feltwork.model.rules.pushed import Rule
from feltwork.model.rules.stack import RuleStack
from feltwork.model.shapes.shape import Node, Shape
from feltwork.model.zones import Deck, Hand, Pile, SeenBy, Tableau, Zone

__all__ = [
    "Board",
    "BotHints",
    "Card",
    "Coin",
    "Deck",
    "Die",
    "Entity",
    "Game",
    "Grid",
    "Hand",
    "Look",
    "Node",
    "Pile",
    "Player",
    "Point",
    "Rule",
    "RuleStack",
    "Secret",
    "SeenBy",
    "Shape",
    "Sight",
    "Tableau",
    "Tally",
    "Token",
    "TurnOrder",
    "Zone",
    "after",
    "before",
    "instead",
    "measure",
    "modifies",
    "option",
    "query",
    "rule",
    "strategy",
    "wrapping_add",
    "wrapping_multiply",
]
