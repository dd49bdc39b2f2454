"""Read a word list into a Lexicon."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from player.terminal import printable
from treegen.core.credit import WORDFREQ, Credit
from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LENGTH, Alphabet, Lexicon, Words
from treegen.core.wording import counted, ranges
from treegen.wordlist import corpus, grouping, screening
from treegen.wordlist.entries import Entries, Reading, Source
from treegen.wordlist.languages import find_language
from treegen.wordlist.notes import examples
from treegen.wordlist.sources import naming, read_entries
from treegen.wordlist.spans import Spans, spell
from treegen.wordlist.spelling import APOSTROPHES, Rules, choose_spelling, is_break
from treegen.wordlist.weights import check_choice, reweigh, to_integers

_FOLDS_SHOWN = 12
Groups = dict[int, Words]  # by length


def read_words(
    source: Source | None = None,
    *,
    language: str | None = None,
    lengths: int | Iterable[int] | None = None,
    top: int | None = None,
    weights: str = "frequency",
    alphabet: str | Alphabet | None = None,
    split_phrases: bool = False,
    fold_accents: bool | None = None,
    exclude: Iterable[str] | None = None,
    **form: Any,
) -> Lexicon:
    """Read a path, "-" (standard input), words, or a mapping from word to weight.

    With no source, read wordfreq's list for the language. `form` gives the fields of a `Reading`.
    An `Alphabet` from a tree file spells words as that file's player reads them.
    """
    check_choice(weights, top)
    wanted = [] if lengths is None else _check_lengths(lengths)
    default = source is None
    profile = find_language("en" if default and language is None else language)
    spelling, given_letters = choose_spelling(profile, alphabet, fold_accents, default)
    weighted = weights != "uniform" or top is not None
    reading = Reading(**form, counted=weighted, phrases=split_phrases)
    if default and (reading.names_columns or reading.ranked):
        raise TreegenError("--ranked, --word-column and --weight-column need a list of your own")
    with naming(source):
        entries = corpus.read_corpus(profile) if source is None else read_entries(source, reading)
        notes = list(entries.notes)
        spans, seen = spell(entries.text, spelling)
        if split_phrases:
            spans = spans.split(APOSTROPHES.__contains__ if default else is_break)
        spans = screening.only_words(spans, notes, not (split_phrases or default), entries.advice)
        letters = given_letters or screening.letters_of(spans)
        foreign = spans.holding(lambda char: char not in letters)
        unspelt = spans.texts(foreign, len(spans) if isinstance(alphabet, Alphabet) else 0)
        spans = screening.drop(spans, foreign, "with letters outside the alphabet", notes)
        if not len(spans):
            raise TreegenError("; ".join(["no words found", *notes[1:]]))
        add = split_phrases or (entries.counts is not None and not reading.ranked)
        by_length = _group(spans, entries, letters, wanted, add)
        if exclude is not None:
            excluded, _ = spell("\n".join([*exclude, ""]), spelling)
            by_length = _exclude(by_length, excluded, letters, notes)
    if absent := [length for length in wanted if length not in by_length]:
        notes.append(f"no word has {ranges(absent)} letters")
    if top is not None:
        by_length = grouping.heaviest(by_length, top)
        if entries.counts is None and not split_phrases:
            notes.append("with no weights, --top goes by the alphabet: for line order add --ranked")
    if isinstance(spelling, Rules):
        seen = "" if default else seen
        notes += _spelling_notes(spelling, letters, seen, str(alphabet or ""))
    played = spelling.alphabet(letters, seen) if isinstance(spelling, Rules) else spelling.alphabet
    by_length = {n: Words(w.letters, reweigh(w.weights, weights)) for n, w in by_length.items()}
    credit = WORDFREQ if default else Credit.of(entries.credit)
    about = profile.code, credit, tuple(notes), tuple(unspelt)
    return Lexicon(played, by_length, *about, counted=entries.counts is not None)


def as_lexicon(words: Lexicon | Source, alphabet: Alphabet | None = None) -> Lexicon:
    """A list that has been read, or else is read now; if asked, as a tree file spells it."""
    if not isinstance(words, Lexicon):
        return read_words(words, alphabet=alphabet)
    if alphabet is None or alphabet.letters == words.alphabet.letters:
        return words
    return read_words(words.weights(), alphabet=alphabet)


def _check_lengths(lengths: int | Iterable[int]) -> list[int]:
    if not (wanted := sorted({lengths} if isinstance(lengths, int) else set(lengths))):
        raise TreegenError("no word length was chosen")
    if wrong := [length for length in wanted if not 1 <= length <= MAX_LENGTH]:
        raise TreegenError(f"a word has 1 to {MAX_LENGTH} letters, not {wrong[0]}")
    return wanted


def _group(spans: Spans, found: Entries, letters: str, wanted: list[int], add: bool) -> Groups:
    # Weights are scaled before lengths are chosen, so that a word weighs the same in any build.
    counts = np.ones(len(spans), np.int64) if found.counts is None else found.counts[spans.origins]
    chosen = np.isin(spans.sizes, wanted) if wanted else np.ones(len(spans), dtype=np.bool_)
    if not chosen.any():
        sizes = ranges(np.unique(spans.sizes).tolist())
        raise TreegenError(f"no word has {ranges(wanted)} letters: the list's words have {sizes}")
    weights, groups = to_integers(counts)[chosen], spans.take(chosen).rows(letters)
    return {rows.shape[1]: grouping.distinct(Words(rows, weights[at]), add) for rows, at in groups}


def _exclude(by_length: Groups, spans: Spans, letters: str, notes: list[str]) -> Groups:
    spans = spans.take(~spans.holding(lambda c: c not in letters) & (spans.sizes <= MAX_LENGTH))
    out = {rows.shape[1]: rows for rows, _ in spans.rows(letters)}
    kept = {n: grouping.without(w, out[n]) if n in out else w for n, w in by_length.items()}
    dropped = sum(len(by_length[n].weights) - len(kept[n].weights) for n in kept)
    notes.append(f"excluded {counted(dropped, 'word')}")
    if not (kept := {length: words for length, words in kept.items() if len(words.weights)}):
        raise TreegenError("--exclude leaves no words")
    return kept


def _spelling_notes(rules: Rules, letters: str, seen: str, given: str) -> Iterable[str]:
    """Where a word will not have the cells that its reader expects."""
    plays = {rules.lower(char): rules.play(char) for char in seen}
    changed = sorted(char for char, play in plays.items() if play not in (None, char))
    if changes := [f"{printable(char)} as {plays[char] or 'nothing'}" for char in changed]:
        yield f"played {', '.join(changes[:_FOLDS_SHOWN])}{', ...' * (len(changes) > _FOLDS_SHOWN)}"
    if marks := [f"◌{letter}" for letter in letters if not letter.isalpha()]:
        yield f"each mark ({examples(marks)}) takes a cell and a guess of its own, like a letter"
    names = given.replace(",", " ").split()
    digraphs = [name for name in names if sum(map(str.isalpha, name)) > 1]
    if 0 < 2 * len(digraphs) <= len(names):  # or else the letters were only typed in groups
        yield f"a cell holds one character, so each of {examples(digraphs)} is played as several"
    if "ß" in letters or "ß" in rules.folds:
        yield "ß is one cell in a list of your own, but two (ss) in the default German list"
    if rules.language.code is None and ("İ" in seen or ("ı" in seen and "I" in seen)):
        yield "read I and İ as i: for Turkish casing, pass --language tr"
