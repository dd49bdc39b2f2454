"""Put an export's files in a folder, once it is clear that all of them can go there."""

import os
from collections.abc import Mapping
from pathlib import Path

from treegen.core.errors import TreegenError
from treegen.format.saving import save


def write_all(
    files: Mapping[str, str | bytes], folder: Path, force: bool, source: Path | None
) -> list[Path]:
    contents = {
        folder / name: data.encode() if isinstance(data, str) else data
        for name, data in files.items()
    }
    for path, data in contents.items():
        _check_place(path)
        if source and path.exists() and path.samefile(source) and path.read_bytes() != data:
            raise TreegenError(f"the export would overwrite its own tree file, {path}")
    taken = [str(path) for path in contents if os.path.lexists(path)]
    if taken and not force:
        others = (
            f" and {len(taken) - 1} more of the export's files exist" if taken[1:] else " exists"
        )
        raise TreegenError(f"{taken[0]}{others}; nothing was written. Use --force to overwrite.")
    for path, data in contents.items():
        save(data, path)
    return list(contents)


def _check_place(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise TreegenError(f"cannot write {path}: it is not a file")
    parents = Path(os.path.realpath(path)).parents
    folder = next(parent for parent in parents if os.path.lexists(parent))
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise TreegenError(f"cannot write {path}: {folder} is not a folder that you can write to")
