"""Choosing which settings to try: all of a small grid, and Optuna's picks from a large one."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product

from feltwork.balancing.axes import Axis, Point

_MOST_RANDOM_STARTS = 12


def size_of(axes: Sequence[Axis]) -> int:
    return math.prod(len(axis.values) for axis in axes)


def explore(axes: Sequence[Axis], trials: int, seed: int, loss: Callable[[Point], float]) -> None:
    """Call `loss` on at most so many points, each once.

    They are tried one at a time, each on all cores, so the order depends on the seed alone.
    """
    if size_of(axes) <= trials:
        for point in product(*(range(len(axis.values)) for axis in axes)):
            loss(point)
        return
    import optuna
    from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

    space: dict[str, BaseDistribution] = {
        axis.name: IntDistribution(0, len(axis.values) - 1)
        if axis.is_ordered
        else CategoricalDistribution(range(len(axis.values)))
        for axis in axes
    }
    tried: dict[Point, float] = {}
    chance = random.Random(seed)
    starts = min(_MOST_RANDOM_STARTS, max(2, trials // 4))
    with _quiet():
        sampler = optuna.samplers.TPESampler(seed=chance.getrandbits(32), n_startup_trials=starts)
        study = optuna.create_study(sampler=sampler)
        if all(axis.original in axis.values for axis in axes):
            study.enqueue_trial({axis.name: axis.values.index(axis.original) for axis in axes})
        while len(tried) < trials:
            trial = study.ask(space)
            point = tuple(int(trial.params[axis.name]) for axis in axes)
            # The sampler repeats itself on a grid, and is slow to settle the last step. Both go on polishing.
            if point in tried or 4 * len(tried) >= 3 * trials:
                study.tell(trial, state=optuna.trial.TrialState.FAIL)
                point = next(near for near in _neighbours(tried, axes, chance) if near not in tried)
                study.enqueue_trial(dict(zip(space, point, strict=True)))
                trial = study.ask(space)
            tried[point] = loss(point)
            study.tell(trial, tried[point])


def _neighbours(tried: dict[Point, float], axes: Sequence[Axis], chance: random.Random) -> Iterator[Point]:
    """The points one step from those tried, the best one's first."""
    for point in sorted(tried, key=tried.__getitem__):
        for place in chance.sample(range(len(axes)), len(axes)):
            indices = range(len(axes[place].values))
            for index in (point[place] - 1, point[place] + 1) if axes[place].is_ordered else indices:
                if index in indices:
                    yield (*point[:place], index, *point[place + 1 :])


@contextmanager
def _quiet() -> Iterator[None]:
    import optuna

    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(verbosity)
