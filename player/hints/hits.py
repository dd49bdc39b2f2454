"""Each letter's exact chance of a hit, summed over every word or phrase that fits."""

import struct
from operator import mul

from .hintfile import UNLINKED, Links
from .slots import Slot
from .vocabulary import WIDE_LANE, Vocabulary

TIE = 1e-7  # chances this close are equal, and the commoner letter goes first
_PRECISION = 36  # bits; with 27 for a lift and 32 for a weight, this stays within a wide lane
_LANE = (1 << WIDE_LANE) - 1
_CROWD = 500  # words; if they are most of their length's too, a pass for each letter is quicker


def weights_held(vocabulary: Vocabulary, words: list[int], letters: int) -> tuple[int, ...]:
    """By letter, the weight of the lone words that hold it; and then that of them all."""
    sums = sum(map(vocabulary.weight_if_held.__getitem__, words))
    return struct.unpack(f"<{letters + 1}I", sums.to_bytes(4 * letters + 4, "little"))


def in_word(slot: Slot, unlisted_misses: list[float]) -> list[float]:
    *held, total = weights_held(slot.vocabulary, slot.words, len(unlisted_misses))
    if not (other := slot.unlisted):
        return [weight / total for weight in held]
    return [
        (weight + other * (1 - miss)) / (total + other)
        for weight, miss in zip(held, unlisted_misses, strict=True)
    ]


def in_phrase(
    slots: list[Slot], links: list[Links], unlisted_misses: list[list[float]]
) -> list[float]:
    """The forward algorithm, run for every letter at once.

    A letter's lane holds the weight of the phrases so far that lack it, and the last lane that of
    them all. `links[at]` joins slot `at` to the one before.
    """
    shifts = range(0, WIDE_LANE * (len(unlisted_misses[0]) + 1), WIDE_LANE)
    ones = sum(1 << shift for shift in shifts)
    kept = (ones << _PRECISION + 1) - ones
    total = ones << _PRECISION
    ending: dict[int, int] = {}  # by their last word, for those that the next slot links to
    for at, slot in enumerate(slots):
        unlinked, masks, weights = total * UNLINKED, slot.vocabulary.mask_if_lacked, slot.weights
        total = _without_pairs(slot, unlinked, shifts)
        following = set().union(*links[at + 1].values()) if at + 1 < len(slots) else set()
        arriving = {}
        for word, row in links[at].items():
            lifted = 0
            for before, lift in row.items():
                lifted += ending[before] * lift
            if word in following:
                arriving[word] = lifted
            total += (lifted & masks[word]) * weights[word]
        if slot.unlisted:
            for shift, miss in zip(shifts, [*unlisted_misses[at], 1], strict=True):
                total += int((unlinked >> shift & _LANE) * slot.unlisted * miss) << shift
        excess = max(0, (total >> shifts[-1]).bit_length() - _PRECISION)
        total = total >> excess & kept
        ending = {
            word: (unlinked + arriving.get(word, 0) & masks[word]) * weights[word] >> excess & kept
            for word in following
        }
    whole = total >> shifts[-1]
    return [max(0.0, 1 - (total >> shift & _LANE) / whole) for shift in shifts[:-1]]


def _without_pairs(slot: Slot, before: int, shifts: range) -> int:
    """Each lane of `before`, times the weight of the slot's words that lack its letter."""
    vocabulary, words, weights = slot.vocabulary, slot.words, slot.weights
    if len(words) > max(_CROWD, vocabulary.unlisted // 2):
        lacking = zip(shifts, vocabulary.weights_lacking(words, weights), strict=True)
        return sum((before >> shift & _LANE) * weight << shift for shift, weight in lacking)
    masked = map(before.__and__, map(vocabulary.mask_if_lacked.__getitem__, words))
    return sum(map(mul, masked, map(weights.__getitem__, words)))
