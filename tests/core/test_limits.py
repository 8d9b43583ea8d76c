"""Absurd work meets a stated limit under a 2 GB cap, and Ctrl-C stops long work."""

import pytest

from support.processes import run_python

pytestmark = pytest.mark.whole_process

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
def attempt():
{}
try:
    glight.render(attempt, (64, 64))
except (glight.GLError, MemoryError) as error:
    print(error)
print(glight.render(lambda: glRectf(-1, -1, 1, 1)).min())
"""


@pytest.mark.parametrize(
    ("work", "limit"),
    [
        (
            "glNewList(1, GL_COMPILE); glCallList(1); glCallList(1); glEndList(); glCallList(1)",
            "64 deep",
        ),
        (
            """for n in range(2, 60):
        glNewList(n, GL_COMPILE); glCallList(n - 1); glCallList(n - 1); glEndList()
    glCallList(59)""",
            "at most 20000000 commands",
        ),
        ("glutSolidSphere(1, 100000, 100000)", "limit is"),
        ("gluDisk(gluNewQuadric(), 0, 1, 2**31 - 1, 2**31 - 1)", "limit is"),
        ("while True: glutSolidCube(1)", "768 MB"),
        ("while True: glRectf(0, 0, 0.1, 0.1)", "768 MB"),
        ("for n in range(10**6): glutSolidSphere(1 + n, 300, 300)", "768 MB"),
        ("glBegin(GL_POINTS)\n    while True: glVertex2f(0, 0)", "8388608 vertices"),
        ("glNewList(1, GL_COMPILE)\n    while True: glLoadIdentity()", "512 MB"),
        (
            "glNewList(1, GL_COMPILE)\n    for n in range(10**6): glutSolidSphere(n, 300, 300)",
            "512 MB",
        ),
        ("glight.render(glFlush, (16384, 16384))", "1024 MB"),
        ("[glight.render(glFlush, (11000, 11000)) for _ in range(9)]", "memory|allocate"),
    ],
)
def test_limit(work, limit):
    message, brightest = run_python(CAPPED.format("    " + work)).splitlines()
    assert any(words in message for words in limit.split("|")), message
    assert brightest == "255"


@pytest.mark.parametrize("first", ["pass", "glEnable(GL_SAMPLE_COVERAGE)"])
@pytest.mark.parametrize("mode", ["GL_TRIANGLES", "GL_TRIANGLE_STRIP"])
def test_ctrl_c_stops_hours_of_drawing_and_the_context_goes_on(first, mode):
    code = f"""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with glight.Context(2000, 2000) as context:
        {first}
        glEnable(GL_BLEND)
        glBlendFunc(GL_ONE, GL_ONE)
        glEnableClientState(GL_VERTEX_ARRAY)
        glVertexPointer(2, GL_FLOAT, 0, np.tile([-1, -1, 1, -1, 0, 1], 1_000_000))
        threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            glDrawArrays({mode}, 0, 3_000_000)
            context.frame()
        except KeyboardInterrupt:
            glClear(GL_COLOR_BUFFER_BIT)
            glRectf(-1, -1, 0, 1)
            print(context.frame()[9, [0, -1], 0])
    """
    assert run_python(code) == "[255   0]"
