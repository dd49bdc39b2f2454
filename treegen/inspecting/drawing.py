"""A subtree drawn: as text, as DOT, and as the picture that Graphviz makes of that."""

import json
import re
import shutil
import subprocess
import textwrap
import zlib
from collections.abc import Iterator
from pathlib import Path
from unicodedata import bidirectional

import click

from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.core.wording import counted, percent
from treegen.inspecting.subtree import Outline, OutlineNode, check_size, numbered
from treegen.inspecting.terminal import as_text

# Each is a file's suffix, and Graphviz's name for the form. A build of it may lack some.
_VECTORS = ("svg", "svgz", "pdf", "eps", "ps")
_PICTURES = (*_VECTORS, "png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff")
_MOST_NODES = 2000  # past this, no bitmap is tall enough to read
_LEAF, _MISS = ', fillcolor="#dff2df"', ', color="#b3261e", fontcolor="#b3261e"'
_PNG_HEAD = 33  # bytes: the signature and the IHDR chunk
_PNG_MARK = b"tEXtSoftware\0hangman-treegen"
_OUR_FORMS = (
    rb"\A\S+( without( \S+)+)?  (guess|it is) ",
    rb'\A\{\s+"length": \d+,\s+"credit": ',
    rb"\Adigraph hangman \{",
    rb"<!-- Title: hangman Pages",
    rb"%%Title: hangman\n",
    _PNG_MARK,
)


def is_drawing(head: bytes) -> bool:
    """Whether `show` wrote a file that starts so. Graphviz's other pictures carry no mark."""
    return any(re.search(form, head) for form in _OUR_FORMS)


def form_of(out: Path | None, as_json: bool, as_dot: bool) -> str:
    """A flag overrules a file's suffix, but a picture's name only ever holds a picture."""
    suffix = out.suffix.lower()[1:] if out else ""
    if suffix in _PICTURES:
        if as_json:
            raise TreegenError(f"--json cannot go in a picture: rename {out}")
        return suffix
    if as_json or as_dot:
        return "json" if as_json else "dot"
    return {"json": "json", "dot": "dot", "gv": "dot"}.get(suffix, "text")


def file_of(found: Outline, form: str) -> bytes:
    if form in _PICTURES:
        return _picture(found, form)
    if form == "dot":
        return show_dot(found).encode()
    text = json.dumps(found, indent=2) if form == "json" else as_text(show_text(found))
    return f"{text}\n".encode()


def show_text(found: Outline) -> list[str]:
    root = found["root"]
    missed = printable(f" without {' '.join(root['missed'])}") if root["missed"] else ""
    top = f"{printable(root['board'])}{missed}  {_about(root)}"
    return [top, *_below(root, ""), *_which_tree(found)]


def _which_tree(found: Outline) -> list[str]:
    chances, tree = found["chances"], found["tree"]
    which = f"Tree {tree} of a mix of {len(chances)}, drawn in {percent(chances[tree - 1])}"
    return [f"{which} of games."] if len(chances) > 1 else []


def _below(node: OutlineNode, indent: str) -> Iterator[str]:
    rest = _rest_of(node)
    for branch in node["branches"]:
        last = branch is node["branches"][-1] and not rest
        answer = branch["board"] if branch["pattern"] else f"no {node['guess']}"
        answer = printable(answer).ljust(len(branch["board"]))
        answer = click.style(answer, fg="green" if branch["pattern"] else "red")
        yield f"{indent}{'└' if last else '├'}─ {answer}  {_about(branch)}"
        yield from _below(branch, indent + ("   " if last else "│  "))
    if rest:
        yield indent + "└─ " + click.style(rest, dim=True)


def _about(node: OutlineNode) -> str:
    if node["word"]:
        return f"it is {click.style(printable(node['word']), bold=True)}"
    guess = click.style(printable(node["guess"] or ""), bold=True)
    return f"guess {guess}  {click.style(printable(f'({_size_of(node)})'), dim=True)}"


def _size_of(node: OutlineNode) -> str:
    if not node["words"]:
        return "then the fallback"
    if node["words"] == 1:
        return f"only {node['example']}"
    return f"{node['words']:,} words, such as {node['example']}"


def _rest_of(node: OutlineNode) -> str:
    """What was left out beside the branches that are shown."""
    if not node["branches"] or not node["hidden_branches"]:
        return ""
    words = node["words"] - sum(branch["words"] for branch in node["branches"])
    branches = counted(node["hidden_branches"], "more branch", "more branches")
    return f"{branches}, {counted(words, 'word')}"


def _picture(found: Outline, form: str) -> bytes:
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
    return _marked(run.stdout) if form == "png" else run.stdout


def _marked(png: bytes) -> bytes:
    """With a text chunk that names its maker."""
    chunk = (len(_PNG_MARK) - 4).to_bytes(4) + _PNG_MARK + zlib.crc32(_PNG_MARK).to_bytes(4)
    return png[:_PNG_HEAD] + chunk + png[_PNG_HEAD:]


def show_dot(found: Outline) -> str:
    credit = found["credit"] or ""
    wrapped = textwrap.wrap(credit, 100, break_long_words=False, break_on_hyphens=False)
    footnote = _quote("", *_which_tree(found), *wrapped)
    lines = [
        "digraph hangman {",
        f"  graph [rankdir=LR, ordering=out, nodesep=0.12, comment={_quote(credit)}];",
        f'  graph [label={footnote}, fontname="Helvetica", fontsize=9];',
        '  node [shape=box, style="rounded,filled", fillcolor="#eef3fa", fontname="Helvetica"];',
        '  edge [fontname="Helvetica"];',
    ]
    nodes, rests = numbered(found["root"]), []
    for number, (parent, node) in enumerate(nodes):
        board, guess = " ".join(node["board"]), nodes[parent][1]["guess"] or ""
        if node["word"]:
            label = _quote(board, f"it is {node['word']}") + _LEAF
        else:
            label = _quote(board, f"guess {node['guess']}", _size_of(node))
        lines.append(f"  {number} [label={label}];")
        if number:
            label = _quote(guess) if node["pattern"] else _quote(f"no {guess}") + _MISS
            lines.append(f"  {parent} -> {number} [label={label}];")
        if rest := _rest_of(node):  # last, so that it is drawn below the node's branches
            rests.append(f'  rest{number} [label={_quote(rest)}, shape=plaintext, style=""];')
            rests.append(f"  {number} -> rest{number} [style=dotted];")
    return "\n".join([*lines, *rests, "}\n"])


def _quote(*lines: str) -> str:
    """A DOT string of several lines. Graphviz reads escapes and entities in it."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(_in_order(printable(line)).translate(escapes) for line in lines) + '"'


def _in_order(line: str) -> str:
    """A board in a right-to-left script, between the marks that make its blanks run that way."""
    ways = {bidirectional(char) for char in line}
    return f"\u200f{line}\u200f" if ways & {"R", "AL"} and "L" not in ways else line
