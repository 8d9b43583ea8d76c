import numpy as np
import pytest
import trimesh

from glight.scene import Mesh

TRIANGLES = [[(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 0, 2), (1, 0, 2), (0, 1, 2)]]
OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nv 0 0 2\nv 1 0 2\nv 0 1 2\nf 4 5 6\n"
PLY = (
    "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\n"
    "property float z\nelement face 2\nproperty list uchar int vertex_indices\nend_header\n"
    "0 0 0\n1 0 0\n0 1 0\n0 0 2\n1 0 2\n0 1 2\n3 0 1 2\n3 3 4 5\n"
)
TWO = trimesh.Trimesh(np.reshape(TRIANGLES, (6, 3)), [(0, 1, 2), (3, 4, 5)])
TEXTS = {"obj": OBJ, "ply": PLY, "stl": TWO.export(file_type="stl_ascii")}
BINARY_STL = TWO.export(file_type="stl")

HABITS = {
    "clean": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "indents": lambda text: text.replace("\n", " \n  ").encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.fixture
def load(tmp_path):
    def write_and_load(name, data, **fields):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return Mesh.load(tmp_path / name, **fields)

    return write_and_load


def triangles(mesh):
    return sorted([tuple(corner) for corner in face] for face in mesh.vertices[mesh.faces].tolist())


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("habit", HABITS)
def test_text_files_load_however_they_were_saved(load, kind, habit):
    assert triangles(load(f"two.{kind}", HABITS[habit](TEXTS[kind]))) == TRIANGLES


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("two.STL", BINARY_STL),
        ("two.stl", b"solid \xe9" + BINARY_STL[7:] + b"\n"),
        ("two.ply", TWO.export(file_type="ply")),
        ("two.ply", PLY.replace("ply\n", "ply\ncomment caf\xe9\n").encode("latin-1")),
        ("two.obj", OBJ.replace("f 1 2 3", "f -3 -2 -1").replace("f 4 5 6", "f -3 -2 -1")),
        ("two.obj", OBJ.replace("\n", " # caf\xe9 usemtl 1 2\n").encode("latin-1")),
        ("two.obj", OBJ.replace("f 1 2", "f 1 \\\n2")),
        ("two.obj", "mtllib lost.mtl\nusemtl a\n" + OBJ.replace("f 4", "usemtl b\nf 4")),
        ("two.obj", "vn 0 0 1\nvt 0 0\n" + OBJ.replace("f 1 2 3", "f 1/1/1 2/1/1 3/1/1")),
    ],
)
def test_other_spellings_give_the_same_triangles(load, name, data):
    assert triangles(load(name, data)) == TRIANGLES


def test_a_files_own_normals_are_kept(load):
    mesh = load("a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn 0 1 0\nf 1//1 2//1 3//1 4//1")
    assert np.array_equal(mesh.corner_normals, np.broadcast_to((0, 1, 0), (2, 3, 3)))


@pytest.mark.parametrize(("written", "shininess"), [(96, 96), (128, 128), (900, 128)])
def test_an_objs_material_loads_with_a_legal_shininess(load, tmp_path, written, shininess):
    (tmp_path / "my things.mtl").write_text(
        f"newmtl a\n\tKa 1 1 1\nKd .5 .25 0 # brown\nKs 1 1 0\nKe 0 0 .5\nd .75\nNs {written}\n"
    )
    material = load("a.obj", "mtllib my things.mtl\nusemtl a\n" + OBJ).material
    assert (material.shininess, material.diffuse) == (shininess, (0.5, 0.25, 0, 0.75))
    assert (material.specular, material.emission) == ((1, 1, 0, 1), (0, 0, 0.5, 1))
    assert material.ambient == (0.5, 0.25, 0, 1)


def test_several_materials_become_colours_or_parts(load, tmp_path):
    (tmp_path / "m.mtl").write_text("newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n")
    text = "mtllib m.mtl\nusemtl red\n" + OBJ.replace("f 4", "usemtl blue\nf 4")
    mesh = load("a.obj", text)
    assert np.array_equal(mesh.colors[:, 2], mesh.vertices[:, 2] / 2)
    assert load("a.obj", text, material="gold").colors is None
    parts = Mesh.load_parts(tmp_path / "a.obj").children
    assert {part.material.diffuse for part in parts} == {(1, 0, 0, 1), (0, 0, 1, 1)}


def test_a_plys_face_colours_load(load):
    colored = TWO.copy()
    colored.visual.face_colors = [(255, 0, 0, 255), (0, 0, 255, 255)]
    mesh = load("a.ply", colored.export(file_type="ply"))
    assert np.array_equal(mesh.colors[mesh.faces][:, 0], [(1, 0, 0, 1), (0, 0, 1, 1)])


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.obj", "", "empty"),
        ("a.obj", "v 0 0 0\n", "no faces"),
        ("a.obj", "<html>Not found</html>", "no faces"),
        ("a.obj", OBJ + "f 1 2 7\n", "index 7 is not there"),
        ("a.obj", OBJ + "f 0 1 2\n", "index 0 is not there"),
        ("a.obj", OBJ + "f 1 2", "three vertices"),
        ("a.obj", OBJ.replace("v 1 0 2", "v 1,5 0 2"), "'1,5'"),
        ("a.obj", OBJ.replace("v 1 0 2", "v 1 0"), "3 numbers"),
        ("a.obj", OBJ.replace("v 1 0 2", "v 1 0 nan"), "finite"),
        ("a.obj", OBJ.encode("utf-16"), "UTF-8"),
        ("a.ply", OBJ, "no header"),
        ("a.ply", PLY.replace("float y", "y"), "'property y'"),
        ("a.ply", PLY[:-8], "cut short"),
        ("a.ply", PLY[:-3], "cut short"),
        ("a.ply", PLY.replace("3 3 4 5", "3 3 4 6"), "vertex 6"),
        ("a.ply", TWO.export(file_type="ply")[:-5], "cut short"),
        ("a.stl", BINARY_STL[:-5], "cut short"),
        ("a.stl", TEXTS["stl"][:-40], "cut short"),
        ("a.fbx", OBJ, "not an .obj, .ply or .stl"),
    ],
)
def test_a_broken_file_is_named_with_the_cause(load, name, data, cause):
    with pytest.raises(ValueError, match=f"{name}.*{cause}"):
        load(name, data)
