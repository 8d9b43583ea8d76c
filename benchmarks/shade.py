"""`shade` against the same equation in float32 NumPy."""

import time
import timeit

import numpy as np

from glight.equation import shade
from glight.scene import Light, Material

F = np.float32


def dot(a, b):
    return np.einsum("ij,ij->j", a, b)


def numpy_shade(positions, normals, lights, material, ambient=0.2):
    """One row for each coordinate, work done in place, and one product to apply all colours."""
    positions, normals = np.ascontiguousarray(positions.T), np.ascontiguousarray(normals.T)
    factors = np.empty((3, positions.shape[1]), F)
    color = np.empty((positions.shape[1], 3), F)
    color[:] = F(material.emission[:3]) + F(ambient) * F(material.ambient[:3])
    for light in lights:
        reach, diffuse, specular = factors
        vector = F(light.position[:3])[:, None] - positions
        distance = np.sqrt(dot(vector, vector))
        vector /= distance
        constant, linear, quadratic = F(light.attenuation)
        np.reciprocal(constant + distance * (linear + quadratic * distance), out=reach)
        if light.spot_cutoff != 180:
            cosine = (-F(light.spot_direction) / F(np.linalg.norm(light.spot_direction))) @ vector
            reach *= cosine > F(np.cos(np.radians(light.spot_cutoff)))
            reach *= np.maximum(cosine, F(0.1)) ** F(light.spot_exponent)
        np.maximum(dot(normals, vector), 0, out=diffuse)
        vector[2] += 1
        cosine = dot(normals, vector) / np.sqrt(dot(vector, vector))
        # The floor keeps pow off its slow path for zeros and subnormal results.
        np.power(np.maximum(cosine, F(0.1)), F(material.shininess), out=specular)
        specular *= diffuse > 0
        factors[1:] *= reach
        products = F([light.ambient, light.diffuse, light.specular])
        products *= F([material.ambient, material.diffuse, material.specular])
        color += factors.T @ products[:, :3]
    return color.clip(0, 1, out=color)


def milliseconds(work, repeat):
    time.sleep(0.3)  # NumPy's BLAS threads spin for a while after their last product
    return 1000 * float(np.median(timeit.repeat(work, number=1, repeat=repeat)))


def compare(points, light_count):
    random = np.random.default_rng(0)
    positions = random.uniform(-2, 2, (points, 3)).astype(F)
    normals = random.normal(size=(points, 3)).astype(F)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    lights = [
        Light.spot((k - 3, 4, 3), cutoff=40, exponent=8, attenuation=(1, 0.1, 0.01), ambient=0.1)
        for k in range(light_count)
    ]
    job = positions, normals, lights, Material.plastic((0.8, 0.4, 0.1), shininess=32)
    np.testing.assert_allclose(shade(*job).color, numpy_shade(*job), atol=1e-3)
    theirs = milliseconds(lambda: numpy_shade(*job), 5)
    ours = milliseconds(lambda: shade(*job).color, 15)
    return f"| {points:,} | {light_count} | {theirs:.2f} | {ours:.2f} | {theirs / ours:.1f}× |"


def main():
    print("| points | spotlights | NumPy, ms | shade, ms | ratio |\n|---|---|---|---|---|")
    for job in [(1000, 1), (1000, 8), (1_000_000, 1), (1_000_000, 8), (10_000_000, 1)]:
        print(compare(*job))


if __name__ == "__main__":
    main()
