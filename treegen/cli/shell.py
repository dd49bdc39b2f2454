"""What to type next, as the user's shell needs it."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from player.terminal import printable


def quoted(argument: object) -> str:
    """An argument as this system's shell needs it."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return printable(join([str(argument)]))


def program(name: str) -> str:
    """One of our commands, as the user can type it. uv's PATH ends with the command it ran."""
    installed = shutil.which(name, path=os.path.dirname(sys.executable))
    if not installed or (shutil.which(name) and "UV" not in os.environ):
        return name
    return quoted(
        os.path.relpath(installed) if Path.cwd() in Path(installed).parents[1:] else installed
    )
