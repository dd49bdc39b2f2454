"""Solve hangman as a zero-sum game: a random choice among trees, against a host who picks the word.

Every step maximises the wins by the list's weights, plus a far greater reward for the floor, up to
the floor asked for. Each known word has a price, which is the multiplier of its constraint: it
rises while the word is won too seldom. The prices at the highest floor are the hardest host.
"""

import math
import time
from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple

import highspy
import numpy as np
from numpy.typing import NDArray

from player.mix import DRAWS
from treegen.core.jit import in_parallel
from treegen.core.lexicon import Lexicon, Words
from treegen.core.progress import Progress
from treegen.core.tree import Tree
from treegen.strategies import grow
from treegen.strategies.forest import Forest, Mix, run_strategy
from treegen.strategies.options import Options
from treegen.strategies.repertoire import (
    Integers,
    Repertoire,
    Reply,
    Weights,
    extended,
    likeliest_rows,
    reweighed,
    words_won,
)
from treegen.strategies.search import run_stoppably
from treegen.weighing.chosen import ENGLISH
from treegen.weighing.traits import Dictionary
from treegen.wordlist.languages import find_language

_KNOWN_SHARE, _LEAST_KNOWN = 0.98, 100  # of each length, by default
_ENGLISH_SHARE = 0.93  # the dictionary adds the rest, as lighter short words are mostly initials
_EVERYDAY = "scowl_50"  # the trait of the words in a medium English spelling dictionary
_CORE_SHARE, _LEAST_CORE = 0.99, 3_000  # lighter words are played, but steer nothing
_MOST_WORDS = 8_000  # for either, unless more have the same weight
_ROUNDS, _ROUNDS_PER_TREE, _MOST_ROUNDS = 60, 7, 720  # of search, at an effort of 1
_PARTS = (1, 2, 1, 4, 8)  # in turn, what a round's search cuts the tree into
_SHORT_LOOK = 0.15  # this share of the rounds will do for the highest floor,
_AMPLE = 1.25  # if it finds so many times the floor asked for
_LESSER_EFFORT = 0.5  # of each search below the highest floor, where more hardly pays
_PATIENCE = 20  # rounds without a gain
_QUICK_REPLIES, _FIRST_STEP = 24, 0.8  # in each round
_SETTLING_ROUNDS = 50  # with fewer, the prices would still swing at the end
_PRICE_RANGE = 7.0  # no price falls further under the mean weight, in natural logarithms
_MOST_PRICES, _FLOOR_REWARD = 200.0, 1e5  # beside the list's weights, which add up to 1
_SWAPS_PER_ROUND, _SWAPS_PER_TREE = 2, 6  # for each decay
_DECAYS = (0.15, 0.04, 0.01, 0.003)  # ever less, so that the search ends above the floor
_RETRIES = 12  # with no decay, while it is still below: to fall short is to lose most of the wins
_STEEPNESS, _MOST_URGENT, _SWAP_STEP = 3, 2, 0.05
_COLUMN_WORK = 2_000_000  # entries in all the programmes solved: large games never end in time
_CURVE_POINTS = 9
_REPLY_SHARE = 16  # one in so many rounds is spent again on the final host
_FIRST_SHARE = 0.25  # of a time limit, the most for the single trees
_HASTY_TREES = 48
_TINY = 1e-7


def solve_mix(lexicon: Lexicon, settings: Options, progress: Progress) -> Forest:
    """A mix for each length. Unless it is cut short, it is the same whatever `jobs` is."""
    begun = time.monotonic()

    def time_left(interrupted: bool) -> float | None:
        if settings.time_limit is None and not interrupted:
            return None
        return 0 if interrupted else max((settings.time_limit or 0) + begun - time.monotonic(), 0)

    # Step 1. Find the best single tree for the words that matter.
    known = _known_words(lexicon, settings.known)
    stop = np.zeros(1, np.bool_)
    games = {n: _Game(words, known[n], settings, stop) for n, words in lexicon.by_length.items()}
    seconds = settings.time_limit and _FIRST_SHARE * settings.time_limit
    single = replace(settings, strategy="most-wins", prove=False, time_limit=seconds)
    cores = {n: game.core for n, game in games.items()}
    first = run_strategy(replace(lexicon, by_length=cores), single, progress)
    stop[0] = first.interrupted

    # Step 2. Solve each length's game.
    def solve() -> None:
        order = sorted(games, key=lambda n: -len(cores[n].weights))  # so that all end together
        found = in_parallel(lambda n: games[n].solve(first.trees[n]), order, settings.jobs)
        mixes.update(sorted(zip(order, found, strict=True)))

    def tick() -> None:
        progress("mixing", sum(game.done for game in games.values()) / len(games), "")

    mixes: dict[int, Mix] = {}
    interrupted = run_stoppably(solve, stop, time_left(False), tick) or first.interrupted

    # Step 3. Search for the best reply to each hardest host, which bounds the value.
    hosts = {
        n: Words(lexicon.by_length[n].letters, mix.host).take(mix.host > 0)
        for n, mix in mixes.items()
        if mix.floor < DRAWS
    }
    if hosts:
        final = replace(single, prove=settings.prove, time_limit=time_left(interrupted))
        replies = run_strategy(replace(lexicon, by_length=hosts), final, progress)
        interrupted |= replies.interrupted
        for n, host in hosts.items():
            won = int(host.weights @ words_won(replies.trees[n], settings.lives))
            mixes[n] = mixes[n]._replace(
                best_reply=max(mixes[n].best_reply, won),
                upper_bound=DRAWS - replies.lower_bounds[n],
            )
    return Forest({n: mix.trees[0][1] for n, mix in mixes.items()}, {}, interrupted, mixes)


def _known_words(lexicon: Lexicon, count: int | None) -> dict[int, NDArray[np.bool_]]:
    """Words of equal weight are all known or all not, so an unweighted list is known whole."""
    weights = {n: words.weights for n, words in lexicon.by_length.items()}
    if count is not None:
        least = np.sort(np.concatenate(list(weights.values())))[-count:][0]
        return {n: own >= least for n, own in weights.items()}
    english = lexicon.provenance.built_in and lexicon.language == ENGLISH
    share = _ENGLISH_SHARE if english else _KNOWN_SHARE
    known = {
        n: own >= own[likeliest_rows(own, share, _LEAST_KNOWN)[:_MOST_WORDS][-1]]
        for n, own in weights.items()
    }
    if english:
        # Few people would set "jotted", but everyone knows it, and a host who wants to win will.
        dictionary = Dictionary(find_language(ENGLISH), lexicon.alphabet)
        for n, words in lexicon.by_length.items():
            known[n] |= dictionary.look_up(words.letters)[_EVERYDAY] > 0
    return known


class _Solution(NamedTuple):
    value: float
    replies: list[Reply]
    chances: Weights
    floor: float
    prices: Weights  # by row


class _Game:
    """One length. It is solved on a core of the known and the likely words."""

    def __init__(
        self, words: Words, known: NDArray[np.bool_], settings: Options, stop: NDArray[np.bool_]
    ) -> None:
        likely = likeliest_rows(words.weights, _CORE_SHARE, _LEAST_CORE)[:_MOST_WORDS]
        self._rows = np.union1d(likely, np.flatnonzero(known))
        self._words, self._all_known = words, known
        self.core, self._known = words.take(self._rows), known[self._rows]
        self._gains = self.core.weights / self.core.weights.sum()
        self._settings, self._most, self._stop = settings, settings.mix or 1, stop
        self.done = 0.0

    def solve(self, first: Tree) -> Mix:
        """From the best single tree. The upper bound is left for a search to lower."""
        lives, known = self._settings.lives, self._all_known
        if words_won(first, lives)[self._known].all():
            tree, host = self._extended(first), _apportioned(self._words.weights * known)
            curve, self.done = [(1.0, self._win_rate(tree))], 1
            return Mix([(DRAWS, tree)], known, DRAWS, host, DRAWS, DRAWS, curve)
        self._repertoire = Repertoire(self.core, lives, first)

        # Step 1. Find the highest floor, and the host who holds it down.
        asked, rounds = self._settings.floor, self._rounds()
        prices = self._explore(1, rounds if asked is None else math.ceil(rounds * _SHORT_LOOK))
        highest = self._choose_trees(1, prices, [])
        if highest.floor < _AMPLE * (asked or 0) and not self._stop[0]:
            prices = self._explore(1, rounds)
            highest = self._choose_trees(1, prices, highest.replies)
        if self._stop[0] or not highest.floor:  # too few searches, so greedy trees fill in
            wins = np.where(self._known, 0, np.inf)
            for _ in range(_HASTY_TREES):
                tree = grow.likeliest(reweighed(self.core, np.exp(wins.min() - wins)))
                self._repertoire.add(tree)
                wins += words_won(tree, lives)
            highest = self._choose_trees(1, prices, highest.replies)
        if exact := self._generate_columns(1, highest):
            highest, prices = exact, exact.prices if exact.prices.any() else prices
        # Step 2. If less is asked for, spend the difference on wins.
        chosen = highest
        if asked is not None and asked < highest.floor:
            aim = asked and min(asked + self._most / DRAWS, highest.floor)  # room to round
            chosen = self._choose_trees(aim, self._explore(aim, rounds), highest.replies)
            chosen = self._generate_columns(aim, chosen) or chosen
        chances = _apportioned(chosen.chances)
        floor = int((chances @ [reply.won for reply in chosen.replies])[self._known].min())
        pool = [self._repertoire.reply(self._gains), *highest.replies]
        pool += [] if chosen is highest else chosen.replies
        grown = {id(one): self._extended(self._repertoire.tree(one, self.core)) for one in pool}
        order = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)]
        trees = [(int(chances[at]), grown[id(chosen.replies[at])]) for at in order]
        # The curve is what each floor leaves of the wins, with any number of the trees at hand.
        rates, curve = {one: self._win_rate(tree) for one, tree in grown.items()}, []
        for least in np.unique(np.linspace(0, highest.floor, _CURVE_POINTS)).tolist():
            point = self._weighed(least, pool)
            curve.append((least, float(point.chances @ [rates[id(one)] for one in point.replies])))
        # Step 3. Try to beat the host. After little effort, the list's own weights may be harder.
        for parts in islice(cycle(_PARTS), rounds // _REPLY_SHARE):
            if not self._stop[0]:
                self._repertoire.search(prices, parts)
        host = np.zeros(len(known), np.int64)
        hosts = _apportioned(prices), _apportioned(self._gains * self._known)
        host[self._rows], self.done = min(hosts, key=self._best_reply), 1
        return Mix(trees, known, floor, host, self._best_reply(host[self._rows]), DRAWS, curve)

    def _best_reply(self, host: Integers) -> int:
        return int(host @ self._repertoire.reply(host.astype(float)).won)

    def _extended(self, tree: Tree) -> Tree:
        return extended(tree, self._rows, self._words, self._settings.lives)

    def _win_rate(self, tree: Tree) -> float:
        weights = self._words.weights
        return float(weights @ words_won(tree, self._settings.lives) / weights.sum())

    def _rounds(self) -> int:
        usual = min(_ROUNDS + _ROUNDS_PER_TREE * self._most, _MOST_ROUNDS)
        games = 1 if self._settings.floor is None else 2  # one for the host, and one for the floor
        return math.ceil(usual * self._settings.effort / games)

    def _explore(self, floor: float, rounds: int) -> Weights:
        """Multiplicative weights against quick replies, with a search in each round.

        Returns a mean of the prices, which is a harder host than the last, as it leans less on
        what the repertoire happens to lack.
        """
        prices, idle = self._known / len(self._known), 0
        effort = 1 if floor == 1 else _LESSER_EFFORT
        step = _FIRST_STEP * min(rounds / _SETTLING_ROUNDS, 1)
        mean, recent = np.zeros((2, len(prices)))
        for done, parts in enumerate(islice(cycle(_PARTS), rounds), 1):
            recent /= 2
            for _ in range(_QUICK_REPLIES):
                won = self._repertoire.reply(self._gains + prices).won
                self._reprice(prices, step / math.sqrt(done) * (floor - won))
                recent += prices / (2 * _QUICK_REPLIES)
            mean += (recent - mean) * 4 / (done + 3)  # later rounds count for more
            if self._stop[0] or idle == _PATIENCE:
                break
            idle = 0 if self._repertoire.search(self._gains + recent, parts, effort) else idle + 1
            self.done = max(self.done, 0.8 * done / rounds)
        return mean

    def _reprice(self, prices: Weights, shortfall: Weights) -> None:
        prices *= np.exp(shortfall)
        prices *= _MOST_PRICES / max(prices.sum(), _MOST_PRICES)
        least = (1 + prices.sum()) / len(prices) / np.exp(_PRICE_RANGE)
        np.maximum(prices, least * self._known, out=prices)

    def _choose_trees(self, floor: float, prices: Weights, others: list[Reply]) -> _Solution:
        """A local search over equally likely trees, whose best states go to the linear programme.

        In turn, each tree gives way to the best reply to the words that the rest win too seldom.
        """
        counts = range(self._most, self._most * 3 // 4, -1)  # of these, one overshoots least
        count = min(counts, key=lambda count: math.ceil(floor * count) / count)
        enough = math.ceil(floor * count)
        replies = [self._repertoire.reply(self._gains)] * count
        wins = replies[0].won * count
        solutions = [self._weighed(floor, others or replies[:1])]
        prices, steepness = prices.copy(), _STEEPNESS / math.sqrt(count)
        for decay in _DECAYS + (0.0,) * (_RETRIES if floor < 1 else 0):
            if not decay and any(one.floor >= floor - _TINY for one in solutions[1:]):
                break
            best: tuple[tuple[float, ...], list[Reply]] = ((), [])
            for swap in range(_SWAPS_PER_ROUND * self._rounds() + _SWAPS_PER_TREE * count):
                aim = enough if floor < 1 else wins[self._known].min() + 1
                score = aim, np.minimum(wins[self._known] - aim, 0).sum(), self._gains @ wins
                if score > best[0]:
                    best = score, list(replies)
                wins -= replies[swap % count].won
                urgency = np.exp(steepness * np.minimum(aim - 1 - wins, _MOST_URGENT))
                replies[swap % count] = self._repertoire.reply(self._gains + prices * urgency)
                wins += replies[swap % count].won
                shortfall = (wins < aim) - decay if floor < 1 else 2 * (1 - wins / count)
                self._reprice(prices, _SWAP_STEP * shortfall)
            solutions.append(self._weighed(floor, best[1]))
            if self._stop[0]:
                break
        return max(solutions, key=lambda solution: solution.value)

    def _weighed(self, floor: float, replies: list[Reply]) -> _Solution:
        return _Programme(self._gains, self._known, floor, replies).solve()

    def _generate_columns(self, floor: float, start: _Solution) -> _Solution | None:
        """The optimum, if column generation reaches it soon, and with few enough trees."""
        programme = _Programme(self._gains, self._known, floor, start.replies)
        while programme.work < _COLUMN_WORK * max(self._settings.effort, 1):
            solution = programme.solve()
            if len(solution.replies) > self._most or self._stop[0]:
                return None
            weights = self._gains + solution.prices
            enough = weights @ solution.replies[0].won + _TINY * weights.sum()
            if weights @ self._repertoire.reply(weights).won <= enough:
                self._repertoire.search(weights, 1)
            reply = self._repertoire.reply(weights)
            if weights @ reply.won <= enough:
                return solution
            programme.add(reply)
        return None


class _Programme:
    """The linear programme for the trees' chances. Its first variable is the floor."""

    def __init__(
        self, gains: Weights, known: NDArray[np.bool_], floor: float, replies: list[Reply]
    ) -> None:
        self._gains, self._known, self._replies = gains, known, list[Reply]()
        self._highs, self.work = highspy.Highs(), 0
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")  # it takes longer than it saves
        self._highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        # A row for each known word: the floor and the chance of losing it add up to at most 1.
        # The last row adds the chances up to 1.
        count = int(known.sum())
        lower = np.append(np.full(count, -highspy.kHighsInf), 1)
        self._highs.addRows(count + 1, lower, np.ones(count + 1), 0, [], [], [])
        self._highs.addCol(_FLOOR_REWARD, 0, floor, count, np.arange(count), np.ones(count))
        for reply in replies:
            self.add(reply)

    def add(self, reply: Reply) -> None:
        rows = np.flatnonzero(np.append(~reply.won[self._known], True))
        gain = self._gains @ reply.won
        self._highs.addCol(gain, 0, highspy.kHighsInf, len(rows), rows, np.ones(len(rows)))
        self._replies.append(reply)

    def solve(self) -> _Solution:
        self._highs.run()
        self.work += self._highs.getNumNz()
        found = self._highs.getSolution()
        chances, prices = np.array(found.col_value[1:]), np.zeros(len(self._known))
        prices[self._known] = np.abs(found.row_dual[:-1])
        used = np.flatnonzero(chances > _TINY)
        replies = [self._replies[at] for at in used]
        wins = chances[used] @ [reply.won for reply in replies]
        floor, mean = float(wins[self._known].min()), float(self._gains @ wins)
        value = mean + _FLOOR_REWARD * found.col_value[0]
        return _Solution(value, replies, chances[used], floor, prices)


def _apportioned(shares: Weights | Integers) -> Integers:
    """Whole 65536ths that add up to certainty, or zeros if there are no shares."""
    ends = np.rint(np.cumsum(shares) / (shares.sum() or 1) * DRAWS)
    return np.array(np.diff(ends, prepend=0), np.int64)
