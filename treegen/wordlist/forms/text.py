"""From a file to its text, without what is invisible, garbled, or not the letter that it seems."""

import codecs
import gzip
import io
import re
import sys
import unicodedata
import zlib
from collections import Counter
from contextlib import nullcontext
from string import ascii_letters

import numpy as np
import webencodings

from treegen.core.errors import TreegenError
from treegen.wordlist.entries import LIMITS, Doubt, Entries, Reading, check_limit, placed, quote

GROUP_SPACE = "\u2008"  # for any no-break space within a number, so that it parts no columns
_LINE_ENDS = "\r\v\f\x85\u2028\u2029"
_INVISIBLE = "\x1a\xad\u200b\u200e\u200f\u2060\ufeff"  # Ctrl-Z, soft hyphen, zero widths, marks
_SPACES = "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"
_DIGIT_SPACE = re.compile(f"[{_SPACES}](?<=[0-9].)(?=[0-9]{{3}})")
_LONG_RUN = re.compile("[^\0-\u02ff]{200}")
_ENCODINGS = [f"windows-125{last}" for last in "2013456"] + ["iso-8859-2"]
_MISTAKEN = "latin1", "cp1252", "cp1250", "cp1251"  # what UTF-8 is most often taken for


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


def decode(data: bytes, reading: Reading) -> str:
    """Unless empty, the text ends with a newline."""
    name = reading.encoding or "utf-8"
    if not (name.isascii() and webencodings.lookup(name)):
        raise TreegenError(f"--encoding {quote(name)} is unknown: it takes WHATWG's labels")
    if data.startswith(codecs.BOM_UTF32_LE) or b"\0\0\0" in data[:8]:
        raise TreegenError("this is UTF-32, or no text at all: save it as UTF-8")
    try:
        text: str = webencodings.decode(data, name, errors="strict")[0]
        at, fault = data.find(0) if "\0" in text else -1, "holds a NUL"
    except UnicodeDecodeError as error:
        at, fault = error.start, f"is not {name.upper()}"
    if at >= 0:
        line = max(data.count(b"\n", 0, at), data.count(b"\r", 0, at)) + 1
        others = [] if reading.encoding else ["utf-16le", "utf-16be"] if 0 in data else _ENCODINGS
        raise Doubt(f"line {line} {fault}", (reading._replace(encoding=e) for e in others))
    check_limit(text.count("\n") or text.count("\r"), "entries", "lines")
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


def mend(text: str, unit: str) -> tuple[str, tuple[str, ...]]:
    """Decode again the lines that were encoded as UTF-8 twice, and say which."""
    present, pairs = _beyond_ascii(text), []
    for encoding in _MISTAKEN:  # ftfy is slow, so it sees only what could start a UTF-8 sequence
        first = present.intersection(bytes(range(0xC2, 0xE3)).decode(encoding, "ignore"))
        second = present.intersection(bytes(range(0x80, 0xC0)).decode(encoding, "ignore"))
        pairs += [f"[{''.join(first)}][{''.join(second)}]"] if first and second else []
    if not pairs or not (suspect := re.compile("|".join(pairs))).search(text):
        return text, ()
    from ftfy import fix_encoding

    lines = text.split("\n")
    mended = [fix_encoding(line) if suspect.search(line) else line for line in lines]
    changed = {at + 1: line for at, line in enumerate(lines) if line != mended[at]}
    return "\n".join(mended), placed("mended text that was encoded as UTF-8 twice", unit, changed)


def screen(entries: Entries, source: str = "") -> Entries:
    """Skip entries that only look like the list's script, and name their lines in `source`."""
    text, notes = mend(entries.text, "entry")  # as workbooks and escapes may hold it
    entries = entries._replace(text=tidy(text)).noting(notes) if notes else entries
    alike, unlike = _foreign_letters(text)
    texts = entries.text.split("\n")[:-1] if alike else []
    false = {at: t for at, t in enumerate(texts) if alike & set(t) and not unlike & set(t)}
    if not false:
        return entries
    first = list(false.values())[:10]
    lines = {source.count("\n", 0, source.find(t)) + 1: t for t in first if t in source}
    what = f"skipped {len(false):,} with look-alike letters of another script"
    notes = placed(what, "line", lines) or placed(what, "entry", {n + 1: false[n] for n in false})
    kept = "".join(f"{text}\n" for at, text in enumerate(texts) if at not in false)
    counts = None if entries.counts is None else np.delete(entries.counts, list(false))
    return entries._replace(text=kept, counts=counts).noting(notes)


def _foreign_letters(text: str) -> tuple[set[str], set[str]]:
    """The letters outside the text's usual script: those that pass for its own, and the rest."""
    if not (letters := set(filter(str.isalpha, _beyond_ascii(text)))):
        return set(), set()
    from confusable_homoglyphs import categories, confusables

    some = filter(str.isalpha, text[:: len(text) // 5000 + 1])
    usual = [name for name, _ in Counter(map(categories.alias, some)).most_common(1)]
    letters |= {letter for letter in ascii_letters if letter in text}
    foreign = {letter for letter in letters if categories.alias(letter) not in (*usual, "COMMON")}
    found = confusables.is_confusable("".join(foreign), greedy=True, preferred_aliases=usual) or ()
    # The Latin script has phonetic signs that look like nearly anything, but in no word.
    real = (
        f for f in found if usual != ["LATIN"] or any(h["c"].isascii() for h in f["homoglyphs"])
    )
    alike = {match["character"] for match in real}
    return alike, foreign - alike


def _beyond_ascii(text: str) -> set[str]:
    """The distinct characters. `set(text)` would take longer than the rest of the reading."""
    if text.isascii():
        return set()
    rest = text.encode(errors="ignore").translate(None, bytes(range(128))).decode()
    seen = np.zeros(sys.maxunicode + 1, dtype=np.bool_)
    seen[np.frombuffer(rest.encode("utf-32-le"), dtype="<u4")] = True
    return set(map(chr, np.flatnonzero(seen)))
