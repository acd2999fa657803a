"""The checks that any game should pass, behind `feltwork check` and `feltwork.check`."""

from feltwork.conformance.report import CheckFailed, CheckReport
from feltwork.conformance.suite import check, examine

__all__ = ["CheckFailed", "CheckReport", "check", "examine"]
