from dataclasses import replace
from types import SimpleNamespace

import pytest

import player
import treegen
from tests.plain import misses, random_list
from treegen.format.container import pack, unpack
from treegen.measuring.records import tally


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


@pytest.fixture(scope="session")
def mix(trees, words):
    """A mix at length 4 of three plain files, each with its chance."""
    parts = {trees.entropy: 0.5, trees.likeliest: 0.375, trees.pruned: 0.125}
    whole, lexicon = (
        unpack(trees.entropy.read_bytes()),
        treegen.read_words(words, alphabet="abcdefghijkl"),
    )
    others = {path: unpack(path.read_bytes()).trees[4] for path in parts}
    contents = replace(whole, mixes={4: [(int(parts[p] * 65536), others[p]) for p in parts]})
    players = [
        (chance, player.load(pack(replace(whole, trees={**whole.trees, 4: others[path]}))))
        for path, chance in parts.items()
    ]
    fours = {word: weight for word, weight in words.items() if len(word) == 4}
    least = sorted(fours.values())[-3]
    covered = [word for word in fours if fours[word] >= least]
    floor = min(sum(c for c, p in players if misses(p.guess, word) < 6) for word in covered)
    record = {"floor": int(floor * 65536), "known": len(covered), "least_weight": least}
    record |= {"best_reply": 65000, "upper_bound": 65536, "curve": [[0, 65000], [65536, 60000]]}
    records = {str(length): found for length, found in tally(contents, lexicon).items()}
    meta = whole.meta | {"stats": records, "mix": {"4": record}}
    path = trees.entropy.with_name("mix.msgpack")
    path.write_bytes(pack(replace(contents, meta=meta)))
    return SimpleNamespace(path=path, players=players, floor=floor)
