"""A named mistake, as `diagnose` and `compare` report it."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    """`id` is stable; `message` gives the cause and the fix; `file` and `line` are the user's."""

    id: str
    message: str
    file: str | None = None
    line: int | None = None
