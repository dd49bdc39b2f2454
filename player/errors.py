"""What the player raises."""


class TreeFileError(ValueError):
    """The file is truncated, corrupt, not a tree file, or of another format version."""


class BoardError(ValueError):
    """No game could have reached this board."""
