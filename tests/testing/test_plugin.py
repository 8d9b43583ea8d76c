"""The plugin as its users meet it: through pytest, in a project of their own."""

import os
import subprocess
import sys

import numpy as np
import pytest

import glight
from glight.GL import *
from glight.testing import PictureError
from glight.testing.baselines import Baseline

TESTS = """
import os
import pytest
from glight.GL import *
from glight.GLUT import *

@pytest.mark.glight(size=(64, 48))
@pytest.mark.parametrize("label", ["<b>a/b", "<b>a:b"])
def test_ball(gl_context, gl_baseline, label):
    glEnable(GL_LIGHTING); glEnable(GL_LIGHT0); glEnable(GL_CULL_FACE)
    glMaterialfv(GL_FRONT, GL_DIFFUSE, [float(os.environ.get("RED", 1)), 0, 0, 1])
    glutSolidSphere(0.8, int(os.environ.get("SLICES", 30)), 20)
    gl_baseline(gl_context.frame())
"""


def run_pytest(folder, *arguments, **variables):
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}
    command = [sys.executable, "-m", "pytest", "-p", "glight", *arguments]
    result = subprocess.run(
        command, cwd=folder, env=environment | variables, capture_output=True, text=True
    )
    return result.stdout + result.stderr


def test_the_life_of_a_baseline(tmp_path):
    (tmp_path / "test_lab.py").write_text(TESTS)
    folder = tmp_path / "baselines" / "test_lab"
    output = run_pytest(tmp_path)
    assert (
        "2 failed" in output and "--glight-update" in output and "glight report: file://" in output
    )
    assert not folder.exists()

    assert "2 passed" in run_pytest(tmp_path, "--glight-update")
    stored = {path: path.read_bytes() for path in folder.iterdir()}
    assert sorted(path.suffix for path in stored) == [".draws", ".draws", ".png", ".png"]

    output = run_pytest(tmp_path, "-p", "xdist", "-n2", "--glight-report=out/page.html", RED="0.8")
    assert "2 failed" in output and "test_lab.py, line 11: GL_DIFFUSE" in output
    page = (tmp_path / "out" / "page.html").read_text()
    assert page.count("<img") == 2 and "&lt;b&gt;a/b" in page and "<b>" not in page

    output = run_pytest(tmp_path, SLICES="18")
    assert "2 passed" in output and "glight report" not in output
    assert stored == {path: path.read_bytes() for path in folder.iterdir()}


def test_other_test_runs_import_nothing_more(tmp_path):
    (tmp_path / "test_other.py").write_text(
        "import sys\n"
        "def test_modules():\n"
        "    ours = {name for name in sys.modules if name.startswith(('glight', 'numpy', 'PIL'))}\n"
        "    assert ours == {'glight', 'glight.pytest_plugin'}"
    )
    assert "1 passed" in run_pytest(tmp_path)


@pytest.mark.parametrize("turn", range(2))
@pytest.mark.glight(size=(30, 20), alpha=True)
def test_each_test_gets_a_fresh_context(gl_context, turn):
    assert not glIsEnabled(GL_FOG)
    glEnable(GL_FOG)
    assert gl_context.frame().shape == (20, 30, 4)


def cleared(red, **options):
    return glight.render(
        lambda: (glClearColor(red, 0, 0, 0.5), glClear(GL_COLOR_BUFFER_BIT)), (8, 8), **options
    )


@pytest.mark.parametrize(
    "picture",
    [
        cleared,
        lambda red: cleared(red, alpha=True),
        lambda red: cleared(red, float_color=True),
        lambda red: np.identity(8) * red,
    ],
)
def test_every_kind_of_picture_can_be_a_baseline(tmp_path, picture):
    Baseline(tmp_path, "test", update=True)(picture(1))
    Baseline(tmp_path, "test")(picture(1))
    with pytest.raises(PictureError):
        Baseline(tmp_path, "test")(picture(0.5))
    Baseline(tmp_path, "test", update=True)(picture(0.5))
    Baseline(tmp_path, "test")(picture(0.5))


def test_an_update_leaves_a_baseline_that_passes(tmp_path):
    Baseline(tmp_path, "test", update=True)(cleared(1))
    before = (tmp_path / "test.png").read_bytes()
    Baseline(tmp_path, "test", update=True)(cleared(0.995))
    assert (tmp_path / "test.png").read_bytes() == before


@pytest.mark.parametrize("name", ["test.png", "test.draws"])
def test_a_damaged_or_missing_file_fails(tmp_path, name):
    Baseline(tmp_path, "test", update=True)(cleared(1))
    (tmp_path / name).write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(PictureError, match="cannot be read"):
        Baseline(tmp_path, "test")(cleared(1))
    (tmp_path / name).unlink()
    with pytest.raises(PictureError, match=f"no baseline {name}"):
        Baseline(tmp_path, "test")(cleared(1))


def test_two_pictures_of_a_test_need_two_names(tmp_path):
    baseline = Baseline(tmp_path, "test", update=True)
    baseline(cleared(1))
    baseline(cleared(0.5), "dim")
    with pytest.raises(ValueError, match="its own name"):
        baseline(cleared(0))
    assert sorted(path.name for path in tmp_path.glob("*.png")) == ["test+dim.png", "test.png"]
