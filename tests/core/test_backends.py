import os
import subprocess

import pytest

from support.processes import run_python

pytestmark = pytest.mark.whole_process

REPORT = """
try:
    print(glight.info()["backend"], glight.info()["renderer"], os.environ["LP_NUM_THREADS"])
except RuntimeError as error:
    print(error)
"""


def without(tmp_path, *libraries):
    """A library path on which these libraries are present, but hold nothing."""
    for name in libraries:
        subprocess.run(["cc", "-shared", "-x", "c", "/dev/null", "-o", tmp_path / name], check=True)
    return f"{tmp_path}:{os.environ.get('LD_LIBRARY_PATH', '')}"


@pytest.mark.parametrize("backend", ["osmesa", "egl"])
def test_chosen_backend_is_mesas_software_renderer(backend):
    report = run_python(REPORT, GLIGHT_BACKEND=backend, LP_NUM_THREADS="3")
    if "did not load" in report:
        pytest.skip(f"{backend} is not installed")
    assert report.startswith(f"{backend} llvmpipe")
    assert report.endswith(" 3")


def test_egl_serves_where_osmesa_is_absent(tmp_path):
    path = without(tmp_path, "libOSMesa.so.8")
    assert run_python(
        REPORT, GLIGHT_BACKEND="", LD_LIBRARY_PATH=path, LP_NUM_THREADS="0"
    ).startswith("egl ")


def test_with_neither_the_error_gives_the_install_command(tmp_path):
    path = without(tmp_path, "libOSMesa.so.8", "libEGL.so.1")
    assert "apt-get install libosmesa6" in run_python(
        REPORT, GLIGHT_BACKEND="", LD_LIBRARY_PATH=path
    )


def test_unknown_backend():
    assert "must be osmesa or egl" in run_python(REPORT, GLIGHT_BACKEND="vulkan")


def test_rendering_loads_no_library_but_numpy():
    code = """
    import sys, numpy
    before = set(sys.modules)
    import glight, glight.GL, glight.GLU, glight.GLUT
    glight.render(lambda: glight.GLUT.glutSolidTeapot(1))
    print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
    """
    assert {name for name in run_python(code, prelude="").split() if name[0] != "_"} <= {
        "glight",
        "numpy",
    }
