"""How much input the reader takes. Words and alphabets are limited by the lexicon."""

from treegen.core.errors import TreegenError

MAX_BYTES = 256 << 20  # after unzipping; Debian's Polish list, the largest we know, has 60 MB
MAX_ENTRIES = 10_000_000  # the Polish list has 4.3 million
MAX_CELLS = 30_000_000
MAX_LINE = 10_000_000  # characters, enough for a large list kept on one line
MAX_DEPTH = 16


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise TreegenError(f"more than {limit:,} {what}, which is the limit")
