"""Random programs give CPython's answer, or stop at a limit."""

import os
import warnings

from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from feltwork.native.problems import Unsupported

from .grammar import PRELUDE, Writer
from .harness import Batch, load_text

PROGRAMS = 10 if os.environ.get("FELTWORK_THOROUGH") == "1" else 5


@settings(max_examples=PROGRAMS, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(random=st.randoms(use_true_random=True))
def test_a_generated_program_agrees_with_python(tmp_path, random):
    text = Writer(random).function("generated")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        function = load_text(tmp_path, PRELUDE + text).generated
    print(text)
    try:
        batch = Batch([function])
    except Unsupported as refusal:
        # The grammar stays within the language, except that its constants can add up past 64 bits.
        assume("does not fit 64 bits" not in refusal.reason)
        raise
    batch.check(function, may_stop=True)
    batch.tailored().check(function, may_stop=True)
