"""What a build can be asked for, beyond its strategy's settings."""

from dataclasses import dataclass

from treegen.core.errors import TreegenError
from treegen.strategies.catalogue import LOSSES, MISSES, objective_of
from treegen.strategies.settings import Settings, check_size


@dataclass(frozen=True, kw_only=True)
class Options(Settings):
    """The keyword arguments of `build`. Sizes are in bytes."""

    fallback: int | None = None
    unknown_share: float = 0
    max_bytes: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_size("fallback", self.fallback)
        check_size("max_bytes", self.max_bytes)
        if not 0 <= self.unknown_share <= 1:
            raise TreegenError("--unknown-share must be from 0 to 1")
        if self.unknown_share and not self.fallback:
            raise TreegenError("--unknown-share hands over to a table, so it needs --fallback SIZE")

    @property
    def plans_letters(self) -> bool:
        """Whether a budget may choose the letters, as the strategy asks for just what it seeks."""
        return objective_of(self.strategy) in (LOSSES, MISSES) and not self.unknown_share

    @property
    def lives_at_stake(self) -> int | None:
        """The lives, if pruning keeps wins; None if it keeps down misses."""
        keeps_wins = objective_of(self.strategy) is LOSSES and not self.unknown_share
        return self.lives if keeps_wins else None
