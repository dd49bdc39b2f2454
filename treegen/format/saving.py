"""Write a file so that a failure leaves what was there."""

import os
import shutil
from pathlib import Path


def save(data: bytes, path: str | os.PathLike[str]) -> None:
    """Write all the bytes or none, making the folder if need be."""
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(data)  # a pipe or a device, which must not be replaced
        return
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".treegen-{os.getpid()}.tmp")
    try:
        with open(draft, "wb") as file:
            file.write(data)
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
