"""Where a build goes when it is not told, and where the file that was there goes."""

import itertools
import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

from filelock import FileLock

from player import TreeFileError
from treegen.core.lexicon import Lexicon
from treegen.core.saving import is_device, save, save_all
from treegen.core.wording import ranges
from treegen.format.opened import open_file
from treegen.strategies.options import KEYWORDS, Options


def default_path(lists: Sequence[str], lexicon: Lexicon, given: Mapping[str, Any]) -> Path:
    """A name such as trees/en-5.msgpack, from the lists and options as they were typed."""
    origin, weights = lexicon.provenance, "chosen" if given["prior"] else given["weights"]
    stems = {"default": lexicon.language or "en", "-": "stdin"}
    name = "-".join(stems.get(one, Path(one.removesuffix(".gz")).stem) for one in lists)
    parts = [
        re.sub(r"\W+", "-", name).strip("-")[:40] or "words",
        ranges(given["lengths"] or (), "+"),
        origin.top and f"top{origin.top}",
        (origin.built_in or weights == "chosen") and weights,
        origin.built_in and given["family_safe"] is False and "all-words",
        origin.phrases and "phrases",
    ]
    defaults = asdict(Options()) | ({"strategy": None} if given["max_bytes"] else {})
    for keyword, option in KEYWORDS.items():
        if option.named and given[keyword] not in (None, defaults[keyword]):
            prefix = "" if keyword == "strategy" else keyword.partition("_")[0]
            parts.append(prefix + _short(given[keyword]))
    parts.append(given["prove"] and "proven")
    return Path("trees", "-".join(str(part) for part in parts if part) + ".msgpack")


def save_aside(data: bytes, path: Path) -> Path:
    """Save an interrupted build, under another name if this one is taken. Returns where."""
    with nullcontext() if is_device(path) else _lock(path):
        path = _free_name(path, "interrupted") if path.is_file() else path
        save(data, path)
    return path


def save_over(data: bytes, path: Path) -> Path | None:
    """Save under a default name. Returns where a file from other words or weights has gone."""
    with _lock(path):
        old = path.read_bytes() if path.is_file() else b""
        kept = None if old in (b"", data) or _same_words(old, data) else _free_name(path, "earlier")
        save_all({kept: old, path: data} if kept else {path: data})
    return kept


def _lock(path: Path) -> FileLock:
    """Builds take turns, or two could both find a name free."""
    return FileLock(path.with_name(".treegen.lock"))


def _same_words(old: bytes, new: bytes) -> bool:
    try:
        return open_file(old).meta.fingerprint == (open_file(new).meta.fingerprint or "unknown")
    except TreeFileError:  # it may be from a later release
        return False


def _free_name(path: Path, label: str) -> Path:
    others = (path.with_stem(f"{path.stem}-{label}-{number}") for number in itertools.count(1))
    return next(other for other in others if not other.exists())


def _short(value: object) -> str:
    if isinstance(value, int) and value and value % 1024 == 0:
        return f"{value >> 20}m" if value % (1 << 20) == 0 else f"{value >> 10}k"
    return str(value).removesuffix(".0")
