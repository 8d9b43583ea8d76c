"""The lectures against their C originals, as real freeglut and Mesa drew them."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import glight
import numpy as np
import pytest
from PIL import Image
from support.images import agreement

REFERENCES = Path(__file__).with_name("references")
CASES = list(csv.DictReader((REFERENCES / "cases.tsv").read_text().splitlines(), delimiter="\t"))

RENDER_ALL = """
import sys, numpy, glight
from glight.lectures import load
frames = {{c["image"]: load(c["program"]).send(c["events"]).frame() for c in {cases}}}
assert glight.info()["backend"] == sys.argv[2]
numpy.savez(sys.argv[1], **frames)
"""


@pytest.mark.parametrize("backend", ["osmesa", "egl"])
def test_every_case_matches(backend, tmp_path):
    path = tmp_path / "frames.npz"
    command = [sys.executable, "-c", RENDER_ALL.format(cases=CASES), path, backend]
    environment = {**os.environ, "GLIGHT_BACKEND": backend}
    probe = subprocess.run([sys.executable, "-m", "glight", "info"], env=environment)
    if probe.returncode and backend != glight.info()["backend"]:
        pytest.skip(f"{backend} is not installed")
    subprocess.run(command, env=environment, check=True)

    with np.load(path) as frames:
        shares = {
            name: agreement(
                frame, np.asarray(Image.open(REFERENCES / f"{name}.png").convert("RGB"))
            )
            for name, frame in frames.items()
        }
    assert len(shares) == 24
    assert {name: share for name, share in shares.items() if share < 0.99} == {}
