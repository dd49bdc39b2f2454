import random
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import pytest

import treegen
from tests.treegen.exporting.players import TREES, Driver
from treegen.format.container import pack, unpack

SAMPLES = ["plain", "pruned", "cyrillic", "pairs", "no odds", "folded", "wide", "one letter"]
WIDE = "abcdefghijklmnopqrstuvwxyzабвгдежзиклмнопрстуфхцчшэюяαβγδあい𐐨𐐩𐐪𐐫𐐬"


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
    if name == "pairs":
        words = invent("etaoinsr", 700, range(3, 7), 5)
        return _built(words, {"alphabet": "aeinorst"}, fallback=200, strategy="entropy")
    if name == "no odds":
        sample = _sample("pairs")
        contents = unpack(sample.data)
        trees = {n: tree._replace(odds=0 * tree.odds) for n, tree in contents.trees.items()}
        return sample._replace(data=pack(replace(contents, trees=trees)))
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


@pytest.fixture(params=SAMPLES)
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
