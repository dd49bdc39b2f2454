"""How much of --max-bytes the metadata may take."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgpack
import numpy as np

from treegen.building.contents import provenance
from treegen.building.options import Options
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.fallback.scores import Fallback
from treegen.fallback.train import table_rows
from treegen.format.container import Contents, pack
from treegen.format.metadata import MILLION, Summary
from treegen.measuring.records import summarise

_METADATA_SHARE = 0.01  # the most that full statistics and the long credit may take


class Budget:
    def __init__(self, lexicon: Lexicon, options: Options, limit: int) -> None:
        """Refuses a limit with no room for the alphabet, the credit and any --fallback."""
        self.limit, self._lives = limit, options.lives
        words, letters = len(lexicon), len(lexicon.alphabet.letters)
        largest = Summary(words, words, words, MILLION, 64 * MILLION, 64 * MILLION, 64, 64)
        credit = {"credit": lexicon.credit.short} if lexicon.credit.short else {}
        self._least = {**provenance(lexicon, options), **credit, "summary": largest}
        rows = table_rows(options.fallback, letters) if options.fallback else 0
        fallback = Fallback(bytes(range(letters)), np.zeros((rows, letters), np.uint8))
        least = len(pack(Contents(lexicon.alphabet, {}, fallback, self._least)))
        if limit < least:
            minimum = f"the minimum{' with that --fallback' if rows else ''} is {least} bytes"
            raise TreegenError(f"--max-bytes {limit} is too small: {minimum}")

    def holds(self, contents: Contents) -> bool:
        return len(pack(replace(contents, meta=self._least))) <= self.limit

    def room(self, full: Mapping[str, Any]) -> tuple[Mapping[str, Any], bool]:
        """Metadata of the size to keep free, and whether that is for the full statistics."""
        size = len(msgpack.packb(full))
        rich = size <= _METADATA_SHARE * self.limit
        # Replaying a pruned file gives longer histograms, so its statistics get room to double.
        return ({**self._least, "spare": bytes(2 * size)} if rich else self._least), rich

    def summarised(self, contents: Contents) -> Contents:
        """The file with the short credit, and a summary for its statistics."""
        summary = summarise(contents.meta["stats"].values(), self._lives)
        return replace(contents, meta={**self._least, "summary": summary})
