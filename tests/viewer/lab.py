"""Real JupyterLab on loopback, in Chromium. Every setting and file is under one folder."""

import base64
import io
import json
import math
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
import numpy as np
from PIL import Image

CHROMIUM = "/usr/bin/chromium"
PATIENCE = 60  # seconds, for a busy machine

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def eventually(check):
    """Returns the first true result of `check()`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))


@contextmanager
def server(home):
    """Yields the address and the token."""
    for name, settings in SETTINGS.items():
        write(home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings", settings)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": argv, "display_name": "glight", "language": "python"}
    write(home / "data/kernels/glight/kernel.json", spec)
    # Only the extensions that a viewer needs.
    unneeded = ["@jupyter/nbgrader", "@jupyter-notebook/lab-extension"]
    page_config = {"disabledExtensions": dict.fromkeys(unneeded, True)}
    write(home / "config/labconfig/page_config.json", page_config)
    token = secrets.token_hex()
    folders = {f"JUPYTER_{name.upper()}_DIR": home / name for name in ("config", "data", "runtime")}
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        f"--ServerApp.root_dir={home}",
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with (home / "log").open("w") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            env=os.environ | folders | {"JUPYTER_TOKEN": token, "IPYTHONDIR": home / "ipython"},
            stdout=log,
            stderr=log,
        )

    def address():
        assert process.poll() is None, (home / "log").read_text()
        found = home / f"runtime/jpserver-{process.pid}.json"
        text = found.read_text() if found.exists() else ""
        return text.endswith("}") and json.loads(text)["url"]

    try:
        yield eventually(address), token
    finally:
        process.terminate()
        process.wait(PATIENCE)


class Lab:
    def __init__(self, page, home):
        self.page, self.home = page, home

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def open(self, name, sources):
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        metadata = {"kernelspec": {"name": "glight", "display_name": "glight"}}
        self.path = self.home / name
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), self.path)
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(
            "jupyterapp.shell.currentWidget.sessionContext?.session?.kernel?.status === 'idle'"
        )

    def cell(self, index):
        panel = self.page.evaluate("jupyterapp.shell.currentWidget.id")
        return self.page.locator(f"[id='{panel}'] .jp-CodeCell").nth(index)

    def run(self, index):
        script = "index => { jupyterapp.shell.currentWidget.content.activeCellIndex = index }"
        self.page.evaluate(script, index)
        self.command("notebook:run-cell")
        return self.cell(index)

    def show(self, index):
        """Runs a cell, and returns its live widget."""
        widget = self.run(index).locator(".glight-live")
        widget.scroll_into_view_if_needed()
        return widget

    def drag(self, element, right, down):
        element.hover()
        box, mouse = element.bounding_box(), self.page.mouse
        x, y = math.ceil(box["x"] + box["width"] / 2), math.ceil(box["y"] + box["height"] / 2)
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + right, y + down, steps=4)
        mouse.up()


def pixels(canvas):
    png = base64.b64decode(canvas.evaluate("canvas => canvas.toDataURL()").partition(",")[2])
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


@contextmanager
def jupyterlab(home):
    from playwright.sync_api import sync_playwright

    with server(home) as (address, token), sync_playwright() as playwright:
        # No name resolves, so nothing can come from the network.
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{address}lab?token={token}")
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        page.evaluate("jupyterapp.shell.collapseLeft()")
        try:
            yield Lab(page, home)
        finally:
            page.screenshot(path=home / "last.png")
            browser.close()
