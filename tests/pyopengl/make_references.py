"""Photographs programs as PyOpenGL and real freeglut show them, to make references/.

    xvfb-run -s "-screen 0 1280x1024x24" python tests/pyopengl/make_references.py [PROGRAM.py ...]

Needs PyOpenGL, freeglut and xdotool, and uses nothing of glight. A program's `# events:` line lists
what is sent to it first. Input goes through the X server, and the picture is read from the screen.
"""

import argparse
import os
import re
import runpy
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent
X_BUTTONS = {"left": 1, "middle": 2, "right": 3}
X_KEYS = {"escape": "Escape", "left": "Left", "right": "Right", "up": "Up", "down": "Down"}
MENU_ROW_HEIGHT = 25


def events_of(program):
    found = re.search(rb"^# events: ([^\r\n]*)", program.read_bytes(), re.MULTILINE)
    return found[1].decode() if found else ""


class Director:
    """Lets freeglut run, but holds idle and timer callbacks back until a `step` asks for one."""

    def __init__(self, glut, events, picture):
        self.glut, self.events, self.picture = glut, events, picture
        self.idle, self.timers, self.now = None, [], 0
        self.labels = []
        self.script = self.direct()
        set_idle, main_loop, add_entry = glut.glutIdleFunc, glut.glutMainLoop, glut.glutAddMenuEntry
        glut.glutInitWindowPosition(0, 0)  # the default is a pixel off the screen
        glut.glutInitWindowPosition = lambda x, y: None
        glut.glutIdleFunc = lambda function: setattr(self, "idle", function)
        glut.glutTimerFunc = lambda delay, *call: self.timers.append((self.now + delay, *call))
        glut.glutAddMenuEntry = lambda *entry: (self.labels.append(entry[0]), add_entry(*entry))
        glut.glutMainLoop = lambda: (set_idle(lambda: next(self.script)), main_loop())

    def wait(self, seconds=0.3):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            time.sleep(0.01)
            yield

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True)
        yield from self.wait()

    def step(self):
        if self.idle:
            self.idle()
        elif self.timers:
            self.timers.sort(key=lambda timer: timer[0])
            self.now, function, value = self.timers.pop(0)
            function(value)

    def box(self):
        glut, current = self.glut, self.glut.glutGetWindow()
        glut.glutSetWindow(1)
        names = ("X", "Y", "WIDTH", "HEIGHT")
        box = [glut.glutGet(getattr(glut, f"GLUT_WINDOW_{name}")) for name in names]
        glut.glutSetWindow(current)
        return box

    def direct(self):
        from PIL import ImageGrab

        yield from self.wait(0.6)
        left, top, width, height = self.box()
        centre = (left + width // 2, top + height // 2)
        placed = False
        for event in self.events.split():
            name, _, value = event.partition(":")
            fields = value.split(",")
            if name not in ("step", "resize") and not placed:
                placed = True
                yield from self.xdotool("mousemove", *centre)
            if name == "step":
                for _ in range(int(value)):
                    self.step()
                    yield
            elif name == "key":
                yield from self.xdotool("key", X_KEYS.get(value, value))
            elif name == "click":
                point = (left + int(fields[1]), top + int(fields[2]))
                yield from self.xdotool("mousemove", *point, "click", X_BUTTONS[fields[0]])
            elif name == "wheel":
                yield from self.xdotool("click", 4 if int(value) > 0 else 5)
            elif name == "drag":
                button, dx, dy = X_BUTTONS[fields[0]], int(fields[1]), int(fields[2])
                yield from self.xdotool("mousemove", *centre, "mousedown", button)
                yield from self.xdotool("mousemove_relative", "--", dx, dy)
                yield from self.xdotool("mouseup", button)
            elif name == "menu":
                row = self.labels.index(value.encode())
                yield from self.xdotool("mousemove", *centre, "mousedown", 3)
                yield from self.xdotool("mousemove_relative", 20, 10 + row * MENU_ROW_HEIGHT)
                yield from self.xdotool("mouseup", 3)
            elif name == "resize":
                self.glut.glutReshapeWindow(*map(int, fields))
                yield from self.wait()
        yield from self.wait()
        left, top, width, height = self.box()
        ImageGrab.grab((left, top, left + width, top + height)).save(self.picture, optimize=True)
        os._exit(0)


def photograph(program, picture):
    import OpenGL

    # PyOpenGL reads this flag when it is first imported, which here is before the program sets it.
    OpenGL.ERROR_CHECKING = b"ERROR_CHECKING = False" not in program.read_bytes()
    from OpenGL import GLUT

    subprocess.run(["xdotool", "mousemove", "1279", "1023"], check=True)
    Director(GLUT, events_of(program), picture)
    os.chdir(program.parent)
    sys.argv, sys.path[0], sys.dont_write_bytecode = [str(program)], str(program.parent), True
    runpy.run_path(str(program), run_name="__main__")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("programs", nargs="*", type=Path)
    parser.add_argument("--out", type=Path, default=HERE / "references")
    parser.add_argument("--here", action="store_true", help="run one program in this process")
    options = parser.parse_args()
    for program in options.programs or sorted(HERE.glob("programs/*.py")):
        if options.here:
            photograph(program.resolve(), options.out.resolve() / f"{program.stem}.png")
        else:
            command = [sys.executable, __file__, "--here", "--out", options.out, program]
            print(program.name, subprocess.run(command, timeout=60).returncode or "ok", flush=True)


if __name__ == "__main__":
    main()
