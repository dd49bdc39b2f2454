"""From a file to its text, with one kind of line end and no invisible characters."""

import codecs
import gzip
import io
import re
import sys
import unicodedata
import zlib
from contextlib import nullcontext

import webencodings

from treegen.core.errors import TreegenError
from treegen.wordlist import limits
from treegen.wordlist.notes import quote

_LINE_ENDS = "\r\v\f\x85\u2028\u2029"
_INVISIBLE = "\x1a\xad\u200b\u200e\u200f\u2060\ufeff"  # Ctrl-Z, soft hyphen, zero widths, marks
_SPACES = "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"
_DIGIT_SPACE = re.compile(f"[{_SPACES}](?<=[0-9].)(?=[0-9]{{3}})")
_LONG_RUN = re.compile("[^\0-\u02ff]{200}")
_ENCODINGS = (
    "--encoding windows-1252 for Western European text, windows-1250 or iso-8859-2 for Central "
    "European, windows-1251 for Cyrillic, windows-1253 for Greek or windows-1254 for Turkish"
)
GROUP_SPACE = "\u2008"  # for any no-break space within a number, so that it parts no columns


def read_bytes(path: str) -> bytes:
    """The content of a file, or of standard input for "-", less any gzip compression."""
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
        data = file.read(limits.MAX_BYTES + 1)
    limits.check(len(data), limits.MAX_BYTES, "bytes")
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise TreegenError(f"damaged gzip data: {error}") from None
        limits.check(len(data), limits.MAX_BYTES, "bytes once unzipped")
    return data


def decode(data: bytes, encoding: str | None) -> str:
    """Tidy text. Unless empty, it ends with a newline."""
    if encoding is not None and not (encoding.isascii() and webencodings.lookup(encoding)):
        raise TreegenError(f"--encoding {quote(encoding)} is unknown: pass {_ENCODINGS}")
    if data.startswith(codecs.BOM_UTF32_LE) or b"\0\0\0" in data[:8]:
        raise TreegenError("this is UTF-32, or no text at all: save it as UTF-8")
    try:
        text = tidy(webencodings.decode(data, encoding or "utf-8", errors="strict")[0])
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        line = max(before.count(b"\n"), before.count(b"\r")) + 1
        name = error.encoding if error.encoding.startswith("utf") else encoding or ""
        if name != "utf-8" or b"\0" not in data:
            raise TreegenError(f"line {line} is not {name.upper()}: pass {_ENCODINGS}") from None
        text = data.decode("latin1")  # only to find the NUL
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise TreegenError(
            f"line {line} holds a NUL, so this is not text, or it is UTF-16 with no "
            "byte-order mark: then pass --encoding utf-16le or --encoding utf-16be"
        )
    limits.check(text.count("\n"), limits.MAX_ENTRIES, "lines")
    return text if text.endswith("\n") or not text else text + "\n"


def tidy(text: str) -> str:
    """Composed accents, plain spaces and line ends, and nothing invisible."""
    text = text.replace("\r\n", "\n") if "\r" in text else text
    if any(space in text for space in _SPACES):
        text = _DIGIT_SPACE.sub(GROUP_SPACE, text)
    for chars, replacement in (_LINE_ENDS, "\n"), (_INVISIBLE, ""), (_SPACES, " "):
        for char in chars:
            text = text.replace(char, replacement)
    if unicodedata.is_normalized("NFC", text):
        return text
    # Composing is quadratic in a run of accents. A grapheme joiner ends any run that no word has.
    return unicodedata.normalize("NFC", _LONG_RUN.sub("\\g<0>\u034f", text))


def as_cell(value: object) -> str:
    """A parser's value as text. A fraction's exponent shows that 1.125 has a decimal point."""
    if isinstance(value, str):
        plain = value.isascii() and value.isprintable()
        return (value if plain else tidy(value).replace("\n", " ")).strip()
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else f"{value:.16e}"
    return str(value) if type(value) is int and abs(value) < 1e308 else ""
