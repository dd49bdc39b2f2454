"""`treegen explain --guesses` as text: a verdict on each of a person's guesses."""

import click

from treegen.core.wording import counted, percent
from treegen.inspecting.explanation import Explanation
from treegen.inspecting.review import Move, Review
from treegen.inspecting.terminal.layout import paragraph, table


def review_text(found: Explanation) -> list[str]:
    review = found["review"]
    assert review
    moves = review["guesses"]
    rows = [_row(number, move) for number, move in enumerate(moves, 1)]
    header, *lines = table([("", "guess", "chance", "best", "board"), *rows], "><><<")
    colours = ("green" if move["hit"] else "red" for move in moves)
    lines = [click.style(line, fg=colour) for line, colour in zip(lines, colours, strict=True)]
    result = "wins" if found["won"] else "loses"
    player = f"The file's own play {result}, with {_misses(found['misses'])}."
    summary = f"{_ending(review, found['lives'])} {_choices(moves)} {player}"
    assumes = f"The chances assume {review['assumes']}."
    return [header, *lines, "", *paragraph(summary), *paragraph(assumes)]


def _points_lost(move: Move) -> float:
    return round(100 * (move["best_chance"] - move["chance"]), 1)


def _row(number: int, move: Move) -> tuple[object, ...]:
    result = "hit" if move["hit"] else f"miss {move['misses']}"
    best = f"{move['best']} {percent(move['best_chance']):>6}" if _points_lost(move) else "the best"
    return number, f"{move['guess']} {result}", percent(move["chance"]), best, move["board"]


def _misses(count: int) -> str:
    return counted(count, "miss", "misses")


def _ending(review: Review, lives: int) -> str:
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
