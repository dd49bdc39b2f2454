"""The search in plain Python: `engine.py` has the same steps, and is tested against this."""

from collections.abc import Mapping
from math import inf

Candidates = frozenset[str]


def least_cost(weights: Mapping[str, int], lives: float = inf) -> float:
    """The least weight lost with so many lives; with no limit, the least weighted misses."""
    memo: dict[tuple[Candidates, float], tuple[float, float]] = {}

    def search(words: Candidates, lives: float, goal: float) -> float:
        """The cost of the words if it is under the goal; if not, a lower bound that reaches it."""
        if lives == 0 or len(words) <= 1:
            return sum(weights[word] for word in words) if lives == 0 else 0
        # Step 1. Look the set up.
        lower, upper = memo.get((words, lives), (0, inf))
        if lower >= min(goal, upper):
            return lower
        # Step 2. List the letters, likeliest first.
        hit = {c: sum(weights[word] for word in words if c in word) for c in set().union(*words)}
        floor = inf
        # Step 3. Try each move.
        for letter in sorted(hit, key=lambda letter: (-hit[letter], letter)):
            # Step 4. Split the set, and charge for the miss.
            pieces: dict[tuple[bool, ...], set[str]] = {}
            for word in words:
                pieces.setdefault(tuple(c == letter for c in word), set()).add(word)
            if len(pieces) == 1:
                continue
            cost: float = sum(weights[w] for w in words if letter not in w) if lives == inf else 0
            # Steps 5 and 6. Search the pieces, until their bounds rule the move out.
            target = min(goal, upper)
            for pattern, piece in pieces.items():
                if cost < target:
                    cost += search(frozenset(piece), lives - (not any(pattern)), target - cost)
            # Step 7. Learn from the move.
            floor, upper = min(floor, cost), cost if cost < target else upper
        # Step 8. Store the bounds.
        memo[words, lives] = min(floor, upper), upper
        return min(floor, upper)

    return search(frozenset(weights), lives, inf)
