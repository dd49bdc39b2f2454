"""A list of the user's becomes a whole game, which sets its entries and guesses them."""

from dataclasses import replace
from typing import Any, NamedTuple

from treegen.building.driver import build
from treegen.format.opened import open_file
from treegen.hinting.model import model_of, split_phrase, with_phrases
from treegen.hinting.packing import pack_hints
from treegen.setting.secret_lists import own_lists, reading_notes
from treegen.weighing import Part, combine, read_words

_BACKUP_WORDS = 20_000
_FOR_BOTH = {"alphabet", "encoding", "exclude", "fold_accents"}
_TABLE_BYTES = 1 << 14
_ENTRIES_SHARE = 0.8  # in the hints, beside the half that their words have of the rest
_TIGHT_LIVES = 3  # a short list is always won with more, by any tree


class Themed(NamedTuple):
    trees: bytes
    hints: bytes
    leading: bytes  # trees of the one-word entries alone, searched to win the most
    notes: list[str]


def themed_game(source: Any, reading: dict[str, Any]) -> Themed:
    """The language's likeliest words back the entries up."""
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
    parts = (split_phrase(entry, lexicon.alphabet.letters) for entry in entries)
    leading = model.spelling  # which has no trees
    if lone := [words[0] for words in parts if len(words) == 1 and "'" not in words[0]]:
        words = read_words(dict.fromkeys(lone, 1), alphabet=lexicon.alphabet)
        file = open_file(build(words, strategy="most-wins", lives=_TIGHT_LIVES, fallback=0))
        leading = file.repacked({}, dict.fromkeys(file.contents.trees))
    notes = reading_notes(own)
    if "language" not in reading:
        notes.append("If the list is not in English, export it again with --language CODE.")
    return Themed(trees, pack_hints(model), leading, notes)
