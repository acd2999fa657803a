"""Environments for learning. `TurnEnv` and `SimultaneousEnv` need PettingZoo; `BatchEnv` does not."""

from typing import TYPE_CHECKING

from feltwork.errors import FeltworkError
from feltwork.learning.batches import BatchEnv, Step

__all__ = ["BatchEnv", "SimultaneousEnv", "Step", "TurnEnv"]

if TYPE_CHECKING:
    from feltwork.learning.environments import SimultaneousEnv, TurnEnv
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            from feltwork.learning import environments
        except ModuleNotFoundError as error:
            raise FeltworkError(f"{name} needs PettingZoo: pip install 'feltwork[learning]'") from error
        return getattr(environments, name)
