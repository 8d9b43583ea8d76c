"""Builds the C core once, then one extension `glight._NAME` for each folder csrc/binding/NAME."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.dont_write_bytecode = True
sys.path.insert(0, "csrc/table")
from generate import generate  # noqa: E402

FLAGS = ["-std=c11", "-D_GNU_SOURCE", "-O3", "-Wall", "-Wextra", "-fvisibility=hidden"]
FLAGS += ["-fno-math-errno", "-fno-trapping-math"]  # lets loops vectorise; results are unchanged


def files(folder, pattern):
    return sorted(str(path) for path in Path(folder).rglob(pattern))


class BuildWithCore(build_ext):
    def build_extensions(self):
        generated = Path(self.build_temp, "generated")
        in_place = self.editable_mode or self.distribution.get_option_dict("build_ext").get(
            "inplace"
        )
        package = Path("python" if in_place else self.build_lib, "glight")
        generate(generated, package / "_table")
        self.compiler.add_include_dir("csrc")
        self.compiler.add_include_dir(str(generated))

        def compile_one(source):
            return self.compiler.compile([source], self.build_temp, extra_postargs=FLAGS)[0]

        with ThreadPoolExecutor() as pool:
            objects = list(
                pool.map(compile_one, files("csrc/core", "*.c") + files(generated, "*.c"))
            )
        archive = Path(self.build_temp, "libglight.a")
        archive.unlink(missing_ok=True)
        self.compiler.create_static_lib(objects, "glight", self.build_temp)
        for extension in self.extensions:
            extension.extra_objects = [str(archive)]
        self.force = self.parallel = True
        super().build_extensions()


setup(
    cmdclass={"build_ext": BuildWithCore},
    ext_modules=[
        Extension(
            f"glight._{folder.name}",
            files(folder, "*.c"),
            include_dirs=[numpy.get_include()],
            define_macros=[
                ("NPY_NO_DEPRECATED_API", "NPY_1_25_API_VERSION"),
                ("NPY_TARGET_VERSION", "NPY_1_25_API_VERSION"),
            ],
            extra_compile_args=FLAGS,
            libraries=["m", "dl", "pthread"],
        )
        for folder in sorted(Path("csrc/binding").iterdir())
        if folder.is_dir() and files(folder, "*.c")
    ],
)
