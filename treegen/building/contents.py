"""Put trees, a fallback and what is known about them into one file."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from treegen.building.options import Options
from treegen.core.jit import in_parallel
from treegen.core.lexicon import Lexicon
from treegen.core.tree import Tree
from treegen.fallback.scores import Fallback
from treegen.format.container import Contents
from treegen.format.encode import encode
from treegen.format.metadata import Record
from treegen.strategies.catalogue import Proof, objective_of
from treegen.strategies.settings import DEFAULT_LIVES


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
        "weights": lexicon.weighting,
        "list": lexicon.fingerprint(),
        "credit": lexicon.credit.full,
    }
    return {key: value for key, value in meta.items() if value}


def statistics(
    records: Mapping[int, Record], lower_bounds: Mapping[int, int], options: Options
) -> dict[str, Any]:
    """Each length's record, with its value and lower bound where a search found one."""
    found: dict[str, Any] = {str(length): record for length, record in records.items()}
    if objective := objective_of(options.strategy):
        for length, bound in lower_bounds.items():
            proof = Proof(objective.cost(records[length]["misses"][1], options.lives), bound)
            found[str(length)] = records[length] | asdict(proof) | {"proven": proof.proven}
    return {"stats": found}
