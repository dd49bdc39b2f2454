"""The one way to read words, secrets and exclusions.

each list: read -> clean -> weigh -> leave out -> keep the heaviest;  then combine the lists
"""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from treegen.core.errors import TreegenError, file_path, flag, whole_number
from treegen.core.lexicon import MAX_LENGTH, Alphabet, Lexicon, Words
from treegen.core.provenance import WEIGHTINGS, Origin, Provenance, digest
from treegen.core.wording import counted, ranges
from treegen.weighing.chosen import ENGLISH, load_prior, stored_english, weigh_chosen
from treegen.weighing.combining import Lists, Part, as_parts, combine, shares_of
from treegen.wordlist.corpus import read_corpus
from treegen.wordlist.entries import Columns, Entries, Reading, Source, naming, skipped
from treegen.wordlist.languages import blocked_words, find_language
from treegen.wordlist.listing import own_list
from treegen.wordlist.words import OUTSIDE, Cleaning

_ROOT_SCALE = 1000  # keeps the roots of small counts apart


class Secrets(NamedTuple):
    weights: dict[str, int]  # each distinct secret, in alphabetical order, spelt in the alphabet
    notes: tuple[str, ...]
    skipped: int = 0  # the entries that cannot be played


def read_words(
    source: Lists | None = None,
    *,
    language: str | None = None,
    lengths: int | Iterable[int] | None = None,
    top: int | None = None,
    weights: str | None = None,
    alphabet: str | Alphabet | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    word_column: Columns = None,
    weight_column: str | int | None = None,
    ranked: bool = False,
    split_phrases: bool = False,
    phrases: bool = False,
    fold_accents: bool | None = None,
    exclude: Lists | None = None,
    family_safe: bool | None = None,
    prior: str | os.PathLike[str] | None = None,
) -> Lexicon:
    """Read a path, "-" (standard input), words, a mapping from word to weight, or several `Part`s.

    With no source, read the language's built-in list: unless told otherwise it is English, weighed
    as chosen secrets, and family-safe. The keywords are the options of `treegen words`. An
    `Alphabet` from a tree file spells words as that file's player reads them. Input that cannot be
    used raises TreegenError.
    """
    cleaning = Cleaning(language, alphabet, fold_accents, bool(split_phrases or phrases), ranked)
    form = Reading(encoding, word_column, weight_column, ranked, separator)
    request = _Request(cleaning, form, lengths, top, weights, family_safe, prior, exclude, phrases)
    return _read(source, request)


def given_options(reading: dict[str, Any]) -> dict[str, Any]:
    """Less those that only say what `read_words` would do anyway."""
    defaults = read_words.__kwdefaults__ or {}
    return {name: value for name, value in reading.items() if value != defaults.get(name, ...)}


def read_secrets(source: Lists | Lexicon, alphabet: Alphabet, **options: Any) -> Secrets:
    """As `read_words`, in a tree file's alphabet. Phrases stay whole, unless split or weighed."""
    if isinstance(source, Lexicon):
        found = as_lexicon(source, alphabet)
    else:
        form = Reading(**{name: options.pop(name) for name in Reading._fields if name in options})
        language, split = options.pop("language", None), options.pop("split_phrases", False)
        cleaning = Cleaning(language, alphabet, None, split, form.ranked, whole=not split)
        found = _read(source, _Request(cleaning, form, **options))
    return Secrets(dict(sorted(found.weights().items())), found.notes, len(found.unplayable))


def as_lexicon(words: Lexicon | Lists, alphabet: Alphabet | None = None) -> Lexicon:
    """A list that has been read, or else is read now; if asked, as a tree file spells it."""
    if not isinstance(words, Lexicon):
        return read_words(words, alphabet=alphabet)
    if alphabet is None or alphabet.letters == words.alphabet.letters:
        return words
    playable = words.in_alphabet(alphabet)
    notes = skipped("entry", OUTSIDE, playable.unplayable[len(words.unplayable) :])
    if not playable.by_length:
        raise TreegenError("; ".join(["no words found", *notes]))
    return playable.noting(*notes)


def reread(provenance: Provenance, lengths: Iterable[int] | None = None) -> Lexicon:
    """The very list that a record describes, if it `can_reread`."""
    if not provenance.can_reread:
        raise TreegenError("these words cannot be read again without your files: pass --words")
    was, wanted = provenance, None if lengths is None else set(lengths)
    request = _Request(
        Cleaning(was.language, was.alphabet, was.fold_accents, was.split_phrases),
        Reading(),
        was.top_lengths if was.top else wanted,
        was.top,
        family_safe=was.family_safe,
        meaning=was.meaning,
        digests=was.digests,
    )
    lexicon = _read([Part(None, origin.share, origin.weights) for origin in was.lists], request)
    return replace(lexicon if wanted is None else lexicon.only(wanted), provenance=was, notes=())


@dataclass
class _Request:
    """What was asked for, checked as it enters."""

    cleaning: Cleaning
    form: Reading
    lengths: Any = None
    top: int | None = None
    weights: str | None = None
    family_safe: bool | None = None
    prior: str | os.PathLike[str] | None = None
    exclude: Lists | None = None
    phrases: bool = False
    meaning: bool = True  # False only in a record from before English was weighed by it
    digests: tuple[int, ...] = ()  # of exclusions that only a record remembers
    excluded: Sequence[str] = ()  # the entries of `exclude`, once it has been read

    def __post_init__(self) -> None:
        if self.top is not None:
            self.top = whole_number(self.top, "--top", 1)
        if self.lengths is not None:
            given = [self.lengths] if isinstance(self.lengths, Number | str) else self.lengths
            self.lengths = sorted({whole_number(n, "a length", 1, MAX_LENGTH) for n in given})
            if not self.lengths:
                raise TreegenError("no word length was chosen")
        if self.prior is not None:
            self.prior = file_path(self.prior, "--prior")
        if self.family_safe is not None:
            self.family_safe = flag(self.family_safe, "--family-safe")
        if not isinstance(self.cleaning.alphabet, str | Alphabet | None):
            raise TreegenError("--alphabet must be a string of letters")


def _read(source: Lists | None, request: _Request) -> Lexicon:
    parts, lengths = _plan(source, request), request.lengths
    request.excluded = excluded_entries(request.exclude, request.form.encoding)
    request.form = request.form._replace(alone=sum(part.source is not None for part in parts) < 2)
    if len(parts) == 1:
        lexicon = _read_part(parts[0], request, lengths)
    else:  # shares are of whole lists, so that a word weighs the same whatever lengths are built
        lexicons = [_read_part(part, request, None) for part in parts]
        lexicon = _of_lengths(combine(parts, lexicons), lengths)
    provenance = replace(
        lexicon.provenance,
        phrases=bool(request.phrases or lexicon.provenance.phrases),
        top=request.top,
        top_lengths=tuple(lengths) if lengths and request.top and len(parts) == 1 else None,
        own_prior=request.prior is not None,
    )
    return replace(lexicon, provenance=provenance)


def _plan(source: Lists | None, request: _Request) -> list[Part]:
    """The lists, each with its weighting; which is None for one that keeps its own."""
    given, parts = as_parts(source), []
    for part, share in zip(given, shares_of(given), strict=True):
        weights = part.weights or request.weights
        if weights is None and part.source is None and request.phrases:
            parts += [Part(None, share / 2, "chosen"), Part(None, share / 2, "frequency")]
        elif weights is None and (part.source is None or request.prior is not None):
            parts.append(Part(part.source, share, "chosen"))
        elif weights is None or weights in WEIGHTINGS:
            parts.append(Part(part.source, share, weights))
        else:
            raise TreegenError(f"--weights must be one of {', '.join(WEIGHTINGS)}")
    if request.prior is not None and all(part.weights != "chosen" for part in parts):
        raise TreegenError("--prior is the model for --weights chosen, which no list has")
    form = request.form
    if all(part.source is None for part in parts) and (form.names_columns or form.ranked):
        raise TreegenError("--ranked, --separator and the column options need a list of your own")
    sources = [part.source for part in [*parts, *as_parts(request.exclude)]]
    if sum(isinstance(s, str | os.PathLike) and os.fspath(s) == "-" for s in sources) > 1:
        raise TreegenError("two lists (--words, --exclude) cannot both be standard input")
    return parts


def excluded_entries(exclude: Lists | None, encoding: str | None) -> list[str]:
    form, excluded = Reading(encoding, counted=False, titles=False, alone=False), []
    for file in (part.source for part in as_parts(exclude) if part.source is not None):
        with naming(file):
            excluded += _entries(file, form).text.splitlines()
    return excluded


def _read_part(part: Part, request: _Request, lengths: list[int] | None) -> Lexicon:
    chosen, how = part.weights == "chosen", request.cleaning
    spelt_as_usual = how.alphabet is None and how.fold_accents in (None, True)
    as_usual = spelt_as_usual and request.family_safe is not False and request.meaning
    is_english = part.source is None and how.language in (None, ENGLISH)
    with naming(part.source):
        if stored := is_english and chosen and as_usual and not request.prior:
            lexicon = stored_english(lengths)
        elif part.source is None:
            split = how.split_phrases and not chosen  # nobody picks the "didn" of "didn't"
            lexicon = read_corpus(how.language, how.alphabet, lengths, how.fold_accents, split)
        else:
            lexicon = _read_own(part.source, part.weights, request, lengths)
        if chosen and lexicon.by_length and not stored:
            prior = load_prior(request.prior, request.meaning)
            lexicon = weigh_chosen(lexicon, prior, default=part.source is None)
        lexicon = _of_lengths(lexicon, lengths)
        if request.exclude is not None or request.digests:
            lexicon = _less_excluded(lexicon, request.excluded, request.digests)
        safe = part.source is None if request.family_safe is None else request.family_safe
        if safe and not stored:
            lexicon = less_blocked(lexicon, tell=part.source is not None)
        if not lexicon.by_length:
            raise TreegenError("that leaves no words: see --exclude, --family-safe and --alphabet")
    if request.top is not None and request.top < len(lexicon):
        lexicon = lexicon.heaviest(request.top)
        if lexicon.provenance.uses("uniform") and not chosen:
            lexicon = lexicon.noting(
                "with no weights, --top goes by the alphabet: for line order add --ranked"
            )
    return _reweighed(lexicon, part.weights)


def _read_own(
    source: Source, weights: str | None, request: _Request, lengths: list[int] | None
) -> Lexicon:
    how = request.cleaning
    form = request.form._replace(counted=weights != "uniform" or request.top is not None)
    if weights == "chosen":  # which weighs single words, each by its place in the whole list
        how, lengths = how._replace(whole=False), None
    entries = _entries(source, form, lambda advised: own_list(advised, how, None))
    # An excluded phrase goes before it is split, so that other entries keep its words.
    phrases = {text.casefold() for text in request.excluded if not text.isalpha()}
    if phrases and not how.whole:
        lines = enumerate(entries.text.split("\n")[:-1])
        entries = entries.without({at for at, line in lines if line.casefold() in phrases})
    return replace(own_list(entries, how, lengths), typed=((1.0, entries.text, entries.counts),))


def _entries(source: Source, form: Reading, use: Callable[[Entries], object] = bool) -> Entries:
    from treegen.wordlist.forms import read_entries  # a built-in list needs none of its parsers

    return read_entries(source, form, use)


def _of_lengths(lexicon: Lexicon, lengths: list[int] | None) -> Lexicon:
    if lengths is None:
        return lexicon
    absent = [length for length in lengths if length not in lexicon.by_length]
    note = f"no word has {ranges(absent)} letters"
    if absent == lengths:
        raise TreegenError(note)
    return lexicon.only(lengths).noting(*[note] if absent else [])


def _less_excluded(lexicon: Lexicon, excluded: Sequence[str], known: tuple[int, ...]) -> Lexicon:
    digests = tuple(sorted({*known, *map(digest, map(lexicon.alphabet.play, excluded))}))
    provenance = replace(lexicon.provenance, exclusions=len(digests), digests=digests)
    left = lexicon.without(provenance.excludes)
    unmet = frozenset(digests) - set(map(digest, lexicon.weights().keys() - left.weights().keys()))
    left = replace(left, provenance=replace(provenance, unmet=unmet))
    return left.noting(f"excluded {counted(len(lexicon) - len(left), 'word')}")


def less_blocked(lexicon: Lexicon, tell: bool) -> Lexicon:
    """Less each word of the language's block list, and each phrase that holds one."""
    blocked = set(map(lexicon.alphabet.play, blocked_words(lexicon.language)))
    name = find_language(lexicon.language or "en").name
    if not blocked:
        return lexicon.noting(f"{name} has no block list, so obscenities stay: --exclude takes one")

    def is_blocked(text: str) -> bool:
        if text.isalpha():
            return text in blocked
        words = re.findall(r"\w+", text)
        return not blocked.isdisjoint([*words, *map(" ".join, pairwise(words))])

    provenance = replace(lexicon.provenance, family_safe=True)
    unwanted = blocked.__contains__ if lexicon.alphabet.letters.isalpha() else is_blocked
    left = replace(lexicon.without(unwanted), provenance=provenance)
    note = f"left out {len(lexicon) - len(left):,} by the {name} block list; no list is complete"
    return left.noting(note) if tell else left


def _reweighed(lexicon: Lexicon, weights: str | None) -> Lexicon:
    """With its final weights, each at least 1, and their name."""
    by_length = {}
    for length, (rows, counts) in lexicon.by_length.items():
        if weights == "sqrt":  # n roots add up to at most sqrt(n * total), which still fits
            counts = np.rint(np.sqrt(counts) * _ROOT_SCALE).astype(np.int64)
        final = np.ones_like(counts) if weights == "uniform" else np.maximum(counts, 1)
        by_length[length] = Words(rows, final)
    provenance = lexicon.provenance
    if weights is not None and weights != "frequency":
        provenance = replace(provenance, lists=(Origin(provenance.built_in, weights),))
    return replace(lexicon, by_length=by_length, provenance=provenance)
