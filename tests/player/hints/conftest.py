import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests import plain
from tests.toolchains import tool


@pytest.fixture
def modules(tmp_path):
    shutil.copytree(plain.ROOT / "player" / "js", tmp_path / "js")
    (tmp_path / "js" / "package.json").write_text('{"type": "module"}', encoding="utf-8")
    return tmp_path / "js"


@pytest.fixture
def javascript(modules):
    """For each (board, guessed), the guess, advice and doubt; or the name of an error."""
    script = shutil.copy(Path(__file__).with_name("answer.mjs"), modules)

    def ask(data, states):
        (modules / "file").write_bytes(data)
        command = [tool("node"), script, modules / "file"]
        sent = json.dumps(states).encode()
        return json.loads(
            subprocess.run(command, input=sent, stdout=subprocess.PIPE, check=True).stdout
        )

    return ask
