"""The page that shows a test run's failed pictures."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from pathlib import Path

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<title>glight report</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; max-width: 80rem; margin: 2rem auto; padding: 0 1rem }
h2 { font: bold 1rem ui-monospace, monospace; border-top: 1px solid gray; padding-top: 1rem }
img { max-width: 100% }
</style>
"""


def write_report(path: Path, failures: Sequence[tuple[str, str]]) -> None:
    """Each failure is a test's id and the HTML that shows what went wrong."""
    title = f"<h1>{len(failures)} failed picture{'s' * (len(failures) != 1)}</h1>\n"
    sections = "".join(f"<h2>{escape(test)}</h2>\n{html}\n" for test, html in failures)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(_HEAD + title + sections, encoding="utf-8")
