"""The kinds of generated program, and trying one from a seed."""

import faulthandler
import functools
import os
import signal
import traceback
import warnings
from random import Random

from feltwork.native.problems import Unsupported

from . import matches, scenes

_PATIENCE = 120
"""In seconds of the processor. After that, a program counts as hung."""
_OPTIMISED_SHARE = 0.2


KINDS = {
    "broad": functools.partial(scenes.try_some, scenes.broad, 3),
    "certain": functools.partial(scenes.try_some, scenes.certain, 16),
    "tangled": functools.partial(scenes.try_some, scenes.tangled, 6),
    "mixed": functools.partial(scenes.try_some, scenes.mixed, 3),
    "game": matches.try_one,
}
"""Each writes a program, asserts that it agrees with Python, and gives how many answers it compared."""
USUAL = ("broad", "certain", "tangled", "game", "broad", "certain", "mixed", "tangled", "broad")


def compare(trial, random, folder):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        try:
            return trial(random, folder)
        except Exception as error:
            # The grammars stay within the language, except that their constants can add up past 64 bits.
            if "constant does not fit 64 bits" not in str(error):
                raise
            return 0


def attempt(kind, seed, folder):
    """For a child process, which a crash or a hang ends with a traceback."""
    random = Random(seed)
    os.environ["FELTWORK_OPTIMISE"] = "1" if random.random() < _OPTIMISED_SHARE else "0"
    faulthandler.enable()
    if hasattr(signal, "setitimer"):
        faulthandler.register(signal.SIGPROF, chain=True)
        signal.setitimer(signal.ITIMER_PROF, _PATIENCE)
    try:
        return compare(KINDS[kind], random, folder)
    except Exception as error:
        (folder / "traceback.txt").write_text(traceback.format_exc())
        site = f" (line {error.site.line})" if isinstance(error, Unsupported) and error.site else ""
        raise RuntimeError(f"{type(error).__name__}: {error}{site}") from None
