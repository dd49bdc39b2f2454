"""What a name says that a column, a key or a variable holds: data/column-names.toml."""

import re
import tomllib

from treegen.core.resources import DATA

_FILE = tomllib.loads((DATA / "column-names.toml").read_text(encoding="utf-8"))
_NAMES = {kind: frozenset(names.split()) for kind, names in _FILE.items()}
WORD, NOT_WORD, WEIGHT, RANK = (_NAMES[kind] for kind in ("word", "not_word", "weight", "rank"))
NOT_WEIGHT, NO_VALUE, TOTAL = (_NAMES[kind] for kind in ("not_weight", "no_value", "total"))
ABOUT, BESIDE_WORD = _NAMES["about"], NOT_WORD | WEIGHT | RANK | NOT_WEIGHT
_LIST, _NOT_LIST = (re.compile("|".join(_NAMES[kind])) for kind in ("list", "not_list"))


def key(name: str) -> str:
    """A name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", name.lower()) or name


def is_list(name: str) -> bool:
    """True of a variable or a sheet such as `easy_words` or "Word list"."""
    return bool(_LIST.search(key(name)) and not _NOT_LIST.search(key(name)))


def is_rank(name: str) -> bool:
    """True also of "Frequency Rank" and "freq_rank"."""
    return key(name).startswith("rank") or key(name).endswith(tuple(RANK))


def is_no_weight(name: str) -> bool:
    """True also of "Difficulty level" and "wordId", but not of "Count per year"."""
    words = [key(word) for word in re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", name) if word]
    return is_rank(name) or bool(NOT_WEIGHT & {key(name), *words[-1:]} and not WEIGHT & {*words})
