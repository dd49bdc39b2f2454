"""A list of the user's becomes a whole game: trees that set its entries, and hints that guess them.

Nothing is searched or fitted to a budget, so it takes seconds in any language.
"""

from dataclasses import replace
from typing import Any

from treegen.building.driver import build
from treegen.format.opened import open_file
from treegen.hinting.model import model_of, with_phrases
from treegen.hinting.packing import pack_hints
from treegen.setting.secret_lists import own_lists
from treegen.weighing import Part, combine, read_words

_BACKUP_WORDS = 20_000
_FOR_BOTH = {"alphabet", "encoding", "exclude", "fold_accents"}
_TABLE_BYTES = 1 << 14
_ENTRIES_SHARE = 0.8  # in the hints, beside the half that their words have of the rest


def themed_game(source: Any, reading: dict[str, Any]) -> tuple[bytes, bytes]:
    """A tree file and a hint file. The language's likeliest words back the entries up."""
    lexicon = own = read_words(source, **reading)
    shared = {key: reading[key] for key in reading.keys() & _FOR_BOTH}
    backup = read_words(language=own.language, top=_BACKUP_WORDS, **shared)
    if 2 * len(own.in_alphabet(backup.alphabet)) > len(own):  # or it is in another script
        lexicon = replace(combine([Part(), Part()], [own, backup]), typed=own.typed)
    trees = build(lexicon, strategy="entropy", fallback=_TABLE_BYTES)
    entries = [lexicon.alphabet.play(entry) for one in own_lists(lexicon) for entry in one.secrets]
    model = model_of(lexicon, open_file(trees).contents.fallback)
    if entries:
        model = with_phrases(model, dict.fromkeys(entries, 1), _ENTRIES_SHARE)
    return trees, pack_hints(model)
