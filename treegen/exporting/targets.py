"""The kinds of export. Each is a folder here, whose `files(payload)` gives what it writes."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from treegen.exporting.payload import Payload
    from treegen.exporting.rendering import Files

# Each with what to do next, once it is written.
TARGETS = {
    "c": "Try it: cd {out} && cc {name}.c {name}_data.c {name}_example.c -o play && ./play",
    "arduino": "Put {out}/{name} in your sketchbook's libraries, and open its Console example.",
    "js": "Try it: open {out}/{name}.html, or run node {out}/{name}_example.mjs",
    "python": "Try it: python3 {out}/{name}_example.py",
    "micropython": "Try it: micropython {out}/{name}_example.py",
}


def files_of(target: str, payload: "Payload") -> "Files":
    files: Files = import_module(f"treegen.exporting.{target}").files(payload)
    return files
