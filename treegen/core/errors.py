"""The one error that bad input to the generator raises."""


class TreegenError(ValueError):
    """A word list, option or request that cannot be used. The message names the cause."""
