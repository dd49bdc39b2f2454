"""The MicroPython export: the Python package, and the trees as a module to freeze."""

from treegen.exporting import python
from treegen.exporting.payload import Payload
from treegen.exporting.rendering import Files, render


def files(payload: Payload) -> Files:
    frozen: Files = {f"{payload.name}_data.py": render("micropython/data.py", payload)}
    return python.package(payload, "micropython/init.py") | frozen
