"""The likeliest words and whole phrases. `links[at]` joins slot `at` to the one before."""

from collections.abc import Callable, Iterable
from heapq import nsmallest

from ..treefile import BLANK
from .hintfile import UNLINKED, Links
from .slots import Slot

Weights = dict[int, float]  # by word


def word_chances(slots: list[Slot], links: list[Links]) -> list[Weights]:
    """For each slot, each word's chance of being there, by the forward-backward algorithm."""
    priors = [_prior(slot) for slot in slots]
    forward, backward = _forward(priors, links)[0], _backward(priors, links, sum)
    return [
        _scaled({word: weight * after[word] for word, weight in before.items()})
        for before, after in zip(forward, backward, strict=True)
    ]


def best_phrases(
    slots: list[Slot], links: list[Links], count: int
) -> list[tuple[list[int], float]]:
    """The likeliest ways to fill every blank from the list, each with its chance.

    Beginnings are ranked by their best completion, so keeping `count` of them loses none.
    """
    priors = [_prior(slot) for slot in slots]
    totals = _forward(priors, links)[1]
    for slot, prior in zip(slots, priors, strict=True):
        if BLANK in slot.text:
            prior.pop(slot.vocabulary.unlisted, None)
    if not all(priors):
        return []
    phrases: list[tuple[list[int], float]] = [([], 1.0)]
    for at, completion in enumerate(_backward(priors, links, max)):
        longer = []
        for rank, (words, chance) in enumerate(phrases):
            lifts = {word: row.get(words[-1], 0) for word, row in links[at].items()}
            for word, weight in priors[at].items():
                grown = chance * weight * (UNLINKED + lifts.get(word, 0)) / totals[at]
                longer.append((-grown * completion[word], rank, word, grown))
        best = nsmallest(count, longer)
        phrases = [([*phrases[rank][0], word], chance) for _, rank, word, chance in best]
    return phrases


def _prior(slot: Slot) -> Weights:
    prior: Weights = {word: slot.weights[word] for word in slot.words}
    if slot.unlisted:
        prior[slot.vocabulary.unlisted] = slot.unlisted
    return prior


def _scaled(weights: Weights) -> Weights:
    total = sum(weights.values())
    return {word: weight / total for word, weight in weights.items()}


def _forward(priors: list[Weights], links: list[Links]) -> tuple[list[Weights], list[float]]:
    """Each word's chance given the slots up to its own, and the totals that scaled them."""
    chances: list[Weights] = []
    totals = []
    for prior, linked in zip(priors, links, strict=True):
        weights = {word: weight * UNLINKED for word, weight in prior.items()}
        for word, row in linked.items():
            weights[word] += prior[word] * sum([chances[-1][v] * lift for v, lift in row.items()])
        totals.append(sum(weights.values()))
        chances.append(_scaled(weights))
    return chances, totals


def _backward(
    priors: list[Weights], links: list[Links], join: Callable[[Iterable[float]], float]
) -> list[Weights]:
    """Each word's weight from the slots after its own: of all their words, or of the best."""
    after = [dict.fromkeys(priors[-1], 1.0)]
    for at in range(len(priors) - 1, 0, -1):
        onward = _scaled({word: weight * after[-1][word] for word, weight in priors[at].items()})
        unlinked = UNLINKED * join(onward.values())
        also = UNLINKED if join is max else 0  # a sum has counted every pair once already
        ways: dict[int, list[float]] = {}
        for word, row in links[at].items():
            for before, lift in row.items():
                ways.setdefault(before, [unlinked]).append(onward[word] * (lift + also))
        linked = {word: join(weights) for word, weights in ways.items()}
        after.append(dict.fromkeys(priors[at - 1], unlinked) | linked)
    return after[::-1]
