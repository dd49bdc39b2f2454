"""Manifests, such as package.json, which have fixed names and speak for their whole folder."""

from pathlib import Path

from treegen.exporting.rendering import Files

MANIFESTS = {
    "c": ("CMakeLists.txt",),
    "js": ("package.json",),
    "python": ("pyproject.toml",),
    "micropython": ("manifest.py", "package.json"),
}  # an Arduino library has a folder of its own


def signature(name: str, target: str) -> str:
    """The sentence by which a later export knows a manifest as its own."""
    return f"Written by treegen export --to {target} --name {name}."


def fitting(files: Files, name: str, target: str, folder: Path, source: Path | None) -> Files:
    """The files, without the manifests if the folder is another project's or another export's.

    Even a new manifest would do harm there: a package.json decides how Node reads the files around
    it, and a pyproject.toml overrules a setup.py.
    """
    manifests = MANIFESTS.get(target, ())
    if not manifests or not folder.is_dir():
        return files
    if present := [folder / path for path in manifests if (folder / path).exists()]:
        mark = signature(name, target).encode()
        is_ours = all(path.is_file() and mark in path.read_bytes() for path in present)
    else:
        ours = {Path(path).parts[0] for path in files}
        is_ours = all(
            path.name in ours or path.name.startswith(".") or path.resolve() == source
            for path in folder.iterdir()
        )
    return {path: text for path, text in files.items() if is_ours or path not in manifests}
