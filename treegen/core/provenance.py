"""Where a list's words and weights came from: the record that tree files and saved lists keep."""

import hashlib
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

from treegen.core.errors import TreegenError

WEIGHTINGS = ("chosen", "frequency", "sqrt", "uniform")
_MOST_DIGESTS = 1000  # 9 bytes each


class Origin(NamedTuple):
    """One of the lists that were combined."""

    built_in: bool = True
    weights: str = "chosen"
    share: float = 1.0


@dataclass(frozen=True)
class Provenance:
    """It names no path and no word. The defaults are a plain build's, and a record omits them."""

    language: str | None = None
    lists: tuple[Origin, ...] = (Origin(),)
    family_safe: bool = True
    fold_accents: bool = True
    alphabet: str | None = None
    """The letters, if the user chose them."""
    split_phrases: bool = False
    phrases: bool = False
    top: int | None = None
    top_lengths: tuple[int, ...] | None = None
    """The lengths that `top` counted among, if not all."""
    own_prior: bool = False
    exclusions: int = 0
    digests: tuple[int, ...] = ()
    """Of the exclusions. A record keeps all of these or none."""

    @property
    def built_in(self) -> bool:
        return all(origin.built_in for origin in self.lists)

    @property
    def can_reread(self) -> bool:
        """Whether this is all that it takes to read the same list again."""
        return self.built_in and not self.own_prior and len(self.digests) == self.exclusions

    @property
    def weighting(self) -> str:
        """Such as `chosen`, or `chosen 70%, uniform (own list) 30%`."""
        if len(self.lists) == 1:
            return self.lists[0].weights
        return ", ".join(
            f"{weights}{'' if built_in else ' (own list)'} {100 * share:.3g}%"
            for built_in, weights, share in self.lists
        )

    def uses(self, weights: str) -> bool:
        return any(origin.weights == weights for origin in self.lists)

    def excludes(self, word: str) -> bool:
        """Whether --exclude named this word, which is spelt in the list's alphabet."""
        return bool(self.digests) and digest(word) in self._digest_set

    @cached_property
    def _digest_set(self) -> frozenset[int]:
        return frozenset(self.digests)

    def to_record(self, brief: bool = False) -> dict[str, Any]:
        """Values for JSON or MessagePack. A `brief` record only counts the exclusions."""
        record = {"language": self.language}
        for field in fields(self):
            if (value := getattr(self, field.name)) != field.default:
                record[field.name] = _nested(value, tuple, list)
        if brief or len(self.digests) > _MOST_DIGESTS:
            record.pop("digests", None)
        return record

    @classmethod
    def from_record(cls, record: object) -> "Provenance":
        """Keys that a later version may have added are passed over."""
        if isinstance(record, dict):
            known = {key: record[key] for key in _CHECKS if key in record}
            if all(_CHECKS[key](value) for key, value in known.items()):
                values = {key: _nested(value, list, tuple) for key, value in known.items()}
                values["lists"] = tuple(Origin(*one) for one in values.get("lists", cls.lists))
                return cls(**values)
        raise TreegenError("the record of where its words came from is damaged")


def digest(word: str) -> int:
    """Six bytes: enough that no two words share them, and exact as a JavaScript number."""
    return int.from_bytes(hashlib.blake2s(word.encode(errors="replace"), digest_size=6).digest())


def _nested(value: Any, old: type[Any], new: type[Any]) -> Any:
    return new(_nested(one, old, new) for one in value) if isinstance(value, old) else value


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def _are_counts(values: object) -> bool:
    return isinstance(values, list) and all(map(_is_count, values))


def _is_text(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.isprintable())


def _is_flag(value: object) -> bool:
    return isinstance(value, bool)


def _is_origin(value: object) -> bool:
    match value:
        case [bool(), str(weights), int(share) | float(share)]:
            return weights in WEIGHTINGS and 0 < share <= 1
    return False


_CHECKS = {
    "language": _is_text,
    "lists": lambda lists: isinstance(lists, list) and bool(lists) and all(map(_is_origin, lists)),
    "family_safe": _is_flag,
    "fold_accents": _is_flag,
    "alphabet": _is_text,
    "split_phrases": _is_flag,
    "phrases": _is_flag,
    "top": _is_count,
    "top_lengths": _are_counts,
    "own_prior": _is_flag,
    "exclusions": _is_count,
    "digests": _are_counts,
}
