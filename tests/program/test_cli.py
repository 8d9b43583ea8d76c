import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import glight
from glight.cli import main


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def test_a_lecture_with_events():
    assert main(["run", "light_position", "-s", "64x48", "-e", "key:l drag:9,-4", "wheel:1"]) == 0
    expected = glight.lectures.load("light_position", (64, 48)).key("l").drag(9, -4).frame()
    assert np.array_equal(Image.open("light_position.frame.png"), expected)


def test_a_script_with_arguments(script):
    path = script("glClearColor(float(sys.argv[2]), 0, 0, 1)")
    assert main(["run", str(path), "-o", "out.png", "--", "-o", "1"]) == 0
    assert Image.open("out.png").getpixel((0, 0)) == (255, 0, 0)


def test_an_animation_plays_at_the_programs_own_speed(script):
    path = script("""
        def tick(n):
            glClearColor(n / 9, 0, 0, 1)
            glutPostRedisplay()
            glutTimerFunc(200, tick, n + 1)
        tick(0)
        """)
    assert main(["run", str(path), "-o", "out.gif", "-n", "5"]) == 0
    with Image.open("out.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (5, 200)


def test_an_error_shows_only_the_users_lines(script):
    path = script("glutDisplayFunc(lambda: glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 120))")
    command = [sys.executable, "-m", "glight", "run", path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.count("File ") == 1
    assert f'"{path}", line 7' in result.stderr
    assert "half angle" in result.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("missing.py", "there is no file missing.py"),
        ("material", "Did you mean 'materials'?"),
        ("house -e jump", "cannot read the event 'jump'"),
        ("house -n 5", "are for a .gif"),
        ("house -o nowhere/a.png", "there is no folder"),
        ("house -o a.xyz", ".xyz"),
        ("moving_light -o a.gif -n 99999", "2 GiB"),
    ],
)
def test_a_bad_command_takes_one_line(words, message, capsys):
    assert main(["run", *words.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_programs_failure_is_the_commands(script):
    assert main(["run", str(script("sys.exit(4)"))]) == 1


def test_info_and_source(capsys):
    main(["info"])
    main(["source", "fog"])
    printed = capsys.readouterr().out
    assert "llvmpipe" in printed
    assert printed.endswith(glight.lectures.source("fog"))


def test_gallery(tmp_path):
    assert main(["gallery"]) == 0
    pictures = {path.stem: Image.open(path) for path in tmp_path.glob("work/gallery/*")}
    assert pictures.keys() == {*glight.lectures.names, "all"}
    assert all(np.std(picture) > 3 for picture in pictures.values())


def test_plain_python_saves_the_first_frame(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = [sys.executable, "-c", glight.lectures.source("house")]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    (picture,) = tmp_path.glob("glight-*.png")
    assert str(picture) in result.stderr
    assert np.array_equal(Image.open(picture), glight.lectures.load("house").frame())
