"""Write the hint files that `player.hints` reads.

    word list + phrases -> Model -> hint file

data/rebuild/hint_file.py makes the model of the file that we ship.
"""

from treegen.hinting.making import HintSource, build_hints, list_hints, open_hints, small_table

__all__ = ["HintSource", "build_hints", "list_hints", "open_hints", "small_table"]
