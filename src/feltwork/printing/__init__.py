"""Printing a game: a print-and-play PDF, and deck images for Tabletop Simulator.

printout = print_and_play(kit_of("my_game"), paper="letter")
printout.pdf, printout.problems
"""

from feltwork.printing.gathering import kit_of
from feltwork.printing.kit import Kit, PrintError
from feltwork.printing.printouts import Printout, print_and_play
from feltwork.printing.simulator import DeckImages, deck_images

__all__ = ["DeckImages", "Kit", "PrintError", "Printout", "deck_images", "kit_of", "print_and_play"]
