"""A tree file's index, and reads from the file in place. docs/format.md is the specification."""

try:
    from unicodedata import normalize
except ImportError:  # MicroPython, where boards must come with their accents composed

    def normalize(form: str, text: str) -> str:  # type: ignore[misc]
        return text


TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    class Data(Protocol):
        def __getitem__(self, span: slice) -> bytes: ...
        def __len__(self) -> int: ...


VERSION = 3
MAGIC = b"\xa7hangman\xcc"  # from byte 1 on; the version follows
CRC_AT = 16
CRC_FROM = 20
INDEX_AT = 31
INDEX_HEAD = 17
MAX_BYTES = 1 << 28
MAX_LENGTH = 64
MAX_LETTERS = 64
MAX_SPAN = 4
HAS_ODDS, HAS_PAIRS, IS_MIX = 16, 32, 64  # beside the table's span
ASK = 252  # the model's weights before those that go by letter
CERTAIN = 15  # as odds
BLANK = "_"
LETTER, CAPITAL, FOLD = 0, 1, 2  # the kinds of run in the character map
_SILENT = (  # the ends of ranges of code points
    "\xad\xad\xb7\xb7"  # the soft hyphen, and Catalan's middle dot
    "\u0300\u036f\u0483\u0487"  # accents that compose with nothing, as stress marks are
    "\u0591\u05bd\u05bf\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u05c7"  # Hebrew points
    "\u0610\u061a\u0640\u0640\u064b\u065f\u0670\u0670"  # Arabic ones, and the tatweel
    "\u200c\u200f\u2060\u2060\ufe00\ufe0f\ufeff\ufeff"  # joiners, direction marks and selectors
)


class TreeFileError(ValueError):
    """The file is truncated, corrupt, not a tree file, or of another format version."""


class BoardError(ValueError):
    """No game could have reached this board."""


def damaged(what: str) -> TreeFileError:
    return TreeFileError("the tree file is damaged: " + what)


def is_silent(char: str) -> bool:
    """Whether it takes no cell in a list or on a board, unless the alphabet has it."""
    starts = range(0, len(_SILENT) if char >= _SILENT[0] else 0, 2)
    return any(_SILENT[at] <= char <= _SILENT[at + 1] for at in starts)


class TreeFile:
    """`data` is bytes, or anything else with a length that can be sliced into bytes."""

    seed: "int | None" = None
    """In a mix, what draws the trees that `tree_at` gives."""
    versions: "tuple[int, ...]" = (VERSION,)
    older_reader: "Any" = None

    def __init__(self, data: "Data") -> None:
        self.data = data
        self.size = len(data)
        self._check_head()
        letters, self.longest = self.number(INDEX_AT + 4, 1), self.number(INDEX_AT + 5, 1)
        runs = self.number(INDEX_AT + 6, 2)
        self.table_at = self.number(INDEX_AT + 8, 4)
        self.table_rows = self.number(INDEX_AT + 12, 4)
        flags = self.number(INDEX_AT + 16, 1)
        self.table_span, self.has_pairs = flags & 15, bool(flags & HAS_PAIRS)
        self.has_odds, self.is_mix = bool(flags & HAS_ODDS), bool(flags & IS_MIX)
        self.row_bytes = (letters + 1) // 2
        table_end = self.table_at + self.table_rows * self.row_bytes
        if not 0 < letters <= MAX_LETTERS or self.table_span > MAX_SPAN or table_end > self.size:
            raise damaged("its index is out of range")
        self._trees_at = INDEX_AT + INDEX_HEAD + letters
        self._read_characters(self._trees_at + 4 * self.longest, runs, letters)
        self.order = [self.number(INDEX_AT + INDEX_HEAD + at, 1) for at in range(letters)]
        if sorted(self.order) != list(range(letters)):
            raise damaged("its letter order is not the alphabet's")
        self.model_at = self._trees_at + 4 * self.longest + 5 * runs + 1
        self.lives = self.number(self.model_at - 1, 1) if self.version == VERSION else 6
        self._weights = b""

    def _check_head(self) -> None:
        if bytes(self.data[1:10]) != MAGIC:
            raise TreeFileError("not a hangman tree file; make one with `treegen build`")
        self.version = self.number(10, 1)
        is_older = 0 < self.version < VERSION  # with no trees, as in a hint file, it reads alike
        if self.version not in self.versions and not (is_older and not self.number(36, 1)):
            raise TreeFileError(
                f"the tree file has format version {self.version}, and this player reads {VERSION}"
                + (
                    ": convert it with `treegen export`"
                    if is_older
                    else ": upgrade hangman-treegen"
                )
            )
        size = self.number(INDEX_AT, 4)
        if size != self.size:
            raise damaged(f"it has {self.size} bytes, and should have {size}")

    def _read_characters(self, start: int, runs: int, letters: int) -> None:
        self.letters = [""] * letters
        self.capitals: dict[str, str] = {}
        self.plays_as: dict[str, str] = {}
        for at in range(start, start + 5 * runs, 5):
            code, count, tag = self.number(at, 3), self.number(at + 3, 1), self.number(at + 4, 1)
            kind, first = tag >> 6, tag & 63
            if first + count > letters or code + count > 0x110000:
                raise damaged("its character map is out of range")
            for offset in range(count):
                char = chr(code + offset)
                if kind == LETTER:
                    self.letters[first + offset] = char
                letter = self.letters[first + offset]
                if kind == CAPITAL:
                    self.capitals[letter] = char
                self.plays_as[char] = self.plays_as.get(char, "") + letter
        self.index = {letter: at for at, letter in enumerate(self.letters)}
        if len(self.index) != letters or "" in self.index or BLANK in self.plays_as:
            raise damaged("its character map lacks a letter")

    def number(self, at: int, size: int) -> int:
        """The little-endian integer in `size` bytes."""
        if at + size > self.size:
            raise damaged("it ends too soon")
        return int.from_bytes(self.data[at : at + size], "little")

    def tree_at(self, length: int) -> int:
        """The offset of a word length's tree, or its directory in a mix; or 0 if there is none."""
        return self.number(self._trees_at + 4 * (length - 1), 4) if length <= self.longest else 0

    def weights(self) -> bytes:
        """The coder's model, a weight to a byte. The first call also sets its pairs, by cell:
        the weight of each cell `after` it, and of each `before` it."""
        if not self._weights:
            cells = len(self.letters) + 2
            pairs, count = ASK + 2 * len(self.letters), cells * cells
            end = self.model_at + (pairs + count * self.has_pairs + 1) // 2
            if end > self.size:
                raise damaged("it ends too soon")
            packed = self.data[self.model_at : end]
            found = bytes([byte >> shift & 15 for byte in packed for shift in (0, 4)])
            found = (found + b"\x08" * count)[: pairs + count]
            self.after = [found[at : at + cells] for at in range(pairs, pairs + count, cells)]
            self.before = [bytes(column) for column in zip(*self.after)]  # noqa: B905
            self._weights = found
        return self._weights

    def check(self) -> None:
        """Raise TreeFileError unless the CRC is right. Reads the whole file, a piece at a time."""
        from binascii import crc32

        crc = crc32(self.data[0:CRC_AT]) if self.version == VERSION else 0
        for at in range(CRC_FROM, self.size, 2048):
            crc = crc32(self.data[at : at + 2048], crc)
        head = bytes(self.data[11:CRC_FROM])
        if self.number(0, 1) != 0x87 or head != b"\xa3crc\xce" + crc.to_bytes(4, "big"):
            raise damaged("its checksum is wrong")

    def spell(self, text: str, strict: bool = True) -> str:
        """The text with capitals and folded characters replaced by the letters they play as.

        A letter from outside the alphabet is an error or, unless `strict`, stays as it is.
        """
        spelt = ""
        for char in normalize("NFC", text):
            letters = self.plays_as.get(char)
            if letters is None and is_silent(char):
                continue
            if strict and letters is None and char.isalpha() and char != "\u02bc":  # an apostrophe
                alphabet = "".join(self.letters)
                raise BoardError(
                    f"{char!r} is not in this file's alphabet, {alphabet!r}: build one with "
                    + "--language, --alphabet or --fold-accents"
                )
            spelt += letters or char
        return spelt

    def spell_guesses(self, guessed: str) -> str:
        """As `spell`, but marks that are letters of their own do not join the guess before."""
        try:
            return "".join([self.plays_as[char] for char in guessed])
        except KeyError:
            return self.spell(guessed, False)

    def board(self, secret: str, guessed: str) -> str:
        """The secret, spelt, with a blank for each letter that is not among those guessed."""
        if BLANK in secret:
            raise BoardError(f"a secret cannot hold {BLANK!r}, which is a blank")
        shown = self.spell_guesses(guessed)
        spelt = self.spell(secret)
        return "".join(BLANK if c in self.index and c not in shown else c for c in spelt)
