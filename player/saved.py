"""A game as a short line of text. docs/embedding.md is the specification."""

from .errors import BoardError

VERSION = "1"


def write_state(board: str, guessed: str, asked: str, turns: int) -> str:
    text = f"{VERSION}:{board}:{guessed}:{asked}:{turns}:"
    return text + _checksum(text)


def read_state(state: str) -> tuple[str, str, str, int]:
    """What `write_state` was given. Only the board can hold a colon, which is never a letter."""
    version, colon, rest = state.partition(":")
    if not (colon and version.isdigit() and len(version) < 4):
        raise BoardError("not a saved game; make one with `Game.save`")
    if version != VERSION:
        raise BoardError(
            f"the saved game has version {version}, and this player reads version {VERSION}: "
            + "upgrade hangman-treegen"
        )
    fields = rest.rsplit(":", 4)
    if len(fields) == 5 and fields[4] == _checksum(state[:-8]):
        board, guessed, asked, turns, _ = fields
        if turns in [str(count) for count in range(len(guessed) + 1)]:
            return board, guessed, asked, int(turns)
    raise BoardError("the saved game is damaged")


def _checksum(text: str) -> str:
    from binascii import crc32

    return f"{crc32(text.encode('utf-8', 'replace')):08x}"
