"""Read the secrets to play, which may be whole phrases."""

import unicodedata
from typing import NamedTuple

import numpy as np

from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LENGTH, Alphabet
from treegen.core.wording import counted
from treegen.wordlist.entries import Entries, Reading, Source
from treegen.wordlist.notes import skipped
from treegen.wordlist.sources import naming, read_entries, read_exclusions
from treegen.wordlist.spelling import APOSTROPHES, AsPlayed
from treegen.wordlist.weights import check_choice, reweigh, to_integers
from treegen.wordlist.words import read_words


class Secrets(NamedTuple):
    weights: dict[str, int]
    """Each distinct secret, in alphabetical order, with its letters spelt in the alphabet."""
    notes: tuple[str, ...]
    skipped: int = 0
    """The entries that cannot be played with this alphabet."""


def read_secrets(
    source: Source,
    alphabet: Alphabet,
    *,
    top: int | None = None,
    weights: str = "frequency",
    encoding: str | None = None,
    word_column: str | int | None = None,
    weight_column: str | int | None = None,
    ranked: bool = False,
    split_phrases: bool = False,
    exclude: Source | None = None,
) -> Secrets:
    """Read a list as `read_words` does, but keep its spaces, digits and punctuation."""
    if split_phrases:
        lexicon = read_words(
            source,
            alphabet=alphabet,
            top=top,
            weights=weights,
            encoding=encoding,
            word_column=word_column,
            weight_column=weight_column,
            ranked=ranked,
            split_phrases=True,
            exclude=exclude,
        )
        return Secrets(dict(sorted(lexicon.weights().items())), lexicon.notes, len(lexicon.unspelt))
    check_choice(weights, top)
    excluded = read_exclusions(exclude, source, encoding)
    weighted = weights != "uniform" or top is not None
    reading = Reading(encoding, word_column, weight_column, ranked, weighted, phrases=True)
    with naming(source):
        entries = read_entries(source, reading)
        add = entries.counts is not None and not ranked
        found, refused = _playable(entries, alphabet, add)
        notes = sum(
            (skipped(len(texts), "entry", why, texts) for why, texts in refused.items()), ()
        )
        if excluded is not None:
            dropped = found.keys() & _spell(excluded, alphabet)
            found = {secret: weight for secret, weight in found.items() if secret not in dropped}
            notes += (f"excluded {counted(len(dropped), 'secret')}",)
        if not found:
            raise TreegenError("; ".join(["no secrets found", *notes]))
    kept = sorted(sorted(sorted(found), key=lambda secret: -found[secret])[:top])
    final = reweigh(np.array([found[secret] for secret in kept], dtype=np.int64), weights)
    unplayable = sum(map(len, refused.values()))
    return Secrets(dict(zip(kept, final.tolist(), strict=True)), entries.notes + notes, unplayable)


def _spell(text: str, alphabet: Alphabet) -> list[str]:
    """Each line with its letters as they play, single spaces and plain apostrophes."""
    spelling = AsPlayed(alphabet)
    plays = {char: spelling.play(char) or char for char in set(text)}
    text = text.translate(str.maketrans(plays | dict.fromkeys(APOSTROPHES, "'")))
    return [" ".join(line.split()) for line in text.split("\n")[:-1]]


def _playable(
    entries: Entries, alphabet: Alphabet, add: bool
) -> tuple[dict[str, int], dict[str, list[str]]]:
    """The secrets with their weights, and the other entries by what is wrong with them."""
    secrets = _spell(entries.text, alphabet)
    counts = [1] * len(secrets) if entries.counts is None else to_integers(entries.counts).tolist()
    letters = set(alphabet.letters)
    shown = {char for char in set("".join(secrets)) - letters if _can_be_shown(char)}
    found: dict[str, int] = {}
    refused: dict[str, list[str]] = {}
    for secret, count in zip(secrets, counts, strict=True):
        if problem := _problem(secret, letters, shown):
            refused.setdefault(problem, []).append(secret)
        else:
            before = found.get(secret, 0)
            found[secret] = before + count if add else max(before, count)
    return found, refused


def _can_be_shown(char: str) -> bool:
    """A board shows digits and punctuation from the start, but "_" is its blank."""
    return char.isprintable() and char != "_" and unicodedata.category(char)[0] not in "LM"


def _problem(secret: str, letters: set[str], shown: set[str]) -> str | None:
    others = set(secret) - letters
    if not others <= shown:
        return "with characters outside the alphabet"
    if letters.isdisjoint(secret):
        return "with no letters"
    if len(secret) > MAX_LENGTH:
        words = secret.translate(dict.fromkeys(map(ord, others), " ")).split()
        if max(map(len, words)) > MAX_LENGTH:
            return f"with a word of more than {MAX_LENGTH} letters"
    return None
