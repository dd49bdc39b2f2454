"""Read a word list into a Lexicon."""

from collections.abc import Iterable

import numpy as np

from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LENGTH, Alphabet, Credit, Lexicon, Words
from treegen.core.own_player import printable
from treegen.core.wording import counted, ranges
from treegen.wordlist import corpus, grouping, screening
from treegen.wordlist.entries import Entries, Reading, Source
from treegen.wordlist.languages import Language, find_language
from treegen.wordlist.screening import Notes
from treegen.wordlist.sources import naming, read_entries, read_exclusions
from treegen.wordlist.spans import Spans, spell
from treegen.wordlist.spelling import (
    APOSTROPHES,
    AsPlayed,
    Rules,
    Spelling,
    choose_spelling,
    is_break,
)
from treegen.wordlist.weights import check_choice, reweigh, to_integers

_FOLDS_SHOWN = 12


def read_words(
    source: Source | None = None,
    *,
    language: str | None = None,
    lengths: int | Iterable[int] | None = None,
    top: int | None = None,
    weights: str = "frequency",
    alphabet: str | Alphabet | None = None,
    encoding: str | None = None,
    word_column: str | int | None = None,
    weight_column: str | int | None = None,
    ranked: bool = False,
    split_phrases: bool = False,
    fold_accents: bool | None = None,
    exclude: Source | None = None,
) -> Lexicon:
    """Read a path, "-" (standard input), words, or a mapping from word to weight.

    With no source, read wordfreq's list for the language, by default English. The keywords are
    the options of `treegen words`. An `Alphabet` from a tree file spells words as that file's
    player reads them. Input that cannot be used raises TreegenError.
    """
    check_choice(weights, top)
    wanted = _check_lengths([lengths] if isinstance(lengths, int) else lengths)
    default = source is None
    profile = find_language("en" if default and language is None else language)
    spelling, letters = choose_spelling(profile, alphabet, fold_accents, default)
    excluded = read_exclusions(exclude, source, encoding)
    weighted = weights != "uniform" or top is not None
    reading = Reading(encoding, word_column, weight_column, ranked, weighted, split_phrases)
    with naming(source):
        entries = _entries(source, profile, reading)
        notes = list(entries.notes)
        spans, seen = _words(entries, spelling, split_phrases, default, notes)
        letters = letters or screening.letters_of(spans)
        unspelt = screening.unspelt(spans, letters) if isinstance(alphabet, Alphabet) else ()
        spans = screening.only_letters(spans, letters, notes)
        if not len(spans):
            raise TreegenError("; ".join(["no words found", *notes[1:]]))
        add = split_phrases or (entries.counts is not None and not ranked)
        by_length = _group(spans, entries, letters, wanted, add)
        by_length = _exclude(by_length, excluded, spelling, letters, notes)
    if absent := [length for length in wanted or () if length not in by_length]:
        notes.append(f"no word has {ranges(absent)} letters")
    if top is not None:
        by_length = grouping.heaviest(by_length, top)
        if entries.counts is None and not split_phrases:
            notes.append("with no weights, --top goes by the alphabet: for line order add --ranked")
    return Lexicon(
        _alphabet(spelling, letters, "" if default else seen, notes),
        {
            n: Words(words.letters, reweigh(words.weights, weights))
            for n, words in by_length.items()
        },
        profile.code,
        corpus.CREDIT if default else Credit(),
        tuple(notes),
        unspelt,
    )


def as_lexicon(words: Lexicon | Source, alphabet: Alphabet | None = None) -> Lexicon:
    """A list that has been read, or else is read now; if asked, as a tree file spells it."""
    if not isinstance(words, Lexicon):
        return read_words(words, alphabet=alphabet)
    if alphabet is None or alphabet.letters == words.alphabet.letters:
        return words
    return read_words(words.weights(), alphabet=alphabet)


def _check_lengths(lengths: Iterable[int] | None) -> list[int] | None:
    if lengths is None:
        return None
    wanted = set()
    for length in lengths:
        if not 1 <= length <= MAX_LENGTH:
            raise TreegenError(f"a word has 1 to {MAX_LENGTH} letters, not {length}")
        wanted.add(length)
    if not wanted:
        raise TreegenError("no word length was chosen")
    return sorted(wanted)


def _entries(source: Source | None, language: Language, reading: Reading) -> Entries:
    if source is not None:
        return read_entries(source, reading)
    if reading.names_columns or reading.ranked:
        raise TreegenError("--ranked, --word-column and --weight-column need a list of your own")
    return corpus.read_corpus(language)


def _words(
    entries: Entries, spelling: Spelling, split: bool, default: bool, notes: Notes
) -> tuple[Spans, str]:
    """The entries that are words, and the characters that the list was written in."""
    spans, seen = spell(entries.text, spelling)
    if split:
        spans = spans.split(APOSTROPHES.__contains__ if default else is_break)
    return screening.only_words(spans, notes, insist=not (split or default)), seen


def _group(
    spans: Spans, entries: Entries, letters: str, wanted: list[int] | None, add: bool
) -> dict[int, Words]:
    # Weights are scaled before lengths are chosen, so that a word weighs the same in any build.
    counts = (
        np.ones(len(spans), np.int64) if entries.counts is None else entries.counts[spans.origins]
    )
    weights = to_integers(counts)
    chosen = np.isin(spans.sizes, wanted) if wanted else np.ones(len(spans), dtype=np.bool_)
    if not chosen.any():
        raise TreegenError(
            f"no word has {ranges(wanted or [])} letters: "
            f"the list's words have {ranges(np.unique(spans.sizes).tolist())}"
        )
    weights = weights[chosen]
    return {
        rows.shape[1]: grouping.distinct(Words(rows, weights[at]), add)
        for rows, at in spans.take(chosen).rows(letters)
    }


def _exclude(
    by_length: dict[int, Words], text: str | None, spelling: Spelling, letters: str, notes: Notes
) -> dict[int, Words]:
    if text is None:
        return by_length
    spans = screening.only_words(spell(text, spelling)[0], [], insist=False)
    kept = dict(by_length)
    for rows, _ in screening.only_letters(spans, letters, []).rows(letters):
        if rows.shape[1] in kept:
            kept[rows.shape[1]] = grouping.without(kept[rows.shape[1]], rows)
    dropped = sum(len(by_length[n].weights) - len(kept[n].weights) for n in kept)
    notes.append(f"excluded {counted(dropped, 'word')}")
    kept = {length: words for length, words in kept.items() if len(words.weights)}
    if not kept:
        raise TreegenError("--exclude leaves no words")
    return kept


def _alphabet(spelling: Spelling, letters: str, seen: str, notes: Notes) -> Alphabet:
    """The final alphabet, with a note of any letter that was changed by more than its case."""
    if isinstance(spelling, AsPlayed):
        return spelling.alphabet
    alphabet = spelling.alphabet(letters, seen)
    notes.extend(_spelling_notes(spelling, seen))
    return alphabet


def _spelling_notes(rules: Rules, seen: str) -> Iterable[str]:
    plays = {rules.lower(char): rules.play(char) for char in seen}
    changes = [
        f"{printable(char)} as {play or 'nothing'}"
        for char, play in sorted(plays.items())
        if play not in (None, char)
    ]
    if changes:
        more = ", ..." if len(changes) > _FOLDS_SHOWN else ""
        yield f"played {', '.join(changes[:_FOLDS_SHOWN])}{more}"
    if rules.language.code is None and ("İ" in seen or ("ı" in seen and "I" in seen)):
        yield "read I and İ as i: for Turkish casing, pass --language tr"
