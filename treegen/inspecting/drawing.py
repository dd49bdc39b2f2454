"""Which form `treegen show` takes, and the bytes of a file in that form."""

import json
from pathlib import Path

from treegen.core.errors import TreegenError
from treegen.inspecting import picture
from treegen.inspecting.subtree import Subtree
from treegen.inspecting.terminal.layout import as_text
from treegen.inspecting.terminal.show import show_text


def form_of(out: Path | None, as_json: bool, as_dot: bool) -> str:
    """A flag overrules a file's suffix, but a picture's name only ever holds a picture."""
    suffix = out.suffix.lower()[1:] if out else ""
    if suffix in picture.FORMS:
        if as_json:
            raise TreegenError(f"--json cannot go in a picture: rename {out}")
        return suffix
    if as_json or as_dot:
        return "json" if as_json else "dot"
    return {"json": "json", "dot": "dot", "gv": "dot"}.get(suffix, "text")


def file_of(found: Subtree, form: str) -> bytes:
    if form in picture.FORMS:
        return picture.show_picture(found, form)
    if form == "dot":
        return picture.show_dot(found).encode()
    text = json.dumps(found, indent=2) if form == "json" else as_text(show_text(found))
    return f"{text}\n".encode()
