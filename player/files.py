"""Open a tree file on CPython."""

import os

from .core import Player
from .errors import TreeFileError
from .treefile import INDEX_AT, MAGIC, MAX_BYTES

SHIPPED = "en-best.msgpack"


def load(source: str | os.PathLike[str] | bytes | bytearray | memoryview | None = None) -> Player:
    """A player for a tree file, given by path or as bytes; by default, the English trees.

    Raises TreeFileError if the file is damaged or foreign, and OSError if it cannot be read.
    """
    player = Player(read(source))
    player.check()
    return player


def read(source: str | os.PathLike[str] | bytes | bytearray | memoryview | None) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    with open(_shipped() if source is None else os.fspath(source), "rb") as file:
        head = file.read(INDEX_AT)
        data = head + file.read(MAX_BYTES) if MAGIC in head else head
    if len(data) > MAX_BYTES:
        raise TreeFileError("a tree file has at most 256 MiB")
    return data


def _shipped() -> str:
    """The default file: inside the package once installed, and beside it in a checkout."""
    package = os.path.dirname(os.path.abspath(__file__))
    inside = os.path.join(package, "trees", SHIPPED)
    return inside if os.path.exists(inside) else os.path.join(package, "..", "trees", SHIPPED)
