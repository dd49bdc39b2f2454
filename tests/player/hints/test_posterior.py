import itertools
import math
import re
from collections import Counter

import pytest

from player import BoardError
from player.hints import load
from tests import plain
from tests.player.hints.models import LETTERS, boards_with_free_letters, random_boards, random_model
from treegen import read_words
from treegen.hinting import build_hints
from treegen.hinting.packing import pack_hints


def enumerated(model, board, guessed):
    """Every phrase that fits, as a tuple of words, with its chance."""

    def fits(word, slot):
        cells = zip(word, plain.board_of(word, guessed), slot, strict=True)
        return len(word) == len(slot) and all(shown in (char, cell) for char, cell, shown in cells)

    slots = re.split("[ -]", board)
    places = [0] if len(slots) == 1 else [1, *[2] * (len(slots) - 2), 3]
    lifts = {(v, w): lift for v, w, lift in zip(*model.lifts, strict=True)}
    fitting = [[at for at, word in enumerate(model.words) if fits(word, slot)] for slot in slots]
    weights = {
        tuple(model.words[at] for at in phrase): model.weights[places, phrase].prod()
        * math.prod(1 + lifts.get(pair, 0) for pair in itertools.pairwise(phrase))
        for phrase in itertools.product(*fitting)
    }
    total = sum(weights.values())
    return {phrase: weight / total for phrase, weight in weights.items()}


@pytest.mark.parametrize(("seed", "words", "most"), [(1, 25, 4), (2, 40, 3), (3, 300, 2)])
def test_letters_words_and_phrases_are_as_enumeration_has_them(seed, words, most):
    model = random_model(seed, words)
    hints = load(pack_hints(model))
    for board, guessed in random_boards(seed, model.words, 40, most):
        truth, advice = enumerated(model, board, guessed), hints.advise(board, guessed)
        letters = {
            letter: sum(p for phrase, p in truth.items() if letter in "".join(phrase))
            for letter in (set(LETTERS) - set(guessed) if "_" in board else ())
        }
        assert hints.chances(board, guessed) == pytest.approx(letters, abs=1e-6)
        assert hints.guess(board, guessed) == advice["guess"]
        assert letters.get(advice["guess"], 0) >= max(letters.values(), default=0) - 1e-6
        for at, slot in enumerate(advice["slots"]):
            chances = Counter()
            for phrase, chance in truth.items():
                chances[phrase[at]] += chance
            assert slot["candidates"] == len(chances)
            shown = {row["word"]: row["probability"] for row in slot["words"]}
            assert shown == pytest.approx(dict(chances.most_common(8)), abs=2e-6)
        best = [tuple(re.split("[ -]", row["phrase"])) for row in advice["phrases"]]
        assert best == sorted(truth, key=truth.get, reverse=True)[:5]
        chances = [row["probability"] for row in advice["phrases"]]
        assert chances == pytest.approx([truth[phrase] for phrase in best], abs=2e-6)


def test_the_longest_board_neither_overflows_nor_underflows():
    hints = load(build_hints(["ab", "ac"], ["ab ab", "ac ac"], share=1))
    board = " ".join(["a_"] * 340)
    assert 0.5 < hints.chances(board)["b"] <= 1
    for slot in hints.advise(board)["slots"]:
        assert [row["probability"] for row in slot["words"]] == pytest.approx([0.5, 0.5])


def test_an_unlisted_word_takes_its_share_and_the_table_speaks_for_it():
    model = random_model(4, 30, unlisted=1.0, table=True)
    hints = load(pack_hints(model))
    (slot,) = hints.advise("_")["slots"]
    assert sum(row["probability"] for row in slot["words"]) == pytest.approx(0.5, abs=1e-4)
    assert sum(hints.chances("_").values()) == pytest.approx(1, abs=0.01)
    advice = hints.advise("aaaaaaa_ _")
    assert (advice["slots"][0]["candidates"], advice["phrases"]) == (0, [])
    assert all(0 < row["probability"] < 1 for row in advice["letters"])


def test_an_apostrophe_parts_a_word_only_if_nothing_fits_it_whole():
    hints = load(build_hints(["cat", "s", "dog"], ["don't go"]))
    for board, slots in ("d__’_", ["d__'_"]), ("c__'_", ["c__", "_"]), ("'c__'", ["c__"]):
        assert [slot["board"] for slot in hints.advise(board)["slots"]] == slots
    assert hints.advise("D__’_!")["phrases"][0]["phrase"] == "don’t!"


def test_it_doubts_the_one_answer_that_rules_out_every_word():
    hints = load(build_hints({"elephant": 5, "elegant": 9, "relevant": 50, "cart": 1, "cast": 7}))
    assert hints.doubt("elep_ant") is None
    assert hints.doubt("elep_ant", "hs") == {"letter": "h", "word": "elephant"}  # a false no
    assert hints.doubt("elegant el_phant") == {"letter": "e", "word": "elephant"}  # one left out
    assert hints.doubt("e_e__a_t", "h")["word"] == "elephant"  # one slip, where relevant has four
    assert hints.doubt("cga_", "") is None  # two answers would have to change
    assert hints.doubt("_agt") == {"letter": "g", "word": "cast"}  # a false yes
    assert hints.doubt("ca_t", "rs") == {"letter": "s", "word": "cast"}
    assert hints.doubt("ca_t", "rs", "S") == {"letter": "r", "word": "cart"}
    assert hints.doubt("ca_t", "rs", "rs") is None


@pytest.mark.parametrize(
    ("board", "guessed", "cause"),
    [("", "", "no letters"), ("_ж", "", "alphabet"), ("_" * 65, "", "64"), ("_", "ab", "every")],
)
def test_impossible_boards(board, guessed, cause):
    with pytest.raises(BoardError, match=cause):
        load(build_hints(read_words(["ab"], alphabet="ab"))).guess(board, guessed)


def test_too_many_blank_words_are_refused(javascript):
    data = build_hints(["ab"])
    states = [("__ " * 32 + "a_ " * 99, ""), ("__ " * 32 + "__", "")]
    assert load(data).guess(*states[0]) == "b"
    with pytest.raises(BoardError, match="at most 32 words with no letter shown, not 33"):
        load(data).guess(*states[1])
    answer, refusal = javascript(data, states)
    assert (answer[0], refusal) == ("b", "BoardError")


def test_a_letter_given_free_may_hide_in_the_blanks_as_enumeration_has_it():
    model = random_model(6, 60)
    hints = load(pack_hints(model))
    for board, guessed, free in boards_with_free_letters(6, model.words, 40):
        truth = enumerated(model, board, guessed)
        hidden = {
            phrase: {a for a, b in zip(" ".join(phrase), board, strict=True) if b == "_"}
            for phrase in truth
        }
        letters = {
            letter: sum(p for phrase, p in truth.items() if letter in hidden[phrase])
            for letter in set(LETTERS) - set(guessed)
        }
        assert hints.chances(board, guessed, free=free) == pytest.approx(letters, abs=1e-6)
        best = hints.advise(board, guessed, free=free)["phrases"][0]["probability"]
        assert best == pytest.approx(max(truth.values()), abs=2e-6)


def test_a_free_letter_is_guessed_and_then_settled():
    hints = load(build_hints({"banana": 9, "bandit": 1, "banter": 1}))
    assert hints.guess("ban___", free="an") in "an"
    assert hints.advise("ban___")["slots"][0]["candidates"] == 2
    assert hints.advise("ban___", "A", free="an")["slots"][0]["candidates"] == 2
    assert hints.doubt("ba_a__", "b", free="a") is None
