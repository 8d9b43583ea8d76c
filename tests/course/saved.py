"""The saved notebooks, and the script that refreshes them."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
script = SimpleNamespace(**runpy.run_path(str(ROOT / "notebooks/refresh.py")))
each_notebook = pytest.mark.parametrize("path", script.NOTEBOOKS, ids=lambda path: path.stem)


def cells_of(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def shown(cell):
    """What a reader sees of each output."""
    return [output.get("data") or {"text/plain": output.text} for output in cell.outputs]
