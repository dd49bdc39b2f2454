"""From a file to its text, without what is invisible, garbled, or not the letter that it seems."""

import gzip
import io
import re
import sys
import unicodedata
import zlib
from collections import Counter
from contextlib import nullcontext

import webencodings

from treegen.core.errors import TreegenError
from treegen.wordlist.entries import LIMITS, Entries, check_limit, placed, quote
from treegen.wordlist.spans import distinct_chars

GROUP_SPACE = "\u2008"  # for any no-break space within a number, so that it parts no columns
_LINE_ENDS = "\r\v\f\x85\u2028\u2029"
_INVISIBLE = "\x1a\xad\u200b\u200e\u200f\u2060\ufeff"  # Ctrl-Z, soft hyphen, zero widths, marks
_SPACES = "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"
_DIGIT_SPACE = re.compile(f"[{_SPACES}](?<=[0-9].)(?=[0-9]{{3}})")
# Other shapes of the same letters: ligatures, Arabic's joining forms, full-width and styled text.
_SHAPES = re.compile(
    "[µ\ufb00-\ufdef\ufe80-\ufefc\uff21-\uff3a\uff41-\uff5a\U0001d400-\U0001d7cb]+"
)
_LONG_RUN = re.compile("[^\0-\u02ff]{200}")
_MISTAKEN = "latin1", "cp1252", "cp1250", "cp1251"  # what UTF-8 is most often taken for
_LEADS, _TRAILS = (  # what the first two bytes of a character then become
    "".join(bytes(codes).decode(encoding, "ignore") for encoding in _MISTAKEN)
    for codes in (range(0xC2, 0xE0), range(0x80, 0xC0))
)
_LEADS += "àáâ"
_RESAVE = "save it as UTF-8, or name its encoding with --encoding"


def read_bytes(path: str) -> bytes:
    """The content of a file, or of standard input for "-", less any gzip compression."""
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
        data = file.read(LIMITS["bytes"] + 1)
    check_limit(len(data), "bytes")
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LIMITS["bytes"] + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise TreegenError(f"damaged gzip data: {error}") from None
        check_limit(len(data), "bytes", "bytes once unzipped")
    return data


def decode(data: bytes, encoding: str | None) -> str:
    """Unless empty, the text ends with a newline."""
    name = encoding or "UTF-8"
    try:
        text: str = webencodings.decode(data, name, errors="strict")[0]
    except (LookupError, UnicodeEncodeError):
        raise TreegenError(f"--encoding {quote(name)} is unknown: see WHATWG's labels") from None
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise TreegenError(f"line {line} is not {name.upper()}: {_RESAVE}") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise TreegenError(f"line {line} holds a NUL, which text does not: {_RESAVE}")
    check_limit(text.count("\n") or text.count("\r"), "entries", "lines")
    return text if text.endswith("\n") or not text else text + "\n"


def tidy(text: str, chars: str = "") -> str:
    """Composed accents, plain letters, spaces and line ends, and nothing invisible."""
    chars = chars or text
    text = text.replace("\r\n", "\n") if "\r" in chars else text
    if any(space in chars for space in _SPACES):
        text = _DIGIT_SPACE.sub(GROUP_SPACE, text)
    for unwanted, replacement in (_LINE_ENDS, "\n"), (_INVISIBLE, ""), (_SPACES, " "):
        for char in filter(chars.__contains__, unwanted):
            text = text.replace(char, replacement)
    if not text.isascii() and _SHAPES.search(chars):
        text = _SHAPES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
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


def mend(text: str, unit: str) -> tuple[str, str, tuple[str, ...]]:
    """Tidy text, its characters if any is beyond ASCII, and the lines that were encoded twice."""
    chars = "" if text.isascii() else distinct_chars(text)
    first, second = ("".join(set(chars).intersection(kind)) for kind in (_LEADS, _TRAILS))
    if not (first and second and (suspect := re.compile(f"[{first}][{second}]")).search(text)):
        return tidy(text, chars), chars, ()
    from ftfy import fix_encoding  # which is slow, so it sees only the suspect lines

    lines = text.split("\n")
    mended = [fix_encoding(line) if suspect.search(line) else line for line in lines]
    changed = {at + 1: line for at, line in enumerate(lines) if line != mended[at]}
    text = tidy("\n".join(mended))
    return text, distinct_chars(text), placed("mended text encoded as UTF-8 twice", unit, changed)


def screen(entries: Entries, source: str = "", chars: str = "") -> Entries:
    """Skip entries that only look like the list's script. `source` and `chars` are from `mend`."""
    if not source or "\\" in source or ("&" in source and "&#" in source):  # cells, or escapes
        text, chars, notes = mend(entries.text, "entry")
        entries = entries._replace(text=text).noting(notes) if notes else entries
    scripts = {unicodedata.name(char, "").partition(" ")[0] for char in chars if char.isalpha()}
    false = _look_alikes(entries.text) if len(scripts) > 1 else {}
    if not false:
        return entries
    first = list(false.values())[:10]
    lines = {source.count("\n", 0, source.find(t)) + 1: t for t in first if t in source}
    what = f"skipped {len(false):,} with look-alike letters of another script"
    notes = placed(what, "line", lines) or placed(what, "entry", {n + 1: false[n] for n in false})
    return entries.without(false).noting(notes)


def _look_alikes(text: str) -> dict[int, str]:
    """The entries whose letters from outside the text's usual script all pass for its own."""
    from confusable_homoglyphs import categories, confusables

    some = filter(str.isalpha, text[:: len(text) // 5000 + 1])
    usual = [name for name, _ in Counter(map(categories.alias, some)).most_common(1)]
    letters = filter(str.isalpha, distinct_chars(text))
    foreign = {letter for letter in letters if categories.alias(letter) not in (*usual, "COMMON")}
    found = confusables.is_confusable("".join(foreign), greedy=True, preferred_aliases=usual) or ()
    # The Latin script has phonetic signs that look like nearly anything, but in no word.
    if usual == ["LATIN"]:
        found = [match for match in found if any(h["c"].isascii() for h in match["homoglyphs"])]
    if not (alike := {match["character"] for match in found}):
        return {}
    unlike = foreign - alike
    # Where the list has other words of that script, one that is wholly in it is true too.
    return {
        at: entry
        for at, entry in enumerate(text.split("\n"))
        if not alike.isdisjoint(entry) and unlike.isdisjoint(entry)
        if not (unlike and all(c in alike for c in entry if c.isalpha()))
    }
