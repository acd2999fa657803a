"""The kinds of generated program, and trying one from a seed."""

import faulthandler
import os
import signal
import traceback
import warnings
from random import Random

from feltwork.native.problems import Unsupported

from .. import harness
from . import grammar, matches, scenes

_PATIENCE = 120
"""In seconds of the processor. After that, a program counts as hung."""
_OPTIMISED_SHARE = 0.2


def try_function(random, folder):
    text = grammar.PRELUDE + grammar.Writer(random).function("generated")
    function = harness.load_text(folder, text).generated
    batch = harness.Batch([function])
    return batch.check(function, may_stop=True) + batch.tailored().check(function, may_stop=True)


KINDS = {"function": try_function, "scenes": scenes.try_some, "game": matches.try_one}
"""Each writes a program, asserts that it agrees with Python, and gives how many answers it compared."""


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
