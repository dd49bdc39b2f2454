"""Put an export's files in a folder, once it is clear that all of them can go there."""

import os
from collections.abc import Mapping
from pathlib import Path

from treegen.core.errors import TreegenError
from treegen.format.saving import check_writable, save_all


def write_all(
    files: Mapping[str, str | bytes], folder: Path, force: bool, source: Path | None
) -> list[Path]:
    contents = {
        folder / name: data.encode() if isinstance(data, str) else data
        for name, data in files.items()
    }
    for path, data in contents.items():
        check_writable(path)
        if source and path.exists() and path.samefile(source) and path.read_bytes() != data:
            raise TreegenError(f"the export would overwrite its own tree file, {path}")
    taken = [str(path) for path in contents if os.path.lexists(path)]
    if taken and not force:
        others = (
            f" and {len(taken) - 1} more of the export's files exist" if taken[1:] else " exists"
        )
        raise TreegenError(f"{taken[0]}{others}; nothing was written. Use --force to overwrite.")
    save_all(contents)
    return list(contents)
