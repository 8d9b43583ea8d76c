"""Assignments in notebooks: write checks, release the students' copy, grade a class.

docs/grading.md is the guide.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glight.grading.checks import Check, question
    from glight.grading.course import Grades, grade
    from glight.grading.limits import GradingError, Limits
    from glight.grading.probes import Picture, Play, Value
    from glight.grading.releasing import release

__all__ = [
    "Check",
    "Grades",
    "GradingError",
    "Limits",
    "Picture",
    "Play",
    "Value",
    "grade",
    "question",
    "release",
]

_MODULES = ("limits", "probes", "checks", "releasing", "course")  # lightest first


def __getattr__(name: str) -> object:
    if name in __all__:
        for module in _MODULES:
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
