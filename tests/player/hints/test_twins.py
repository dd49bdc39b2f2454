"""The JavaScript solver against the Python one."""

import random
import subprocess

import pytest

import treegen
from player import BoardError
from player.hints import load
from tests import plain
from tests.player.hints.models import (
    LETTERS,
    boards_with_free_letters,
    close_to,
    random_boards,
    random_model,
)
from tests.toolchains import tool
from treegen.hinting import build_hints
from treegen.hinting.packing import pack_hints


def assert_agreement(javascript, data, states):
    hints = load(data)
    for state, answer in zip(states, javascript(data, states), strict=True):
        try:
            asks = hints.guess, hints.advise, hints.doubt
            expected = [ask(*state[:2], free="".join(state[2:])) for ask in asks]
        except BoardError:
            expected = "BoardError"
        assert answer == close_to(expected), state


@pytest.mark.parametrize(("unlisted", "table"), [(0, False), (0.3, False), (0.3, True)])
def test_on_random_models(javascript, unlisted, table):
    model = random_model(5, 120, unlisted, table)
    words = [*model.words, *plain.random_list(6, 60, LETTERS, (3, 4, 5)), "fed'a"]
    states = [*random_boards(7, words, 60), ("", ""), ("_", LETTERS), ("z_", ""), ("A’_ 2_", "F")]
    states += boards_with_free_letters(7, words, 40)
    assert_agreement(javascript, pack_hints(model), states)


def test_on_boards_that_no_word_fits_down_to_the_last_letter(javascript):
    """False answers lead to these. A language tag is only text to the solvers."""
    rng, states = random.Random(9), []
    words = treegen.read_words(["hund", "katt", "blå"], language="no-nyn")
    for _ in range(4):
        board, letters = "____ ___", rng.sample(words.alphabet.letters, len(words.alphabet.letters))
        for turn, letter in enumerate(letters, 1):
            board = board.replace("_", letter, rng.random() < 0.15)
            states.append((board, "".join(letters[:turn])))
    assert_agreement(javascript, build_hints(words), states)


def test_on_letters_beyond_sixteen_bits(javascript):
    data = build_hints(None, ["𐐨𐐩 𐐪𐐫𐐨", "𐐩𐐪 𐐪𐐨𐐨", "𐐩𐐪 𐐪𐐨𐐨 𐐨𐐩"], share=1)
    assert_agreement(javascript, data, [("__ ___", ""), ("😀 _𐐁 __𐐨", ""), ("𐐨_", "𐐩")])


def test_on_the_shipped_file(javascript):
    rng, states = random.Random(8), []
    for secret in ["kangaroo", "don't stop me now", "crème brûlée", "zxqvian blorp"] * 2:
        guessed = "".join(rng.sample("etaoinsrhldcumw", rng.randint(6, 12)))
        states.append((plain.board_of(secret, guessed), guessed))
    states += [("bl_w j_b", ""), ("zxq bl_w-j_b's", ""), ("zxq blow j_b", "")]
    assert_agreement(javascript, load().data, states)


def test_the_declarations_are_strict_typescript(modules):
    program = """
        import { MixPlayer } from "./mix.js";
        const mix = new MixPlayer(new Uint8Array());
        const seed: number | null = mix.resume(mix.game(5, "", 7).save()).seed;
        const first: string | null = mix.seeded(7).guess("___") ?? mix.guess("___", "", seed);
        import { HintFileError, loadHints, type Advice } from "./hints.js";
        const hints = await loadHints(new Uint8Array());
        const advice: Advice = hints.advise("hot _og", ["e"]);
        const letter: string | undefined = hints.doubt("c_t", "a", "c")?.letter;
        const chance: number | undefined = hints.chances("_").get(hints.alphabet[0]);
        // @ts-expect-error: a finished board has no guess
        const guess: string = hints.guess("cat");
        const error: Error = new HintFileError(advice.phrases[0].phrase + hints.credit);
    """
    (modules / "use.ts").write_text(program, encoding="utf-8")
    options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
    subprocess.run([tool("tsc"), *options, "use.ts"], cwd=modules, check=True)
