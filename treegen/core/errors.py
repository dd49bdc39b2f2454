"""The one error that bad input to the generator raises, and the checks for arguments."""

import os
from numbers import Integral


class TreegenError(ValueError):
    """A word list, option or request that cannot be used. The message names the cause."""


def whole_number(value: object, name: str, least: int, most: int | None = None) -> int:
    """Any kind of integer, such as numpy's, as a plain one. Like `range`, this refuses 3.0."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TreegenError(f"{name} must be a whole number, not {value!r}")
    if (number := int(value)) < least or (most is not None and number > most):
        bounds = f"at least {least}" if most is None else f"from {least} to {most}"
        raise TreegenError(f"{name} must be {bounds}, not {number}")
    return number


def flag(value: object, name: str) -> bool:
    """Text such as "no" would count as true, so it is refused."""
    if value not in (True, False):
        raise TreegenError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def file_path(value: object, name: str) -> str:
    """`open` would take a number for a file descriptor, and close it."""
    if not isinstance(value, str | os.PathLike):
        raise TreegenError(f"{name} must be a path, not {value!r}")
    return os.fsdecode(value)
