"""A proof's progress, in a file that it can go on from. docs/strategies.md gives the layout."""

import hashlib
import logging
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgpack
import numpy as np
from numpy.typing import NDArray

from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Words
from treegen.core.resources import DATA
from treegen.core.saving import check_writable, save
from treegen.core.tree import Tree
from treegen.strategies import grow
from treegen.strategies.options import Options

MAGIC, VERSION = b"treegen checkpoint\n", 1
_IF_OLDER = (
    ". If treegen 2.0.0 made it with the chosen weights of English, which have changed, add "
    f'--prior "{DATA / "chosen-prior-2.0.0.json"}" to go on from it'
)


class SavedMemo(NamedTuple):
    length: int
    cap: int  # the most that a word counted for
    entries: NDArray[np.int64]


class Saved(NamedTuple):
    trees: dict[int, Tree]
    lower_bounds: dict[int, int]
    memo: SavedMemo | None


class Checkpoint:
    def __init__(self, path: Path, by_length: Mapping[int, Words], settings: Options) -> None:
        self.path, self._by_length, self._is_behind = path, by_length, False
        digest = hashlib.sha256()
        for letters, weights in by_length.values():
            for array in (np.array(letters.shape, "<i8"), letters, weights.astype("<i8")):
                digest.update(array.data)
        self._task = {"strategy": settings.strategy, "lives": settings.lives}
        self._task["words"] = digest.digest()

    def read(self) -> Saved | None:
        """None if there is no file yet. Refuses now a place that could not be written later."""
        check_writable(self.path)
        if not self.path.exists():
            return None
        data = self.path.read_bytes() if self.path.is_file() else b""
        if not data.startswith(MAGIC):
            raise TreegenError(f"{self.path} is not a checkpoint; name a new file")
        if zlib.crc32(data[:-4]).to_bytes(4, "big") != data[-4:]:
            raise TreegenError(f"the checkpoint {self.path} is damaged; delete it to start again")
        if data[len(MAGIC)] != VERSION:
            raise TreegenError(
                f"the checkpoint {self.path} is version {data[len(MAGIC)]}, and this treegen "
                f"reads version {VERSION}; upgrade treegen"
            )
        body = msgpack.unpackb(data[len(MAGIC) + 1 : -4])
        for name, value in self._task.items():
            if body[name] != value:
                made = "other words or weights" if name == "words" else f"--{name} {body[name]}"
                remedy = "name a new file" + _IF_OLDER * (name == "words")
                raise TreegenError(f"the checkpoint {self.path} is for {made}; {remedy}")
        trees, bounds, memo = {}, {}, body["memo"]
        for length, bounds[length], script in body["lengths"]:
            words = self._by_length[length]
            guesses = np.frombuffer(bytearray(script), np.uint8).reshape(len(words.weights), -1)
            trees[length] = grow.scripted(words, guesses)
        if memo:
            entries = np.frombuffer(memo[2], "<i8").astype(np.int64).reshape(-1, 4)
            memo = SavedMemo(memo[0], memo[1], entries)
        return Saved(trees, bounds, memo)

    def write(self, saved: Saved) -> None:
        """A failure, as on a full disk, costs neither the old file nor the search."""
        trees, bounds, memo = saved
        body = self._task | {
            "lengths": [[n, bounds[n], _script_of(tree).tobytes()] for n, tree in trees.items()],
            "memo": memo and [memo.length, memo.cap, memo.entries.astype("<i8").tobytes()],
        }
        data = MAGIC + bytes([VERSION]) + msgpack.packb(body)
        try:
            save(data + zlib.crc32(data).to_bytes(4, "big"), self.path)
            self._is_behind = False
        except (OSError, TreegenError) as error:
            if not self._is_behind:
                warning = "The checkpoint was not saved, and the search goes on: %s"
                logging.getLogger("treegen").warning(warning, printable(str(error)))
            self._is_behind = True


def _script_of(tree: Tree) -> NDArray[np.uint8]:
    """From which `grow.scripted` would grow this tree."""
    return np.maximum(tree.letter, 0).astype(np.uint8)[grow.paths_of(tree)]
