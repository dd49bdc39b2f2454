"""`treegen explain` and `treegen hint` as text."""

from typing import TYPE_CHECKING

import click

from player.terminal import printable
from player.treefile import BLANK
from treegen.core.wording import counted, percent, ranges
from treegen.inspecting.captions import count
from treegen.inspecting.explanation import Explanation, Move, Review, Route, Step
from treegen.inspecting.terminal import WIDTH, as_many_as_fit, paragraph, table, width_of

if TYPE_CHECKING:
    from player.hints.solver import SlotAdvice
    from treegen.playing.advice import Hint

_LETTERS_SHOWN = 6
_LEAST_PHRASE = 0.001
_REASONS = {"question": "tree", "leaf": "last word", "table": "table", "order": "frequency"}


def explain_text(found: Explanation) -> list[str]:
    steps = found["guesses"]
    start = sum(word["candidates"] for word in found["words"])
    cells = zip(steps[0]["board"], f"{steps[0]['pattern']:0{len(found['secret'])}b}", strict=True)
    blank = (BLANK if shown == "1" else cell for cell, shown in cells)
    rows = [
        ("", "guess", "why", "board", "words left"),
        ("", "", "", "".join(blank), count(start)),
        *(_step_row(number, step) for number, step in enumerate(steps, 1)),
    ]
    header, first, *moves = table(rows, "><<<>")
    lines = [header, first]
    for number, (line, step) in enumerate(zip(moves, steps, strict=True), 1):
        if len(found["words"]) == 1:
            line += "  " + as_many_as_fit(step["examples"][0], WIDTH - width_of(line) - 2)
        lines.append(click.style(line, fg="green" if step["pattern"] else "red"))
        if number == _fatal(found):
            lines.append(click.style("    lost here; with more lives it would go on:", bold=True))
    lines += ["", *paragraph(_ending(found))]
    for slot, word in enumerate(found["words"]):
        lines += paragraph(_route(word, steps, slot))
    return lines + paragraph(_in_the_mix(found))


def _in_the_mix(found: Explanation) -> str:
    trees, chance = found["trees"], percent(found["win_chance"])
    if not trees and found["win_chance"] != found["won"]:
        return (
            f"Other trees of the mix play it otherwise: it is won with a chance of about {chance}."
        )
    if len(trees) < 2:
        return ""
    winners = [at for at, tree in enumerate(trees, 1) if tree["misses"] < found["lives"]]
    return (
        f"That was tree {found['tree']} of {len(trees)}, drawn in "
        f"{percent(trees[found['tree'] - 1]['chance'])} of games. The mix wins this word with a "
        f"chance of {chance}. Trees that win it, for --tree: {ranges(winners) or 'none'}."
    )


def _step_row(number: int, step: Step) -> tuple[object, ...]:
    result = "hit" if step["pattern"] else f"miss {step['misses']}"
    why = _REASONS[step["source"]] if step["odds"] is None else f"tree, {int(100 * step['odds'])}%"
    return number, f"{step['guess']} {result}", why, step["board"], count(sum(step["candidates"]))


def _fatal(found: Explanation) -> int | None:
    """The number of the guess that took the last life."""
    steps = enumerate(found["guesses"], 1)
    return next((number for number, step in steps if step["misses"] == found["lives"]), None)


def _ending(found: Explanation) -> str:
    misses, fatal = _misses(found["misses"]), _fatal(found)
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
    named = word["named"]
    why = f'showed that its leaf, "{named}", is wrong' if named else "got an answer with no branch"
    return (
        f'"{name}" is not in the tree: it was not listed, or was pruned. It left the tree at '
        f"guess {left} ({steps[left - 1]['guess']}), which {why}."
    )


def review_text(found: Explanation) -> list[str]:
    review = found["review"]
    assert review
    moves = review["guesses"]
    rows = [_move_row(number, move) for number, move in enumerate(moves, 1)]
    header, *lines = table([("", "guess", "chance", "best", "board"), *rows], "><><<")
    colours = ("green" if move["hit"] else "red" for move in moves)
    lines = [click.style(line, fg=colour) for line, colour in zip(lines, colours, strict=True)]
    result = "wins" if found["won"] else "loses"
    player = f"The file's own play {result}, with {_misses(found['misses'])}. {_in_the_mix(found)}"
    summary = f"{_review_ending(review, found['lives'])} {_choices(moves)} {player}"
    assumes = f"The chances assume {review['assumes']}."
    return [header, *lines, "", *paragraph(summary), *paragraph(assumes)]


def _points_lost(move: Move) -> float:
    return round(100 * (move["best_chance"] - move["chance"]), 1)


def _move_row(number: int, move: Move) -> tuple[object, ...]:
    result = "hit" if move["hit"] else f"miss {move['misses']}"
    best = f"{move['best']} {percent(move['best_chance']):>6}" if _points_lost(move) else "the best"
    return number, f"{move['guess']} {result}", percent(move["chance"]), best, move["board"]


def _misses(count: int) -> str:
    return counted(count, "miss", "misses")


def _review_ending(review: Review, lives: int) -> str:
    misses = [move["misses"] for move in review["guesses"]]
    if lives in misses:
        return f"Lost at guess {misses.index(lives) + 1}."
    return f"{'Won' if review['won'] else 'Unfinished'}, with {_misses(misses[-1])}."


def _choices(moves: list[Move]) -> str:
    lost = [_points_lost(move) for move in moves]
    if not (most := max(lost)):
        return "Every guess was the best."
    return (
        f"Best guesses: {lost.count(0)} of {len(lost)}. "
        f"Guess {lost.index(most) + 1} gave up the most, {most} points."
    )


def hint_text(found: "Hint") -> list[str]:
    lines = [printable(f"Board: {found['board']}    Missed: {found['missed'] or 'none'}")]
    if found["guess"] is None:
        return [*lines, "The board has no blank; write one as _."]
    best = found["letters"][:_LETTERS_SHOWN]
    rows = [(row["letter"], percent(row["probability"]), f"{row['bits']:.2f}") for row in best]
    lines += ["", *table([("Letter", "Hit", "Bits"), *rows], "<>>"), ""]
    lines += [_slot_line(slot) for slot in found["slots"] if BLANK in slot["board"]]
    likely = [row for row in found["phrases"] if row["probability"] >= _LEAST_PHRASE]
    if not all(slot["candidates"] for slot in found["slots"]):
        lines += ["If the game showed some letters for free, name them with --free."]
    if len(found["slots"]) > 1 and likely:
        phrases = [(percent(row["probability"]), row["phrase"]) for row in likely]
        lines += ["", *table(phrases, "><", headers=0)]
    return lines


def _slot_line(slot: "SlotAdvice") -> str:
    if not slot["candidates"]:
        return f"{slot['board']}: no listed word fits, so its letters come from the table"
    head = f"{slot['board']} ({slot['candidates']:,} fit): "
    words = [f"{word['word']} {percent(word['probability'])}" for word in slot["words"]]
    return head + (as_many_as_fit(words, WIDTH - width_of(head) - 1) or words[0])
