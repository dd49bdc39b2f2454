"""The words to leave out of a list: those of --exclude, and those that are not family-safe."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet, Lexicon
from treegen.core.resources import DATA
from treegen.core.wording import counted
from treegen.weighing.mixing import Lists, Part, as_parts
from treegen.wordlist import grouping
from treegen.wordlist.entries import Reading
from treegen.wordlist.languages import find_language
from treegen.wordlist.sources import naming, read_entries

BLOCKED = DATA / "blocked-words.json"
FAMILY_SAFE_NOTE = "--family-safe leaves out a public block list's words, and no list is complete"


def exclusions(exclude: Lists | None, parts: Sequence[Part], encoding: str | None) -> list[str]:
    """The entries of every list in `exclude`. Standard input can be only one of all the lists."""
    files = [] if exclude is None else [part.source for part in as_parts(exclude)]
    sources = [*files, *(part.source for part in parts)]
    if sum(isinstance(s, str | os.PathLike) and os.fspath(s) == "-" for s in sources) > 1:
        raise TreegenError("two lists (--words, --exclude) cannot both be standard input")
    entries, reading = list[str](), Reading(encoding, counted=False, titles=False)
    for file in (file for file in files if file is not None):
        with naming(file):
            entries += read_entries(file, reading).text.splitlines()
    return entries


def blocked_words(language: str | None) -> list[str]:
    """The block list for a language, by default English."""
    lists: dict[str, list[str]] = json.loads(BLOCKED.read_text(encoding="utf-8"))
    profile = find_language(language or "en")
    if profile.code not in lists:
        raise TreegenError(
            f"--family-safe has no block list for {profile.name}, only for {' '.join(lists)}: "
            "pass one of your own with --exclude"
        )
    return lists[profile.code]


def as_played(texts: Iterable[str], alphabet: Alphabet) -> list[str]:
    """Each text as a board in this alphabet shows it."""
    cases = dict(zip(alphabet.capitals, alphabet.letters, strict=True))
    table = str.maketrans({**alphabet.folds, **cases})
    return [text.translate(table) for text in texts]


def without(lexicon: Lexicon, texts: Iterable[str]) -> Lexicon:
    index = {letter: at for at, letter in enumerate(lexicon.alphabet.letters)}
    rows: dict[int, list[list[int]]] = {length: [] for length in lexicon.by_length}
    for word in as_played(texts, lexicon.alphabet):
        if len(word) in rows and index.keys() >= set(word):
            rows[len(word)].append([index[letter] for letter in word])
    kept = {
        length: grouping.without(words, np.array(rows[length], np.uint8).reshape(-1, length))
        for length, words in lexicon.by_length.items()
    }
    left = replace(lexicon, by_length={n: words for n, words in kept.items() if len(words.weights)})
    if not left.by_length:
        raise TreegenError("--exclude leaves no words")
    return replace(
        left, notes=(*left.notes, f"excluded {counted(len(lexicon) - len(left), 'word')}")
    )
