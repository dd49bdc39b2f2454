"""Open a tree file on CPython."""

import os

from .guesser import Player
from .treefile import INDEX_AT, MAGIC, MAX_BYTES, TreeFileError

SHIPPED = ("en-best", "en-256k", "en-24k", "en-16k", "en-mix", "en")  # the first is the default


def load(source: str | os.PathLike[str] | bytes | bytearray | memoryview | None = None) -> Player:
    """A player for a tree file, given by path or as bytes; by default, the English trees.

    A shipped file also answers to its short name, such as "en-24k".

    Raises TreeFileError if the file is damaged or foreign, and OSError if it cannot be read.
    """
    player = Player(read(source))
    player.check()
    return player


def read(source: str | os.PathLike[str] | bytes | bytearray | memoryview | None) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    with open(locate(source), "rb") as file:
        head = file.read(INDEX_AT)
        data = head + file.read(MAX_BYTES) if MAGIC in head else head
    if len(data) > MAX_BYTES:
        raise TreeFileError("a tree file has at most 256 MiB")
    return data


def locate(source: str | os.PathLike[str] | None) -> str:
    """The path to open. A short name means the shipped file, unless a real file has that name."""
    if source is None:
        return shipped(f"{SHIPPED[0]}.msgpack")
    path = os.fspath(source)
    name = path.removesuffix(".msgpack") if isinstance(path, str) else None
    return shipped(f"{name}.msgpack") if name in SHIPPED and not os.path.isfile(path) else path


def shipped(name: str) -> str:
    """A file that we ship: inside the package once installed, and beside it in a checkout."""
    package = os.path.dirname(os.path.abspath(__file__))
    inside = os.path.join(package, "trees", name)
    return inside if os.path.exists(inside) else os.path.join(package, "..", "trees", name)
