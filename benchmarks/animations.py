"""Saving animations beside Pillow's own writers, and plots beside the same curves in matplotlib."""

import io
import tempfile
import timeit
from functools import partial
from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageSequence

from glight import animate, plots
from glight.scene import Floor, Light, Scene, Sphere, Teapot


def milliseconds(job, repeat=3):
    return 1000 * min(timeit.repeat(job, number=1, repeat=repeat))


def with_pillow(animation, path, prepare=lambda image: image, **options):
    first, *rest = (prepare(Image.fromarray(np.asarray(frame))) for frame in animation)
    first.save(path, save_all=True, append_images=rest, duration=40, loop=0, **options)


def worst_error(animation, path):
    with Image.open(path) as saved:
        first = np.asarray(next(ImageSequence.Iterator(saved)).convert("RGB"), int)
    return np.abs(first - animation[0]).max()


PEERS = [
    ("GIF, Pillow's usual palette", "gif", {}),
    (
        "GIF, Pillow's fastest palette",
        "gif",
        {"prepare": lambda image: image.quantize(method=2), "optimize": False},
    ),
    ("WebP, Pillow's fastest", "webp", {"lossless": True, "method": 0, "quality": 0}),
]


def print_animations(scene, folder):
    print("| saving | frames | glight, ms | Pillow, ms | ratio | kB | worst error, of 255 |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for count, side in (60, 400), (150, 800):
        turn = np.arange(count) * 360 / count
        animation = animate(scene, scene.camera, azimuth=turn, size=(side, side), progress=False)
        for name, suffix, options in PEERS:
            paths = folder / f"ours.{suffix}", folder / f"theirs.{suffix}"
            ours = milliseconds(partial(animation.save, paths[0], progress=False), 2)
            theirs = milliseconds(partial(with_pillow, animation, paths[1], **options), 2)
            sizes = " / ".join(f"{path.stat().st_size // 1000:,}" for path in paths)
            errors = " / ".join(str(worst_error(animation, path)) for path in paths)
            times = f"{ours:.0f} | {theirs:.0f} | {theirs / ours:.1f}×"
            print(f"| {name} | {count} of {side}² | {times} | {sizes} | {errors} |")


def print_plots(scene):
    matplotlib.use("agg")
    from matplotlib import pyplot

    def as_png(plot):
        ax = plot()
        ax.figure.savefig(io.BytesIO(), bbox_inches="tight")  # as a notebook shows it
        pyplot.close()
        return ax

    def by_hand(like):
        ax = pyplot.figure().add_subplot(projection=like.name)
        for line in like.lines:
            ax.plot(*line.get_data(), label=line.get_label())
        ax.set(xlabel=like.get_xlabel(), ylabel=like.get_ylabel())
        ax.grid(True)
        ax.legend()
        return ax

    jobs = {name: getattr(plots, name) for name in ("attenuation", "spotlight", "specular", "fog")}
    for side in 500, 1600:
        jobs[f"profile, {side}²"] = partial(plots.profile, scene.render((side, side)))
    print("\n| plot to PNG | glight, ms | matplotlib, given the numbers, ms | ratio |")
    print("|---|--:|--:|--:|")
    for name, plot in jobs.items():
        theirs = milliseconds(partial(as_png, partial(by_hand, as_png(plot))))
        ours = milliseconds(partial(as_png, plot))
        print(f"| {name} | {ours:.0f} | {theirs:.0f} | {theirs / ours:.1f}× |")


def main():
    scene = Scene(
        Teapot(material="gold"),
        Sphere(0.4, position=(2, 0, 0), material="red"),
        Floor(position=(0, -0.8, 0)),
        Light.spot((1, 4, 2), cutoff=40, exponent=6),
    )
    with tempfile.TemporaryDirectory() as folder:
        print_animations(scene, Path(folder))
    print_plots(scene)


if __name__ == "__main__":
    main()
