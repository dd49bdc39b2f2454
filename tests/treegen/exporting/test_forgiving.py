"""Undo, saved games and the referee's board, in every player that has them."""

import json
import unicodedata
import zlib

import pytest

import player
import treegen
from player.treefile import is_silent
from tests import plain
from tests.treegen.exporting.players import converted, reference_guesses

SAVING = ["js", "python", "micropython"]
GOLDEN = plain.ROOT / "tests" / "golden"


def sealed(*fields):
    text = "".join(f"{field}:" for field in fields)
    return f"{text}{zlib.crc32(text.encode()):08x}"


def _states(secret, guesses, alphabet):
    for turn in range(len(guesses) + 1):
        hidden = set(alphabet) - set(guesses[:turn])
        board = "".join("_" if char in hidden else char for char in secret)
        yield sealed(1, board, guesses[:turn], guesses[turn : turn + 1], turn)


@pytest.mark.parametrize("target", ["js", "micropython"])
def test_wrong_answers_taken_back_leave_the_same_game(target, sample, drivers, secrets_for):
    secrets = [secret.replace(" ", ": 1:") for secret in secrets_for(sample, 4)]
    games = zip(secrets, reference_guesses(sample.data, secrets), strict=True)
    expected = ["|".join(_states(*game, sample.alphabet)) for game in games]
    assert drivers(target).ask(sample.data, "forgiving", secrets) == expected


@pytest.mark.parametrize("target", SAVING)
def test_games_saved_by_version_1_resume(target, drivers):
    for name, games in json.loads((GOLDEN / "saved-games.json").read_text("utf-8")).items():
        data = converted(GOLDEN / f"{name}.msgpack")
        assert drivers(target).ask(data, "resume", games) == list(games.values())


@pytest.mark.parametrize("target", SAVING)
def test_damaged_and_foreign_states_are_refused(target, samples, drivers):
    state = sealed(1, "_a__", "ea", "t", 2)
    bad = [state[:at] for at in range(len(state))] + [state + "0", "apple", ":" * 5000]
    bad += [state[:at] + new + state[at + 1 :] for at in range(len(state)) for new in "x:я"]
    bad += [
        sealed(3, "_a__", "ea", "t", 2),
        sealed(2, "_a__", "ea", "t", 2),
        sealed(1, "_a__", "ea", "t", "two"),
    ]
    bad += [sealed(1, *f, 1) for f in [("_я", "я", ""), ("__", "я", ""), ("__", "e", "я")]]
    bad = [text for text in bad if text != state]
    answers = drivers(target).ask(samples("plain").data, "resume", [f" {state}\r", *bad])
    assert answers == ["_a__|ea|2|t"] + ["bad board"] * len(bad)


@pytest.mark.parametrize("target", SAVING)
def test_another_file_keeps_the_guess_that_awaits_its_answer(target, drivers):
    old, new = (plain.built({word: 9, "xyz": 1, "ab": 1}) for word in ("aaa", "bbb"))
    game = player.load(old).game(3)
    assert (game.guess(), player.load(new).guess("___")) == ("a", "b")
    assert drivers(target).ask(new, "resume", [game.save()]) == ["___||0|a"]


@pytest.mark.parametrize("target", [*SAVING, "c"])
def test_the_referee_folds_as_the_file_does(target, samples, drivers):
    boards = {
        "Élève\t": "_____",
        "Élève\te": "e_e_e",
        "eleve\tÈL": "ele_e",
        "Cœur, l'œuf: 7!\to, u": "_o_u_, _'o_u_: 7!",
        "sœur\tŒ": "_oe__",
        "été\tжt": "_t_",
        "é_é\t": "bad board",
    }
    if target in ("js", "python"):
        boards |= {unicodedata.normalize("NFD", "Élève\té"): "e_e_e", "жук\t": "bad board"}
    assert drivers(target).ask(samples("folded").data, "referee", boards) == list(boards.values())


@pytest.mark.parametrize("target", SAVING)
def test_a_mark_that_is_a_letter_does_not_join_the_guess_before_it(target, drivers):
    e, aa = "\u0bc6", "\u0bbe"  # two Tamil vowel signs, which compose into a third
    words = [f"க{e}ட{aa}", f"ப{aa}ட{e}"]
    data = treegen.build(treegen.read_words(words))
    driver = drivers(target)
    assert driver.ask(data, "referee", [f"{words[0]}\t{e}{aa}"]) == [f"_{e}_{aa}"]
    assert driver.ask(data, "resume", [sealed(1, "__", e + aa, "க", 2)]) == [f"__|{e}{aa}|2|க"]


@pytest.mark.parametrize("target", [*SAVING, "c"])
def test_a_board_is_cleaned_as_the_list_was(target, drivers):
    typed = ["за\u0301мок", "col·legi", "Kin\xadder", "שָׁלוֹם", "مَدْرَسَة", "كتـــاب", "a\u200db\ufe0f"]
    words = treegen.read_words(typed, alphabet="замокcolegikndrabשלומםمدرسةكتاب")
    data, listed = treegen.build(words, fallback=0), sorted(words.weights())
    assert len(listed) == len(typed)
    driver = drivers(target, "-DHANGMAN_MARKS=1")
    shown = driver.ask(data, "referee", [f"{word}\t{words.alphabet.letters}" for word in typed])
    assert sorted(shown) == listed
    guesses = [player.load(data).guess(board) for board in ("з_м_к", "c_ll_g_")]
    assert driver.ask(data, "boards", ["з_\u0301м_к\t", "c_l·l_g_\t"]) == guesses


@pytest.mark.parametrize("target", ["js", "c"])
def test_the_players_drop_the_same_characters(target, samples, drivers):
    codes = [*range(0xA0, 0x700), *range(0x2000, 0x2070), *range(0xFDF0, 0xFF00)]
    codes = [code for code in codes if unicodedata.is_normalized("NFC", chr(code))]
    lines = [f"7{chr(code)}7\t" for code in codes]
    shown = drivers(target, "-DHANGMAN_MARKS=1").ask(samples("plain").data, "referee", lines)
    dropped = [code for code, board in zip(codes, shown, strict=True) if board == "77"]
    assert dropped == [code for code in codes if is_silent(chr(code))]
