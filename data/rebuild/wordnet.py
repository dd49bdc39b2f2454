"""Read WordNet 3.0 as Debian's wordnet-base installs it. wndb(5WN) describes the files."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

FOLDER = Path("/usr/share/wordnet")
PARTS = ("noun", "verb", "adj", "adv")
# The rules of detachment in morphy(7WN): an ending, and what takes its place in the lemma.
_ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}


class Sense(NamedTuple):
    part: str
    rank: int  # 0 for the commonest sense in this part of speech
    topic: int  # the lexicographer file, as lexnames(5WN) numbers them
    capitalised: bool
    instance: bool  # one place or person, and not a kind


class WordNet:
    def __init__(self) -> None:
        self.senses: dict[str, list[Sense]] = defaultdict(list)
        self._irregular = {p: {row[0]: row[1:] for row in _rows(f"{p}.exc")} for p in PARTS}
        for part in PARTS:
            synsets = {row[0]: row for row in _rows(f"data.{part}")}
            for lemma, _, count, *rest in _rows(f"index.{part}"):
                for rank, offset in enumerate(rest[-int(count) :]):
                    row = synsets[offset]
                    names = [re.sub(r"\(.*", "", n) for n in row[4 : 4 + 2 * int(row[3], 16) : 2]]
                    sense = Sense(part, rank, int(row[1]), lemma not in names, "@i" in row)
                    self.senses[lemma].append(sense)
        self.senses = dict(self.senses)

    def parts(self, word: str) -> set[str]:
        """The parts of speech in which this is a lemma, other than as a name."""
        return {sense.part for sense in self.senses.get(word, ()) if not sense.capitalised}

    def lemmas(self, word: str, part: str) -> list[str]:
        """The lemmas that this word may be an inflection of."""
        rules = (rule.split(":") for rule in _ENDINGS[part].split())
        regular = [word.removesuffix(old) + new for old, new in rules if word.endswith(old)]
        found = self._irregular[part].get(word, []) + regular
        return [lemma for lemma in found if lemma != word and part in self.parts(lemma)]


class Synset(NamedTuple):
    part: str
    topic: int
    proper: bool  # a capitalised kind, such as a genus or a people


def synsets(folder: Path) -> dict[str, Synset]:
    """By keys such as 02084071-n. Debian's patches move the offsets, so its copy will not do."""
    return {
        f"{row[0]}-{letter}": Synset(part, int(row[1]), row[4][0].isupper() and "@i" not in row)
        for part, letter in zip(PARTS, "nvar", strict=True)
        for row in _rows(f"data.{part}", folder)
    }


def _rows(name: str, folder: Path = FOLDER) -> list[list[str]]:
    lines = (folder / name).read_text(encoding="latin-1").splitlines()
    return [line.partition("|")[0].split() for line in lines if not line.startswith(" ")]
