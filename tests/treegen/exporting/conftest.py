import random
from functools import cache
from typing import NamedTuple

import pytest

import treegen
from tests.treegen.exporting.players import TREES, Driver

WIDE = "abcdefghijklmnopqrstuvwxyzабвгдежзиклмнопрстуфхцчшэюяαβγδあい𐐨𐐩𐐪𐐫"


class Sample(NamedTuple):
    data: bytes
    alphabet: str
    words: list


def invent(letters, count, lengths, seed):
    rng = random.Random(seed)
    weights = [1 / rank for rank in range(2, len(letters) + 2)]
    return ["".join(rng.choices(letters, weights, k=rng.choice(lengths))) for _ in range(count)]


def _built(words, reading=None, **options):
    listed = treegen.read_words(words, **reading or {})
    spelt = [listed.alphabet.decode(group.letters) for group in listed.by_length.values()]
    return Sample(treegen.build(listed, **options), listed.alphabet.letters, sum(spelt, []))


def _near_twins():
    """Long words that differ in one place, so that patterns differ only in their high bits."""
    return ["a" * at + "b" + "a" * (n - at - 1) for n in (16, 17, 33, 49, 64) for at in range(n)]


@cache
def _sample(name):
    examples = TREES.parent / "data/example-words.txt"
    if name == "plain":
        return _built(examples, fallback=0)
    if name == "pruned":
        return _built(examples, fallback=600, max_bytes=1800, strategy="entropy")
    if name == "cyrillic":
        return _built(
            invent("оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё", 900, range(2, 9), 1), fallback=5000
        )
    if name == "folded":
        words = ["cœur", "œuf", "élève", "garçon", "été", "noël", "sœur", "forêt", "île", "mère"]
        return _built(words, {"language": "fr", "fold_accents": True}, fallback=300)
    if name == "wide":
        words = invent(WIDE, 500, (1, 3, 4, 20, 40, 64), 2) + _near_twins() + list(WIDE)
        return _built(words, {"alphabet": WIDE}, fallback=20_000)
    return _built(["a", "aaa"])


@pytest.fixture(scope="session")
def samples():
    return _sample


@pytest.fixture(params=["plain", "pruned", "cyrillic", "folded", "wide", "one letter"])
def sample(request):
    return _sample(request.param)


@pytest.fixture(scope="session")
def drivers(tmp_path_factory):
    @cache
    def driver(target, *flags, file=None):
        """It plays any file, but a mix only if `file`, which it was exported with, is one."""
        return Driver(target, file or _sample("plain").data, tmp_path_factory.mktemp(target), flags)

    return driver


@pytest.fixture(scope="session")
def secrets_for():
    def secrets(sample, count, phrases=True):
        """Listed words, unlisted ones, near misses and phrases of them all."""
        rng = random.Random(3)
        words = rng.choices(sample.words, k=count)
        words += [word[:-1] + rng.choice(sample.alphabet) for word in words[: count // 2]]
        words += invent(sample.alphabet, count // 2, [*range(1, 12), 64], 4)
        joined = [" ".join(rng.sample(words, rng.randint(2, 4))) for _ in range(count // 2)]
        return words + (joined if phrases else [])

    return secrets
