from dataclasses import replace
from types import SimpleNamespace

import pytest

import treegen
from tests.plain import random_list
from treegen.format.container import pack, unpack


@pytest.fixture(scope="session")
def words():
    return random_list(7, words=700, letters="abcdefghijkl", lengths=(3, 4, 5), heaviest=1000)


@pytest.fixture(scope="session")
def with_meta():
    """The same file with other metadata."""
    return lambda data, meta: pack(replace(unpack(data), meta=meta))


@pytest.fixture(scope="session")
def trees(words, with_meta, tmp_path_factory):
    """Paths of files from one list: two whole, one cut to a summary, one with no metadata."""
    lexicon = treegen.read_words(words, alphabet="abcdefghijkl")
    entropy = treegen.build(lexicon, fallback=0)
    datas = {
        "entropy": entropy,
        "likeliest": treegen.build(lexicon, strategy="likeliest", fallback=0),
        "pruned": treegen.build(lexicon, strategy="entropy", max_bytes=900),
        "bare": with_meta(entropy, {}),
    }
    folder = tmp_path_factory.mktemp("trees")
    for name, data in datas.items():
        (folder / f"{name}.msgpack").write_bytes(data)
    (folder / "words.txt").write_text(
        "word count\n" + "".join(f"{word} {n}\n" for word, n in words.items()), "utf-8"
    )
    paths = {name: folder / f"{name}.msgpack" for name in datas}
    return SimpleNamespace(**paths, list=folder / "words.txt")
