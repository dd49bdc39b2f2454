"""Fill the templates that stand beside this file, in a folder for each target."""

import base64
import re
from collections.abc import Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from player.terminal import printable
from treegen.exporting.payload import Payload
from treegen.setting import small_list


def render(template: str, payload: Payload, **more: object) -> str:
    values = payload._asdict() | {"NAME": payload.name.upper()} | more
    return _ENVIRONMENT.get_template(template + ".j2").render(values)


def _pieces(data: bytes, size: int) -> Iterator[bytes]:
    return (data[at : at + size] for at in range(0, len(data), size))


def one_line(text: str) -> str:
    """Text from a user's file, with no line breaks and no control characters."""
    return printable(" ".join(text.split()))


def _comment(text: str) -> str:
    """Text that cannot end a C or Python comment, join two lines or form a trigraph."""
    plain = one_line(text).replace("\\", "/")
    return re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", plain)


def _c_string(text: bytes) -> str:
    """For a literal. Octal escapes, unlike hexadecimal ones, end after three digits."""
    return re.sub(rb"[^\w ',.!-]", lambda byte: b"\\%03o" % ord(byte[0]), text).decode()


_ENVIRONMENT = Environment(
    loader=PackageLoader("treegen.exporting", "."),
    autoescape=select_autoescape(["html.j2"]),
    undefined=StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ENVIRONMENT.filters.update(
    base64=lambda data: base64.b64encode(data).decode(),
    c_rows=lambda data: (",".join(map(str, row)) + "," for row in _pieces(data, 24)),
    c_string=_c_string,
    comment=_comment,
    one_line=one_line,
    pieces=_pieces,
    small_list=small_list,
    python_rows=lambda data: map(repr, _pieces(data, 24)),
)
