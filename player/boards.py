"""Read a board as people and game servers write it, and write it for people."""

from unicodedata import category, normalize

from .treefile import BLANK, BoardError, TreeFile, is_silent

_FINAL_FORMS = "ςךםןףץ"


def read_board(text: str, other_blanks: str = "?.", spaced: bool | None = None) -> tuple[str, str]:
    """The board with single spaces between its words, and a note if it could be read otherwise.

    On a board with no blank, the commonest of `other_blanks` stands for one. `spaced` says
    whether the letters are spaced out, if that is known.
    """
    text = text.replace("\\" + BLANK, BLANK)  # as a chat bot escapes it for Markdown
    if other_blanks and BLANK not in text:
        text = text.replace(max(other_blanks, key=text.count), BLANK)
    plain = " ".join(text.split())
    if not (_is_spaced_out(text) if spaced is None else spaced):
        return plain, ""
    board = " ".join(_spaced_words(text.strip()))
    if board == plain or board.count(" ") > plain.count(" "):  # _/_ has no spaces to take out
        return plain, ""
    return board, f"read as {board}, since its letters are spaced out; / or two spaces part words"


def read_letters(text: str) -> str:
    """Guesses, run together or each set apart. A word among them would pass for its letters."""
    groups = normalize("NFC", text).replace(",", " ").replace(";", " ").split()
    for group in groups if groups[1:] else ():
        if len(_cells(group)) > 1:
            raise BoardError(
                f"{group!r} is not one letter: write letters as eat or e,a,t, and no words"
            )
    return text


def _spaced_words(text: str) -> list[str]:
    """The commonest kind of space parts letters. Two of it, any other kind, or / parts words."""
    spaces = sorted(char for char in set(text) if category(char) == "Zs")
    gap = max(spaces, key=text.count, default=" ")
    return text.replace("/", "\n").replace(gap * 2, "\n").replace(gap, "").split()


def _is_spaced_out(text: str) -> bool:
    """Whether spaces part letters, and not words. "_ am _" is a phrase, and "_ ss _ _" a word."""
    groups = [_cells(part) for part in normalize("NFC", text).replace("/", " ").split()]
    sizes = [len(group) for group in groups if group]
    if any(len(group) > (1 if BLANK in group else 2) for group in groups):
        return False
    return sizes.count(1) == len(sizes) or sizes.count(1) > max(2, sizes.count(2))


def _cells(text: str) -> list[str]:
    return [c for c in text if (c == BLANK or category(c)[0] in "LMN") and not is_silent(c)]


def as_written(file: TreeFile, text: str) -> str:
    """The text with each word's last letter in its final form, where Greek or Hebrew has one."""
    finals = {file.plays_as[char]: char for char in _FINAL_FORMS if char in file.plays_as}
    if not finals:
        return text
    import re  # which would slow every start

    return re.sub(r"(?<=\w)\w\b", lambda last: finals.get(last[0], last[0]), text)
