"""Read the stems of a Hunspell dictionary: a count, then `stem/FLAGS` lines."""

import re
from collections.abc import Sequence
from pathlib import Path

from treegen.core.errors import TreegenError
from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms.text import decode
from treegen.wordlist.notes import quote, skipped

_NOTE = "read Hunspell stems, without the forms that affixes make"


def read_dictionary(data: bytes, path: Path, reading: Reading) -> Entries:
    """The .aff file names the encoding, and the flags of stems that are no words."""
    from spylls.hunspell import readers

    limits.check(path.stat().st_size, limits.MAX_BYTES, "bytes in its .aff file")
    try:
        rules, context = readers.read_aff(readers.FileReader(str(path), "latin1"))
        named = None if rules.SET == "Windows-1252" else rules.SET  # the library's default
        text = decode(data, named.removeprefix("microsoft-") if named else reading.encoding)
        lines = ((n, s.strip()) for n, s in enumerate(text.split("\n"), 1) if s[:1].strip())
        stems = readers.read_dic(lines, aff=rules, context=context).words
    except (ValueError, LookupError, TypeError, re.error) as error:
        raise TreegenError(f"{quote(path.name)} cannot be used: {quote(str(error))}") from None
    forbidden = {stem.stem for stem in stems if rules.FORBIDDENWORD in stem.flags}
    bound = {rules.NEEDAFFIX, rules.ONLYINCOMPOUND}
    words, others = list[str](), list[str]()
    for stem in stems:
        (others if stem.stem in forbidden or bound & stem.flags else words).append(stem.stem)
    return Entries.of(words, None, [_NOTE, *skipped("stem", "marked as no word", others)])


def read_stems(lines: Sequence[str]) -> Entries:
    """With no .aff file the flags mean nothing. An indented line is a comment."""
    body = lines[lines[0].strip().isdigit() :]
    stems = (re.split(r"[/\t]| [a-z]{2}:", line, maxsplit=1)[0].strip() for line in body)
    warning = "found no .aff file beside it, so stems that are no words are kept"
    return Entries.of(list(filter(None, stems)), None, [_NOTE, warning])
