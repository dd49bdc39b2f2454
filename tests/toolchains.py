"""Programs that some tests need. A missing one skips the test, but fails it when CI is set."""

import os
import shutil
from pathlib import Path

import pytest

_TOOLS = Path(__file__).parents[1] / ".tools"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or devices")

# Where .ci/toolchains puts the programs that Debian lacks.
_IN_TOOLS = {
    "geckodriver": "geckodriver/bin/geckodriver",
    "micropython": "micropython/bin/micropython",
    "mpy-cross": "micropython/bin/mpy-cross",
    "node16": "node16/bin/node",
    "node18": "node18/bin/node",
    "pio": "platformio/bin/pio",
    "python3.9": "python3.9/bin/python3.9",
    "python3.10": "python3.10/bin/python3.10",
    "tsc": "node/node_modules/.bin/tsc",
}
_BY_CI = "source .ci/toolchains"
_REMEDIES = dict.fromkeys(_IN_TOOLS, _BY_CI) | {
    "arduino-builder": "apt-get install arduino-builder arduino-core-avr",
    "arm-none-eabi-gcc": "apt-get install gcc-arm-none-eabi",
    "arm-none-eabi-size": "apt-get install gcc-arm-none-eabi",
    "avr-gcc": "apt-get install gcc-avr avr-libc",
    "avr-size": "apt-get install gcc-avr",
    "cc": "apt-get install gcc",
    "chromedriver": "apt-get install chromium-driver",
    "dot": "apt-get install graphviz",
    "node": "apt-get install nodejs",
    "uv": "pip install uv",
    "xtensa-lx106-elf-gcc": "apt-get install gcc-xtensa-lx106",
    "xtensa-lx106-elf-size": "apt-get install gcc-xtensa-lx106",
}


def missing(what, remedy):
    message = f"{what} is missing; install it with: {remedy}"
    if os.environ.get("CI"):
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def tool(name):
    """The path of a program, such as "node" or "avr-gcc": from .tools/, or else from PATH."""
    path = name in _IN_TOOLS and shutil.which(_TOOLS / _IN_TOOLS[name])
    if not path and not name.startswith("python"):  # on PATH, that may be a pyenv shim that fails
        path = shutil.which(name)
    return str(path or missing(name, _REMEDIES.get(name, f"apt-get install {name}")))


def node_package(name):
    """The folder of a package from npm, such as "axe-core"."""
    folder = _TOOLS / "node" / "node_modules" / name
    return folder if folder.is_dir() else missing(name, _BY_CI)
