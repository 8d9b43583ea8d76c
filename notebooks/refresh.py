"""Runs the course's notebooks and saves their outputs: `python notebooks/refresh.py [NOTEBOOK...]`.

Only what a reader sees is kept, so a notebook's bytes stay the same unless something in it changed.
"""

import base64
import io
import os
import re
import sys
import tempfile
from pathlib import Path

import matplotlib.font_manager  # noqa: F401  (or a cell would announce that it builds its cache)
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

NOTEBOOKS = sorted(Path(__file__).parent.glob("[0-9][0-9]_*.ipynb"))
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def execute(cells: list[NotebookNode]) -> None:
    """Runs cells in a new kernel of this Python, and gives them their lasting outputs."""
    notebook = nbformat.v4.new_notebook()
    notebook.cells = cells
    client = NotebookClient(notebook, store_widget_state=False, coalesce_streams=True, timeout=300)
    with tempfile.TemporaryDirectory() as folder:
        kernel = client.create_kernel_manager()
        kernel.kernel_spec.argv[0] = sys.executable
        kernel.transport, kernel.ip = "ipc", f"{folder}/kernel"
        client.execute(cwd=folder, env=os.environ | {"TQDM_DISABLE": "1"})
    for cell in cells:
        cell.metadata = NotebookNode()
        if cell.cell_type == "code":
            cell.outputs = lasting(cell.outputs)


def lasting(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """The outputs without widgets, which die with their kernel. Their still pictures remain."""
    kept = []
    for output in outputs:
        if output.get("name") == "stderr":
            raise RuntimeError(f"a cell gave a warning: {output.text}")
        data = output.get("data", {})
        if "image/png" in data:
            # The text beside a picture is seldom seen, and may hold an address in memory.
            output.data = {"image/png": data["image/png"], "text/plain": "<picture>"}
            output.metadata = {}
        elif "text/html" in data:
            data["text/html"] = re.sub("<style>.*?</style>", "", data["text/html"])
        if not any("widget" in kind for kind in data):
            kept.append(output)
    return kept


def smallest_png(text: str) -> str:
    """The same pixels, without metadata such as matplotlib's version."""
    image = Image.open(io.BytesIO(base64.b64decode(text)))
    if image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    file = io.BytesIO()
    image.save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    execute(notebook.cells)
    notebook.metadata = METADATA
    for cell in notebook.cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            if "image/png" in data:
                data["image/png"] = smallest_png(data["image/png"])
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        refresh(path)
        print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB")
