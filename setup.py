"""Builds the compiled core. Where that fails, Périple runs on the plain-Python twin."""

from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PACKAGE = Path("cext/periple_cext")

UNIX_FLAGS = [
    "-O3",
    # A fused multiply-add rounds once where the twin rounds twice, and would change the bits.
    "-ffp-contract=off",
    # These two change no result. They let square roots and choices vectorise.
    "-fno-math-errno",
    "-fno-trapping-math",
]
MSVC_FLAGS = ["/O2", "/fp:precise"]


class BuildCore(build_ext):
    """Translates the Cython only when compiling, and picks flags once the compiler is known."""

    def build_extension(self, extension):
        is_msvc = self.compiler.compiler_type == "msvc"
        extension.extra_compile_args = MSVC_FLAGS if is_msvc else UNIX_FLAGS
        extension.sources = cythonize([extension], build_dir="build/cython")[0].sources
        super().build_extension(extension)


setup(
    cmdclass={"build_ext": BuildCore},
    ext_modules=[
        Extension(
            "periple_cext._native",
            [(PACKAGE / "_native.pyx").as_posix()],
            depends=sorted(path.as_posix() for path in (PACKAGE / "native").iterdir()),
            include_dirs=[PACKAGE.as_posix(), numpy.get_include()],
            define_macros=[("NPY_NO_DEPRECATED_API", "NPY_2_0_API_VERSION")],
            optional=True,
        ),
        Extension("periple_bench._floor", ["framework/periple_bench/_floor.pyx"], optional=True),
    ],
)
