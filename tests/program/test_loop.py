import gc
import threading

import pytest

import glight
from glight.GL import *
from glight.GLUT import *


def test_freegluts_order_of_first_events(logged):
    seen = []
    callbacks = "Display", "Visibility", "Reshape", "Idle"
    program, log = logged(*callbacks, setup=lambda: glutTimerFunc(0, seen.append, 7))
    assert log == [("Reshape", 40, 30), ("Visibility", GLUT_VISIBLE), ("Display",)]
    assert seen == [7]
    program.step(2).frame()
    assert log[3:] == [("Idle",), ("Idle",)]


def test_many_posts_make_one_display(logged):
    def key(*args):
        glutPostRedisplay()
        glutPostRedisplay()

    program, log = logged("Display", setup=lambda: glutKeyboardFunc(key))
    assert not program.key("a").animating
    assert len(log) == 2


def test_a_display_that_posts_itself_animates(script):
    path = script("""
        shown = []
        glutDisplayFunc(lambda: (shown.append(glutGet(GLUT_ELAPSED_TIME)), glutPostRedisplay()))
        """)
    program = glight.run(path)
    assert program.step(3).namespace["shown"] == [0, 16, 33, 50]
    assert program.animating


def test_without_idle_a_step_waits_for_the_next_timer(logged):
    rings = []

    def ring(value):
        rings.append((value, glutGet(GLUT_ELAPSED_TIME)))

    program, _ = logged(setup=lambda: [glutTimerFunc(t, ring, t) for t in (500, 20, 1000)])
    assert program.interval == 0.02
    program.step(3)
    assert rings == [(20, 20), (500, 500), (1000, 1000)]
    assert program.interval is None


def test_with_idle_timers_ring_on_time(logged):
    program, log = logged("Idle", setup=lambda: glutTimerFunc(90, lambda v: glutIdleFunc(None), 0))
    program.step(50)
    assert len(log) == 6  # at 60 a second


def test_a_timer_of_no_length_rings_once_a_step(logged):
    rings = []

    def ring(value):
        rings.append(value)
        glutTimerFunc(0, ring, value + 1)

    logged(setup=lambda: ring(0))[0].step(2)
    assert rings == [0, 1, 2, 3]


def test_a_scripts_time_module_is_virtual(script):
    path = script("""
        import time
        from time import sleep
        began = time.time()
        times = []
        def idle():
            sleep(3600)
            goal = time.perf_counter() + 0.01
            while time.perf_counter() < goal:
                pass
            times.append(time.time() - began)
        glutIdleFunc(idle)
        """)
    first, second = (glight.run(path).step(2).namespace["times"] for _ in range(2))
    assert first == second == pytest.approx([3600.027, 7200.053], abs=0.001)


@pytest.mark.parametrize(
    ("leave", "code"),
    [
        ("exit()", None),
        ("quit(2)", 2),
        ("sys.exit('bye')", "bye"),
        ("os._exit(3)", 3),
        ("glutLeaveMainLoop()", None),
        ("glutDestroyWindow(glutGetWindow())", None),
    ],
)
def test_every_way_of_leaving_keeps_the_last_frame(script, leave, code):
    program = glight.run(script(f"glClearColor(1, 0, 0, 1)\nglutKeyboardFunc(lambda *a: {leave})"))
    assert not program.exited
    program.key("escape").step()
    assert (program.exited, program.exit_code, program.animating) == (True, code, False)
    assert (program.frame() == (255, 0, 0)).all()
    with pytest.raises(RuntimeError, match="has exited"):
        program.click()


def test_code_after_the_main_loop_never_runs(script):
    assert "after" not in glight.run(script("glutMainLoop()\nafter = 1")).namespace


def test_an_error_in_a_callback_leaves_the_program_usable(script):
    path = script("""
        def key(code, x, y):
            if code == b"e":
                glBegin(GL_LINES)
                1 / 0
            glClearColor(0, 1, 0, 1)
            glutPostRedisplay()
        glutKeyboardFunc(key)
        """)
    program = glight.run(path)
    with pytest.raises(ZeroDivisionError):
        program.key("e")
    assert (program.key("g").frame() == (0, 255, 0)).all()


def test_a_script_may_draw_and_end_without_a_main_loop(script):
    program = glight.run(script("glClearColor(0, 0, 1, 1)\nglutMainLoopEvent()\nsys.exit()"))
    assert program.exited
    assert (program.frame() == (0, 0, 255)).all()


OWN_LOOP = """
turns, running = 0, True
glutKeyboardFunc(lambda *a: globals().update(running=False))
while running:
    glutMainLoopEvent()
    turns += 1
    glClearColor(turns / 255, 0, 0, 1)
    glClear(GL_COLOR_BUFFER_BIT)
exit(5)
"""


def test_a_loop_of_the_programs_own_turns_once_a_step(script):
    program = glight.run(script(OWN_LOOP))
    assert program.animating
    assert program.step(9).frame()[0, 0, 0] == 10
    assert program.key("q").step(5).exited
    assert program.exit_code == 5


def test_the_thread_of_such_a_loop_ends_with_the_program(script):
    before = set(threading.enumerate())
    closed, dropped = (glight.run(script(OWN_LOOP)) for _ in range(2))
    started = set(threading.enumerate()) - before
    closed.close()
    del dropped
    gc.collect()
    for thread in started:
        thread.join(10)
    assert [thread.is_alive() for thread in started] == [False, False]


def test_a_program_with_no_window_is_refused():
    with pytest.raises(RuntimeError, match="without calling glutCreateWindow"):
        glight.run(lambda: None)
    with pytest.raises(RuntimeError, match="call glutCreateWindow first"):
        glight.run(glutMainLoop)


def test_a_display_function_can_be_rendered_alone():
    def display():
        glClearColor(1, 1, 1, 1)
        glClear(GL_COLOR_BUFFER_BIT)
        glutSwapBuffers()
        glutPostRedisplay()

    assert glight.render(display, (4, 4)).min() == 255
