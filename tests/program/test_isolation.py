import builtins
import multiprocessing
import os
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import ModuleType

import pytest

import glight
from glight.program.session import current


def process_state():
    modules = {name: module for name, module in sys.modules.items() if name.startswith("OpenGL")}
    lists = sys.path[:], sys.argv[:], sys.meta_path[:]
    functions = os._exit, time.time, time.sleep, getattr(builtins, "exit", None)
    return modules, lists, functions, os.getcwd(), sys.modules["__main__"], "colour" in sys.modules


def painted_by_sibling(script, folder, red):
    body = """
        def key(*args):
            import colour
            from OpenGL import GL
            with open("green.txt") as file:
                GL.glClearColor(colour.RED / 255, int(file.read()) / 255, 0, 1)
            glutPostRedisplay()
        glutKeyboardFunc(key)
        """
    path = script(body, f"{folder}/script.py")
    path.with_name("colour.py").write_text(f"RED = {red}")
    path.with_name("green.txt").write_text(str(red + 1))
    return path


@pytest.mark.parametrize("ending", ["", "1 / 0", "exit()"])
def test_the_process_is_left_as_it_was(script, tmp_path, ending):
    (tmp_path / "colour.py").write_text("import OpenGL.GL")
    path = script(f"import colour\nsys.path.append('x')\nsys.argv += 'y'\nos.chdir('/')\n{ending}")
    before = process_state()
    with suppress(ZeroDivisionError):
        glight.run(path).step()
    assert process_state() == before
    assert sorted(os.listdir(tmp_path)) == ["colour.py", "script.py"]


def test_an_imported_pyopengl_and_a_namesake_module_are_set_aside(script, monkeypatch):
    theirs, namesake = ModuleType("OpenGL"), ModuleType("colour")
    namesake.__file__ = "/elsewhere/colour.py"
    monkeypatch.setitem(sys.modules, "OpenGL", theirs)
    monkeypatch.setitem(sys.modules, "colour", namesake)
    assert glight.run(painted_by_sibling(script, "a", 9)).key("a").frame()[0, 0, 0] == 9
    assert (sys.modules["OpenGL"], sys.modules["colour"]) == (theirs, namesake)


def test_a_script_is_main_and_has_its_arguments(script):
    path = script("import __main__\nseen = __name__, __main__.__file__, sys.argv")
    seen = glight.run(path, args=["-x"]).namespace["seen"]
    assert seen == ("__main__", str(path), [str(path), "-x"])


def test_a_script_may_work_in_another_folder(script, tmp_path):
    path = script("folder = os.getcwd()", "inner/script.py")
    assert glight.run(path, cwd=tmp_path).namespace["folder"] == str(tmp_path.resolve())


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_that_the_script_forks_really_exits(script):
    path = script("status = os.waitpid(os.fork() or os._exit(6), 0)[1]")
    assert os.waitstatus_to_exitcode(glight.run(path).namespace["status"]) == 6


def test_an_edited_sibling_is_read_again(script):
    for red in 1, 2:
        assert glight.run(painted_by_sibling(script, "a", red)).key("a").frame()[0, 0, 0] == red


def test_threads_run_different_programs_at_once(script):
    paths = [painted_by_sibling(script, str(n), 10 * n) for n in range(6)]
    with ThreadPoolExecutor(3) as pool:
        programs = list(pool.map(glight.run, paths))
        colours = pool.map(lambda p: tuple(p.key("a").frame()[0, 0, :2]), programs[::-1])
        assert list(colours)[::-1] == [(10 * n, 10 * n + 1) for n in range(6)]


def test_threads_take_turns_with_one_program():
    program = glight.lectures.load("moving_light", (32, 24))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: program.step().frame(), range(40)))
    assert program.namespace["angle"] == 80


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_during_another_threads_callback(script):
    ready = glight.run(painted_by_sibling(script, "a", 5))
    inside, done = threading.Event(), threading.Event()
    busy = glight.run(script("glutIdleFunc(lambda: wait())", "b/script.py"))
    busy.namespace["wait"] = lambda: (inside.set(), done.wait(20))
    folder = os.getcwd()

    def child():
        assert os.getcwd() == folder
        assert ready.key("a").frame()[0, 0, 0] == 5

    thread = threading.Thread(target=busy.step)
    thread.start()
    inside.wait(20)
    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    process.join(20)
    done.set()
    thread.join()
    assert process.exitcode == 0


def test_a_program_leaves_the_callers_context_current(logged):
    with glight.Context(2, 2) as context:
        logged()[0].key("a")
        glight.GL.glRectf(-1, -1, 1, 1)
        assert context.frame().min() == 255


def test_a_dropped_program_lets_go_of_its_window(logged):
    windows = []
    program, _ = logged(setup=lambda: windows.append(weakref.ref(current().window)))
    assert windows[0]()
    del program
    assert windows[0]() is None
