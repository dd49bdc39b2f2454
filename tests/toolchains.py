"""Programs that some tests need. A missing one skips the test, but fails it when CI is set."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

_TOOLS = Path(__file__).parents[1] / ".tools"
_NODE_MODULES = _TOOLS / "node" / "node_modules"
_INSTALLED_BY_CI = [
    _TOOLS / "geckodriver" / "bin",
    _TOOLS / "micropython" / "bin",
    _NODE_MODULES / ".bin",
]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or devices")
_PACKAGES = {
    "arduino-builder": "apt-get install arduino-builder arduino-core-avr",
    "arm-none-eabi-gcc": "apt-get install gcc-arm-none-eabi",
    "arm-none-eabi-size": "apt-get install gcc-arm-none-eabi",
    "avr-gcc": "apt-get install gcc-avr avr-libc",
    "avr-size": "apt-get install gcc-avr",
    "chromedriver": "apt-get install chromium-driver",
    "dot": "apt-get install graphviz",
    "geckodriver": "micromamba create -p .tools/geckodriver -c conda-forge geckodriver",
    "node": "apt-get install nodejs",
    "tsc": "npm install --prefix .tools/node typescript",
    "uv": "pip install uv",
    "micropython": "micromamba create -p .tools/micropython -c conda-forge micropython",
    "mpy-cross": "micromamba create -p .tools/micropython -c conda-forge micropython",
}
_QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def missing(what, remedy):
    message = f"{what} is missing; install it with: {remedy}"
    if os.environ.get("CI"):
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def tool(name):
    """The path of a program, such as "node" or "avr-gcc"."""
    path = shutil.which(name) or shutil.which(
        name, path=os.pathsep.join(map(str, _INSTALLED_BY_CI))
    )
    return path or missing(name, _PACKAGES.get(name, f"apt-get install {name}"))


def node_package(name):
    """The folder of a package from npm, such as "axe-core"."""
    folder = _NODE_MODULES / name
    return folder if folder.is_dir() else missing(name, f"npm install --prefix .tools/node {name}")


@contextmanager
def chromium():
    """A Playwright browser, driving the headless Chromium on PATH."""
    path = tool("chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright", "pip install playwright")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET_CHROMIUM)
        try:
            yield browser
        finally:
            browser.close()
