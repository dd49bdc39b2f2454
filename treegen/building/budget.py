"""--max-bytes as a stage of the build: the room for trees and table, and for the metadata."""

import math
import time
from dataclasses import replace

import numpy as np

from treegen.building.contents import assemble, provenance
from treegen.building.options import Options
from treegen.building.pruning.fitting import Fitter
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.core.progress import Progress, no_progress
from treegen.fallback.scores import Fallback
from treegen.fallback.train import table_rows
from treegen.format.container import Contents, pack
from treegen.format.encode import sizes
from treegen.format.metadata import MILLION, Summary
from treegen.measuring.records import summarise
from treegen.strategies.forest import Forest, run_strategy

_METADATA_SHARE = 0.02  # the most to keep free for full statistics and the long credit
_RECORD_BYTES = 600  # enough for nearly any length's statistics
_SEARCH_SAVING = 0.25  # a search makes a tree smaller by less than this share


class Budget:
    def __init__(self, lexicon: Lexicon, options: Options, limit: int) -> None:
        """Refuses a limit with no room for the alphabet, the credit and any --fallback."""
        self._lexicon, self._options, self._limit = lexicon, options, limit
        self._began = time.monotonic()
        words, letters = len(lexicon), len(lexicon.alphabet.letters)
        largest = Summary(words, words, words, MILLION, 64 * MILLION, 64 * MILLION, 64, 64)
        credit = {"credit": lexicon.credit.short} if lexicon.credit.short else {}
        self._least = {**provenance(lexicon, options), **credit, "summary": largest}
        full = len(lexicon.credit.full.encode()) + _RECORD_BYTES * len(lexicon.by_length)
        self._reserve = full if full <= _METADATA_SHARE * limit else 0
        rows = table_rows(options.fallback, letters) if options.fallback else 0
        fallback = Fallback(bytes(range(letters)), np.zeros((rows, letters), np.uint8))
        if (least := self._size(Contents(lexicon.alphabet, {}, fallback, {}))) > limit:
            minimum = f"the minimum{' with that --fallback' if rows else ''} is {least} bytes"
            raise TreegenError(f"--max-bytes {limit} is too small: {minimum}")

    def rules_out_search(self, fallback: Fallback) -> bool:
        """Whether so much will be cut that a search for whole trees would be wasted."""
        lexicon, options = self._lexicon, self._options
        if not options.plans_letters or options.prove:
            return False
        if len(lexicon) * sizes(len(fallback.order)).edge[1] > 8 * self._limit:
            return True
        greedy = Options(strategy="likeliest", jobs=options.jobs)
        trees = run_strategy(lexicon, greedy, no_progress).trees
        room = self._limit - self._size(assemble(lexicon, {}, fallback, greedy))
        whole = assemble(lexicon, trees, fallback, greedy).trees
        return (1 - _SEARCH_SAVING) * sum(map(len, whole.values())) > room

    def holds(self, contents: Contents) -> bool:
        return bool(contents.trees) and self._size(contents) <= self._limit

    def fitted(
        self, whole: Forest, fallback: Fallback, progress: Progress
    ) -> tuple[Contents, bool]:
        """The best trees and table that fit, and whether Ctrl-C cut the choice short."""
        seconds = 0 if whole.interrupted else self._options.time_limit
        fitter = Fitter(self._lexicon, whole.trees, self._options, self._spare)
        try:
            fitter.fit(fallback, self._began + (math.inf if seconds is None else seconds), progress)
        except KeyboardInterrupt:
            if not (fitter.best and self._options.plans_letters):
                raise
            return fitter.best.contents, True
        assert fitter.best
        return fitter.best.contents, whole.interrupted

    def trimmed(self, described: Contents) -> Contents:
        """If the metadata does not fit: the short credit, and a summary for the statistics."""
        if len(pack(described)) <= self._limit:
            return described
        summary = summarise(described.meta["stats"].values(), self._options.lives)
        return replace(described, meta={**self._least, "summary": summary})

    def _spare(self, contents: Contents) -> int:
        return self._limit - self._reserve - self._size(contents)

    def _size(self, contents: Contents) -> int:
        return len(pack(replace(contents, meta=self._least)))
