"""Who can play a file's games besides its trees: the solvers that search at play time."""

from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.format.opened import OpenFile
from treegen.playing.live import SOLVERS
from treegen.playing.live.dictionary import Dictionary
from treegen.playing.live.entropy import EntropySolver
from treegen.playing.live.likeliest import HintSolver
from treegen.playing.live.word_attack import WordAttack
from treegen.playing.referee import Guesser
from treegen.wordlist import Source, as_lexicon, read_words


def live_solver(name: str, file: OpenFile, words: Lexicon | Source | None) -> Guesser:
    if name not in SOLVERS:
        raise TreegenError(f"unknown solver {name!r}; choose from {', '.join(SOLVERS)}")
    lexicon = _list_of(file, name) if words is None else words
    dictionary = Dictionary(as_lexicon(lexicon, file.alphabet))
    if name == "hint":
        return HintSolver(dictionary, file.view)
    return EntropySolver(dictionary) if name == "entropy" else WordAttack(dictionary)


def _list_of(file: OpenFile, solver: str) -> Lexicon:
    """The default list if the file came from it, as its credit shows; else the file's own words."""
    if file.meta.credit:
        split = solver != "entropy"
        return read_words(language=file.meta.language, alphabet=file.alphabet, split_phrases=split)
    if file.meta.is_pruned():
        raise TreegenError("a pruned file lacks some of its words: give the solver --words LIST")
    from treegen.playing.replay import words_in

    return words_in(file.contents)
