"""`treegen explain` and `treegen hint` as text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from player.terminal import printable
from player.treefile import BLANK
from treegen.core.wording import counted, percent, ranges
from treegen.inspecting.captions import count
from treegen.inspecting.explanation import Explanation, Move, Route, Step
from treegen.inspecting.terminal import WIDTH, as_many_as_fit, paragraph, table, width_of

if TYPE_CHECKING:
    from player.hints.solver import SlotAdvice
    from treegen.playing.advice import Hint

_LETTERS_SHOWN = 6
_LEAST_PHRASE = 0.001
_REASONS = {"question": "tree", "leaf": "last word", "table": "table", "order": "frequency"}

Turns = Sequence[Step] | Sequence[Move]


def explain_text(found: Explanation) -> list[str]:
    steps = found["guesses"]
    start = sum(word["candidates"] for word in found["words"])
    cells = zip(steps[0]["board"], f"{steps[0]['pattern']:0{len(found['secret'])}b}", strict=True)
    blank = (BLANK if shown == "1" else cell for cell, shown in cells)
    top = [("", "guess", "why", "board", "words left"), ("", "", "", "".join(blank), count(start))]
    rows = [(_why(step), step["board"], count(sum(step["candidates"]))) for step in steps]
    lines = _game_table(top, steps, rows, "<<>")
    for at, step in enumerate(steps if len(found["words"]) == 1 else (), len(top)):
        examples = as_many_as_fit(step["examples"][0], WIDTH - width_of(lines[at]) - 2)
        lines[at] += f"  {examples}"
    if fatal := _fatal(steps, found["lives"]):
        rule = click.style("    lost here; with more lives it would go on:", bold=True)
        lines.insert(len(top) + fatal, rule)
    lines += ["", *paragraph(_ending(found))]
    for slot, word in enumerate(found["words"]):
        lines += paragraph(_route(word, steps, slot))
    return lines + paragraph(_in_the_mix(found))


def _in_the_mix(found: Explanation) -> str:
    trees, chance = found["trees"], percent(found["win_chance"])
    if not trees and found["win_chance"] != found["won"]:
        return f"Other trees of the mix play it otherwise: its chance of a win is about {chance}."
    if len(trees) < 2:
        return ""
    winners = [at for at, tree in enumerate(trees, 1) if tree["misses"] < found["lives"]]
    return (
        f"That was tree {found['tree']} of {len(trees)}, drawn in "
        f"{percent(trees[found['tree'] - 1]['chance'])} of games. The mix wins this word with a "
        f"chance of {chance}. Trees that win it, for --tree: {ranges(winners) or 'none'}."
    )


def _game_table(
    top: Sequence[Sequence[str]], turns: Turns, rows: Sequence[Sequence[str]], align: str
) -> list[str]:
    """Each turn's row follows its number and its guess, in the colour of a hit or a miss."""
    cells, colours = [*top], ["reset"] * len(top)
    for number, (turn, row) in enumerate(zip(turns, rows, strict=True), 1):
        hit = turn["guess"] in turn["board"]
        result = "hit" if hit else f"miss {turn['misses']}"
        cells.append((str(number), f"{turn['guess']} {result}", *row))
        colours.append("green" if hit else "red")
    return list(map(click.style, table(cells, f"><{align}"), colours))


def _why(step: Step) -> str:
    return _REASONS[step["source"]] + (f", {int(100 * step['odds'])}%" if step["odds"] else "")


def _fatal(turns: Turns, lives: int) -> int | None:
    """The number of the guess that took the last life."""
    return next((number for number, turn in enumerate(turns, 1) if turn["misses"] == lives), None)


def _ending(found: Explanation) -> str:
    misses, fatal = counted(found["misses"], "miss"), _fatal(found["guesses"], found["lives"])
    if fatal is None:
        guesses = counted(len(found["guesses"]), "guess")
        spare = counted(found["lives"] - found["misses"], "life")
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
    rows = [(percent(move["chance"]), _best(move), move["board"]) for move in moves]
    lines = _game_table([("", "guess", "chance", "best", "board")], moves, rows, "><<")
    misses = counted(moves[-1]["misses"], "miss")
    ending = f"{'Won' if review['won'] else 'Unfinished'}, with {misses}."
    if fatal := _fatal(moves, found["lives"]):
        ending = f"Lost at guess {fatal}."
    result = "wins" if found["won"] else "loses"
    player = f"The file's own play {result}, with {counted(found['misses'], 'miss')}."
    assumes = f"The chances assume {review['assumes']}."
    verdict = f"{ending} {_choices(moves)} {player} {_in_the_mix(found)}"
    return [*lines, "", *paragraph(verdict), *paragraph(assumes)]


def _points_lost(move: Move) -> float:
    return round(100 * (move["best_chance"] - move["chance"]), 1)


def _best(move: Move) -> str:
    return f"{move['best']} {percent(move['best_chance']):>6}" if _points_lost(move) else "the best"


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
    return head + (as_many_as_fit(words, WIDTH - width_of(head)) or words[0])
