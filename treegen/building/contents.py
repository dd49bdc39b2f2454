"""Put trees, a fallback and what is known about them into one file."""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from treegen.building.options import Options
from treegen.core.jit import in_parallel
from treegen.core.lexicon import Lexicon
from treegen.core.tree import Tree
from treegen.fallback.scores import Fallback
from treegen.format.container import Contents
from treegen.format.encode import encode
from treegen.measuring.histograms import DEFAULT_LIVES, value_of


def assemble(
    lexicon: Lexicon, trees: Mapping[int, Tree], fallback: Fallback, options: Options
) -> Contents:
    """The packed trees and their fallback, with no metadata yet."""
    letters = len(lexicon.alphabet.letters)
    packed = in_parallel(
        lambda length: encode(trees[length], lexicon.by_length[length], letters),
        trees,
        options.jobs,
    )
    return Contents(lexicon.alphabet, dict(zip(trees, packed, strict=True)), fallback, {})


def provenance(lexicon: Lexicon, options: Options) -> dict[str, Any]:
    meta = {
        "strategy": options.strategy,
        "lives": options.lives if options.lives != DEFAULT_LIVES else None,
        "language": lexicon.language,
        "list": fingerprint(lexicon),
        "credit": lexicon.credit.full,
    }
    return {key: value for key, value in meta.items() if value}


def with_statistics(
    contents: Contents, records: dict[str, Any], lower_bounds: Mapping[int, int], options: Options
) -> Contents:
    """Add each length's record, with its value and lower bound where a search found one."""
    records = dict(records)
    for length, bound in lower_bounds.items():
        value = value_of(records[str(length)], options.strategy, options.lives)
        proof = {"value": value, "lower_bound": bound, "proven": value == bound}
        records[str(length)] = records[str(length)] | proof
    return replace(contents, meta={**contents.meta, "stats": records})


def fingerprint(lexicon: Lexicon) -> bytes:
    """Four bytes that tell one list of words and weights from another."""
    crc = zlib.crc32(lexicon.alphabet.letters.encode())
    for words in lexicon.by_length.values():
        crc = zlib.crc32(words.weights.astype("<i8").data, zlib.crc32(words.letters.data, crc))
    return crc.to_bytes(4, "big")
