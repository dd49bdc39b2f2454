"""Where a command writes, and how it tells the user what to type next."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import click

from player.terminal import printable
from player.treefile import MAGIC
from treegen.core.errors import TreegenError
from treegen.core.saving import check_writable

force_option = click.option(
    "--force", is_flag=True, help="Overwrite a file of another kind than this command writes."
)


def check_out(out: Path, *inputs: object, is_tree: bool = False) -> None:
    """Refuse to replace an input or, with anything else, a tree file: a shell's wildcard can put
    one after --out. An input is a path, - for standard input, None, or a tuple of those."""
    check_writable(out)
    if not out.is_file():
        return
    for path in (one for given in inputs for one in (given if type(given) is tuple else [given])):
        if path and _same(out, 0 if path == "-" else str(path)):
            raise TreegenError(f"--out {out} would overwrite an input")
    with out.open("rb") as file:
        if not is_tree and file.read(1 + len(MAGIC)).endswith(MAGIC):
            raise TreegenError(f"--out {out} would overwrite a tree file")


def is_stdout(out: Path) -> bool:
    return _same(out, 1)


def _same(path: Path, other: str | int) -> bool:
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.stat(other))
    return False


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
