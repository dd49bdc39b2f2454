"""A prior's coefficients, and the JSON file that keeps them. docs/chosen-secrets.md defines it."""

import json
import os
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from treegen.core.errors import TreegenError
from treegen.core.resources import DATA
from treegen.weighing.features import ENGLISH, FREQUENCY

SHIPPED = DATA / "chosen-prior.json"
BASE = "base"
_FORMAT, _VERSION = "hangman-treegen prior", 1
_MOST_BYTES = 1 << 16
_MOST_CENTIBELS = 10_000

Model = Mapping[str, int]
"""BASE and each feature, with the centibels that it adds to a word's weight when it is full."""


class Prior(NamedTuple):
    frequency: Model
    english: Model | None  # None if it was fitted on another language


def dump_prior(prior: Prior) -> bytes:
    body = {"format": _FORMAT, "version": _VERSION, **prior._asdict()}
    return json.dumps(body | {"crc32": _checksum(body)}, indent=2).encode() + b"\n"


def load_prior(path: str | os.PathLike[str] | None) -> Prior:
    """By default, the one that we ship."""
    path = SHIPPED if path is None else path
    with open(path, "rb") as file:
        data = file.read(_MOST_BYTES)
    try:
        body = json.loads(data)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict) or body.get("format") != _FORMAT:
        raise TreegenError(f"{path} is not a whole prior: `treegen prior` writes one")
    if body.get("version") != _VERSION:
        raise TreegenError(
            f"{path} is a prior of version {body.get('version')}, and this treegen reads "
            f"version {_VERSION}: upgrade it, or fit the prior again"
        )
    prior = Prior(body.get("frequency", {}), body.get("english"))
    if not (
        body.pop("crc32", None) == _checksum(body)
        and _is_model(prior.frequency, FREQUENCY)
        and (prior.english is None or _is_model(prior.english, ENGLISH))
    ):
        raise TreegenError(f"{path} is damaged or was edited: fit it again with `treegen prior`")
    return prior


def _checksum(body: Mapping[str, object]) -> int:
    """Of the values, so that an editor or git may change the spacing and the ends of lines."""
    return zlib.crc32(json.dumps(body, sort_keys=True, separators=(",", ":")).encode())


def _is_model(model: object, names: tuple[str, ...]) -> bool:
    return (
        isinstance(model, dict)
        and model.keys() == {BASE, *names}
        and all(type(value) is int and abs(value) <= _MOST_CENTIBELS for value in model.values())
    )
