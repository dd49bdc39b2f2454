"""What a build can be asked for, checked once before any work starts."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

from treegen.core.errors import TreegenError, file_path, flag, whole_number
from treegen.strategies.catalogue import (
    LOSSES,
    MAX_LIVES,
    MISSES,
    SEARCHES,
    STRATEGIES,
    Settings,
    objective_of,
)

_MOST_TREES = 1000


@dataclass(frozen=True, kw_only=True)
class Options(Settings):
    """The keyword arguments of `build`, as `checked` leaves them. Sizes are in bytes."""

    fallback: int | None = None
    unknown_share: float = 0
    max_bytes: int | None = None

    @property
    def plans_letters(self) -> bool:
        """Whether a budget may choose the letters, as the strategy asks for just what it seeks."""
        return objective_of(self.strategy) in (LOSSES, MISSES) and not self.unknown_share

    @property
    def pruning_lives(self) -> int | None:
        """The lives, if pruning keeps wins; None if it keeps down misses."""
        keeps_wins = objective_of(self.strategy) is LOSSES and not self.unknown_share
        return self.lives if keeps_wins else None


def checked(keywords: Mapping[str, Any]) -> Options:
    """A keyword that is None has its default."""
    if unknown := keywords.keys() - KEYWORDS.keys():
        raise TypeError(f"build() got an unexpected keyword argument {min(unknown)!r}")
    given = {
        name: KEYWORDS[name](value, "--" + name.replace("_", "-"))
        for name, value in keywords.items()
        if value is not None
    }
    if "mix" in given:
        given.setdefault("strategy", "most-wins")
    if "max_bytes" in given and "strategy" not in given and not given.get("unknown_share"):
        given["strategy"] = "most-wins"
    options = Options(**given)
    _refuse_conflicts(options)
    return options


def _refuse_conflicts(options: Options) -> None:
    if options.mix is None and (options.floor is not None or options.known):
        raise TreegenError("--floor and --known shape a mix, so they need --mix N")
    if options.mix and (
        options.strategy != "most-wins" or options.unknown_share or options.checkpoint
    ):
        raise TreegenError("--mix takes no --unknown-share, --checkpoint or other --strategy")
    limited = options.time_limit is not None or options.memory
    if (options.effort != 1 or options.prove or limited) and options.strategy not in SEARCHES:
        raise TreegenError(
            f"--effort, --prove, --time-limit and --memory need --strategy {' or '.join(SEARCHES)}"
        )
    if options.checkpoint is not None and not options.prove:
        raise TreegenError("--checkpoint keeps a proof's progress, so it needs --prove")
    no_table = options.fallback == 0 or (options.max_bytes and options.fallback is None)
    if options.unknown_share and no_table:
        raise TreegenError("--unknown-share hands over to a table, so it needs --fallback SIZE")


def _strategy(value: object, _name: str) -> str:
    if not isinstance(value, str) or value not in STRATEGIES:
        raise TreegenError(f"unknown strategy {value!r}; choose from {', '.join(STRATEGIES)}")
    return str(value)


def _number(allowed: Callable[[float], bool], what: str, value: object, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not allowed(float(value)):
        raise TreegenError(f"{name} must be {what}, not {value!r}")
    return float(value)


_share = partial(_number, lambda share: 0 <= share <= 1, "from 0 to 1")
KEYWORDS: dict[str, Callable[[Any, str], Any]] = {
    "strategy": _strategy,
    "lives": partial(whole_number, least=1, most=MAX_LIVES),
    "effort": partial(_number, lambda effort: 0 < effort < math.inf, "a positive number"),
    "prove": flag,
    "time_limit": partial(_number, lambda seconds: seconds >= 0, "0 seconds or more"),
    "memory": partial(whole_number, least=1),
    "checkpoint": file_path,
    "jobs": partial(whole_number, least=1),
    "fallback": partial(whole_number, least=0),
    "unknown_share": _share,
    "mix": partial(whole_number, least=1, most=_MOST_TREES),
    "floor": _share,
    "known": partial(whole_number, least=1),
    "max_bytes": partial(whole_number, least=0),
}
