"""Check that a tree file is intact, and that its words replay to their own leaves."""

from typing import NamedTuple

from player import Player
from player.treefile import damaged
from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LETTERS, Lexicon
from treegen.core.wording import counted
from treegen.format.decode import survey
from treegen.format.opened import FileSource, OpenFile, UnknownWords, open_file, own_words, words_in
from treegen.playing.lists import words_for
from treegen.playing.referee import TreeGuesser, play
from treegen.playing.replay import replay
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
    file = open_file(file)
    contents = file.contents
    own = words_in(contents)
    guesser = TreeGuesser(Player(file.data))
    for length, group in own.by_length.items():
        games = replay(contents, group.letters)
        twins = (group.letters[1:] == group.letters[:-1]).all(axis=1)
        if twins.any() or not games.in_tree.all():
            raise damaged("a leaf's word does not replay to that leaf")
        edges = survey(contents.trees[length], length, len(contents.alphabet.letters)).most_edges()
        count = min(_SAMPLE, _SAMPLE_EDGES // (edges + 1) + 1)
        sample = slice(None, None, len(group.weights) // count + 1)
        misses = [play(guesser, word).misses for word in own.alphabet.spell(group.letters[sample])]
        if misses != games.misses[sample].tolist():
            raise damaged("the player and the replay disagree")
    stored = file.meta.in_tree()
    if stored not in (None, len(own)):
        raise damaged(
            f"its statistics count {counted(stored or 0, 'word')}, and its trees {len(own)}"
        )
    try:
        return _verify_list(file, own_words(file) if words is None else words_for(file, words), own)
    except UnknownWords:
        return Verified(len(own), len(own))


def _verify_list(file: OpenFile, lexicon: Lexicon, own: Lexicon) -> Verified:
    """Only the lengths that the file was built for, and that the list has, are compared."""
    contents, meta = file.contents, file.meta
    built = {*contents.trees, *(meta.records or lexicon.by_length)}
    # A list with more letters than a file can hold loses its rarest ones in the build as well.
    full = len(contents.alphabet.letters) == MAX_LETTERS
    missing = [word for word in lexicon.unspelt if len(word) in built and not full]
    words, leaves = len(missing), 0
    for length in sorted(built & lexicon.by_length.keys()):
        rows = lexicon.by_length[length].letters
        words += len(rows)
        leaves += len(own.by_length[length].letters) if length in own.by_length else 0
        missing += contents.alphabet.spell(rows[~replay(contents, rows).in_tree])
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
        raise TreegenError(
            f"the list lacks {counted(leaves - in_tree, 'word')} of the pruned trees"
        )
    return Verified(words, in_tree)
