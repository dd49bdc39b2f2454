"""A subtree drawn as text, and as DOT for Graphviz."""

from collections.abc import Iterator

import click

from treegen.core.own_player import printable
from treegen.core.wording import counted
from treegen.inspecting.subtree import Branch, Subtree, numbered


def show_text(found: Subtree) -> list[str]:
    root = found["root"]
    missed = printable(f" without {' '.join(root['missed'])}") if root["missed"] else ""
    top = f"{printable(root['board'])}{missed}  {_about(root)}"
    return [top, *_below(root, "")]


def _below(node: Branch, indent: str) -> Iterator[str]:
    rest = _rest(node)
    for branch in node["branches"]:
        last = branch is node["branches"][-1] and not rest
        answer = branch["board"] if branch["pattern"] else f"no {node['guess']}"
        answer = printable(answer).ljust(len(branch["board"]))
        answer = click.style(answer, fg="green" if branch["pattern"] else "red")
        yield f"{indent}{'└' if last else '├'}─ {answer}  {_about(branch)}"
        yield from _below(branch, indent + ("   " if last else "│  "))
    if rest:
        yield indent + "└─ " + click.style(rest, dim=True)


def _about(node: Branch) -> str:
    if node["word"]:
        return f"it is {click.style(printable(node['word']), bold=True)}"
    guess = click.style(printable(node["guess"] or ""), bold=True)
    return f"guess {guess}  {click.style(printable(f'({_size(node)})'), dim=True)}"


def _size(node: Branch) -> str:
    if not node["words"]:
        return "then the fallback"
    if node["words"] == 1:
        return f"only {node['example']}"
    return f"{node['words']:,} words, such as {node['example']}"


def _rest(node: Branch) -> str:
    """What was left out beside the branches that are shown."""
    if not node["branches"] or not node["hidden_branches"]:
        return ""
    words = node["words"] - sum(branch["words"] for branch in node["branches"])
    branches = counted(node["hidden_branches"], "more branch", "more branches")
    return f"{branches}, {counted(words, 'word')}"


def show_dot(found: Subtree) -> str:
    credit = _quote(found["credit"] or "")
    lines = [
        "digraph hangman {",
        f"  graph [rankdir=LR, ordering=out, nodesep=0.12, comment={credit}];",
        '  node [shape=box, style="rounded,filled", fillcolor="#eef3fa", fontname="Helvetica"];',
        '  edge [fontname="Helvetica"];',
    ]
    nodes = list(numbered(found["root"]))
    for number, parent, node in nodes:
        lines.append(f"  {number} [{_dot_node(node)}];")
        if parent is not None:
            lines.append(f"  {parent} -> {number} [{_dot_edge(node, nodes[parent][2]['guess'])}];")
    for number, _, node in nodes:
        if rest := _rest(node):
            lines.append(f'  rest{number} [label={_quote(rest)}, shape=plaintext, style=""];')
            lines.append(f"  {number} -> rest{number} [style=dotted];")
    return "\n".join([*lines, "}\n"])


def _dot_node(node: Branch) -> str:
    board, guess, word = " ".join(node["board"]), node["guess"], node["word"]
    if word:
        return f'label={_quote(board, f"it is {word}")}, fillcolor="#dff2df"'
    return f"label={_quote(board, f'guess {guess}', _size(node))}"


def _dot_edge(node: Branch, guess: str | None) -> str:
    if node["pattern"]:
        return f"label={_quote(f'{guess}')}"
    return f'label={_quote(f"no {guess}")}, color="#b3261e", fontcolor="#b3261e"'


def _quote(*lines: str) -> str:
    """A DOT string of several lines. Graphviz reads escapes and entities in it."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(printable(line).translate(escapes) for line in lines) + '"'
