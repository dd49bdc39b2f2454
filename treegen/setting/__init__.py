"""The other half of the game: choose secrets for a person to guess.

lists of secrets -> a pool for each difficulty -> a draw
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import accumulate, filterfalse
from typing import Any

from treegen.core.errors import TreegenError, whole_number
from treegen.core.lexicon import MAX_LENGTH
from treegen.core.wording import counted
from treegen.format.opened import FileSource, OpenFile, chosen_lengths
from treegen.setting.people import letter_orders, misses
from treegen.setting.secret_lists import SecretList, Stock, built_in, stock_in, stock_of
from treegen.weighing import Lists
from treegen.weighing.reading import excluded_entries, given_options
from treegen.wordlist.languages import find_language

DIFFICULTIES = ("easy", "medium", "hard", "hardest", "any")
_HARDEST_SHARE = 0.1
_LONG = 5  # characters; a shorter secret is the last to count as easy
_SMALL_BYTES = 2000

Pools = dict[str, dict[str, float]]  # by difficulty, each secret's odds of being drawn


def draw(
    file: FileSource | Lists | None = None,
    *,
    difficulty: str = "medium",
    length: int | Iterable[int] | None = None,
    count: int = 1,
    seed: int | None = None,
    exclude: Lists | None = None,
    tell: Callable[[Sequence[str]], object] | None = None,
    **reading: Any,
) -> list[str]:
    """Different secrets, as spelt, from a tree file, your own lists, or a language's list.

    `tell` is given the notes on how lists were read. The other keywords are those of `read_words`.
    """
    if difficulty not in DIFFICULTIES:
        raise TreegenError(f"--difficulty must be one of {', '.join(DIFFICULTIES)}")
    count = whole_number(count, "--count", 1)
    chance = random.Random(None if seed is None else whole_number(seed, "--seed", 0))
    stock = stock_of(file, given_options(reading))
    if tell:
        tell(stock.notes)
    if not stock.lists:
        name, has_ours = find_language(stock.language).name, built_in(stock.language)
        why = "there is no secret to set" if has_ours else f"{name} has no built-in secrets"
        raise TreegenError(f"{why}: give a list of your own, as in `treegen draw animals.txt`")
    excluded = excluded_entries(exclude, reading.get("encoding"))
    if excluded and not (stock := stock.without(excluded)).lists:
        raise TreegenError("--exclude leaves no secret")
    if length is not None:
        given = length if isinstance(length, Iterable) and not isinstance(length, str) else [length]
        wanted = [whole_number(one, "a length", 1, MAX_LENGTH) for one in given]
        present = {len(stock.cells(secret)) for one in stock.lists for secret in one.secrets}
        stock = stock.of_lengths(chosen_lengths(present, wanted, "the list has no secret of"))
    if count > len(pool := _pools(stock)[difficulty]):
        held = counted(len(pool), "secret" if difficulty == "any" else f"{difficulty} secret")
        advice = "" if difficulty == "any" else "; --difficulty any draws from all"
        raise TreegenError(f"--count {count} is too many for {held}{advice}")
    return _shuffled(pool, chance)[:count]


def _shuffled(pool: dict[str, float], chance: random.Random) -> list[str]:
    """Sorting by exponential waiting times draws by the odds, and draws no secret twice."""
    return sorted(pool, key=lambda secret: chance.expovariate(pool[secret]))


def secret_pool(file: OpenFile, lengths: Collection[int] | None = None) -> Pools:
    """What an export draws from. Its easy, medium and hard together are "any"; it may be empty."""
    stock = stock_in(file)
    pools = _pools(stock if lengths is None else stock.of_lengths(lengths))
    least = min(pools.pop("any").values(), default=1)
    return {
        difficulty: {secret: round(odds / least, 2) for secret, odds in pool.items()}
        for difficulty, pool in pools.items()
        if pool
    }


def small_list(pools: Pools) -> list[bytes]:
    """A fixed draw for a microcontroller, in UTF-8."""
    drawn = _shuffled(pools["easy"] | pools["medium"] | pools["hard"], random.Random(0))
    starts = accumulate((len(secret.encode()) + 1 for secret in drawn), initial=0)
    return sorted(one.encode() for one, at in zip(drawn, starts, strict=False) if at < _SMALL_BYTES)


def _pools(stock: Stock) -> Pools:
    """By the misses of people who know every secret. Each list has its share of every pool."""
    known = built_in(stock.language) + [secret for one in stock.lists for secret in one.secrets]
    orders = letter_orders(Counter(stock.alphabet.letters + stock.cells(" ".join(known))))
    pools = {difficulty: dict[str, float]() for difficulty in DIFFICULTIES}
    for one in stock.lists:
        boards = [*map(stock.cells, one.secrets)]
        missed = misses(boards, orders, [0] * len(boards)).sum(axis=1)
        rising = [secret for _, secret in sorted(zip(missed, one.secrets, strict=True))]
        for pool, secrets in zip(pools.values(), _graded(one, rising), strict=True):
            for secret in secrets:
                pool[secret] = pool.get(secret, 0) + one.share / len(secrets)
    return pools


def _graded(one: SecretList, rising: list[str]) -> list[list[str]]:
    """In the order of DIFFICULTIES. Of fewer than three secrets, one may be in several."""
    rarity = {secret: at * one.is_ranked for at, secret in enumerate(one.secrets)}
    worse_rank = {secret: max(at, rarity[secret]) for at, secret in enumerate(rising)}
    easy = sorted(rising, key=lambda secret: (len(secret) < _LONG, worse_rank[secret]))
    del easy[math.ceil(len(rising) / 3) :]
    rest = list(filterfalse(set(easy).__contains__, rising)) or easy
    half = math.ceil(len(rest) / 2)
    medium, hard = rest[:half], rest[half:] or rest
    return [easy, medium, hard, hard[-math.ceil(_HARDEST_SHARE * len(rising)) :], rising]
