"""The baseline for build speed: the entropy strategy in plain Python, with no file written.

Usage: plain_entropy.py entropy LIST. Prints the mean misses.
"""

import math
import sys
from collections import Counter, defaultdict

Entry = tuple[dict[str, int], int]  # a word's pattern for each of its letters, and its weight


def weighted_misses(entries: list[Entry]) -> int:
    if len(entries) == 1:
        return 0
    total = sum(weight for _, weight in entries)
    hits: dict[str, Counter[int]] = defaultdict(Counter)
    for patterns, weight in entries:
        for letter, pattern in patterns.items():
            hits[letter][pattern] += weight
    options = []
    for letter, masses in hits.items():
        missed = total - masses.total()
        shares = [mass / total for mass in (missed, *masses.values()) if mass]
        options.append((round(sum(p * math.log2(p) for p in shares), 9), missed, letter))
    _, missed, letter = min(
        option for option in options if hits[option[2]].most_common()[0][1] < total
    )
    parts = defaultdict(list)
    for entry in entries:
        parts[entry[0].get(letter)].append(entry)
    return missed + sum(map(weighted_misses, parts.values()))


def main(path: str) -> None:
    by_length = defaultdict(list)
    with open(path, encoding="utf-8") as lines:
        for word, count in map(str.split, lines):
            patterns: dict[str, int] = {}
            for position, letter in enumerate(word):
                patterns[letter] = patterns.get(letter, 0) | 1 << position
            by_length[len(word)].append((patterns, int(count)))
    total = sum(weight for entries in by_length.values() for _, weight in entries)
    print(sum(map(weighted_misses, by_length.values())) / total)


if __name__ == "__main__":
    main(sys.argv[2])
