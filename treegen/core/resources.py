"""Where the project's data files and the players' sources are, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
PLAYER_FOLDER = _PACKAGE.parent / "player"
