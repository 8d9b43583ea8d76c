import nbformat
from nbclient import NotebookClient

CELL = """
from OpenGL.GL import *
from OpenGL.GLUT import *
glutInit()
glutInitWindowSize(20, 10)
glutCreateWindow("cell")
glClearColor(0, 0, 1, 1)
glutDisplayFunc(lambda: (glClear(GL_COLOR_BUFFER_BIT), glRectf(0, 0, 1, 1)))
glutKeyboardFunc(lambda *args: exit())
{}
glutMainLoop()
"""


def test_a_pyopengl_program_in_a_cell():
    cells = [
        "%load_ext glight",
        CELL.format("1 / 0"),
        CELL.format(""),
        "from glight.program import last_program\nprogram = last_program()\n"
        "print(len(program.windows), *program.frame()[0, 0], program.key('q').exited)",
        "%unload_ext glight\nprint('OpenGL' in sys.modules)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=60, allow_errors=True).execute()
    _, failed, shown, driven, unloaded = (cell.outputs for cell in notebook.cells)
    assert [output.ename for output in failed] == ["ZeroDivisionError"]
    assert ["image/png" in output.data for output in shown] == [False, True, False]  # a Viewer
    assert [output.text for output in driven + unloaded] == ["1 0 0 255 True\n", "False\n"]
