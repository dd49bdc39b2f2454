import hashlib
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import player
import treegen
from tests import plain
from treegen.core.provenance import Provenance
from treegen.fallback.train import Learner, train
from treegen.format.container import Contents, pack, unpack
from treegen.playing.replay import replay


@cache
def split():
    """Common English words, and others like them that no build has seen."""
    words = treegen.read_words(lengths=[6, 7], top=5000, weights="uniform").weights()
    unseen = [word for word in words if hashlib.sha256(word.encode()).digest()[0] < 30]
    return treegen.read_words(words.keys() - set(unseen)), treegen.read_words(unseen)


def wins(data, words):
    return treegen.stats(data, words=words)["all"]["win_rate"]


@pytest.mark.parametrize(
    "options",
    [
        {"fallback": 0},
        {"fallback": 100},
        {"fallback": 2000},
        {"fallback": 30_000},
        {"fallback": 70_000},
        {"max_bytes": 500, "effort": 1},
    ],
    ids=str,
)
def test_the_compiled_replay_scores_any_secret_as_the_player_does(options):
    data = plain.built(plain.random_list(1, 300, "abcdefghi", (3, 4, 6)), **options)
    secrets = treegen.read_words(plain.random_list(2, 60, "abcdefghi", (2, 3, 4, 6, 9)))
    trees = player.load(data)
    for words in secrets.by_length.values():
        expected = [plain.misses(trees.guess, w) for w in secrets.alphabet.decode(words.letters)]
        assert replay(unpack(data), words.letters).misses.tolist() == expected


@pytest.mark.parametrize("letters", [32, 33, 64])
def test_a_table_serves_alphabets_at_and_past_the_width_of_a_narrow_row(letters):
    alphabet = "".join(chr(code) for code in [*range(0x430, 0x450), *range(0x561, 0x581)])[:letters]
    words = plain.random_list(letters, 150, alphabet, (4,))
    data = plain.built(words, strategy="most-wins", fallback=900, max_bytes=1500)
    contents, guess = unpack(data), player.load(data).guess
    assert contents.fallback.scores.shape[1] == letters
    assert 0 < treegen.verify(data, words).in_tree < len(words)
    lexicon = treegen.read_words(words)
    misses = replay(contents, lexicon.by_length[4].letters).misses
    assert misses.tolist() == [plain.misses(guess, word) for word in lexicon.weights()]


def test_the_plain_builds_table_helps_unlisted_words_and_leaves_listed_ones_alone():
    listed, unseen = split()
    bare, with_table = treegen.build(listed, fallback=0), treegen.build(listed)
    assert plain.tree_bytes(with_table) == plain.tree_bytes(bare)
    assert wins(with_table, unseen) > wins(bare, unseen) + 0.05


def test_a_table_for_phrases_finishes_common_words_once_many_letters_are_known():
    words = treegen.read_words(phrases=True, lengths=[4, 5])
    text = treegen.read_words(lengths=[4, 5], top=300, weights="frequency").weights()

    def misses(lexicon):
        guess = player.load(pack(Contents(words.alphabet, {}, train(lexicon, 8000), {}))).guess
        total = 0
        for word, weight in text.items():
            guessed = "etaoinsr"
            while letter := guess(plain.board_of(word, guessed), guessed):
                guessed, total = guessed + letter, total + weight * (letter not in word)
        return total

    assert misses(words) < 0.9 * misses(replace(words, provenance=Provenance()))


def test_handing_over_trades_listed_words_for_unlisted_ones():
    listed, unseen = split()
    late = treegen.build(listed, fallback=64_000)
    early = treegen.build(listed, fallback=64_000, unknown_share=0.95)
    assert wins(early, unseen) > wins(late, unseen)
    assert wins(early, listed) < wins(late, listed)
    assert treegen.verify(early, listed).in_tree < len(listed)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"fallback": 5}, "from 91 bytes to 16M"),
        ({"fallback": 1 << 30}, "to 16M"),
        ({"unknown_share": 0.5, "fallback": 0}, "needs --fallback"),
        ({"unknown_share": float("nan"), "fallback": 100}, "from 0 to 1"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(treegen.TreegenError, match=cause):
        plain.built(plain.random_list(1), **options)


@pytest.mark.parametrize("lives", [None, 6])
def test_coaching_improves_what_it_is_asked_to(lives):
    lexicon = treegen.read_words(lengths=[5], top=200, weights="uniform")
    starts, told = {5: np.zeros(len(lexicon), np.uint64)}, []

    def cost(fallback):
        guess = player.load(pack(Contents(lexicon.alphabet, {}, fallback, {}))).guess
        misses = [plain.misses(guess, word) for word in lexicon.weights()]
        return sum(count >= lives for count in misses) if lives else sum(misses)

    def rounds(jobs):
        learner = Learner(lexicon, 300, jobs)
        learner.train(lexicon, starts)
        trained = learner.fallback()
        for pace in (1, 0.5):
            learner.coach(lexicon, starts, lives, 4000, told.append, pace)
        return trained, learner.fallback()

    trained, table = rounds(jobs=1)
    assert len(table.packed()) == len(trained.packed())
    assert cost(table) < 0.97 * cost(trained)
    assert told == 2 * sorted(set(told)) and told[-1] == 1
    assert rounds(jobs=3)[1].packed() == table.packed()
