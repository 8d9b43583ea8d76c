"""The verdict on two frames."""

from __future__ import annotations

from glight.comparison.pixels import agreement
from glight.comparison.result import Comparison
from glight.findings import Finding, Findings
from glight.frame import Frame


def compare(actual: Frame, expected: Frame) -> Comparison:
    """Whether two frames show the same lit scene."""
    share = agreement(actual, expected)
    findings = [] if share >= 0.99 else [Finding("picture", f"Only {share:.1%} of pixels agree.")]
    return Comparison(actual, expected, Findings(findings))
