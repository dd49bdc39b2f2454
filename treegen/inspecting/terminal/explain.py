"""`treegen explain` as text."""

import click

from treegen.core.wording import counted
from treegen.inspecting.captions import count
from treegen.inspecting.explanation import Explanation, Route, Step
from treegen.inspecting.terminal.layout import WIDTH, as_many_as_fit, columns, paragraph, table

_REASONS = {"leaf": "last word", "table": "table", "order": "frequency"}


def explain_text(found: Explanation) -> list[str]:
    steps = found["guesses"]
    start = sum(word["candidates"] for word in found["words"])
    rows = [
        ("", "guess", "why", "board", "words left"),
        ("", "", "", steps[0]["board"].replace(steps[0]["guess"], "_"), count(start)),
        *(_row(number, step) for number, step in enumerate(steps, 1)),
    ]
    header, first, *moves = table(rows, "><<<>")
    lines = [header, first]
    for number, (line, step) in enumerate(zip(moves, steps, strict=True), 1):
        if len(found["words"]) == 1:
            line += "  " + as_many_as_fit(step["examples"][0], WIDTH - columns(line) - 2)
        lines.append(click.style(line.rstrip(), fg="green" if step["pattern"] else "red"))
        if number == _fatal(found):
            lines.append(click.style("    lost here; with more lives it would go on:", bold=True))
    lines += ["", *paragraph(_ending(found))]
    for slot, word in enumerate(found["words"]):
        lines += paragraph(_route(word, steps, slot))
    return lines


def _row(number: int, step: Step) -> tuple[object, ...]:
    result = "hit" if step["pattern"] else f"miss {step['misses']}"
    why = _REASONS[step["source"]] if step["odds"] is None else f"tree, {int(100 * step['odds'])}%"
    return number, f"{step['guess']} {result}", why, step["board"], count(sum(step["candidates"]))


def _fatal(found: Explanation) -> int | None:
    """The number of the guess that took the last life."""
    steps = enumerate(found["guesses"], 1)
    return next((number for number, step in steps if step["misses"] == found["lives"]), None)


def _ending(found: Explanation) -> str:
    misses, fatal = counted(found["misses"], "miss", "misses"), _fatal(found)
    if fatal is None:
        guesses = counted(len(found["guesses"]), "guess", "guesses")
        spare = counted(found["lives"] - found["misses"], "life", "lives")
        return f"Won in {guesses}, with {misses} and {spare} left."
    text = f"Lost at guess {fatal}, on miss {found['lives']}; finishing takes {misses}."
    if len(found["words"]) == 1 and fatal > 1:
        before, step = found["guesses"][fatal - 2 : fatal]
        if fitting := before["candidates"][0]:
            holding = fitting - step["candidates"][0]
            text += (
                f" {before['board']} still fitted {counted(fitting, 'word')} in the tree, such as "
                f"{before['examples'][0][0]}, and {step['guess']} was in {holding:,} of them."
            )
    return text


def _route(word: Route, steps: list[Step], slot: int) -> str:
    name, left = word["word"], word["left_tree_after"]
    if word["in_tree"]:
        counts = [word["candidates"], *(step["candidates"][slot] for step in steps)]
        alone = f"the only word left there after {counted(counts.index(1), 'guess', 'guesses')}"
        if len(steps[0]["candidates"]) > 1:  # a phrase's guesses are not this word's path
            return f'"{name}" is in the tree, and was {alone}.'
        pruned = "its last questions rule out words that were pruned"
        how = f"it was {alone}" if counts.index(1) == word["depth"] else pruned
        return f'"{name}" is in the tree, at depth {word["depth"]}: {how}.'
    if left is None:
        return f'"{name}" is not in the tree, but the guesses for other words spelt it out.'
    if left == 0:
        return f'The file has no tree for length {len(name)}, so "{name}" went to the fallback.'
    guess = steps[left - 1]["guess"]
    return (
        f'"{name}" is not in the tree: it was not listed, or was pruned. It left the tree at '
        f"guess {left} ({guess}), which got an answer that the tree has no branch for."
    )
