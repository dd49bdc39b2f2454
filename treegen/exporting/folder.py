"""The folder that an export goes into: which of its files may be replaced, and which must stay.

Most exported files cannot say who wrote them, and none can say whether it was edited since. So an
export leaves a hidden record of their checksums, as an installer does.
"""

import json
import zlib
from contextlib import suppress
from pathlib import Path

from treegen.core.errors import TreegenError
from treegen.core.saving import check_overwrite, same_file, save_all

Files = dict[str, str | bytes]  # by their paths within the folder

_RECORD_VERSION = 1
_MANIFESTS = ("CMakeLists.txt", "manifest.py", "package.json", "pyproject.toml")
# Files that are only a start for the user's own. No other file depends on what they hold.
_STARTERS = (*_MANIFESTS, "library.*", "*_example.*", "*.ino")


class Written(list[Path]):
    """The paths that an export wrote, with `notes` on anything that the user should know."""

    def __init__(self) -> None:
        self.notes: list[str] = []


def signature(name: str, target: str) -> str:
    """The sentence by which a later export knows a manifest as its own."""
    return f"Written by treegen export --to {target} --name {name}."


class ExportFolder:
    def __init__(self, path: Path, name: str, target: str, source: str | None) -> None:
        self.path, self.texts_file = path, path / f"{name}_texts.json"
        self.absorbed: list[Path] = []  # files whose edits the new export holds
        self._source, self._signature = source, signature(name, target).encode()
        self._record = path / f".{name}-{target}.export"
        # Of the last export: its files' checksums, and the page's texts before the user's edits.
        self._checksums, self.default_texts = self._recorded()

    def is_source(self, path: Path) -> bool:
        return self._source is not None and same_file(path, self._source)

    def write(self, files: Files, force: bool) -> Written:
        """Write all the files that may be written, or none."""
        written, copies = Written(), {}
        contents = {
            self.path / name: data.encode() if isinstance(data, str) else data
            for name, data in files.items()
        }
        for path in self._foreign_manifests(list(contents)):
            del contents[path]
            written.notes.append(
                f"Left out {path.name}, since {self.path} holds other files. "
                "For a package, export to a folder of its own."
            )
        record = self._record_of(contents)
        for path, data in list(contents.items()):
            old = path.read_bytes() if path.is_file() else None
            if old is not None and _checksum(old) == _checksum(data):
                continue
            ours = old is None or _checksum(old) == self._checksums.get(path)
            edited, starter = path in self._checksums, any(map(path.match, _STARTERS))
            if ours or path in self.absorbed:
                check_overwrite(path, bool, [self._source], force=True)
            elif edited and starter:
                del contents[path]
                written.notes.append(f"Kept {path}, which you edited. Delete it to get a new one.")
            elif edited and not force:
                raise TreegenError(f"{path} was edited; --force would set it aside for a new one")
            else:
                check_overwrite(path, lambda _: False, [self._source], force)
                if old and (edited or starter or path == self.texts_file):
                    copy = path.with_name(f"{path.name}.{_checksum(old)}.old")
                    copies[copy] = old
                    written.notes.append(f"Set your {path.name} aside as {copy}.")
        save_all(copies | contents | {self._record: record})
        self._remove_leftovers(files)
        written.extend(contents)
        return written

    def _foreign_manifests(self, paths: list[Path]) -> list[Path]:
        """The manifests, if the folder is another project's or another export's.

        Even a new one would do harm there: a package.json decides how Node reads the files around
        it, and a pyproject.toml overrules a setup.py.
        """
        manifests = [path for path in paths if path.name in _MANIFESTS]
        if not self.path.is_dir() or self._checksums.keys() & manifests:
            return []
        if present := [path for path in manifests if path.exists()]:
            ours = all(path.is_file() and self._signature in path.read_bytes() for path in present)
        else:
            names = {path.relative_to(self.path).parts[0] for path in paths}
            others = (path for path in self.path.iterdir() if path.name not in names)
            ours = all(path.name.startswith(".") or self.is_source(path) for path in others)
        return [] if ours else manifests

    def _remove_leftovers(self, files: Files) -> None:
        """Such as a hint file that is no longer asked for, which the notices no longer cover."""
        for path in self._checksums.keys() - {self.path / name for name in files}:
            with suppress(OSError):
                if _checksum(path.read_bytes()) == self._checksums[path]:
                    path.unlink()

    def _record_of(self, contents: dict[Path, bytes]) -> bytes:
        sums = {p.relative_to(self.path).as_posix(): _checksum(d) for p, d in contents.items()}
        record = {"version": _RECORD_VERSION, "files": sums, "texts": self.default_texts}
        return json.dumps(record, indent=2).encode()

    def _recorded(self) -> tuple[dict[Path, str], dict[str, str]]:
        """What the last export wrote. Without a sound record, no file counts as ours."""
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            record = json.loads(self._record.read_bytes())
            sums = {self.path / name: checksum for name, checksum in record["files"].items()}
            inside = all(path.resolve().is_relative_to(self.path.resolve()) for path in sums)
            if record["version"] == _RECORD_VERSION and inside:
                return sums, dict(record.get("texts", {}))
        return {}, {}


def _checksum(data: bytes) -> str:
    """Line endings do not count, since git may change them."""
    return format(zlib.crc32(data.replace(b"\r\n", b"\n")), "08x")
