"""`treegen rate` as text, and as CSV."""

from collections.abc import Mapping
from typing import Any

from treegen.inspecting.terminal.layout import table
from treegen.inspecting.terminal.spreadsheet import to_csv


def rate_csv(found: Mapping[str, Any]) -> str:
    return to_csv(("word", "misses", "depth", "won", "in_tree"), found["words"])


def rate_text(found: Mapping[str, Any]) -> list[str]:
    rows = [
        (
            row["word"],
            row["misses"],
            row["depth"],
            "wins" if row["won"] else "loses",
            "yes" if row["in_tree"] else "no",
        )
        for row in found["words"]
    ]
    return table([("word", "misses", "depth", "player", "in tree"), *rows], "<>><<")
