"""Read the stems of a Hunspell dictionary: a count, then `stem/FLAGS` lines."""

import io
import re
from pathlib import Path
from typing import Any

from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.wordlist.entries import Entries, Reading, skipped
from treegen.wordlist.forms.text import decode, read_bytes, tidy

_START = re.compile(rb"(?:\xef\xbb\xbf)?[0-9]+ *[\r\n][^/]*/")
_SET = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?(\S+)")


def _affix_files(path: Path) -> list[Path]:
    return [found for end in (".aff", ".aff.gz") if (found := path.with_suffix(end)).is_file()]


def is_dictionary(path: Path, data: bytes) -> bool:
    named = path.suffix.lower() == ".dic" and (b"/" in data or _affix_files(path))
    return bool(named or _START.match(data))


def read_dictionary(path: Path, data: bytes, reading: Reading) -> Entries:
    """The .aff file beside it names the encoding, and the flags of stems that are no words."""
    from spylls.hunspell import readers

    files = _affix_files(path)[:1]
    affixes = b"".join(read_bytes(str(file)) for file in files).removeprefix(b"\xef\xbb\xbf")
    encoding = match[1].decode("latin1") if (match := _SET.search(affixes)) else reading.encoding
    try:
        rules_text = affixes.decode(encoding or "latin1", "surrogateescape")
        source = readers.file_reader.BaseReader(io.StringIO(rules_text))
        source.reset_encoding = lambda _: None  # Python does not know Hunspell's names for them
        rules, context = readers.read_aff(source)
        lines = tidy(decode(data, encoding)).split("\n")
        numbered = enumerate((line.strip() for line in lines if line[:1].strip("#/\t")), 1)
        stems = readers.read_dic(numbered, aff=rules, context=context).words
    except (ValueError, LookupError, TypeError, re.error) as error:
        where = "".join(f"with {file.name}: " for file in files)
        raise TreegenError(printable(f"{where}{error}")) from None
    # A stem that needs an affix is still a word if it takes one that changes nothing.
    bound = {rules.NEEDAFFIX, rules.ONLYINCOMPOUND}
    every = (affix for group in (*rules.SFX.values(), *rules.PFX.values()) for affix in group)
    zero: dict[str, list[Any]] = {}
    for affix in (a for a in every if a.add == a.strip and not bound & a.flags):
        zero.setdefault(affix.flag, []).append(affix.cond_regexp)
    forbidden = {stem.stem for stem in stems if rules.FORBIDDENWORD in stem.flags}
    words, others = list[str](), list[str]()
    for stem in stems:
        takes_zero = (test.search(stem.stem) for flag in stem.flags for test in zero.get(flag, ()))
        free = rules.NEEDAFFIX not in stem.flags or any(takes_zero)
        is_word = free and rules.ONLYINCOMPOUND not in stem.flags and stem.stem not in forbidden
        (words if is_word else others).append(stem.stem)
    notes = skipped("stem", "marked as no word", others) if files else ["found no .aff file for it"]
    return Entries.of(words, None, ["read Hunspell stems, without what affixes make", *notes])
