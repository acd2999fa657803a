"""The built-in games. Each module or package here is one game, named as the module is, with hyphens.

Each class can be imported from here, as in `from feltwork.games import PhantomGo`, which imports no other.
"""

import importlib
import pkgutil
from typing import TYPE_CHECKING

_READERS = {".blksgf": "blokus", ".json": "go", ".pgn": "chess", ".sgf": "go"}
"""The game to ask first about each kind of file, which saves importing all the others."""
_BASES = ("Chess", "ConnectFour", "Go", "HiddenGo", "Pig", "SimultaneousGo")
"""The games whose own methods stay the same in every release."""

if TYPE_CHECKING:
    from feltwork.games.banquet import Banquet as Banquet
    from feltwork.games.blokus import Blokus as Blokus
    from feltwork.games.capture_go import CaptureGo as CaptureGo
    from feltwork.games.chess import Chess as Chess
    from feltwork.games.chess960 import Chess960 as Chess960
    from feltwork.games.connect_four import ConnectFour as ConnectFour
    from feltwork.games.courtiers import Courtiers as Courtiers
    from feltwork.games.drift_go import DriftGo as DriftGo
    from feltwork.games.fireworks import Fireworks as Fireworks
    from feltwork.games.fractional_go import FractionalGo as FractionalGo
    from feltwork.games.freeze_go import FreezeGo as FreezeGo
    from feltwork.games.go import Go as Go
    from feltwork.games.goofspiel import Goofspiel as Goofspiel
    from feltwork.games.hearts import Hearts as Hearts
    from feltwork.games.house_rules import HouseRules as HouseRules
    from feltwork.games.keima_go import KeimaGo as KeimaGo
    from feltwork.games.king_of_the_hill import KingOfTheHill as KingOfTheHill
    from feltwork.games.kingdom import Kingdom as Kingdom
    from feltwork.games.kuhn_poker import KuhnPoker as KuhnPoker
    from feltwork.games.liars_dice import LiarsDice as LiarsDice
    from feltwork.games.lighthouse_go import LighthouseGo as LighthouseGo
    from feltwork.games.one_color_go import OneColorGo as OneColorGo
    from feltwork.games.parallel_go import ParallelGo as ParallelGo
    from feltwork.games.phantom_go import PhantomGo as PhantomGo
    from feltwork.games.pig import Pig as Pig
    from feltwork.games.pyramid_go import PyramidGo as PyramidGo
    from feltwork.games.quantum_go import QuantumGo as QuantumGo
    from feltwork.games.rengo import Rengo as Rengo
    from feltwork.games.rizoma import Rizoma as Rizoma
    from feltwork.games.sequential_fractional_go import SequentialFractionalGo as SequentialFractionalGo
    from feltwork.games.super_tic_tac_go import SuperTicTacGo as SuperTicTacGo
    from feltwork.games.tetris_go import TetrisGo as TetrisGo
    from feltwork.games.thue_morse_go import ThueMorseGo as ThueMorseGo
    from feltwork.games.tic_tac_toe import TicTacToe as TicTacToe
    from feltwork.games.tricks import Tricks as Tricks
else:
    _MODULES = {
        module.name.title().replace("_", ""): module.name
        for module in pkgutil.iter_modules(__path__)
        if not module.name.startswith("_")
    }
    __all__ = sorted(_MODULES)

    def __getattr__(name):
        if name in _MODULES:
            return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
