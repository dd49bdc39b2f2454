"""The one table of what a build can be asked for: its keywords, flags, checks and default name."""

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

from treegen.core.errors import TreegenError, file_path, flag, whole_number
from treegen.strategies.catalogue import (
    DEFAULT_LIVES,
    LOSSES,
    MAX_LIVES,
    MISSES,
    SEARCHES,
    STRATEGIES,
    objective_of,
)


def _strategy(value: object, _name: str) -> str:
    if not isinstance(value, str) or value not in STRATEGIES:
        raise TreegenError(f"unknown strategy {value!r}; choose from {', '.join(STRATEGIES)}")
    return str(value)


def _number(allowed: Callable[[float], bool], what: str, value: object, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not allowed(float(value)):
        raise TreegenError(f"{name} must be {what}, not {value!r}")
    return float(value)


_CHECKS: dict[str, Callable[..., Any]] = {
    "": flag,
    "FILE": file_path,
    "N": partial(whole_number, least=1),
    "NAME": _strategy,
    "P": partial(_number, lambda share: 0 <= share <= 1, "from 0 to 1"),
    "SECONDS": partial(_number, lambda seconds: seconds >= 0, "0 seconds or more"),
    "SIZE": partial(whole_number, least=0),
    "X": partial(_number, lambda factor: 0 < factor < math.inf, "a positive number"),
}


class Option(NamedTuple):
    task: str  # its heading in --help
    metavar: str  # the kind of value
    help: str
    named: bool  # whether a default file name shows its value
    check: Callable[[Any, str], Any]


def _option(task: str, default: Any, kind: str, help: str, named: bool = True, **ends: int) -> Any:
    option = Option(task, kind, help, named, partial(_CHECKS[kind], **ends))
    return field(default=default, metadata={Option: option})


_play = partial(_option, "How it plays")
_work = partial(_option, "Time and memory")
_size = partial(_option, "Its size, and words outside the list")
_mix = partial(_option, "A mix, against a host who tries to beat it")


@dataclass(frozen=True, kw_only=True)
class Options:
    """As `checked` leaves them, in the order of a default file name. Sizes are in bytes."""

    strategy: str = _play(
        "entropy",
        "NAME",
        f"How to choose letters: {', '.join(STRATEGIES)}. These search for the best tree: "
        f"{', '.join(SEARCHES)}. Default: entropy, or most-wins for a mix or --max-bytes.",
    )
    lives: int = _play(
        DEFAULT_LIVES, "N", "The miss that loses a game. Default: 6.", most=MAX_LIVES
    )
    effort: float = _work(1, "X", "Search X times as long.")
    prove: bool = _work(False, "", "Search until the trees are proven optimal.", named=False)
    time_limit: float | None = _work(None, "SECONDS", "Stop searching after this long.")
    checkpoint: str | os.PathLike[str] | None = _work(
        None, "FILE", "Keep a proof's progress in this file, and go on from it.", named=False
    )
    memory: int | None = _work(
        None, "SIZE", "The most memory for the search's memo, as in 2G.", named=False, least=1
    )
    jobs: int | None = _work(None, "N", "Threads. Default: one for each core.", named=False)
    fallback: int | None = _size(
        None, "SIZE", "The table for unlisted words, as in 64K; 0 for none. Default: a small one."
    )
    unknown_share: float = _size(0, "P", "The share of secrets that are not listed, as in 20%.")
    mix: int | None = _mix(None, "N", "Store up to N trees a length; a game draws one.", most=1000)
    floor: float | None = _mix(
        None, "P", "Win the most while each known word has this chance. Default: the highest."
    )
    known: int | None = _mix(None, "N", "The floor covers the N likeliest words.")
    max_bytes: int | None = _size(None, "SIZE", "Keep the best file that fits, as in 24K.")

    @property
    def plans_letters(self) -> bool:
        """Whether a budget may choose the letters, as the strategy asks for just what it seeks."""
        return objective_of(self.strategy) in (LOSSES, MISSES) and not self.unknown_share

    @property
    def pruning_lives(self) -> int | None:
        """The lives, if pruning keeps wins; None if it keeps down misses."""
        keeps_wins = objective_of(self.strategy) is LOSSES and not self.unknown_share
        return self.lives if keeps_wins else None


KEYWORDS: dict[str, Option] = {one.name: one.metadata[Option] for one in fields(Options)}


def checked(keywords: Mapping[str, Any]) -> Options:
    """A keyword that is None has its default."""
    if unknown := keywords.keys() - KEYWORDS.keys():
        raise TypeError(f"build() got an unexpected keyword argument {min(unknown)!r}")
    given = {
        name: KEYWORDS[name].check(value, "--" + name.replace("_", "-"))
        for name, value in keywords.items()
        if value is not None
    }
    if "mix" in given or ("max_bytes" in given and not given.get("unknown_share")):
        given.setdefault("strategy", "most-wins")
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
