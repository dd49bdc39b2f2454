"""`treegen eval`, `treegen rate` and `treegen compare` as text."""

from collections.abc import Mapping
from string import ascii_uppercase

from treegen.core.wording import counted, percent
from treegen.inspecting.captions import count
from treegen.inspecting.scoring import MOSTLY, Comparison, Evaluation, Group, Rated, Rating
from treegen.inspecting.terminal import bar, heading, paragraph, table, to_csv

_WORDS_SHOWN = 12
_RATED_SHOWN = 200
_BAR = 10
_PARTS = {
    "familiar": "the file's familiar ones; for the whole built-in list, add `default`",
    "in_tree": "those in the file's trees; for the rest, give its list",
}


def eval_text(found: Evaluation) -> list[str]:
    lives, secrets = counted(found["lives"], "life"), counted(found["games"], "secret")
    lines = [
        f"With {lives}, {found['solver']} won {percent(found['win_rate'])} by weight and "
        f"{percent(found['share_of_words_won'])} of {secrets}.",
        f"Misses, playing on to the end: mean {found['mean_misses']:.3f}, "
        f"worst {found['worst_misses']}.",
    ]
    return lines + _skipped(found["skipped"])


def _skipped(secrets: int) -> list[str]:
    return [f"Skipped {counted(secrets, 'secret')} that this file cannot play."] if secrets else []


def rate_notes(found: Rating) -> list[str]:
    words = counted(len(found["words"]), "word")
    return [f"rated only {words}: {_PARTS[found['part']]}"] if found["part"] else []


def rate_csv(found: Rating) -> str:
    return to_csv(list(Rated.__annotations__), found["words"])


def rate_text(found: Rating) -> list[str]:
    """A long list is for a program to read, so the text has only its two ends."""
    words = found["words"]
    hardest, easiest = words[:_RATED_SHOWN], words[_RATED_SHOWN:][-_RATED_SHOWN:]
    rows = [
        (
            row["word"],
            f"{row['misses']:.3g}",
            f"{row['depth']:.3g}",
            {0.0: "loses", 1.0: "wins"}.get(row["win_chance"], percent(row["win_chance"])),
            "yes" if row["in_tree"] else "no",
            "" if row["human_win_chance"] is None else f"{row['human_win_chance']:.0%}",
        )
        for row in hardest + easiest
    ]
    lines = table([("word", "misses", "depth", "player", "in tree", "person"), *rows], "<>>><>")
    if between := len(words) - len(rows):
        lines.insert(1 + len(hardest), f"... and {between:,} between, which --csv lists ...")
    lines += ["", "person: the win chance in a simple model of human guessing, not a measurement."]
    return lines + _skipped(found["skipped"])


def compare_text(found: Comparison) -> list[str]:
    labels, lines = ascii_uppercase[: len(found["files"])], []
    for label, file in zip(labels, found["files"], strict=True):
        about = f"{file['strategy'] or 'strategy not recorded'}, {count(file['file_bytes'])} bytes"
        lines += paragraph(f"{file['file']} ({about})", label, 3)
    lines += ["", *paragraph(_setting(found))]
    lines += heading("Overall") + _results({"all": found["all"]}, labels)
    if len(found["lengths"]) > 1:
        lines += heading("By length") + _results(found["lengths"], labels)
    for other, label in enumerate(labels[1:], 1):
        lines += _changes(found, f"{label} wins and A loses", other, 0)
        lines += _changes(found, f"A wins and {label} loses", 0, other)
    return lines


def _setting(found: Comparison) -> str:
    secrets = counted(found["all"]["secrets"], "secret")
    whose = "the files' own" if found["own_words"] else "the given"
    how = "Wins and mean misses are by weight." if found["weighted"] else "Each counts once."
    text = f"Against {whose} {secrets}, with {counted(found['lives'], 'life', 'lives')}. {how}"
    if found["skipped"]:
        text += f" Skipped {count(found['skipped'])} that some file cannot play."
    return text


def _results(groups: Mapping[str, Group], labels: str) -> list[str]:
    rows = [
        (
            *((length, count(group["secrets"])) if label == "A" else ("", "")),
            label,
            percent(row["win_rate"]),
            bar(row["win_rate"], _BAR),
            percent(row["share_of_words_won"]),
            f"{row['mean_misses']:.3f}",
            row["worst_misses"],
            percent(row["in_tree"] / group["secrets"]),
        )
        for length, group in groups.items()
        for label, row in zip(labels, group["results"], strict=True)
    ]
    header = ("length", "secrets", "", "wins", "", "words won", "misses", "worst", "in tree")
    return table([header, *rows], ">><><>>>>")


def _changes(found: Comparison, title: str, winner: int, loser: int) -> list[str]:
    changed = found["changed"]
    rows = [r for r in changed if r["win_chances"][loser] < MOSTLY <= r["win_chances"][winner]]
    if not rows:
        return heading(f"{title}: none")
    other = max(winner, loser)
    shown = [
        f"{r['word']}({r['misses'][0]:.3g}:{r['misses'][other]:.3g})" for r in rows[:_WORDS_SHOWN]
    ]
    more = ", ..." if len(rows) > len(shown) else ""
    title = f"{title}: {counted(len(rows), 'secret')} (misses A:{ascii_uppercase[other]})"
    return heading(title) + paragraph(", ".join(shown) + more)
