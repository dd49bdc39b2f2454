"""Where a list's words and weights came from: the record that tree files and saved lists keep."""

import hashlib
from dataclasses import dataclass, fields, replace
from functools import cached_property
from types import UnionType
from typing import Any, NamedTuple, get_args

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
    """It names no path and no word. A record omits each field that is at its default."""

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
    meaning: bool = False
    """Whether English words were weighed by their meaning too."""
    exclusions: int = 0
    digests: tuple[int, ...] = ()
    """Of the exclusions. A dictionary reverses them, so a record keeps only what `reread` needs."""
    unmet: frozenset[int] = frozenset()
    """The digests that took no word out of the list. A record has 0 for each."""

    @property
    def built_in(self) -> bool:
        return all(origin.built_in for origin in self.lists)

    @property
    def can_reread(self) -> bool:
        """Whether its record is all that it takes to read the same list again."""
        has_exclusions = len(self.digests) == self.exclusions <= _MOST_DIGESTS
        return self.built_in and not self.own_prior and has_exclusions

    @property
    def weighting(self) -> str:
        """Such as `chosen`, or `chosen 70%, uniform (own list) 30%`."""
        if len(self.lists) == 1:
            return self.lists[0].weights
        return ", ".join(
            f"{weights}{'' if built_in else ' (own list)'} {100 * share:.3g}%"
            for built_in, weights, share in self.lists
        )

    def odds_step(self, is_tight: bool) -> int:
        """Only phrases use a question's odds, so other files round them, or leave them out."""
        return 1 if self.phrases else 0 if is_tight else 2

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
        digests = self.digests if self.can_reread and not brief else ()
        kept = tuple(sorted(0 if one in self.unmet else one for one in digests))
        public = replace(self, digests=kept, unmet=frozenset())
        return {"language": self.language} | {
            field.name: _nested(value, tuple, list)
            for field in fields(self)
            if (value := getattr(public, field.name)) != field.default
        }

    @classmethod
    def from_record(cls, record: object) -> "Provenance":
        """Keys that a later version may have added are passed over."""
        if isinstance(record, dict):
            known = {field.name: field.type for field in fields(cls) if field.name in record}
            if all(_is_like(record[key], kind) for key, kind in known.items()):
                values = {key: _nested(record[key], list, tuple) for key in known}
                values["lists"] = tuple(Origin(*one) for one in values.get("lists", cls.lists))
                return cls(**values)
        raise TreegenError("the record of where its words came from is damaged")


def digest(word: str) -> int:
    """Six bytes: enough that no two words share them, and exact as a JavaScript number."""
    return int.from_bytes(hashlib.blake2s(word.encode(errors="replace"), digest_size=6).digest())


def _nested(value: Any, old: type[Any], new: type[Any]) -> Any:
    return new(_nested(one, old, new) for one in value) if isinstance(value, old) else value


def _is_like(value: Any, kind: Any) -> bool:
    """Whether a record's value is what `to_record` gives for a field of this type."""
    inner = get_args(kind)
    if kind is Origin:
        match value:
            case [bool(), str(weights), int(share) | float(share)]:
                return weights in WEIGHTINGS and 0 < share <= 1
    if isinstance(kind, UnionType):
        return any(_is_like(value, one) for one in inner)
    if inner and isinstance(value, list):
        return bool(value) and all(_is_like(one, inner[0]) for one in value)
    return type(value) is kind and str(value).isprintable() and not (kind is int and value < 0)
