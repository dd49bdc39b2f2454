"""A model becomes a hint file's bytes, and back. docs/hint-format.md is the specification."""

import json
import zlib
from collections.abc import Iterator
from itertools import product

import numpy as np

from player.hints import hintfile
from player.hints.hintfile import LIFTS, UNLINKED
from player.hints.vocabulary import APOSTROPHE, MIDDLE, PLACES
from player.treefile import MAX_LENGTH, TreeFile
from treegen.core.errors import TreegenError
from treegen.core.provenance import Provenance
from treegen.hinting.model import Floats, Indices, PhraseModel, WordPairs, summed

_TOTAL = 3.5e9  # of a length's weights, which must stay under 2**32 however they are rounded
_LIFTS = np.array(LIFTS) / UNLINKED
_COARSE_BITS = 3  # of a weight
_COARSE_STEP = 4  # between the codes of lifts


def pack_hints(model: PhraseModel, *, coarse: bool = False, level: int = 9) -> bytes:
    """`coarse` rounds the numbers, so that they deflate better. `level` is zlib's."""
    lengths, letters = model.lengths, TreeFile(model.spelling).letters
    # The heaviest words have the most pairs, whose gaps are then small.
    order = np.lexsort((-_rounded(model.weights[PLACES.index(MIDDLE)], coarse), lengths))
    ranks, uses = np.zeros(len(order), np.int64), np.zeros(len(letters) + 1, np.int64)
    sections = {"spelling": model.spelling}
    indices = str.maketrans({APOSTROPHE: len(letters)} | {c: at for at, c in enumerate(letters)})
    for length in np.unique(lengths).tolist():
        rows = order[lengths[order] == length]
        ranks[rows] = np.arange(len(rows))
        cells = "".join([model.words[row] for row in rows.tolist()]).translate(indices).encode()
        uses += np.bincount(np.frombuffer(cells, np.uint8), minlength=len(uses))
        sections[f"words {length}"] = cells
        for place, weights, odds in zip(PLACES, model.weights, model.unlisted, strict=True):
            column = np.append(weights[rows], odds * weights[rows].sum())
            column = _rounded(column * (_TOTAL / (column.sum() or 1)), coarse).round()
            column[:-1] = np.maximum(column[:-1], 1)
            sections[f"{place} {length}"] = _planes(column)
    sections.update(_pair_sections(model.lifts, lengths, ranks, _COARSE_STEP if coarse else 1))
    shares = ((uses[:-1] + 1) * 65000 // (uses[:-1] + 1).sum()).tolist()
    listing = {"credit": model.credit, "shares": shares, "english_pairs": model.english_pairs}
    if model.provenance:
        listing["provenance"] = model.provenance.to_record(brief=True)
    if model.blocked:
        listing["blocked"] = model.blocked
    return _container(sections, listing, level)


def _rounded(weights: Floats, coarse: bool) -> Floats:
    fractions, exponents = np.frexp(weights)
    units = np.round(np.ldexp(fractions, _COARSE_BITS))
    return np.ldexp(units, exponents - _COARSE_BITS) if coarse else weights


def _planes(numbers: Floats | Indices) -> bytes:
    return numbers.astype("<u4").view(np.uint8).reshape(-1, 4).T.tobytes()


def _pair_sections(
    lifts: WordPairs, lengths: Indices, ranks: Indices, step: int
) -> Iterator[tuple[str, bytes]]:
    blocks = lifts.blocks(lengths)
    order = np.lexsort((ranks[lifts.first], ranks[lifts.second], blocks))
    steps = _LIFTS[::step]
    codes = np.searchsorted(np.sqrt(steps[:-1] * steps[1:]), lifts.value) * step
    for rows in np.split(order, np.flatnonzero(np.diff(blocks[order])) + 1) if len(order) else ():
        name = "{} {}".format(*divmod(blocks[rows[0]], MAX_LENGTH + 1))
        first, second = ranks[lifts.first[rows]], ranks[lifts.second[rows]]
        starts_row = np.diff(second, prepend=-1) > 0
        yield f"counts {name}", _planes(np.bincount(second))
        yield f"gaps {name}", _planes(np.where(starts_row, first, np.diff(first, prepend=0)))
        yield f"lifts {name}", codes[rows].astype(np.uint8).tobytes()


def _container(sections: dict[str, bytes], listing: dict[str, object], level: int) -> bytes:
    deflated = {name: _deflate(name, content, level) for name, content in sections.items()}
    sizes = {name: len(content) for name, content in deflated.items()}
    directory = json.dumps(listing | {"sections": sizes}, separators=(",", ":")).encode()
    size = hintfile.HEAD.size + len(directory) + sum(sizes.values())
    if max(size, *map(len, sections.values())) > hintfile.MAX_BYTES:
        raise TreegenError("the hints take more than 256 MiB: use --top")

    def head(crc: int) -> bytes:
        return hintfile.HEAD.pack(hintfile.MAGIC, hintfile.VERSION, crc, size, len(directory))

    body = b"".join([directory, *deflated.values()])
    return head(zlib.crc32(body, zlib.crc32(head(0)[hintfile.CRC_FROM :]))) + body


def _deflate(name: str, content: bytes, level: int) -> bytes:
    """Numbers seldom repeat but in runs, and each of their planes needs a code of its own."""
    if name.startswith(("spelling", "words")):
        return zlib.compress(content, level)
    deflater = zlib.compressobj(level, strategy=zlib.Z_RLE)
    plane = len(content) if name.startswith("lifts") else len(content) // 4
    parts = [
        deflater.compress(content[at : at + plane]) + deflater.flush(zlib.Z_BLOCK)
        for at in range(0, len(content), plane)
    ]
    return b"".join(parts) + deflater.flush()


def unpack_hints(data: bytes) -> PhraseModel:
    """The model in a file that we ship."""
    file = hintfile.HintFile(data)
    symbols = np.array([*map(ord, file.spelling.letters), ord(APOSTROPHE)], "<u4")
    words: list[str] = []
    starts, columns = {}, []
    for length in range(1, MAX_LENGTH + 1):
        if cells := file.section(f"words {length}"):
            starts[length] = len(words)
            words += symbols[np.frombuffer(cells, np.uint8)].view(f"<U{length}").tolist()
            columns.append(np.array([file.numbers(f"{p} {length}") for p in PLACES], np.float64))
    weights = np.hstack([column[:, :-1] for column in columns])
    odds = sum(column[:, -1] for column in columns) / weights.sum(axis=1)
    blocks = []
    for first, second in product(starts, repeat=2):
        pairs = hintfile.Pairs(file, first, second)
        firsts = np.array(pairs.firsts, np.int64) + starts[first]
        seconds = np.arange(len(pairs.starts) - 1).repeat(np.diff(pairs.starts)) + starts[second]
        blocks.append(WordPairs(firsts, seconds, _LIFTS[np.frombuffer(pairs.codes, np.uint8)]))
    spelling, english = file.section("spelling"), file.directory["english_pairs"]
    lifts, unlisted, origin = summed(*blocks), tuple(odds.tolist()), provenance_in(file)
    return PhraseModel(
        spelling, words, weights, lifts, unlisted, file.credit, origin, english, file.blocked
    )


def provenance_in(file: hintfile.HintFile) -> Provenance | None:
    record = file.directory.get("provenance")
    return None if record is None else Provenance.from_record(record)
