"""The kinds of export. Each is a folder here, whose `files(payload)` gives what it writes."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from treegen.exporting.payload import Payload
    from treegen.exporting.rendering import Files

TARGETS = ("c", "arduino", "js", "python", "micropython")


def files_of(target: str, payload: "Payload") -> "Files":
    files: Files = import_module(f"treegen.exporting.{target}").files(payload)
    return files
