"""A subtree as DOT, and as the picture that Graphviz draws from it."""

import shutil
import subprocess
import textwrap
from unicodedata import bidirectional

from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.inspecting.subtree import Branch, Subtree, check_size, numbered
from treegen.inspecting.terminal.show import rest_of, size_of

# Each is a file's suffix, and Graphviz's name for the form. A build of it may lack some.
FORMS = (
    "png",
    "svg",
    "svgz",
    "pdf",
    "eps",
    "ps",
    "jpg",
    "jpeg",
    "gif",
    "webp",
    "bmp",
    "tif",
    "tiff",
)
_MOST_NODES = 2000  # past this, no bitmap is tall enough to read


def show_picture(found: Subtree, form: str) -> bytes:
    check_size(found, _MOST_NODES, "write a .dot file")
    if not (program := shutil.which("dot")):
        raise TreegenError(
            f"drawing a .{form} needs the program dot: install Graphviz (https://graphviz.org), "
            "or write a .dot or .txt file"
        )
    run = subprocess.run(
        [program, f"-T{form}"], input=show_dot(found).encode(), capture_output=True
    )
    if run.returncode:
        said = run.stderr.decode(errors="replace").strip()
        raise TreegenError(f"Graphviz's dot could not draw a .{form}: {said}")
    return run.stdout


def show_dot(found: Subtree) -> str:
    credit = found["credit"] or ""
    footnote = _quote(
        "", *textwrap.wrap(credit, 100, break_long_words=False, break_on_hyphens=False)
    )
    lines = [
        "digraph hangman {",
        f"  graph [rankdir=LR, ordering=out, nodesep=0.12, comment={_quote(credit)}];",
        f'  graph [label={footnote}, fontname="Helvetica", fontsize=9];',
        '  node [shape=box, style="rounded,filled", fillcolor="#eef3fa", fontname="Helvetica"];',
        '  edge [fontname="Helvetica"];',
    ]
    nodes = list(numbered(found["root"]))
    for number, parent, node in nodes:
        lines.append(f"  {number} [{_dot_node(node)}];")
        if parent is not None:
            lines.append(f"  {parent} -> {number} [{_dot_edge(node, nodes[parent][2]['guess'])}];")
    for number, _, node in nodes:
        if rest := rest_of(node):
            lines.append(f'  rest{number} [label={_quote(rest)}, shape=plaintext, style=""];')
            lines.append(f"  {number} -> rest{number} [style=dotted];")
    return "\n".join([*lines, "}\n"])


def _dot_node(node: Branch) -> str:
    board, guess, word = " ".join(node["board"]), node["guess"], node["word"]
    if word:
        return f'label={_quote(board, f"it is {word}")}, fillcolor="#dff2df"'
    return f"label={_quote(board, f'guess {guess}', size_of(node))}"


def _dot_edge(node: Branch, guess: str | None) -> str:
    if node["pattern"]:
        return f"label={_quote(f'{guess}')}"
    return f'label={_quote(f"no {guess}")}, color="#b3261e", fontcolor="#b3261e"'


def _quote(*lines: str) -> str:
    """A DOT string of several lines. Graphviz reads escapes and entities in it."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(_in_order(printable(line)).translate(escapes) for line in lines) + '"'


def _in_order(line: str) -> str:
    """A board in a right-to-left script, between the marks that make its blanks run that way."""
    ways = {bidirectional(char) for char in line}
    return f"\u200f{line}\u200f" if ways & {"R", "AL"} and "L" not in ways else line
