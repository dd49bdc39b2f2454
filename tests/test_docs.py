"""Run the commands and the Python in the README and the docs, and follow their links."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.plain import ROOT
from tests.toolchains import tool

PAGES = [ROOT / "README.md", ROOT / "trees" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh")], ids=lambda p: p.stem)
def test_commands_run(page, tmp_path):
    for folder in ("data", "trees"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    # This already runs in the environment that `uv run` makes, and in its test command.
    script = "".join(blocks(page, "sh")).replace("uv run pytest", "true").replace("uv run ", "")
    if re.search(r"(?m)^cc ", script):
        tool("cc")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["bash", "-exo", "pipefail", "-c", script],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr[-2000:]


def test_the_api_examples_run(tmp_path):
    script = "".join(blocks(ROOT / "docs" / "api.md", "python"))
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
