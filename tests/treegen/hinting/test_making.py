import itertools
import json
from dataclasses import replace

import numpy as np
import pytest

import treegen
from player.hints import load
from tests import plain
from tests.player.hints.models import random_model
from treegen import hinting
from treegen.hinting import build_hints
from treegen.hinting.packing import pack_hints, provenance_in, unpack_hints

FILMS = ["The Grand Budapest Hotel", "Moonrise Kingdom", "Isle of Dogs", "Zissou's Yacht"]


def test_a_model_survives_its_file():
    model = random_model(1, 200, unlisted=0.25)
    read = unpack_hints(pack_hints(model))

    def pairs(of):
        return {(of.words[v], of.words[w]): lift for v, w, lift in zip(*of.lifts, strict=True)}

    assert pairs(read) == pairs(model)
    assert read.unlisted == pytest.approx(model.unlisted)
    ratios = read.weights / model.weights[:, [model.words.index(word) for word in read.words]]
    for length in set(read.lengths):
        some = ratios[:, read.lengths == length]
        assert np.allclose(some, some[:, :1], rtol=1e-5)


def test_phrases_alone_give_their_pairs_in_any_language():
    phrases = {"белый кот": 3, "серый кит": 1, "кит": 1}
    hints = load(build_hints(None, phrases, share=1))
    assert [hints.guess(board) for board in ("белый к_т", "серый к_т", "к_т")] == list("оии")
    assert build_hints(None, iter(FILMS), share=1) == build_hints(None, FILMS, share=1)


def test_phrases_lend_a_list_their_letters():
    hints = load(build_hints(["cat", "cot"], ["wet dog"]))
    assert (hints.guess("wet _o_", "c"), hints.guess("c_t", "o")) == ("d", "a")


@pytest.mark.slow
def test_phrases_mix_with_the_english_file(treegen_cli, tmp_path):
    (tmp_path / "films").write_text("\n".join(FILMS), encoding="utf-8")
    treegen_cli("build-hints", "--phrases", "films", "--out", "mixed")
    hints = load("mixed")
    assert [plain.misses(hints.guess, film.lower()) for film in FILMS] == [0] * len(FILMS)
    assert (hints.guess("star _ars"), hints.guess("_angaroo")) == ("w", "k")
    assert hints.credit == load().credit
    found = json.loads(treegen_cli("hint", "____ of _o__", "--hints", "mixed", "--json").stdout)
    assert found["phrases"][0]["phrase"] == "isle of dogs"


def test_eval_plays_a_hint_file(treegen_cli, tmp_path):
    (tmp_path / "films").write_text("\n".join(FILMS), encoding="utf-8")
    treegen_cli("build", "--words", "films", "--split-phrases", "--out", "t")
    treegen_cli("build-hints", "--phrases", "films", "--share", 1, "--out", "h")
    options = "--hints", "h", "--lives", 1, "--json"
    result = treegen_cli("eval", "t", "films", "--solver", "hint", *options)
    assert json.loads(result.stdout)["win_rate"] == 1
    treegen_cli("build", "--words", "-", "--out", "ru", stdin="año\nniño\n")
    assert "alphabet lacks" in treegen_cli("eval", "ru", "films", *options, code=1).output


def test_bad_requests_name_their_cause(treegen_cli, tmp_path):
    (tmp_path / "films").write_text("\n".join(FILMS), encoding="utf-8")
    for arguments, cause in {
        "build-hints --phrases films --out films": "overwrite an input",
        "build-hints --phrases absent --out h": "absent",
        "build-hints --phrases - --share 1 --out h": "save them to a file",
        "hint _ --hints films": "not a hangman hint file",
        "hint _ --hints films --words films --split-phrases": "not from both",
    }.items():
        assert cause in treegen_cli(*arguments.split(), code=1).output
    with pytest.raises(treegen.TreegenError, match="share"):
        build_hints(None, FILMS, share=0)


def test_phrases_come_as_people_keep_them(treegen_cli, tmp_path):
    table = "year,name\n2001,Le Fabuleux Destin d’Amélie\n1959,Les Quatre Cents Coups\n"
    (tmp_path / "films.csv").write_bytes(table.encode("cp1252"))
    options = "--encoding cp1252 --word-column name --fold-accents --share 1 --out h"
    treegen_cli("build-hints", "--phrases", "films.csv", *options.split())
    assert load("h").advise("destin d'_mé_iE")["phrases"][0]["phrase"] == "destin d'amelie"
    assert load(build_hints(None, ["cat", "dog"], share=1)).guess("ca_ dog") == "t"  # no pairs


def test_phrases_that_english_cannot_spell_are_told_the_way(monkeypatch):
    english = load(build_hints(["kein", "preis"], ["kein preis"]))
    monkeypatch.setattr(hinting, "open_hints", lambda: english)
    with pytest.raises(treegen.TreegenError, match="--language CODE or --share 1"):
        build_hints(None, ["тише едешь"])
    assert "--share 1" in hinting.make_hints(None, ["kein preis", "kein fleiß"], 0.5, {})[1][-1]
    assert "--share 1" not in "".join(hinting.make_hints(None, ["kein preis"], 0.5, {})[1])


def test_hints_keep_a_lists_words_weights_and_record():
    weights = {"cat": 1000, "cot": 1, "cut": 1, "cit": 5000, "shit": 9}
    words = treegen.read_words(weights, exclude=["cit"], family_safe=True)
    hints = load(build_hints(words))
    rows = hints.advise("c_t")["slots"][0]["words"]
    expected = {"cat": 1000 / 1002, "cot": 1 / 1002, "cut": 1 / 1002}
    assert {row["word"]: row["probability"] for row in rows} == pytest.approx(expected, abs=1e-6)
    assert provenance_in(hints._file) == replace(words.provenance, digests=())
    assert b"cit" not in json.dumps(hints._file.directory).encode()

    mixed = load(build_hints(words, ["hot cit", "holy shit", "hot dog"], share=0.25))
    assert sorted(unpack_hints(mixed.data).words) == ["cat", "cot", "cut", "dog", "hot"]
    assert [origin.share for origin in provenance_in(mixed._file).lists] == [0.75, 0.25]


def test_a_file_with_no_record_says_that_it_does_not_know():
    assert provenance_in(load(plain.ROOT / "tests/golden/hints-1.hints")._file) is None


def test_own_phrases_are_filtered_only_on_request(treegen_cli, tmp_path):
    (tmp_path / "own").write_text("holy shit\nhot dog\nred herring\n", encoding="utf-8")
    (tmp_path / "fish").write_text("herring\n", encoding="utf-8")
    for options, gone in ("", set()), ("--family-safe --exclude fish", {"shit", "herring"}):
        treegen_cli(*f"build-hints --phrases own --share 1 --out h {options}".split())
        assert {"shit", "herring", "dog"} - set(unpack_hints(load("h").data).words) == gone


def test_only_a_hint_file_is_replaced_without_force(treegen_cli, tmp_path):
    for name in "words", "notes":
        (tmp_path / name).write_text("cat\ndog\n", encoding="utf-8")
    command = "build-hints", "--words", "words", "--out", "notes"
    assert "--force" in treegen_cli(*command, code=1).output
    assert (tmp_path / "notes").read_text(encoding="utf-8") == "cat\ndog\n"
    treegen_cli(*command, "--force")
    treegen_cli(*command)
    assert load("notes").guess("c_t") == "a"


def test_a_phrase_that_repeats_itself_does_not_take_over_long_boards():
    others = plain.random_list(1, 120, lengths=(3, 4, 5, 6))
    phrases = [f"{first} {second}" for first, second in itertools.pairwise(others)][::2]
    hints = load(build_hints(None, [*phrases, "zulu zulu", "jay qat", "qat jay"], share=1))
    alike = [phrase for phrase in phrases if plain.board_of(phrase, "") == "____ ____"]
    assert hints.chances("____ ____")["z"] == pytest.approx(1 / (1 + len(alike)), abs=0.05)
    for length, letter in (4, "z"), (3, "q"):
        assert hints.chances(" ".join(["_" * length] * 10))[letter] < 0.5
    assert hints.guess("_ulu _ulu") == "z"


def test_innocent_words_never_make_a_blocked_phrase(monkeypatch):
    monkeypatch.setattr("treegen.hinting.model.blocked_words", lambda _: ["bad cup", "worm"])
    words = {"bad": 9, "bed": 1, "cup": 1, "cups": 1, "one": 1}

    def phrases(board, own=None, family_safe=True):
        hints = load(build_hints(treegen.read_words(words, family_safe=family_safe), own))
        assert hints.chances(board)["a"] > 0.5  # the letters lose nothing
        return [row["phrase"] for row in hints.advise(board)["phrases"]]

    assert phrases("b_d _up") == phrases("b_d _up", ["bad cups"]) == ["bed cup"]
    assert phrases("zzz b_d-_up") == ["zzz bed-cup"]
    assert phrases("b_d _ups") == ["bad cups", "bed cups"]
    assert phrases("b_d _up", family_safe=False) == ["bad cup", "bed cup"]
    assert "bad cup" in phrases("b_d _up", ["One bad cup!"])


def test_phrases_may_be_a_series():
    pandas, phrases = pytest.importorskip("pandas"), ["hot dog", "big cat"]
    data = build_hints(phrases=pandas.Series(phrases), share=1)
    assert data == build_hints(phrases=phrases, share=1)
