"""Read the secrets to play, which may be whole phrases."""

import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from player.game import MAX_BOARD
from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LENGTH, Alphabet
from treegen.core.wording import counted
from treegen.wordlist.entries import Entries, Reading, Source
from treegen.wordlist.notes import skipped
from treegen.wordlist.sources import naming, read_entries
from treegen.wordlist.spelling import APOSTROPHES, AsPlayed
from treegen.wordlist.weights import check_choice, reweigh, to_integers
from treegen.wordlist.words import read_words

Faults = dict[str, list[str]]


class Secrets(NamedTuple):
    weights: dict[str, int]  # each distinct secret, in alphabetical order, spelt in the alphabet
    notes: tuple[str, ...]
    skipped: int = 0  # the entries that cannot be played


def read_secrets(
    source: Source,
    alphabet: Alphabet,
    *,
    top: int | None = None,
    weights: str = "frequency",
    split_phrases: bool = False,
    exclude: Iterable[str] | None = None,
    **form: Any,
) -> Secrets:
    """Read a list as `read_words` does, but keep its spaces, digits and punctuation."""
    if split_phrases:
        form.update(top=top, weights=weights, exclude=exclude)
        lexicon = read_words(source, alphabet=alphabet, split_phrases=True, **form)
        return Secrets(dict(sorted(lexicon.weights().items())), lexicon.notes, len(lexicon.unspelt))
    check_choice(weights, top)
    reading = Reading(**form, counted=weights != "uniform" or top is not None, phrases=True)
    with naming(source):
        entries = read_entries(source, reading)
        found, refused = _playable(entries, alphabet, reading.ranked)
        notes = sum((skipped("entry", why, texts) for why, texts in refused.items()), ())
        if exclude is not None:
            dropped = found.keys() & _spell("\n".join([*exclude, ""]), alphabet)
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
    plays = {char: play for char in set(text) if (play := spelling.play(char)) is not None}
    text = text.translate(str.maketrans(plays | dict.fromkeys(APOSTROPHES, "'")))
    return [" ".join(line.split()) for line in text.split("\n")[:-1]]


def _playable(entries: Entries, alphabet: Alphabet, ranked: bool) -> tuple[dict[str, int], Faults]:
    """The secrets with their weights, and the other entries by what is wrong with them."""
    secrets = _spell(entries.text, alphabet)
    counts = [1] * len(secrets) if entries.counts is None else to_integers(entries.counts).tolist()
    merge = max if ranked or entries.counts is None else sum
    letters = set(alphabet.letters)
    others = set("".join(secrets)) - letters - {"_"}  # a board shows punctuation, but not its blank
    shown = {c for c in others if c.isprintable() and unicodedata.category(c)[0] not in "LM"}
    found, refused = dict[str, int](), Faults()
    for secret, count in zip(secrets, counts, strict=True):
        if problem := _problem(secret, letters, shown):
            refused.setdefault(problem, []).append(secret)
        else:
            found[secret] = merge((found.get(secret, 0), count))
    return found, refused


def _problem(secret: str, letters: set[str], shown: set[str]) -> str | None:
    others = set(secret) - letters
    if not others <= shown:
        return "with characters outside the alphabet"
    if letters.isdisjoint(secret):
        return "with no letters"
    if len(secret) > MAX_BOARD:
        return f"of more than {MAX_BOARD:,} characters"
    spaced = secret.translate(dict.fromkeys(map(ord, others), " ")) if secret[MAX_LENGTH:] else "a"
    too_long = max(map(len, spaced.split())) > MAX_LENGTH
    return f"with a word of more than {MAX_LENGTH} letters" if too_long else None
