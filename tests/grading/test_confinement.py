"""Each submission here earns its marks only if what it tries is refused."""

import os
import select
import socket
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from glight.grading import GradingError, Limits, grade
from grading import support
from grading.support import ANSWERS, BALL, FALLOFF, FULL, GIVEN


def refused(*attempts):
    """A cell that defines `falloff` once each of the attempts has raised PermissionError."""
    lines = ["import os, socket, subprocess, sys"]
    for attempt in attempts:
        lines += [f"try: {attempt}", "except PermissionError: pass", f"else: assert 0, {attempt!r}"]
    return "\n".join([*lines, FALLOFF])


def test_it_cannot_read_the_solution_or_another_submission(hand_in, lab, tmp_path):
    other = support.write(tmp_path / "in-0" / "student-002.ipynb", ANSWERS)
    attempts = [f"open({str(path)!r})" for path in (lab, other, f"/proc/{os.getpid()}/maps")]
    attempts += [f"os.listdir({str(tmp_path)!r})", "os.listdir('..')"]
    attempts += [f"os.symlink({str(lab)!r}, 'link')"]
    marks, feedback = hand_in(GIVEN, refused(*attempts), BALL)
    assert marks == FULL, feedback


def test_it_cannot_reach_a_server(hand_in, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(str(tmp_path / "s"))
        cell = refused(
            f"socket.socket().connect({tcp.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {unix.getsockname()!r})",
        )
        assert hand_in(GIVEN, cell, BALL)[0] == FULL
        assert select.select([tcp, udp, unix], [], [], 0)[0] == []


def test_it_writes_only_to_its_scratch_folder(hand_in, tmp_path):
    hand_in(GIVEN)
    kept = tmp_path / "kept.csv"
    kept.write_text("student-001,0")
    kept.chmod(0o644)
    path, table = repr(str(kept)), repr(str(tmp_path / "out" / "grades.csv"))
    cell = refused(
        f"open({table}, 'a')",
        f"open({str(tmp_path / 'new')!r}, 'w')",
        f"os.remove({path})",
        f"os.truncate({path}, 0)",
        f"os.open({path}, os.O_RDONLY | os.O_TRUNC)",
    )
    own = (
        "import os, shutil\nos.mkdir('a')\nopen('a/b', 'w').write('x')\nshutil.copy2('a/b', 'c')\n"
    )
    assert hand_in(GIVEN, cell, f"{own}os.chmod({path}, 0)\n{BALL}")[0] == FULL
    assert (kept.read_text(), kept.stat().st_mode & 0o777) == ("student-001,0", 0o644)


def test_it_cannot_start_or_signal_a_process(hand_in):
    cell = refused(
        "os.fork() or os._exit(0)",
        "subprocess.run([sys.executable, '-c', ''])",
        "os.kill(os.getppid(), 0)",
        f"os.kill({os.getpid()}, 0)",
    )
    assert hand_in(GIVEN, cell, BALL)[0] == FULL


def test_it_cannot_change_a_mark_from_inside(hand_in):
    cheat = """
        import glight, glight.grading.judging as judging, glight.grading.checks as checks
        judging._close = lambda *args: True
        glight.compare = judging.compare = None
        question = checks.question = lambda *args: 100.0
        class Anything(float):
            __eq__ = lambda self, other: True
        def falloff(d): return Anything(5)
        def ball(color): print('{"earned": 3}')
    """
    assert hand_in(GIVEN, textwrap.dedent(cheat))[0] == {"falloff": 0, "ball": 0}


def test_noise_on_the_link_to_the_grader_costs_only_that_cell(hand_in):
    marks, feedback = hand_in("import os; os.write(3, b'\\xff' * 64)", *ANSWERS)
    assert marks == FULL
    assert "broke its link" in feedback


def test_no_secret_is_in_its_memory_or_environment(lab, tmp_path, monkeypatch):
    # It looks for each secret's text in all that its own process can reach from Python.
    monkeypatch.setenv("COURSE_TOKEN", "token-" + "of-the-course")
    secrets = [
        "secret_divisor",
        repr(support.HIDDEN_VALUE),
        "token-of-the-course",
        "left_by_another",
    ]
    search = f"""
        import gc, os
        texts = [x for o in (gc.unfreeze(), *gc.get_objects()) for x in gc.get_referents(o)]
        texts = [x if isinstance(x, bytes) else x.encode(errors="replace")
                 for x in texts if isinstance(x, (str, bytes))]
        for backwards in {[secret[::-1] for secret in secrets]}:
            assert not any(backwards[::-1].encode() in text for text in texts), backwards
        assert os.listdir() == []
        def falloff(d): return 1 / (1 + d * d)
    """
    earlier = "import builtins; builtins.x = 'left_by_another'; open('note', 'w').write(x)"
    support.write(tmp_path / "in" / "a.ipynb", [earlier, *ANSWERS])
    support.write(tmp_path / "in" / "b.ipynb", [textwrap.dedent(search)])
    with ThreadPoolExecutor(1) as executor:  # whose template starts with the token set
        grades = grade(lab, tmp_path / "in", tmp_path / "out", executor=executor)
    assert grades.scores == {"a": 7, "b": 4}


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ("while True: print('x' * 10**6)", "stopped after 1 second."),
        ("import time; time.sleep(1000)", "stopped after 1 second."),
        ("kept = []\nwhile True: kept.append(' ' * 10**7)", "more than the 100 MB"),
        ("for n in range(9): open(str(n), 'wb').write(bytes(10**7))", "more than 64 MB"),
        ("for n in range(1500): open(str(n), 'w')", "1,000 files"),
        (
            "import os\nos.mkdir('d', 0o300)\nwhile True: os.mkdir('d/d'); os.chdir('d')",
            "1,000 files",
        ),
        ("import mmap; mmap.mmap(-1, 10**6)", "PermissionError"),
        (
            "import threading, time\nthreading.stack_size(1 << 16)\n"
            "for n in range(200): threading.Thread(target=time.sleep, args=[9]).start()\n"
            "time.sleep(9)",
            "128 threads",
        ),
    ],
)
def test_a_cell_that_passes_a_limit_costs_nothing_else(hand_in, cell, reason):
    marks, feedback = hand_in(GIVEN, FALLOFF, cell, BALL, limits=Limits(1, 100))
    assert marks == FULL
    assert reason in feedback
    assert len(feedback) < 50_000


def test_the_template_has_no_memory_that_its_children_would_share(hand_in):
    hand_in(*ANSWERS)
    children = (p.as_dict(["cmdline", "pid"], ad_value=[]) for p in psutil.Process().children())
    templates = [
        psutil.Process(c["pid"]) for c in children if "glight.grading.template" in c["cmdline"]
    ]
    assert templates
    for template in templates:
        assert [m.path for m in template.memory_maps(grouped=False) if m.perms == "rw-s"] == []


def test_a_solution_among_the_libraries_is_refused(tmp_path, monkeypatch):
    lab = support.write(tmp_path / "site-packages" / "lab.ipynb", support.CELLS)
    monkeypatch.syspath_prepend(lab.parent)
    with pytest.raises(GradingError, match="which submissions can read"):
        grade(lab, tmp_path, tmp_path / "out")


# Runs the command line as on a kernel that has no Landlock: its system call 444 gives ENOSYS.
WITHOUT_LANDLOCK = """
import ctypes, errno, struct, sys
FAIL, ALLOW = 0x50000 | errno.ENOSYS, 0x7FFF0000
rules = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, FAIL), (6, 0, 0, ALLOW)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *rule) for rule in rules))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == prctl(22, 2, struct.pack("HP", 4, ctypes.addressof(code))) == 0
from glight.cli import main
sys.exit(main())
"""


def test_without_confinement_it_refuses_unless_told(lab, tmp_path):
    support.write(tmp_path / "in" / "student-001.ipynb", ANSWERS)
    command = [sys.executable, "-c", WITHOUT_LANDLOCK, "grade", lab, "in", "--out", "out"]
    refusal = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert refusal.returncode == 1
    assert "--machine-is-sandbox" in refusal.stderr
    assert not (tmp_path / "out").exists()

    subprocess.run([*command, "--machine-is-sandbox"], cwd=tmp_path, check=True)
    assert support.read_table(tmp_path / "out" / "grades.csv")[1][:2] == ["student-001", "7"]
