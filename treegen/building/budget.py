"""What --max-bytes leaves room for: which metadata, and whether the trees must be cut."""

import math
import time
from dataclasses import replace

import msgpack
import numpy as np

from treegen.building.fitting import Fitter
from treegen.building.mixes import coverage, floor_only
from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_TOTAL_WEIGHT, Lexicon
from treegen.core.progress import Progress
from treegen.fallback.scores import Fallback
from treegen.fallback.train import table_rows, usual_table
from treegen.format.container import Coded, Contents, pack
from treegen.format.metadata import MILLION, MixRecord, Summary, description, stored_weights
from treegen.measuring.records import summarise
from treegen.setting.secret_lists import stored_secrets
from treegen.strategies.forest import Forest
from treegen.strategies.options import Options

_METADATA_SHARE = 0.02  # the most to keep free for full statistics, or for the exclusions
_TABLE_HEADER = 3  # the most bytes that msgpack adds for a table
_RECORD_BYTES = 600  # enough for nearly any length's statistics
_MIX_RECORD = dict.fromkeys(MixRecord.__required_keys__, MAX_TOTAL_WEIGHT)  # none is larger
_KNOWN_BYTES, _MANY_KNOWN = 2, 40_000  # a known word's bytes in each tree
_FLOOR_SHARE = 0.9  # of the room, the most for a mix's known words
_LEAST_FOR_A_WORD = 1.6  # bytes, in whole trees
_CUT_SHARE = 0.5  # with less room than this, trees that are meant to be cut beat the whole ones


class Budget:
    """The room for trees and table, and what is left of it for the metadata."""

    def __init__(self, lexicon: Lexicon, options: Options, limit: int) -> None:
        """Refuses a limit with no room for the alphabet, the credit and any --fallback."""
        self._lexicon, self._options, self._limit = lexicon, options, limit
        self._began = time.monotonic()
        self._nearly_whole = limit >= _LEAST_FOR_A_WORD * len(lexicon) + (options.fallback or 0)
        self._least = self._least_metadata()
        full = len(lexicon.credit.full.encode()) + _RECORD_BYTES * len(lexicon.by_length)
        self._reserve = full if full <= _METADATA_SHARE * limit else 0
        letters = len(lexicon.alphabet.letters)
        rows = table_rows(options.fallback, letters) if options.fallback else 0
        fallback = Fallback(bytes(range(letters)), np.zeros((rows, letters), np.uint8))
        if (least := self._size(Contents(lexicon.alphabet, {}, fallback, {}))) > limit:
            minimum = f"the minimum{' with that --fallback' if rows else ''} is {least} bytes"
            raise TreegenError(f"--max-bytes {limit} is too small: {minimum}")

    def _least_metadata(self) -> dict[str, object]:
        lexicon, words = self._lexicon, len(self._lexicon)
        meta = description(lexicon, self._options.strategy, self._options.lives)
        if len(msgpack.packb(meta["provenance"].get("digests"))) > _METADATA_SHARE * self._limit:
            meta["provenance"] = lexicon.provenance.to_record(brief=True)
        meta |= {"credit": lexicon.credit.short, "language": None, "weights": None}
        meta = {key: value for key, value in meta.items() if value}
        meta |= stored_secrets(lexicon, self._limit)
        meta["summary"] = Summary(words, words, words, MILLION, 64 * MILLION, 64 * MILLION, 64, 64)
        return meta

    def rules_out_search(self) -> bool:
        """Whether so much will be cut that a search for whole trees would be wasted."""
        return self._options.plans_letters and not (self._options.prove or self._nearly_whole)

    def affordable_words(self) -> int | None:
        """About how many words a mix's floor can cover; None if the solver's choice will fit."""
        words = self._limit // (_KNOWN_BYTES * (1 + (self._options.mix or 1)))
        return max(words, 1) if words < _MANY_KNOWN else None

    def has_room_for_floor(self, forest: Forest, fallback: Fallback) -> bool:
        """If so, it keeps room for the floor's figures too."""
        lexicon, figures = self._lexicon, {}
        for n, mix in forest.mixes.items():
            if mix.known.any():
                _, lighter = coverage(mix, lexicon.by_length[n], lexicon.alphabet)
                figures[str(n)] = {**_MIX_RECORD, "lighter": lighter}
        least = floor_only(forest.mixes, lexicon, fallback, self._options.lives)
        needed = self._size(least) + len(msgpack.packb(figures)) + self._reserve
        if has_room := needed <= _FLOOR_SHARE * self._limit:
            self._least["mix"] = figures
        return has_room

    def fitted(
        self, uncut: Contents, coded: Coded, forest: Forest, progress: Progress
    ) -> tuple[Contents, Coded, bool]:
        """The best trees and table that fit, and whether Ctrl-C cut the choice short."""
        lexicon, options = self._lexicon, self._options
        if uncut.trees and (room := self._limit - self._size(uncut, coded)) >= 0:
            if options.fallback is None and not forest.interrupted:
                room -= len(msgpack.packb(stored_weights(lexicon, {}))) + _TABLE_HEADER
                uncut = replace(uncut, fallback=usual_table(lexicon, progress, room, options.jobs))
            return uncut, coded, forest.interrupted
        seconds = 0 if forest.interrupted else options.time_limit
        deadline = self._began + (math.inf if seconds is None else seconds)
        whole = sum(len(stored.streams) for stored in coded.lengths.values())
        if options.plans_letters and not forest.mixes and self._limit < _CUT_SHARE * whole:
            forest = forest._replace(trees={})
        fitter = Fitter(lexicon, forest, options, self._spare, deadline, progress)
        try:
            return *fitter.fit(uncut.fallback), forest.interrupted
        except KeyboardInterrupt:
            if fitter.best.cost == math.inf:
                raise
            return fitter.best.contents, fitter.best.coded, True

    def trimmed(self, described: Contents, coded: Coded) -> bytes:
        """The file with as much of its metadata as fits."""
        meta = described.meta
        brief = self._least | {"summary": summarise(meta["stats"].values(), self._options.lives)}
        if "mix" in meta:
            keys = sorted([*_MIX_RECORD, "lighter"])
            brief["mix"] = {n: {key: r[key] for key in keys} for n, r in meta["mix"].items()}
        weights = {key: meta[key] for key in meta.keys() & {"word_weights"}}
        files = (
            pack(replace(described, meta=one), coded) for one in (meta, brief | weights, brief)
        )
        return next(data for data in files if len(data) <= self._limit)

    def _spare(self, contents: Contents, coded: Coded) -> int:
        return self._limit - self._reserve - self._size(contents, coded)

    def _size(self, contents: Contents, coded: Coded | None = None) -> int:
        return len(pack(replace(contents, meta=self._least), coded))
