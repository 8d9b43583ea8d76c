from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import glight
from glight import GL, GLU, GLUT
from glight.testing import assert_same_pixels
from shapes.pictures import GROUPS, SIZE, namespace

GLIGHT = namespace(GL, GLU, GLUT)


@cache
def references(group):
    column = np.asarray(Image.open(Path(__file__).with_name("references") / f"{group}.png"))
    return dict(zip(GROUPS[group], column.reshape(-1, SIZE, SIZE, 3), strict=True))


@pytest.mark.parametrize(("group", "name"), [(g, name) for g in GROUPS for name in GROUPS[g]])
def test_matches_the_real_libraries(group, name):
    expected = references(group)[name]
    frame = glight.render(lambda: GROUPS[group][name](GLIGHT), size=(SIZE, SIZE))
    assert expected.any()
    assert_same_pixels(frame, expected)
