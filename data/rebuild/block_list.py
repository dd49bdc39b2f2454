"""Rebuild data/blocked-words.json. data/NOTICE.md has the command, and what it needs."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import scowl
from wordnet import PARTS, WordNet

from treegen.core.errors import TreegenError
from treegen.weighing import read_words
from treegen.wordlist.languages import BLOCKED, find_language

INNOCENT = Path(__file__).with_name("innocent-words.txt")
# Roots that make any word offensive, in whatever language's list it has strayed into.
_ROOTS = re.compile(
    "fuck|(?<!s)nigg(?:er|a(?!rd|t))|fagg[oi]t|bitch|whor[ei]|(?<!s)cunt|cocksuck|asshole|porn|incest|badass"
    "|shit(?:s|ty|t?ing|t?ed|ters?|head|hole|load|bag|face|post|show|storm|$)s?$"
)


def main(node_modules: Path) -> None:
    naughty = {
        path.stem: _single_words(json.loads(path.read_text(encoding="utf-8")))
        for path in (node_modules / "naughty-words").glob("??.json")
    }
    cuss = (node_modules / "cuss" / "index.js").read_text(encoding="utf-8")
    likely_or_maybe = re.findall(r"^  (\w+): [12],?$", cuss, re.MULTILINE)
    attested = {*read_words().weights(), *scowl.sizes("-words")}
    english = _english(naughty.pop("en") | _single_words(likely_or_maybe), attested)
    strays = {word for word in english if _ROOTS.search(word)}
    lists = {"en": english}
    for code, words in naughty.items():
        try:
            language = str(find_language(code).code)
        except TreegenError:
            continue  # it has no default list
        lists[language] = words | (strays & read_words(language=language).weights().keys())
    ordered = {code: sorted(words) for code, words in sorted(lists.items())}
    BLOCKED.write_bytes(json.dumps(ordered, ensure_ascii=False, indent=0).encode() + b"\n")
    print(f"{BLOCKED.name}: {len(english):,} words of English, and {len(lists) - 1} more languages")


def _single_words(entries: Iterable[str]) -> set[str]:
    return {entry.lower() for entry in entries if entry.isalpha()}


def _english(listed: set[str], attested: set[str]) -> set[str]:
    """The listed words with their inflections and compounds, less the innocent ones."""
    lines = INNOCENT.read_text(encoding="utf-8").splitlines()
    innocent = {word for line in lines for word in line.partition("#")[0].split()}
    blocked = (listed | set(filter(_ROOTS.search, attested))) - innocent
    wordnet = WordNet()

    def has_another_source(form: str) -> bool:
        """As spiced has spice, and butter is a word in its own right."""
        lemmas = {lemma for part in PARTS for lemma in wordnet.lemmas(form, part)}
        if lemmas & blocked:
            return bool(lemmas - blocked - forms) and form.removesuffix("s") not in blocked
        return bool(lemmas) or form in wordnet.senses

    forms = {form for word in blocked for form in _inflections(word)} & attested
    forms |= {word + "s" for word in blocked if not word.endswith(("s", "ed", "ing", "y"))}
    return (blocked | {form for form in forms if not has_another_source(form)}) - innocent


def _inflections(word: str) -> Iterator[str]:
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        yield word + "es"
    if word.endswith("y"):
        yield from (word[:-1] + ending for ending in ("ies", "ied", "ier", "iest"))
    if not word.endswith("s"):
        yield word + "s"
    doubles = re.search("(?<![aeiou])[aeiou][^aeiouwxy]$", word)
    stems = [word + word[-1]] * bool(doubles) + [word.removesuffix("e")] * (
        not doubles or len(word) > 4
    )
    yield from (stem + ending for stem in stems for ending in ("ed", "ing"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
