"""Reading times, shares and efforts from the command line."""

from __future__ import annotations

import re

import typer

_NUMBER = r"\s*([0-9]{1,15}\.?[0-9]{0,20}|\.[0-9]{1,20})(e[-+]?[0-9]{1,2})?\s*"
_SECONDS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}
_SHARES = {"": 1, "%": 0.01}


def _read(
    text: str, units: dict[str, int] | dict[str, float], least: float, most: float, wanted: str
) -> float:
    match = re.fullmatch(_NUMBER + r"([a-z%]*)\s*", str(text).lower())
    if match and match[3] in units:
        number = float(f"{float(match[1] + (match[2] or '')) * units[match[3]]:.15g}")
        if least <= number <= most:
            return number
    raise typer.BadParameter(f"write {wanted}, not {text!r}.")


def parse_time(text: str) -> float:
    """
    >>> parse_time("90"), parse_time("60s"), parse_time("2.5m")
    (90.0, 60.0, 150.0)
    """
    return _read(text, _SECONDS, 1, 1000 * 3600, "a time from 1s to 1000h, such as 90s or 2m")


def parse_precision(text: str) -> float:
    """
    >>> parse_precision("1%"), parse_precision("0.005")
    (0.01, 0.005)
    """
    return _read(text, _SHARES, 1e-5, 0.5, "a share from 0.001% to 50%, such as 1%")


def parse_noise(text: str) -> float:
    return _read(text, _SHARES, 0, 1, "a share from 0 to 100%, such as 10%")


def parse_effort(text: str) -> float:
    return _read(text, {"": 1}, 0, 1e9, "a number from 0 to 1e9, such as 20")
