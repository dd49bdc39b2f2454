"""Who can play a file's games besides its trees: the solvers that search at play time."""

from player.hints import Hints
from treegen.core.errors import TreegenError
from treegen.core.lexicon import OWN_LIST, Lexicon
from treegen.format.opened import OpenFile
from treegen.hinting import HintSource, list_hints, open_hints, small_table
from treegen.playing.live import SOLVERS
from treegen.playing.live.dictionary import Dictionary
from treegen.playing.live.entropy import EntropySolver
from treegen.playing.live.word_attack import WordAttack
from treegen.playing.referee import Guesser
from treegen.wordlist import Source, as_lexicon, read_words

_ENGLISH = "abcdefghijklmnopqrstuvwxyz"


def live_solver(
    name: str, file: OpenFile, words: Lexicon | Source | None, hints: HintSource | None = None
) -> Guesser:
    if name not in SOLVERS:
        raise TreegenError(f"unknown solver {name!r}; choose from {', '.join(SOLVERS)}")
    if name == "hint":
        return hints_for(file, words, hints)
    lexicon = _list_of(file, name) if words is None else words
    dictionary = Dictionary(as_lexicon(lexicon, file.alphabet))
    return EntropySolver(dictionary) if name == "entropy" else WordAttack(dictionary)


def hints_for(
    file: OpenFile, words: Lexicon | Source | None = None, hints: HintSource | None = None
) -> Hints:
    """The hints that go with a tree file, unless a list or a hint file is given."""
    if hints is not None:
        if words is not None:
            raise TreegenError("hints come from --words or from --hints, not from both")
        solver = open_hints(hints)
        if lacking := sorted(set(file.alphabet.letters) - set(solver.alphabet)):
            raise TreegenError(f"the hint file's alphabet lacks {', '.join(lacking)}")
        return solver
    if words is None and has_english_hints(file):
        return open_hints()
    lexicon = as_lexicon(_list_of(file, "hint") if words is None else words, file.alphabet)
    table = file.contents.fallback if file.view.table_rows else small_table(lexicon)
    return list_hints(lexicon, table)


def has_english_hints(file: OpenFile) -> bool:
    """Whether the file is from the default English list, as the shipped hint file is."""
    english = file.meta.language == "en" and file.alphabet.letters == _ENGLISH
    return english and is_from_default_list(file)


def is_from_default_list(file: OpenFile) -> bool:
    return "wordfreq" in (file.meta.credit or "") and OWN_LIST not in (file.meta.weights or "")


def _list_of(file: OpenFile, solver: str) -> Lexicon:
    """The default list if the file came from it, as its credit shows; else the file's own words."""
    if is_from_default_list(file):
        split = solver != "entropy"
        return read_words(language=file.meta.language, alphabet=file.alphabet, split_phrases=split)
    if file.meta.is_pruned():
        raise TreegenError("a pruned file lacks some of its words: give the solver --words LIST")
    from treegen.playing.replay import words_in

    return words_in(file.contents)
