"""Check that a tree file is intact, that its words replay to their leaves, and a mix's floor."""

from typing import NamedTuple

import numpy as np

from player import Player
from player.mix import DRAWS
from player.treefile import damaged
from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LETTERS, Lexicon, strings
from treegen.core.tree import Nodes
from treegen.core.wording import counted
from treegen.format.opened import FileSource, OpenFile, UnknownWords, open_file, own_words, words_in
from treegen.playing.lists import words_for
from treegen.playing.referee import TreeGuesser, play, seeds_for
from treegen.playing.replay import replay, win_chances
from treegen.weighing import Source

_SAMPLE = 200  # words of each length that the Python player plays too
_SAMPLE_EDGES = 500_000  # fewer where a question has very many edges, as it scans them


class Verified(NamedTuple):
    words: int
    """How many were replayed."""
    in_tree: int
    """How many of them reached their own leaves: all, unless the file is pruned."""


def verify(file: FileSource, words: Lexicon | Source | None = None) -> Verified:
    """Replay the trees' words, and then a list's: by default the one that it was built from.

    Raises TreeFileError if the file is damaged, and TreegenError if it is not the list's tree.
    """
    return verify_with_floor(open_file(file), words)[0]


def verify_with_floor(
    file: OpenFile, words: Lexicon | Source | None
) -> tuple[Verified, float | None]:
    """Also a mix's floor by replay; None unless the list has the words that it covers."""
    contents, leaves = file.contents, words_in(file.contents)
    for length in contents.trees:
        seeds = seeds_for(file, [length])
        for (_, tree), (_, seed) in zip(contents.mix(length), seeds, strict=True):
            _verify_tree(file, length, tree, seed)
    if (stored := file.meta.in_tree()) is not None and stored != len(leaves):
        told = counted(stored, "word")
        raise damaged(f"its statistics count {told}, and its trees {len(leaves)}")
    try:
        lexicon = own_words(file) if words is None else words_for(file, words)
    except UnknownWords:
        return Verified(len(leaves), len(leaves)), None
    return _verify_list(file, lexicon, leaves), _verify_floor(file, lexicon)


def _verify_tree(file: OpenFile, length: int, tree: Nodes, seed: int) -> None:
    words = tree.named()
    games = replay(file.contents, words, tree)
    if not games.in_tree.all() or len(np.unique(strings(words))) < len(words):
        raise damaged("a leaf's word does not replay to that leaf")
    count = min(_SAMPLE, _SAMPLE_EDGES // int(np.bincount(tree.parent + 1).max()))
    count = count // len(file.contents.mix(length)) + 1
    sample = slice(None, None, len(words) // count + 1)
    guesser = TreeGuesser(Player(file.data), seed)
    misses = [play(guesser, word).misses for word in file.alphabet.decode(words[sample])]
    if misses != games.misses[sample].tolist():
        raise damaged("the player and the replay disagree")


def _verify_floor(file: OpenFile, lexicon: Lexicon) -> float | None:
    floors = []
    for length, mix in file.meta.mix.items():
        if not (words := lexicon.by_length.get(length)):
            return None
        is_named = np.isin(lexicon.alphabet.decode(words.letters), mix.get("lighter", []))
        known = words.letters[(words.weights >= mix["least_weight"]) | is_named]
        if len(known) != mix["known"]:
            return None
        floors.append(int(win_chances(file.contents, known, file.meta.lives).min()))
        if floors[-1] < mix["floor"]:
            raise damaged(f"at length {length}, its trees do not reach the floor that it states")
    return min(floors) / DRAWS if floors else None


def _verify_list(file: OpenFile, lexicon: Lexicon, own: Lexicon) -> Verified:
    """Only the lengths that the file was built for, and that the list has, are compared."""
    contents, meta = file.contents, file.meta
    built = {*contents.trees, *(meta.records or meta.lengths or lexicon.by_length)}
    # A list with more letters than a file can hold loses its rarest ones in the build as well.
    full = len(contents.alphabet.letters) == MAX_LETTERS
    missing = [word for word in lexicon.unplayable if len(word) in built and not full]
    words, leaves = len(missing), 0
    for length in sorted(built & lexicon.by_length.keys()):
        rows = lexicon.by_length[length].letters
        words += len(rows)
        leaves += len(own.by_length[length].letters) if length in own.by_length else 0
        missing += contents.alphabet.decode(rows[~replay(contents, rows).in_tree])
    in_tree = words - len(missing)
    if not words:
        raise TreegenError("the list has no word of a length that the file has")
    if missing and not meta.is_pruned():
        raise TreegenError(
            f"the trees lack {len(missing):,} of {counted(words, 'word')}: "
            f"{', '.join(missing[:3])}. If the build left them out, give its --top, --exclude or "
            "--alphabet here too"
        )
    if missing and in_tree < leaves:
        lacking = counted(leaves - in_tree, "word")
        raise TreegenError(f"the list lacks {lacking} of the pruned trees")
    return Verified(words, in_tree)
