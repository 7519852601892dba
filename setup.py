"""Compiles the kernels. Everything else about the package is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("src/rhograph/_kernels")
# Cython's memoryview support is compiled once here, not into every kernel.
SHARED = "rhograph._kernels._cyutility"

# Integer sums rely on wrapping, and float sums must not depend on fused multiply-adds.
flags = ["-O3", "-g0", "-fwrapv", "-ffp-contract=off"]
link_flags = []
if os.environ.get("RHOGRAPH_SANITIZE"):
    link_flags = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    flags += ["-O1", "-g1", *link_flags]


def extension(name: str, source: str) -> Extension:
    return Extension(name, [source], include_dirs=[str(KERNELS)], extra_compile_args=flags, extra_link_args=link_flags)


Path("build/cython").mkdir(parents=True, exist_ok=True)
setup(
    ext_modules=cythonize(
        [extension(f"rhograph._kernels.{path.stem}", str(path)) for path in sorted(KERNELS.glob("*.pyx"))]
        + [extension(SHARED, "build/cython/_cyutility.c")],
        build_dir="build/cython",
        include_path=["src"],
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
