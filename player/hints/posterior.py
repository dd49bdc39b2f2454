"""The exact chances of letters, words and phrases, over all that fit the board.

Throughout, `links[at]` joins slot `at` to the one before.
"""

from collections.abc import Iterable
from heapq import nlargest
from math import prod
from operator import mul, truediv

from ..treefile import BLANK
from .hintfile import UNLINKED, Links
from .slots import Slot
from .vocabulary import WIDE_LANE

Weights = dict[int, float]  # by word

_PRECISION = 36  # bits; with 27 for a lift and 32 for a weight, this stays within a wide lane
_LANE = (1 << WIDE_LANE) - 1


def hits_in_phrase(
    slots: list[Slot], links: list[Links], unlisted_misses: list[list[float]]
) -> list[float]:
    """The forward algorithm, run for every letter at once.

    A letter's lane holds the weight of the phrases so far that lack it, and the last lane that of
    them all.
    """
    shifts = range(0, WIDE_LANE * (len(unlisted_misses[0]) + 1), WIDE_LANE)
    ones = sum(1 << shift for shift in shifts)
    kept = (ones << _PRECISION + 1) - ones
    total = ones << _PRECISION
    ending: dict[int, int] = {}  # by their last word, for those that the next slot links to
    for at, slot in enumerate(slots):
        unlinked, masks, weights = total * UNLINKED, slot.vocabulary.mask_if_lacked, slot.weights
        masked = map(unlinked.__and__, map(masks.__getitem__, slot.words))
        total = sum(map(mul, masked, map(weights.__getitem__, slot.words)))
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


def hit_in_blanks(
    slots: list[Slot], links: list[Links], letter: str, unlisted_misses: list[float]
) -> float:
    """For a letter that is shown already: one less the share of phrases that hide no more of it."""
    priors, lacking = [_prior(slot) for slot in slots], []
    for slot, prior, miss in zip(slots, priors, unlisted_misses, strict=True):
        kept: Weights = dict.fromkeys(slot.vocabulary.fitting(slot.text, letter), 1)
        kept[slot.vocabulary.unlisted] = miss
        lacking.append({word: weight * kept.get(word, 0) for word, weight in prior.items()})
    if not all(any(prior.values()) for prior in lacking):
        return 1.0
    shares = map(truediv, _forward(lacking, links)[1], _forward(priors, links)[1])
    return max(0.0, 1 - prod(shares))


def forward_backward(slots: list[Slot], links: list[Links]) -> tuple[list[Weights], list[float]]:
    """Each word's chance of being in each slot, and the totals of `_forward`."""
    priors = [_prior(slot) for slot in slots]
    chances, totals = _forward(priors, links)
    onward = _shares(priors[-1], priors[-1].values())
    for at in reversed(range(len(slots) - 1)):
        after: Weights = dict.fromkeys(priors[at], UNLINKED)
        for word, row in links[at + 1].items():
            share = onward[word]
            for before, lift in row.items():
                after[before] += share * lift
        chances[at] = _shares(after, map(mul, chances[at].values(), after.values()))
        onward = _shares(after, map(mul, priors[at].values(), after.values()))
    return chances, totals


def best_phrases(
    slots: list[Slot], links: list[Links], totals: list[float], count: int
) -> list[tuple[list[int], float]]:
    """The likeliest ways to fill every blank from the list, each with its chance.

    Endings are ranked by their best beginning (Viterbi's), so keeping `count` of them loses none.
    Before an ending, only its listed neighbours can beat the `count` best beginnings.
    """
    priors = [_prior(slot) for slot in slots]
    for slot, prior in zip(slots, priors, strict=True):
        if BLANK in slot.text:
            prior.pop(slot.vocabulary.unlisted, None)
    if not all(priors):
        return []
    beginnings = _best_beginnings(priors, links)
    phrases: list[tuple[list[int], float]] = [([], 1.0)]
    for at in reversed(range(len(slots))):
        beginning, longer = beginnings[at], []
        leaders = nlargest(count, beginning, key=beginning.__getitem__)
        for words, chance in phrases:
            row = links[at + 1].get(words[0], {}) if words else {}
            for word in sorted({*leaders, *row}):
                linked = chance * (UNLINKED + row.get(word, 0)) / totals[at]
                longer.append((linked * beginning[word], [word, *words], linked * priors[at][word]))
        phrases = [way[1:] for way in nlargest(count, longer, key=lambda way: way[0])]
    return phrases


def _prior(slot: Slot) -> Weights:
    prior: Weights = {word: slot.weights[word] for word in slot.words}
    if slot.unlisted:
        prior[slot.vocabulary.unlisted] = slot.unlisted
    return prior


def _shares(words: Iterable[int], weights: Iterable[float]) -> Weights:
    weights = list(weights)
    return dict(zip(words, map((1 / sum(weights)).__mul__, weights), strict=True))


def _forward(priors: list[Weights], links: list[Links]) -> tuple[list[Weights], list[float]]:
    """Each word's chance given the slots up to its own, and the totals that scaled them."""
    chances: list[Weights] = []
    totals, before = [], priors[0]
    for prior, linked in zip(priors, links, strict=True):
        arriving: Weights = dict.fromkeys(prior, UNLINKED)
        for word, row in linked.items():
            arriving[word] += sum(map(mul, map(before.__getitem__, row), row.values()))
        weights = list(map(mul, prior.values(), arriving.values()))
        totals.append(sum(weights))
        chances.append(before := _shares(prior, weights))
    return chances, totals


def _best_beginnings(priors: list[Weights], links: list[Links]) -> list[Weights]:
    """As `_forward`, but in proportion to the best way to each word, not to all of them."""
    beginnings = []
    before = priors[0]
    for prior, linked in zip(priors, links, strict=True):
        unlinked = UNLINKED * max(before.values())
        arriving = dict.fromkeys(prior, unlinked)
        for word, row in linked.items():
            ways = [before[first] * (UNLINKED + lift) for first, lift in row.items()]
            arriving[word] = max(unlinked, *ways)
        beginnings.append(before := _shares(prior, map(mul, prior.values(), arriving.values())))
    return beginnings
