"""Figures in words, the same in the terminal and in the report."""

from collections.abc import Callable
from typing import Any

from player.treefile import CERTAIN
from treegen.core.wording import counted, percent
from treegen.measuring.histograms import LIKELY, ratio
from treegen.measuring.statistics import Figures, HardWord, Stats
from treegen.strategies.catalogue import MISSES, SEARCHES, objective_of

_WORDS = ("word", "board", "secret", "phrase", "example", "examples", "named")


def count(value: int) -> str:
    return f"{value:,}"


def decimal(value: float) -> str:
    return f"{value:.2f}"


def at_least(share: float) -> str:
    """A promise is rounded down."""
    return percent(int(1000 * share + 1e-6) / 1000)


def stored_odds(odds: int) -> float | None:
    """A question's least chance of a hit. A 0 tells nothing, as where a file has no odds."""
    return ratio(odds, CERTAIN) if odds else None


def as_written(found: Any, write: Callable[[str], str], key: str = "") -> Any:
    """A result with its words and boards as people write them, with their final letters."""
    if isinstance(found, dict):
        return {name: as_written(value, write, name) for name, value in found.items()}
    if isinstance(found, list):
        return [as_written(value, write, key) for value in found]
    return write(found) if found and key in _WORDS else found


def gap_unit(found: Stats) -> str:
    lives = counted(found["built_for_lives"], "life")
    return (objective_of(found["strategy"]) or MISSES).gap_unit.format(lives=lives)


def gap(found: Stats, figures: Figures) -> str:
    """How much better a tree could be, in `gap_unit`s; empty where no bound is known."""
    objective = objective_of(found["strategy"])
    if objective is None or figures["lower_bound"] is None:
        return ""
    if figures["proven"]:
        return "proven"
    if not objective.weighted:
        return str(figures["value"] - figures["lower_bound"])
    size = figures["gap"] * objective.gap_scale
    return f"{size:.3f}" if size >= 0.0005 else "<0.001"


def verdict(found: Stats) -> str:
    """The strategy, and what is proven about it over all the lengths."""
    if found["all"]["trees"] > 1:
        return f"a mix of up to {found['all']['trees']} trees for each length"
    text = f"{found['strategy'] or 'not recorded'}: {proof(found, found['all'])}"
    proven = sum(bool(figures["proven"]) for figures in found["lengths"].values())
    if 0 < proven < len(found["lengths"]):
        text += f"; proven optimal at {proven} of {len(found['lengths'])} lengths"
    return text


def proof(found: Stats, figures: Figures) -> str:
    if figures["proven"]:
        return "proven optimal"
    if figures["lower_bound"] == 0:
        return "no bound was reached"
    if figures["lower_bound"] is not None:
        return f"within {gap(found, figures).lstrip('<')} {gap_unit(found)} of the optimum"
    if found["strategy"] not in SEARCHES:
        return "no claim to be optimal"
    if found["source"] == "words":
        return "no bound is known for this list"
    return "not proven optimal"


def floor(found: Stats, figures: Figures) -> str:
    """What a mix guarantees, and how much any mix could; empty if there is no floor."""
    if figures["floor"] is None:
        return ""
    words, lives = counted(figures["known_words"], "word"), found["built_for_lives"]
    limit = f"No mix can pass {percent(figures['upper_bound'])}: that is proven."
    if not figures["bound_proven"]:
        limit = (
            f"The best reply found to the hardest host wins {percent(figures['best_reply'])}, "
            f"but is not proven the best. No mix can pass {percent(figures['upper_bound'])}."
        )
    return (
        f"Each of the {words} that it covers is won in at least {at_least(figures['floor'])} of "
        f"games, with {counted(lives, 'life', 'lives')}. {limit}"
    )


def assumption(found: Stats, listed: str = "the given list") -> str:
    """Whom the rates are against; empty if there are no rates."""
    if not found["weights"]:
        return ""
    if found["source"] != "words":
        listed = "several lists" if "%" in found["weights"] else "its own list"
    cut = f"the {counted(found['top'], 'likeliest word')} of " if found["top"] else ""
    text = f"secrets from {cut}{list_phrase(listed, found['weights'], found['built_in'])}"
    rows = found["lengths"].values() if found["source"] == "words" else ()
    if treeless := sum(row["words"] for row in rows if not row["nodes"]):
        text += f"; the file has no tree for the length of {counted(treeless, 'word')}"
    return text


def list_phrase(name: str, weights: str, built_in: bool | None) -> str:
    unequal = "favouring words common in running text" if built_in else "unequally weighted"
    chances = {
        "uniform": "each as likely as another",
        "chosen": "weighted as people pick them",
        **dict.fromkeys(("unequal", "frequency", "sqrt"), unequal),
    }.get(weights, f"weighted {weights}")
    return f"{'the built-in list' if built_in else name}, {chances}"


def cannot_know(found: Stats) -> str:
    """What a file without its records leaves out, and the remedy; else empty."""
    if found["source"] == "summary":
        lives = counted(found["built_for_lives"], "life")
        missing = (
            f"To save bytes, this file keeps only whole-list figures at {lives}. It cannot tell "
            "the histograms, the hardest words, or the wins by length and by lives."
        )
    elif found["source"] == "trees":
        missing = (
            "This file keeps no statistics for these lengths, and no word weights. "
            "It cannot tell wins, misses or mean depth."
        )
    else:
        return ""
    return f"{missing} Add --words LIST to replay its list."


def hardest(figures: Figures) -> dict[str, list[HardWord]]:
    """Under their headings: the hardest of all words, and of the likely ones if those differ."""
    lists = {"Hardest words": figures["hardest"]}
    if figures["hardest_likely"] != figures["hardest"]:
        title = f"Hardest of the likeliest ({LIKELY:.0%} of each length's games)"
        lists[title] = figures["hardest_likely"]
    return {title: words for title, words in lists.items() if words}
