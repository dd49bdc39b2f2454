"""Read the stems of a Hunspell dictionary: a count, then `stem/FLAGS` lines."""

import re
from pathlib import Path

from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms.text import decode
from treegen.wordlist.notes import skipped

START = re.compile(rb"(?:\xef\xbb\xbf)?[0-9]+ *[\r\n][^/]*/")


def read_dictionary(data: bytes, path: Path, reading: Reading) -> Entries:
    """An .aff file at `path` names the encoding, and the flags of stems that are no words."""
    from spylls.hunspell import readers

    found = path.is_file()
    limits.check(found and path.stat().st_size, limits.MAX_BYTES, "bytes in its .aff file")
    try:
        rules, context = readers.read_aff(readers.FileReader(str(path), "latin1") if found else [])
        named = None if rules.SET == "Windows-1252" else rules.SET  # the library's default
        text = decode(data, named.removeprefix("microsoft-") if named else reading.encoding)
        lines = enumerate((s.strip() for s in text.split("\n") if s[:1].strip("#\t")), 1)
        stems = readers.read_dic(lines, aff=rules, context=context).words
    except (ValueError, LookupError, TypeError, re.error) as error:
        raise TreegenError(printable(f"with {path.name}: " * found + str(error))) from None
    forbidden = {stem.stem for stem in stems if rules.FORBIDDENWORD in stem.flags}
    bound, words, others = {rules.NEEDAFFIX, rules.ONLYINCOMPOUND}, list[str](), list[str]()
    for stem in stems:
        (others if stem.stem in forbidden or bound & stem.flags else words).append(stem.stem)
    notes = skipped("stem", "marked as no word", others) if found else ["found no .aff file for it"]
    return Entries.of(words, None, ["read Hunspell stems, without what affixes make", *notes])
