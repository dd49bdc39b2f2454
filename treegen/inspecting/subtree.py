"""The part of a tree below a board, as `treegen show --json` prints it, and as a graph."""

from collections.abc import Collection, Mapping
from ctypes import c_int64
from typing import TYPE_CHECKING, Any, TypedDict

from player import Game
from player.boards import read_board, read_letters
from player.treefile import BLANK, TreeFile
from treegen.core.credit import full_credit
from treegen.core.errors import TreegenError
from treegen.format.nodes import TreeNode, pattern_of, question, read_tree
from treegen.format.opened import FileSource, chosen_lengths, open_file
from treegen.inspecting.captions import stored_odds
from treegen.measuring.histograms import ratio
from treegen.playing.lists import example_words
from treegen.playing.referee import one_tree, seeds_for

if TYPE_CHECKING:
    import networkx as nx

DEFAULT_DEPTH = 3
_DRAWN_BRANCHES = 3
_MOST_DRAWN = 1000
_NO_TREE = "the file has no tree for"


class OutlineNode(TypedDict):
    pattern: int | None
    board: str
    missed: str
    guess: str | None
    odds: float | None
    word: str | None
    words: int
    example: str | None
    hidden_branches: int
    branches: list["OutlineNode"]


class Outline(TypedDict):
    length: int
    credit: str | None
    tree: int
    chances: list[float]
    root: OutlineNode


def subtree(
    file: FileSource,
    length: int | None,
    board: str | None,
    missed: str,
    depth: int | None,
    branches: int | None,
    tree: int,
) -> Outline:
    """`depth` guesses ahead, and the largest `branches` of each question. None is no limit.

    In a mix, it is of the `tree` with this rank by chance.
    """
    if (depth is not None and depth < 0) or (branches is not None and branches < 1):
        raise TreegenError("--depth must be at least 0, and --branches at least 1")
    whole = file = open_file(file)
    board = _board(file.view, file.contents.trees, length, board)
    chances = [ratio(chance) for chance, _ in seeds_for(file, [len(board)])]
    file = one_tree(file, [len(board)], tree)
    index, contents = file.view, file.contents
    missed = _missed(index, board, missed)
    root = read_tree(contents, *chosen_lengths(contents.trees, [len(board)], _NO_TREE))
    if root and (missed or board != root.board):
        root = _narrow(root, board, set(board + missed))
    if root is None:
        guess = Game(index, board, missed).guess()
        goes_on = f"; the player would guess {guess}" if guess else ""
        raise TreegenError(f"no word in the tree fits {board}{goes_on}")
    weights, found = example_words(whole, [len(board)]).weights(), dict[int, tuple[int, str]]()

    def likeliest(node: TreeNode) -> tuple[int, str]:
        """The least of the words below, each after its weight negated."""
        if node.word:
            return -weights.get(node.word, 0), node.word
        if id(node) not in found:
            found[id(node)] = min(map(likeliest, node.children), default=(1, ""))
        return found[id(node)]

    def describe(node: TreeNode, pattern: int | None, missed: str, level: int) -> OutlineNode:
        below, children = [], () if level == depth else node.children
        for child in sorted(children, key=lambda one: (-one.words, likeliest(one)))[:branches]:
            shown = pattern_of(child.board, node.guess)
            below.append(
                describe(child, shown, missed if shown else missed + node.guess, level + 1)
            )
        return {
            "pattern": pattern,
            "board": node.board,
            "missed": missed,
            "guess": node.guess or None,
            "odds": stored_odds(node.odds) if node.guess else None,
            "word": node.word or None,
            "words": node.words,
            "example": likeliest(node)[1] or None,
            "hidden_branches": len(node.children) - len(below),
            "branches": below,
        }

    top = describe(root, None, missed, 0)
    credit = full_credit(file.meta.credit) or None
    return {"length": len(board), "credit": credit, "tree": tree, "chances": chances, "root": top}


def drawable(file: FileSource, branches: int | None = None, **place: Any) -> Outline:
    """A subtree that is small enough to read."""
    found = subtree(file, branches=_DRAWN_BRANCHES if branches is None else branches, **place)
    check_size(found, _MOST_DRAWN, "ask for it with --all")
    return found


def check_size(found: Outline, most: int, remedy: str) -> None:
    if (nodes := len(numbered(found["root"]))) > most:
        raise TreegenError(
            f"that would draw {nodes:,} nodes, and the limit is {most:,}: "
            f"lower --depth or --branches, give a --board, or {remedy}"
        )


def numbered(root: OutlineNode) -> list[tuple[int, OutlineNode]]:
    """The nodes in reading order, each after its parent's place there, which for the root is -1."""
    nodes, waiting = list[tuple[int, OutlineNode]](), [(-1, root)]
    while waiting:
        nodes.append(waiting.pop())
        waiting += [(len(nodes) - 1, branch) for branch in reversed(nodes[-1][1]["branches"])]
    return nodes


def _board(file: TreeFile, trees: Collection[int], length: int | None, board: str | None) -> str:
    if board is None:
        if length is None and len(trees) != 1:
            raise TreegenError("choose a tree with --length, as in --length 5, or give a --board")
        return BLANK * chosen_lengths(trees, None if length is None else [length], _NO_TREE)[0]
    board = file.spell(read_board(board, "?.-")[0])
    if not board or any(char != BLANK and char not in file.index for char in board):
        raise TreegenError("--board is one word of letters and blanks, such as _a___")
    if length not in (None, len(board)):
        raise TreegenError(f"--board {board} has {len(board)} letters, but --length is {length}")
    return board


def _missed(file: TreeFile, board: str, missed: str) -> str:
    letters = "".join(
        dict.fromkeys(char for char in file.spell(read_letters(missed)) if char in file.index)
    )
    if shown := [letter for letter in letters if letter in board]:
        raise TreegenError(f"{shown[0]} is on the board, so it cannot have missed")
    return letters


def _narrow(node: TreeNode, board: str, known: set[str]) -> TreeNode | None:
    """What the player can still reach from a board whose letters came in any order."""
    if node.word:
        fits = board == "".join(char if char in known else BLANK for char in node.word)
        return TreeNode(board, word=node.word) if fits else None
    if node.guess in known or BLANK not in board:
        shown = pattern_of(board, node.guess)
        followed = (c for c in node.children if pattern_of(c.board, node.guess) == shown)
        return next((_narrow(child, board, known) for child in followed), None)
    children = []
    for child in node.children:
        cells = list(zip(board, child.board, strict=True))
        if all(old == BLANK for old, new in cells if new == node.guess):
            after = "".join(new if new == node.guess else old for old, new in cells)
            if narrowed := _narrow(child, after, known | {node.guess}):
                children.append(narrowed)
    if node.children and not children:
        return None
    return question(board, node.guess, node.odds, children)


def to_networkx(
    file: FileSource,
    length: int | None = None,
    *,
    board: str | None = None,
    missed: str = "",
    depth: int | None = DEFAULT_DEPTH,
    branches: int | None = None,
    tree: int = 1,
) -> "nx.DiGraph[int]":
    """The subtree of `treegen show --json`, with root 0. `depth=None` gives all of it.

    An edge has its `pattern`. A node has the other fields, less those that are None, which
    networkx's writers refuse.
    """
    import networkx as nx

    found = subtree(file, length, board, missed, depth, branches, tree)
    graph: nx.DiGraph[int] = nx.DiGraph(**_attributes(found))
    for number, (parent, node) in enumerate(numbered(found["root"])):
        graph.add_node(number, **_attributes(node))
        if number:
            # GraphML's widest integer is signed, which matters to a word of 64 letters.
            graph.add_edge(parent, number, pattern=c_int64(node["pattern"] or 0).value)
    return graph


def _attributes(fields: Mapping[str, Any]) -> dict[str, Any]:
    apart = ("root", "chances", "branches", "pattern")
    return {key: value for key, value in fields.items() if value is not None and key not in apart}
