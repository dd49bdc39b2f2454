"""How much input the reader takes. Words and alphabets are limited by the lexicon."""

from treegen.core.errors import TreegenError

MAX_BYTES = 256 << 20  # after unzipping; Debian's Polish list, the largest we know, has 60 MB
MAX_ENTRIES = 10_000_000  # the Polish list has 4.3 million
MAX_CELLS = 30_000_000
MAX_COLUMNS = 1000
MAX_LINE = MAX_SOURCE = 10_000_000  # characters, enough for a large list kept on one line
MAX_VARIABLES = 10_000
MAX_DEPTH = 16


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise TreegenError(f"more than {limit:,} {what}, which is the limit")


def check_table(width: int, height: int) -> None:
    check(width, MAX_COLUMNS, "columns")
    check(width * height, MAX_CELLS, "cells")


def check_depth(depth: int) -> None:
    check(depth, MAX_DEPTH, "levels of nesting")
