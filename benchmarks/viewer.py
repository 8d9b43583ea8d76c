"""From an event to an encoded 512×512 frame, against tuned PyOpenGL and Pillow's default PNG.

Then the frames a second while dragging in JupyterLab, if Chromium and Playwright are installed.
The peer is spared the event: it draws the same picture again, in a process of its own.
"""

import io
import itertools
import multiprocessing
import statistics
import sys
import tempfile
import timeit
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path

SIZE = (512, 512)
ROUNDS, EVENTS = 5, 15

SETUP = f"""
from glight import *
from glight import lectures, tutors
SIZE = {SIZE}
def spheres(count):
    places = [(x, y, 0) for x in range(count) for y in range(count)]
    return Scene([Sphere(0.45, 32, 32, position=place) for place in places])
"""
CASES = {
    "a teapot scene": "Viewer(Scene(Teapot(material='gold')), SIZE)",
    "a spotlit floor": "Viewer(Scene(Floor(), Light.spot((1, 3, 1), exponent=8)), SIZE)",
    "100 spheres": "Viewer(spheres(10), SIZE)",
    "the `materials` program": "Viewer(lectures.load('materials'), SIZE, playing=False)",
    "the `moving_light` program": "Viewer(lectures.load('moving_light'), SIZE, playing=False)",
}
TUTORS = {"the material tutor": "tutors.material()", "the spotlight tutor": "tutors.spotlight()"}

# A real press, and then a move at every refresh of the screen, as a hand would make.
COUNT_FRAMES = """async canvas => {
  const context = canvas.getContext("2d"), box = canvas.getBoundingClientRect();
  let frames = 0;
  context.drawImage = (...args) => (frames++, context.__proto__.drawImage.apply(context, args));
  const start = performance.now();
  for (let n = 1; performance.now() < start + 2000; n++) {
    const place = {clientX: box.x + box.width / 2 + 3 * n, clientY: box.y + box.height / 2};
    canvas.dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, buttons: 1, ...place}));
    await new Promise(requestAnimationFrame);
  }
  return 1000 * frames / (performance.now() - start);
}"""


def median_seconds(job):
    return statistics.median(timeit.repeat(job, number=1, repeat=EVENTS))


def peer_prepare(script):
    from peers import pyopengl

    peer_prepare.render = pyopengl.renderer(script, *pyopengl.tune(script))


def peer_seconds():
    from PIL import Image

    return median_seconds(lambda: Image.fromarray(peer_prepare.render()).save(io.BytesIO(), "PNG"))


def dragger(viewer, is_program):
    """Returns a function that has the viewer answer one small move, to and fro."""
    sides = itertools.cycle((1, -1))
    press = {"type": "button", "x": 9, "y": 9, "button": "left", "down": True, "modifiers": []}

    def drag():
        move = {"type": "move", "x": 9 + next(sides), "y": 9, "modifiers": []}
        orbit = {"type": "orbit", "pane": 0, "right": move["x"] - 9, "down": 0}
        request = {"sender": "benchmark", "events": [move if is_program else orbit], "fresh": True}
        viewer._handle_custom_msg(request, [])
        assert viewer._lossy and not viewer._error

    if is_program:
        viewer._handle_custom_msg({"sender": "benchmark", "events": [press]}, [])
    return drag


def print_latencies():
    from peers.script import script_of

    names = {}
    exec(SETUP, names)
    print("| event to encoded frame | glight, ms | PyOpenGL and PNG, ms | ratio |")
    print("|---|---|---|---|")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as peer:
        for name, source in CASES.items():
            viewer = eval(source, names)
            drag = dragger(viewer, "program" in name)
            peer.submit(peer_prepare, script_of(viewer.frame())).result()
            rounds = [
                (median_seconds(drag), peer.submit(peer_seconds).result()) for _ in range(ROUNDS)
            ]
            ours, theirs = map(min, zip(*rounds, strict=True))
            print(f"| {name} | {1e3 * ours:.1f} | {1e3 * theirs:.1f} | {theirs / ours:.1f}× |")
            viewer.close()


def print_frame_rates():
    sys.path.append(str(Path(__file__).parents[1] / "tests" / "viewer"))
    from lab import CHROMIUM, jupyterlab

    if not (Path(CHROMIUM).exists() and find_spec("playwright") and find_spec("jupyterlab")):
        print(
            "\nFrames a second were not measured: that needs Chromium, Playwright and JupyterLab."
        )
        return
    cases = CASES | TUTORS
    print("\n| dragging in JupyterLab | frames a second |\n|---|---|")
    with tempfile.TemporaryDirectory() as home, jupyterlab(Path(home)) as lab:
        lab.open("drag.ipynb", [SETUP, *cases.values()])
        lab.run(0)
        for index, name in enumerate(cases, 1):
            canvas = lab.show(index).locator("canvas").first
            canvas.hover()
            lab.page.mouse.down()
            rate = max(canvas.evaluate(COUNT_FRAMES) for _ in range(2))
            lab.page.mouse.up()
            print(f"| {name} | {rate:.0f} |")


def main():
    print_latencies()
    print_frame_rates()


if __name__ == "__main__":
    main()
