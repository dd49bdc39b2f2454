"""Stop an install that numba cannot serve, with the reason, before a compiler fails on it."""

import platform
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PlatformCheck(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        intel_mac = sys.platform == "darwin" and platform.machine() == "x86_64"
        if intel_mac and sys.version_info >= (3, 14):
            sys.exit(
                "hangman-treegen needs numba, which an Intel Mac has only up to Python 3.13. "
                "Use that Python, as in `uv run --python 3.13 treegen build`."
            )
