"""Setuptools' build backend, which also asks for a compiler where there is none."""

from typing import Any

from setuptools.build_meta import *  # noqa: F403
from toolchain import ZIG, needs_zig


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    return [ZIG] if needs_zig() else []


get_requires_for_build_editable = get_requires_for_build_wheel
