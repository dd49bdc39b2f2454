"""Play a mix: draw one of each length's trees, and walk it. This also runs on MicroPython."""

from .game import Game
from .treefile import BLANK, TreeFile, damaged

DRAWS = 1 << 16
PHRASE_SEEDS = 16  # its words' trees combine in too many ways to try them all
_STEP = 0x9E3779B9
_MASK = 0xFFFFFFFF


def draw_of(seed: int, length: int) -> int:
    x = seed + length * _STEP & _MASK
    x = (x ^ x >> 16) * 0x7FEB352D & _MASK
    return ((x ^ x >> 15) * 0x846CA68B & _MASK) >> 16


def seed_for(draw: int, length: int) -> int:
    """A seed that gives this draw: each step of `draw_of` is undone."""
    x = (draw << 16) * 0x43021123 & _MASK
    x = (x ^ x >> 15 ^ x >> 30) * 0x1D69E2A5 & _MASK
    return (x ^ x >> 16) - length * _STEP & _MASK


def trees_of(file: TreeFile, length: int) -> list[tuple[int, int, int]]:
    """Each tree's chance out of DRAWS, the last draw that picks it, and its offset."""
    trees, before = [], -1
    at = directory = TreeFile.tree_at(file, length)
    if directory and not file.is_mix:
        return [(DRAWS, DRAWS - 1, directory)]
    while directory and before < DRAWS - 1:
        last = file.number(at, 2)
        if last <= before:
            raise damaged("its chances do not rise")
        trees.append((last - before, last, _tree_of(file, directory, at)))
        before, at = last, at + 6
    return trees


def _tree_of(file: TreeFile, directory: int, entry: int) -> int:
    distance = file.number(entry + 2, 4)
    if not file.older_reader and distance >= directory:
        raise damaged("a tree lies before its start")
    return directory + distance if file.older_reader else directory - distance


class DrawnFile(TreeFile):
    """A mix as one seed sees it: with one tree for each length."""

    seed: int

    def __init__(self, file: TreeFile, seed: int) -> None:
        if file.longest and not file.older_reader:
            file.weights()  # once, for every seed
        for name, value in file.__dict__.items():
            setattr(self, name, value)
        self.seed, self.older_reader = seed, file.older_reader

    def tree_at(self, length: int) -> int:
        draw = draw_of(self.seed, length)
        at = directory = super().tree_at(length)
        while directory and self.number(at, 2) < draw:
            at += 6
        return directory and _tree_of(self, directory, at)


class Dealer:
    """Starts a mix's games. A board with no seed that answers the last such keeps its trees."""

    def __init__(self, file: TreeFile) -> None:
        self._file = file
        self._last: Game | None = None

    def game(self, board: str, guessed: str, seed: "int | None") -> Game:
        if seed is None:
            last, game = self._last, self.game(board, guessed, 0)
            seed = last.seed if last and _answers(game, last) else _draw(self._file, game)
            self._last = self.game(board, guessed, seed)
        return Game(DrawnFile(self._file, seed or 0), board, guessed)


def _answers(game: Game, last: Game) -> bool:
    letter = last.guess()
    if not letter or set(game.guessed) != set(last.guessed + letter):
        return False
    return game.board.replace(letter, BLANK) == last.board


def _draw(file: TreeFile, game: Game) -> int:
    """A seed for a game that came with none; 0 if no tree would have played it so.

    Drawing among the trees that lead here, by their chances, gives each word the same chance as
    one draw at the start would. So a caller that keeps no state still plays the mix. The order
    of the letters must not count: sorted ones would favour some trees, and break the floor.
    """
    if game._is_phrase:
        choices = [(1, seed) for seed in range(PHRASE_SEEDS)]
    else:
        length = sum(char == BLANK or char in file.index for char in game.board)
        choices = [(chance, seed_for(last, length)) for chance, last, _ in trees_of(file, length)]
    if game.guessed:
        choices = [choice for choice in choices if _leads_to(DrawnFile(file, choice[1]), game)]
    left = _random_bits() * sum(chance for chance, _ in choices) >> 32
    for chance, seed in choices:
        left -= chance
        if left < 0:
            return seed
    return 0


def _random_bits() -> int:
    """32 of them. A MicroPython port may lack either source."""
    try:
        from os import urandom
    except ImportError:
        try:
            from random import getrandbits
        except ImportError:
            raise ValueError("this device has no source of chance: give a seed") from None
        return getrandbits(32)
    return int.from_bytes(urandom(4), "big")


def _leads_to(file: TreeFile, game: Game) -> bool:
    """Whether the file's own first guesses are the game's, in any order."""

    def shown(known: str) -> str:
        return "".join(BLANK if c in game.guessed and c not in known else c for c in game.board)

    replay = Game(file, shown(""), "")
    while len(replay.guessed) < len(game.guessed):
        letter = replay.guess()
        if not letter or letter not in game.guessed:
            return False
        replay.answer(shown(replay.guessed + letter))
    return True
