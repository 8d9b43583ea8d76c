"""Normals and mesh loading, beside trimesh and NumPy, on a usual mesh and one ten times it."""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import trimesh

from glight.scene import Mesh


def seconds(job):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def our_normals(vertices, faces, crease_angle):
    return Mesh(vertices, faces, crease_angle=crease_angle)._solid()


def their_normals(vertices, faces):
    """Weighted by angle, as ours are. trimesh's own sum is quadratic unless SciPy is installed."""
    corners = vertices.astype(np.float32)[faces]
    edges = np.roll(corners, -1, 1) - corners
    edges /= np.linalg.norm(edges, axis=2, keepdims=True)
    angles = np.arccos(-np.einsum("fck,fck->fc", edges, np.roll(edges, 1, 1)).clip(-1, 1))
    normals = trimesh.unitize(np.cross(edges[:, 0], edges[:, 1]))
    sums = [np.bincount(faces.ravel(), (angles * axis[:, None]).ravel()) for axis in normals.T]
    return trimesh.unitize(np.column_stack(sums))


def our_load(path):
    return Mesh.load(path)._solid()


def their_load(path):
    mesh = trimesh.load_mesh(path, process=path.suffix == ".stl")  # only STL must be welded
    return their_normals(mesh.vertices, mesh.faces)


def jobs(ring, folder):
    arrays = ring.vertices, ring.faces
    for name, angle in ("smooth normals", 180), ("normals with creases", 60):
        yield name, partial(our_normals, *arrays, angle), partial(their_normals, *arrays)
    for kind in "obj", "ply", "stl":
        path = Path(folder, f"ring.{kind}")
        ring.export(path)
        yield f"{kind.upper()} to normals", partial(our_load, path), partial(their_load, path)


def main():
    print("| job | triangles | glight (ms) | trimesh and NumPy, no creases (ms) | ratio |")
    print("|---|---|---|---|---|")
    for sections in 100, 316:
        ring = trimesh.creation.torus(1, 0.3, sections, sections)
        with tempfile.TemporaryDirectory() as folder:
            for name, ours, theirs in jobs(ring, folder):
                mine, peer = 1000 * seconds(ours), 1000 * seconds(theirs)
                figures = f"{mine:.1f} | {peer:.1f} | {peer / mine:.1f}×"
                print(f"| {name} | {len(ring.faces):,} | {figures} |")


if __name__ == "__main__":
    main()
