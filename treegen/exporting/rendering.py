"""The text of exported files: the players' own sources, and the templates around them."""

import base64
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from player.terminal import printable
from treegen.core.resources import PLAYER_FOLDER

if TYPE_CHECKING:
    from jinja2 import Environment

    from treegen.exporting.payload import Payload

Files = dict[str, str | bytes]  # by their paths within the export's folder


def player_source(path: str) -> str:
    """A file of the `player` package, such as "js/hangman.js"."""
    return (PLAYER_FOLDER / path).read_text(encoding="utf-8")


def renamed_c(source: str, name: str) -> str:
    """C source with the prefix of every symbol, macro and file changed."""
    return re.sub(
        r"\b(hangman(?=_|\.[ch]\b)|HANGMAN(?=_))",
        lambda match: name.upper() if match[0].isupper() else name,
        source,
    )


def render(template: str, payload: "Payload", **more: object) -> str:
    values = payload._asdict() | {"NAME": payload.name.upper()} | more
    return _environment().get_template(template + ".j2").render(values)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

    environment = Environment(
        loader=PackageLoader("treegen.exporting", "."),
        autoescape=select_autoescape(["html.j2"]),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        base64=lambda data: base64.b64encode(data).decode(),
        c_rows=lambda data: (",".join(map(str, row)) + "," for row in _pieces(data, 24)),
        comment=_comment,
        pieces=_pieces,
        printable=printable,
        python_rows=lambda data: map(repr, _pieces(data, 24)),
    )
    return environment


def _pieces(data: bytes, size: int) -> Iterator[bytes]:
    return (data[at : at + size] for at in range(0, len(data), size))


def _comment(text: str) -> str:
    """Text that cannot end a C or Python comment, join two lines or form a trigraph."""
    plain = printable(" ".join(text.split())).replace("\\", "/")
    return re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", plain)
