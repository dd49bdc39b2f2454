"""Where a build goes when it is not told, so that it replaces no different build."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from player import TreeFileError
from treegen.building.options import Options
from treegen.core.lexicon import Lexicon
from treegen.core.wording import ranges
from treegen.format.opened import open_file
from treegen.weighing import Part

Lists = str | tuple[Part, ...] | None  # as --words gives them

_PREFIXES = {
    "strategy": "",
    "lives": "lives",
    "effort": "effort",
    "time_limit": "time",
    "fallback": "fallback",
    "unknown_share": "unknown",
    "max_bytes": "max",
}


def default_path(
    source: Lists,
    lexicon: Lexicon,
    lengths: Sequence[int] | None,
    top: int | None,
    options: Options,
) -> Path:
    """A name such as trees/en-5.msgpack or trees/animals-4-8-most-wins.msgpack."""
    stems = {"default": lexicon.language or "en", "-": "stdin"}
    lists = map(str, source if isinstance(source, tuple) else [source or "default"])
    name = "-".join(stems.get(one, Path(one.removesuffix(".gz")).stem) for one in lists)
    name = re.sub(r"\W+", "-", name).strip("-")[:40] or "words"
    parts = [name, ranges(lengths or (), "+"), f"top{top}" if top else ""]
    parts.append("chosen" if lexicon.weighting == "chosen" else "")
    for field in fields(options):
        value = getattr(options, field.name)
        if field.name in _PREFIXES and value != field.default:
            parts.append(_PREFIXES[field.name] + _short(value))
    parts.append("proven" if options.prove else "")
    return Path("trees", "-".join(filter(None, parts)) + ".msgpack")


def for_list(path: Path, fingerprint: bytes) -> Path:
    """The path, unless it holds the trees of another list; then one named after this list too."""
    try:
        taken = open_file(path).meta.fingerprint != fingerprint
    except (OSError, TreeFileError):
        taken = False
    return path.with_stem(f"{path.stem}-{fingerprint.hex()}") if taken else path


def beside(path: Path) -> Path:
    """The path if it is free, or else a free one next to it."""
    others = (path.with_stem(f"{path.stem}-interrupted-{number}") for number in itertools.count(1))
    return next(other for other in itertools.chain([path], others) if not other.exists())


def _short(value: object) -> str:
    if isinstance(value, int) and value and value % 1024 == 0:
        return f"{value >> 20}m" if value % (1 << 20) == 0 else f"{value >> 10}k"
    return str(value).removesuffix(".0")
