"""Checking small games that are planted with faults."""

import pytest

from feltwork.bots.runner import Runner


@pytest.fixture
def uncompiled(monkeypatch):
    """Leaves the compiler out, which takes longer over a small game than all the checks together."""
    monkeypatch.setattr(Runner, "_compile", lambda *_, **__: None)
