"""The verdict and the first finding for each variant, and for seeded random scenes."""

from functools import cache

import numpy as np
import pytest

import glight
from comparison import more_variants, variants
from comparison.random_scenes import draw_scene, random_scene, with_mistake

SIZE = 320, 320
VARIANTS = variants.VARIANTS + more_variants.VARIANTS


def each(*, right):
    chosen = [variant for variant in VARIANTS if (variant.id is None) == right]
    ids = [f"{variant.scene.__name__}: {variant.name}" for variant in chosen]
    return pytest.mark.parametrize("variant", chosen, ids=ids)


@cache
def expected(scene):
    return glight.render(scene, SIZE)


def compared(variant):
    actual = glight.render(lambda: variant.scene(**variant.changes), SIZE)
    return glight.compare(actual, expected(variant.scene))


@each(right=True)
def test_another_way_to_write_a_scene_passes(variant):
    assert compared(variant).findings == ()


@each(right=False)
def test_a_mistake_is_named_first(variant):
    findings = compared(variant).findings
    assert findings.ids[:1] == [variant.id], findings
    assert variant.words in findings[0].message


def rendered(scene, style):
    return glight.render(lambda: draw_scene(scene, style), (300, 240))


@pytest.mark.parametrize("seed", range(25))
def test_random_scenes_differ_by_their_mistake_alone(seed):
    rng = np.random.default_rng(seed)
    scene = random_scene(rng)
    reference = rendered(scene, seed)
    assert glight.compare(rendered(scene, seed + 1000), reference).findings == ()

    # Mesa says whether a mistake shows: drawn in the same style, it alone changes the pixels.
    for _ in range(20):
        mistaken, id = with_mistake(scene, rng)
        change = np.abs(rendered(mistaken, seed).astype(int) - reference).max(axis=2)
        if np.count_nonzero(change > 8) > 150:
            break
    assert glight.compare(rendered(mistaken, seed + 1000), reference).findings.ids[:1] == [id]
