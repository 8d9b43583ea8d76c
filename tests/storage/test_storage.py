import dataclasses
import json
import struct
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pytest

import glight
from comparison.kit import *
from glight import storage
from glight._core import Geometry
from glight.replay import replay

HEADER = struct.Struct("<12sIQQ")
ROUNDS = 300


def scene():
    begin(background=(0, 0, 0.25, 1))
    light(1, position=(1, 2, 3, 1), spot_cutoff=80)
    glEnable(GL_CLIP_PLANE0)
    glClipPlane(GL_CLIP_PLANE0, (0, 1, 0, 0.5))
    material(diffuse=(1, 0.5, 0, 1), shininess=20)
    for x in (-1, 1):
        placed(sphere(0.8, 8), (x, 0, 0))
    glDisable(GL_LIGHTING)
    glBegin(GL_LINE_STRIP)
    for corner in np.identity(3):
        glColor3fv(corner)
        glVertex3fv(2 * corner)
    glEnd()


@pytest.fixture(scope="module")
def frame():
    return glight.render(scene, (48, 32))


def plain(value):
    """A record as nested lists, with each file cut to its name."""
    if dataclasses.is_dataclass(value):
        return plain(
            {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        )
    if isinstance(value, Geometry):
        return plain([value.attributes, value.parts, value.indices])
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, np.ndarray):
        return value.tolist()
    return Path(value).name if isinstance(value, str) else value


def unpacked(data):
    size = HEADER.unpack_from(data)[2]
    body = zlib.decompress(data[HEADER.size :])
    return json.loads(body[:size]), body[size:]


def packed(document, arrays):
    text = json.dumps(document).encode()
    return HEADER.pack(b"glight frame", 1, len(text), len(arrays)) + zlib.compress(text + arrays, 1)


@pytest.mark.parametrize("options", [{}, {"alpha": True, "samples": 4}, {"float_color": True}])
def test_a_frame_comes_back_whole(options):
    frame = glight.render(scene, (48, 32), **options)
    loaded = storage.loads(storage.dumps(frame))
    assert loaded.dtype == frame.dtype and np.array_equal(loaded, frame)
    assert loaded.options == frame.options
    assert plain(loaded.record) == plain(frame.record)
    assert np.array_equal(loaded.depth, frame.depth)


def test_what_was_shared_stays_shared(frame):
    first, second, _ = storage.loads(storage.dumps(frame)).draws
    for name in ("mesh", "lights", "front", "settings"):
        assert getattr(first, name) is getattr(second, name)


def test_a_mesh_is_stored_once_however_often_it_is_drawn():
    once, often = (
        glight.render(lambda n=n: [as_array(ball(1, 60, 60)) for _ in range(n)], (8, 8))
        for n in (1, 20)
    )
    assert len(unpacked(storage.dumps(often))[1]) == len(unpacked(storage.dumps(once))[1])


def test_no_folder_is_stored(frame):
    document, _ = unpacked(storage.dumps(frame))
    assert {source["file"] for source in document["tables"]["sources"]} == {
        "kit.py",
        "test_storage.py",
    }


def test_the_first_version_still_opens():
    loaded = storage.loads(Path(__file__).with_name("version1.draws").read_bytes())
    assert [draw.call.name for draw in loaded.draws] == ["glutSolidSphere"] * 2 + ["glBegin"]
    assert loaded.draws[0].lights[1].spot_cutoff == 80
    assert loaded.draws[0].front.diffuse == (1, 0.5, 0, 1)
    glight.testing.assert_same_pixels(replay(loaded.record, (48, 32)), loaded)


def test_pixels_may_be_kept_elsewhere(frame):
    data = storage.dumps(frame, pixels=False)
    assert np.array_equal(storage.loads(data, pixels=np.asarray(frame)), frame)
    with pytest.raises(ValueError, match="no pixels"):
        storage.loads(data)


def test_only_frames_are_stored(frame):
    with pytest.raises(TypeError, match="not ndarray"):
        storage.dumps(frame[::2])


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: b"", "not a stored glight frame"),
        (lambda data: b"\x89PNG" + data, "not a stored glight frame"),
        (lambda data: data[:12] + b"\x07" + data[13:], "format 7"),
        (lambda data: data[:-9], "length"),
        (lambda data: data + b"more", "length"),
        (lambda data: data[:99] + bytes(9) + data[108:], "damaged"),
        (lambda data: data[:16] + b"\xff" * 8 + data[24:], "over the limit"),
        (lambda data: HEADER.pack(data[:12], 1, 10**5, 0) + zlib.compress(b"[" * 10**5), "damaged"),
    ],
)
def test_damaged_bytes_are_refused(frame, damage, words):
    with pytest.raises(ValueError, match=words):
        storage.loads(damage(storage.dumps(frame)))


@pytest.mark.parametrize(
    ("table", "field", "value", "words"),
    [
        ("lights", "spot_cutoff", 120.0, "LightState.spot_cutoff"),
        ("lights", "position", [1.0], "LightState.position"),
        ("materials", "shininess", "high", "MaterialState.shininess"),
        ("settings", "fog_mode", 5, "Settings.fog_mode"),
        ("settings", "projection", -1, "a row below"),
        ("settings", "shader", 1, "unknown fields"),
        ("calls", "name", "<script>", "the name of a call"),
        ("meshes", "parts", {"type": "uint32", "shape": [10**6, 3], "offset": 0}, "outside"),
    ],
)
def test_a_bad_value_is_named(frame, table, field, value, words):
    document, arrays = unpacked(storage.dumps(frame))
    document["tables"][table][0][field] = value
    with pytest.raises(ValueError, match=words):
        storage.loads(packed(document, arrays))


def test_the_limit_counts_a_mesh_each_time_it_is_drawn():
    frame = glight.render(lambda: glutSolidSphere(1, 100, 100), (8, 8))
    document, arrays = unpacked(storage.dumps(frame))
    assert len(storage.loads(packed(document, arrays), max_bytes=5_000_000).draws) == 1
    document["record"] *= 200
    with pytest.raises(ValueError, match="over the limit of 5,000,000 bytes"):
        storage.loads(packed(document, arrays), max_bytes=5_000_000)


def places(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def test_any_edited_value_is_refused_or_can_be_compared(frame):
    document, arrays = unpacked(storage.dumps(frame))
    spots = list(places(document))
    other = glight.render(lambda: (scene(), glutSolidCube(1)), (48, 32))
    values = [
        None,
        True,
        -1,
        0,
        1,
        2**31 - 1,
        10**400,
        0.0,
        -1e30,
        1e300,
        float("nan"),
        "x",
        [],
        {},
    ]
    rng = np.random.default_rng(1)
    refused = 0
    for _ in range(ROUNDS):
        holder, key = spots[rng.integers(len(spots))]
        kept, holder[key] = holder[key], values[rng.integers(len(values))]
        try:
            loaded = storage.loads(packed(document, arrays))
        except ValueError:
            refused += 1
        else:
            assert not glight.compare(loaded, other)
        holder[key] = kept
    assert 0 < refused < ROUNDS
