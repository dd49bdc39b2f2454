"""A subtree drawn as text."""

from collections.abc import Iterator

import click

from player.terminal import printable
from treegen.core.wording import counted
from treegen.inspecting.subtree import Branch, Subtree


def show_text(found: Subtree) -> list[str]:
    root = found["root"]
    missed = printable(f" without {' '.join(root['missed'])}") if root["missed"] else ""
    top = f"{printable(root['board'])}{missed}  {_about(root)}"
    return [top, *_below(root, "")]


def _below(node: Branch, indent: str) -> Iterator[str]:
    rest = rest_of(node)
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
    return f"guess {guess}  {click.style(printable(f'({size_of(node)})'), dim=True)}"


def size_of(node: Branch) -> str:
    if not node["words"]:
        return "then the fallback"
    if node["words"] == 1:
        return f"only {node['example']}"
    return f"{node['words']:,} words, such as {node['example']}"


def rest_of(node: Branch) -> str:
    """What was left out beside the branches that are shown."""
    if not node["branches"] or not node["hidden_branches"]:
        return ""
    words = node["words"] - sum(branch["words"] for branch in node["branches"])
    branches = counted(node["hidden_branches"], "more branch", "more branches")
    return f"{branches}, {counted(words, 'word')}"
