"""Where secrets come from: a language's own list, a user's entries, or a tree file's record.

A list of words that a guesser should expect is no source: it has names, scraps and worse.
"""

import os
import re
import zlib
from collections.abc import Callable, Collection, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from player.files import locate
from player.game import MAX_BOARD
from player.treefile import BLANK, MAGIC, damaged
from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LENGTH, Alphabet, Lexicon
from treegen.core.provenance import Provenance
from treegen.core.resources import DATA
from treegen.format.opened import OpenFile, open_file
from treegen.playing.lists import known_words
from treegen.weighing import read_words
from treegen.wordlist.entries import skipped
from treegen.wordlist.languages import blocked_words, find_language
from treegen.wordlist.spelling import Spelling, is_break, is_letter

MOST_SECRETS = 6000  # of an own list
_WORD_BYTES = 8  # ample for a word of a whole tree
_LEAST_ROOM = 0.02  # of a byte budget
_OF_SPLITTING = re.compile("took the words of|with digits or other signs")  # in a reader's note


class SecretList(NamedTuple):
    share: float  # of the draws
    is_ranked: bool  # whether the most familiar come first
    secrets: list[str]  # as they are spelt


class Stock(NamedTuple):
    """All that a draw may set, and how the game spells it."""

    lists: list[SecretList]
    alphabet: Alphabet
    language: str | None
    notes: Sequence[str] = ()

    def keeping(self, wanted: Callable[[str], bool]) -> "Stock":
        kept = [one._replace(secrets=list(filter(wanted, one.secrets))) for one in self.lists]
        return self._replace(lists=[one for one in kept if one.secrets])

    def cells(self, secret: str) -> str:
        """The letters that its board hides."""
        return "".join(filter(self.alphabet.letters.__contains__, self.alphabet.play(secret)))

    def of_lengths(self, lengths: Collection[int]) -> "Stock":
        return self.keeping(lambda secret: len(self.cells(secret)) in lengths)

    def without(self, entries: list[str]) -> "Stock":
        """Less those entries, and any phrase that has one as a word."""
        out = {tuple(_words(entry, self.alphabet)) for entry in entries}

        def is_left(secret: str) -> bool:
            words = _words(secret, self.alphabet)
            return out.isdisjoint([tuple(words), *zip(words)])

        return self.keeping(is_left)


def built_in(language: str | None) -> list[str]:
    """By default the English secrets, the most familiar first. Most languages have none."""
    path = DATA / "secrets" / f"{find_language(language or 'en').code}.txt"
    return path.read_text("utf-8").splitlines() if path.exists() else []


def is_tree_file(source: Any, reading: dict[str, Any]) -> bool:
    """Or else it is a list, which the options in `reading` are for."""
    is_tree = isinstance(source, bytes | bytearray | memoryview | OpenFile)
    if isinstance(source, str | os.PathLike):
        is_tree = (path := locate(source)).endswith(".msgpack")
        if not is_tree and os.path.isfile(path):
            with open(path, "rb") as file:
                is_tree = file.read(1 + len(MAGIC)).endswith(MAGIC)
    if is_tree and reading:
        raise TreegenError(f"--{min(reading).replace('_', '-')} is for a list, not a tree file")
    return is_tree


def stock_of(source: Any, reading: dict[str, Any]) -> Stock:
    """Of a tree file, of lists, or with neither of a language."""
    if is_tree_file(source, reading):
        return stock_in(open_file(source))
    if source is None and reading.keys() <= {"language"}:
        language = find_language(reading.get("language", "en"))
        spelling = Spelling(language, language.fold_accents)
        alphabet = spelling.alphabet(spelling.completed(""), "")
        return _stock([], built_in(language.code), alphabet, language.code)
    lexicon = read_words(source, **reading)
    ours = _among(lexicon, built_in(lexicon.language)) if _has_built_in(lexicon.provenance) else []
    stock = _stock(own_lists(lexicon), ours, lexicon.alphabet, lexicon.language)
    return stock._replace(notes=reading_notes(lexicon))


def reading_notes(lexicon: Lexicon) -> list[str]:
    """How own lists were read, and what is never set. A secret is not split, so keeps its signs."""
    notes = [note for note in lexicon.notes if not _OF_SPLITTING.search(note)]
    for _, text, _ in lexicon.typed:
        entries = [*filter(None, map(_tidied, text.split("\n")))]
        if len(entries) > MOST_SECRETS:
            notes.append(f"sets at most {MOST_SECRETS:,} of {len(entries):,} entries, the heaviest")
        else:
            unfit = [entry for entry in entries if not _is_playable(entry, lexicon.alphabet)]
            notes += skipped("entry", "that no board can show", unfit)
    return notes


def stock_in(file: OpenFile) -> Stock:
    """A file that does not say whose its words are sets only its language's secrets."""
    was, alphabet, record = file.meta.provenance, file.alphabet, file.contents.meta.get("secrets")
    own, ours = _inflated(record or []), []
    if not was or _has_built_in(was):
        lengths = file.meta.lengths or file.contents.trees
        ours = [one for one in built_in(file.meta.language) if len(alphabet.play(one)) in lengths]
        if was and was.exclusions:
            ours = _among(known_words(file), ours)
    elif record is None and (words := known_words(file).weights()):
        own = [_heaviest(1, list(map(alphabet.written, words)), np.array([*words.values()]), bool)]
    return _stock(own, ours, alphabet, file.meta.language)


def _stock(
    own: list[SecretList], ours: list[str], alphabet: Alphabet, language: str | None
) -> Stock:
    """The built-in secrets have the share that own lists leave."""
    share = round(1 - sum(one.share for one in own), 6)
    stock = Stock([*own, SecretList(share, True, ours if share > 0 else [])], alphabet, language)
    return stock.keeping(lambda secret: _is_playable(secret, alphabet))


def _has_built_in(provenance: Provenance) -> bool:
    return any(origin.built_in for origin in provenance.lists)


def _among(lexicon: Lexicon, secrets: list[str]) -> list[str]:
    words = lexicon.weights()
    return [secret for secret in secrets if lexicon.alphabet.play(secret) in words]


def _words(text: str, alphabet: Alphabet) -> list[str]:
    """In the alphabet's letters. A digit stays in its word."""
    return "".join([" " if is_break(char) else char for char in alphabet.play(text)]).split()


def _is_playable(secret: str, alphabet: Alphabet) -> bool:
    """Whether a board can show it, and a terminal print it."""
    played = alphabet.play(secret)
    signs = set(played) - set(alphabet.letters)
    return (
        signs != set(played)
        and all(char.isprintable() and char != BLANK and not is_letter(char) for char in signs)
        and len(played) <= MAX_BOARD
        and (len(played) <= MAX_LENGTH or max(map(len, _words(played, alphabet))) <= MAX_LENGTH)
    )


def own_lists(lexicon: Lexicon) -> list[SecretList]:
    """The entries of the user's lists, but for those that lost a word to an option."""
    alphabet, kept = lexicon.alphabet, lexicon.weights()
    blocked = blocked_words(lexicon.language) if lexicon.provenance.family_safe else []
    runs = [f" {alphabet.play(run)} " for run in blocked if " " in run]

    def is_left(entry: str) -> bool:
        words = _words(entry, alphabet)
        return (
            all(word in kept or not all(map(is_letter, word)) for word in words)
            and not any(run in f" {' '.join(words)} " for run in runs)
            and _is_playable(entry, alphabet)
        )

    return [
        _heaviest(share, text.split("\n")[:-1], counts, is_left)
        for share, text, counts in lexicon.typed
    ]


def _heaviest(
    share: float, entries: list[str], counts: Any, wanted: Callable[[str], bool]
) -> SecretList:
    """Equal weights are chosen among evenly, and the same way each time."""
    order = np.random.RandomState(0).permutation(len(entries))  # its stream is fixed
    if is_ranked := counts is not None and bool(counts.min() < counts.max()):
        order = order[np.argsort(-counts[order], kind="stable")]
    first: dict[str, str] = {}  # of entries that differ only in case
    for entry in islice(filter(wanted, (_tidied(entries[at]) for at in order)), MOST_SECRETS):
        first.setdefault(entry.lower(), entry)
    return SecretList(share, is_ranked, list(first.values()))


def _tidied(entry: str) -> str:
    """Unicode counts the modifier apostrophe as a letter, so it becomes a plain sign."""
    return " ".join(entry.split()).replace("ʼ", "’")


def stored_secrets(lexicon: Lexicon, max_bytes: int | None) -> dict[str, Any]:
    """The metadata that keeps own lists' entries, unless these are just the words of the trees.

    In a byte budget it takes half of what whole trees leave; of a tight one, very little.
    """
    plain = str.maketrans("", "", lexicon.alphabet.letters + "\n")
    is_alone = len(lexicon.typed) == 1 and not _has_built_in(lexicon.provenance)
    if not lexicon.typed or (is_alone and not lexicon.typed[0][1].translate(plain)):
        return {}
    lists, count, room = own_lists(lexicon), MOST_SECRETS, np.inf
    if max_bytes is not None:
        room = max((max_bytes - _WORD_BYTES * len(lexicon)) / 2, _LEAST_ROOM * max_bytes)
    while count:
        texts = [_deflated(one.secrets[:count], one.is_ranked) for one in lists]
        if sum(map(len, texts)) <= room:
            return {"secrets": [[*one[:2], text] for one, text in zip(lists, texts, strict=True)]}
        count = 3 * count // 4
    return {"secrets": []}


def _deflated(secrets: list[str], is_ranked: bool) -> bytes:
    return zlib.compress("\n".join(secrets if is_ranked else sorted(secrets)).encode(), 9)


def _inflated(record: Any) -> list[SecretList]:
    lists = []
    try:
        for share, is_ranked, stored in record:
            if not 0 < share <= 1:
                raise ValueError(share)
            text = zlib.decompressobj().decompress(stored, 4 * MOST_SECRETS * MAX_BOARD).decode()
            lists.append(SecretList(share, bool(is_ranked), text.split("\n")[:MOST_SECRETS]))
    except (TypeError, ValueError, zlib.error):
        raise damaged("its secrets are not as the format lays them out") from None
    return lists
