"""`treegen rate` as text, and as CSV."""

from treegen.core.wording import counted
from treegen.inspecting.rating import Rated, Rating
from treegen.inspecting.terminal.layout import table
from treegen.inspecting.terminal.spreadsheet import to_csv


def rate_csv(found: Rating) -> str:
    return to_csv(list(Rated.__annotations__), found["words"])


def rate_text(found: Rating) -> list[str]:
    player, in_tree = ("loses", "wins"), ("no", "yes")
    rows = [
        (row["word"], row["misses"], row["depth"], player[row["won"]], in_tree[row["in_tree"]])
        for row in found["words"]
    ]
    lines = table([("word", "misses", "depth", "player", "in tree"), *rows], "<>><<")
    if skipped := found["skipped"]:
        lines += ["", f"Skipped {counted(skipped, 'secret')} that this file cannot play."]
    return lines
