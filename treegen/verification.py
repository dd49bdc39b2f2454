"""Check that a tree file is intact, and that its words replay to their own leaves."""

from typing import NamedTuple

import player
from player.treefile import damaged
from treegen.errors import TreegenError
from treegen.format.container import Contents, Source, unpack
from treegen.lexicon import Lexicon
from treegen.records import DEFAULT_LIVES, Summary, summarise
from treegen.referee import TreeGuesser, play
from treegen.replay import replay, words_in

_SAMPLE = 200  # words of each length that the Python player plays too


class Verified(NamedTuple):
    words: int
    """How many were replayed."""
    in_tree: int
    """How many of them reached their own leaves: all, unless the file is pruned."""


def verify(file: Source, words: Lexicon | None = None) -> Verified:
    """Replay the file's own words, and then a list's.

    Raises TreeFileError if the file is damaged, and TreegenError if it is not the list's tree.
    """
    contents = unpack(file)
    own = words_in(contents)
    guesser = TreeGuesser(player.load(file))
    for group in own.by_length.values():
        games = replay(contents, group.letters)
        twins = (group.letters[1:] == group.letters[:-1]).all(axis=1)
        if twins.any() or not games.in_tree.all():
            raise damaged("a leaf's word does not replay to that leaf")
        sample = slice(None, None, len(group.weights) // _SAMPLE + 1)
        misses = [play(guesser, word).misses for word in own.alphabet.spell(group.letters[sample])]
        if misses != games.misses[sample].tolist():
            raise damaged("the player and the replay disagree")
    stored = _summary(contents)
    if stored and stored.in_tree != len(own):
        raise damaged(f"its statistics count {stored.in_tree} words, and its trees {len(own)}")
    if words is None:
        return Verified(len(own), len(own))
    return _verify_list(contents, words, len(own), bool(stored and stored.in_tree < stored.words))


def _summary(contents: Contents) -> Summary | None:
    if "stats" in contents.meta:
        return summarise(list(contents.meta["stats"].values()), DEFAULT_LIVES)
    return Summary(*contents.meta["summary"]) if "summary" in contents.meta else None


def _verify_list(contents: Contents, lexicon: Lexicon, leaves: int, pruned: bool) -> Verified:
    """Lengths that the file was not built for are left out."""
    built = {*contents.trees, *map(int, contents.meta.get("stats", lexicon.by_length))}
    words, missing = 0, []
    for length, group in lexicon.in_alphabet(contents.alphabet).by_length.items():
        if length in built:
            words += len(group.weights)
            left_out = ~replay(contents, group.letters).in_tree
            missing += contents.alphabet.spell(group.letters[left_out])
    in_tree = words - len(missing)
    if not words:
        raise TreegenError("the list has no word of a length that the file has")
    if missing and not pruned:
        examples = ", ".join(missing[:3])
        raise TreegenError(f"{len(missing):,} of {words:,} words are not in the trees: {examples}")
    if pruned and in_tree < leaves:
        raise TreegenError(f"{leaves - in_tree:,} words in the pruned trees are not in the list")
    return Verified(words, in_tree)
