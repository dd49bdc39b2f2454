"""Rebuild data/blocked-words.json. data/NOTICE.md has the command, and what it needs."""

import json
import re
import sys
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import scowl
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from wordfreq import get_frequency_dict
from wordnet import PARTS, WordNet

from treegen.core.errors import TreegenError
from treegen.weighing import read_words
from treegen.wordlist.languages import BLOCKED, find_language

SAMPLE = Path(__file__).with_name("block-sample.toml")
LABELS = Path(__file__).with_name("blocked-lemmas.toml")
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
    attested = {*filter(re.compile("[a-z]+").fullmatch, get_frequency_dict("en"))}
    attested |= {*scowl.sizes("-words")}
    english = _english(naughty.pop("en") | _single_words(likely_or_maybe), attested)
    labels = tomllib.loads(LABELS.read_text(encoding="utf-8"))
    strays = {word for word in english if _ROOTS.search(word)} | {*labels["strays"].split()}
    lists = {"en": english | {phrase.replace("-", " ") for phrase in labels["phrases"].split()}}
    for name, words in naughty.items():
        try:
            code = str(find_language(name).code)
        except TreegenError:
            continue  # it has no built-in list
        lists[code] = _by_lemma(code, words, **labels[code]) if code in labels else words
        lists[code] |= strays & get_frequency_dict(code).keys()
    hebrew = labels["hebrew"].split()
    lists["he"] = {prefix + word for word in hebrew for prefix in ("", "ו", "ה", "וה")}
    ordered = {code: sorted(words) for code, words in sorted(lists.items())}
    BLOCKED.write_bytes(json.dumps(ordered, ensure_ascii=False, indent=0).encode() + b"\n")
    print(BLOCKED.name, *(f"{code} {len(words):,}" for code, words in ordered.items()), sep=", ")
    for code, sample in tomllib.loads(SAMPLE.read_text(encoding="utf-8")).items():
        _measure(code, lists[code], *(words.split() for words in sample.values()))


def _measure(
    code: str, words: set[str], offensive: list[str], right: list[str], wrong: list[str]
) -> None:
    play = read_words(language=code, lengths=5, weights="uniform").alphabet.play
    blocked = set(map(play, words))
    missed = sum(play(word) not in blocked for word in offensive)
    false = sum(play(word) in blocked for word in wrong)
    drawn = len(right) + len(wrong)
    print(f"{code}: misses {missed} of {len(offensive)}, false blocks {false} of {drawn}")


def _by_lemma(
    code: str, public: set[str], roots: str, lemmas: str, endings: str, innocent: str
) -> set[str]:
    """The listed words with their forms, and the words with a root, less the innocent ones."""
    uses = get_frequency_dict(code)
    lemma_of: dict[str, set[str]] = {}
    for form, lemma in DefaultDictionaryFactory().get_dictionary(code).items():
        lemma_of.setdefault(form.casefold(), set()).add(lemma.casefold())
    kept, has_root = set(innocent.split()), re.compile("|".join(roots.split())).search
    listed = {word.casefold() for word in (*public, *lemmas.split())} - kept
    # The dictionary's licences do not let us ship its words, so it only picks among these.
    built_in = read_words(language=code, weights="chosen", family_safe=False)
    known = uses.keys() | built_in.weights().keys()
    rooted = set(filter(has_root, known))
    inflected = {form for form in known & lemma_of.keys() if lemma_of[form] <= listed}
    # What the dictionary lacks: slang with regular endings, and words typed without their accents.
    ends = [ending.strip("-") for ending in endings.split()]
    stems = {word.removesuffix(end) for word in listed for end in ends if word.endswith(end)}
    guessed = {stem + end for stem in stems if len(stem) > 3 for end in ends}
    english = get_frequency_dict("en")
    slang = {word for word in uses.keys() - lemma_of.keys() if uses[word] > english.get(word, 0)}
    blocked = (listed | rooted | inflected | (guessed & slang)) - kept
    blocked |= ({_unaccented(word) for word in blocked if len(word) > 4} & slang) - kept
    # A word is blocked as it is played, so it stays if a commoner, innocent one plays alike.
    play = built_in.alphabet.play
    innocent_uses = {play(w): uses[w] for w in reversed(uses) if w not in blocked and w in lemma_of}
    played_uses = Counter[str]()
    for word in blocked:
        played_uses[play(word)] += uses.get(word, 0)
    return {
        w for w in blocked if w.isalpha() and played_uses[play(w)] >= innocent_uses.get(play(w), 0)
    }


def _unaccented(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.translate(str.maketrans("łı", "li")))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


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
