"""Comparing two frames by what they show, however each was written."""

from glight.comparison.judge import compare
from glight.comparison.result import Comparison

__all__ = ["Comparison", "compare"]
