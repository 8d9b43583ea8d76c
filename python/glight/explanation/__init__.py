"""Why a pixel has its colour."""

from glight.explanation.fragment import Fragment
from glight.explanation.pixel import Explanation, explain

__all__ = ["Explanation", "Fragment", "explain"]
