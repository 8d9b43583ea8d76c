import os
import subprocess
import sys
import textwrap

PRELUDE = """
import os, signal, sys, threading, time
import numpy as np
import glight
from glight.GL import *
from glight.GLU import *
from glight.GLUT import *
"""


def run_python(code, *, prelude=PRELUDE, status=0, **environment):
    """Runs the code in a new interpreter, where a crash or a hang fails only this test."""
    done = subprocess.run(
        [sys.executable, "-c", prelude + textwrap.dedent(code)],
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1", **environment},
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert done.returncode == status, done.stderr
    return done.stdout.strip()
