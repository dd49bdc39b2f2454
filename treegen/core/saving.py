"""What a command may overwrite, and how it writes so that a failure leaves what was there."""

import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from secrets import token_hex

from treegen.core.errors import TreegenError

_HEAD_BYTES = 1 << 16


def check_overwrite(
    out: Path, is_ours: Callable[[bytes], object], inputs: Iterable[object], force: bool
) -> None:
    """The rule of every command: a file of the kind that it writes is replaced, any other only
    by force, and an input never.

    `is_ours` knows that kind by a file's first 64 KiB. An input is a path, - for standard input,
    None, or a tuple or list of those.
    """
    check_writable(out)
    if not out.is_file():
        return
    if any(_is_input(out, given) for given in inputs):
        raise TreegenError(f"writing {out} would overwrite an input; name another file with --out")
    with out.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if head and not (force or is_ours(head)):  # an empty file, as from mktemp, has nothing to lose
        raise TreegenError(
            f"{out} exists, and is not a file that this command writes; --force would overwrite it"
        )


def _is_input(out: Path, given: object) -> bool:
    if type(given) is tuple or type(given) is list:  # a named tuple stands for one input
        return any(_is_input(out, one) for one in given)
    return bool(given) and same_file(out, 0 if given == "-" else str(given))


def same_file(path: Path, other: str | int) -> bool:
    """`other` is a path or a file descriptor."""
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.stat(other))
    return False


def save(data: bytes, path: str | os.PathLike[str]) -> None:
    """Write all the bytes or none, making the folder if need be."""
    if is_device(Path(path)):
        Path(path).write_bytes(data)
    else:
        save_all({Path(path): data})


def save_all(files: Mapping[Path, bytes]) -> None:
    """Write every file or none. Each old file stays under its name until one rename replaces it.

    The files land in order and are taken back in reverse, so however this is stopped, even while
    it takes them back, a file is new only if all before it are.
    """
    for path in files:
        check_writable(path)
    with ExitStack() as scraps:

        def draft(data: bytes, path: Path) -> Path:
            scrap = path.resolve().with_name(f".treegen-{token_hex(8)}.tmp")
            scraps.callback(scrap.unlink, missing_ok=True)
            _write(data, scrap, path)
            return scrap

        new = {path.resolve(): draft(data, path) for path, data in files.items()}
        undoable = list(new) if len(new) > 1 else []  # a lone file needs no way back
        old = {path: draft(path.read_bytes(), path) for path in undoable if path.is_file()}
        try:
            for path, scrap in new.items():
                scrap.replace(path)
        except BaseException:
            for path in [path for path in reversed(undoable) if not new[path].exists()]:
                old[path].replace(path) if path in old else path.unlink()
            raise


def check_writable(path: Path) -> None:
    """Refuse now what would otherwise fail after long work."""
    if is_device(path):
        return
    if path.is_dir():
        raise TreegenError(f"cannot write {path}: it is not a file")
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise TreegenError(f"cannot write {path}: it is read-only")
    parents = Path(os.path.realpath(path)).parents
    folder = next(parent for parent in parents if os.path.lexists(parent))
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise TreegenError(f"cannot write {path}: {folder} is not a folder that you can write to")


def is_device(path: Path) -> bool:
    """Or a pipe. It is written to, and never replaced."""
    return path.exists() and not (path.is_file() or path.is_dir())


def _write(data: bytes, draft: Path, path: Path) -> None:
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
