"""Drawing secrets from a language's list, a user's list, and a tree file."""

import subprocess
import sys
import zlib
from dataclasses import replace

import msgpack
import numpy as np
import pytest

import player
import treegen
from tests.plain import EXAMPLE_WORDS, ROOT, built, random_list
from treegen import Part
from treegen.format.container import pack
from treegen.format.opened import open_file
from treegen.setting import secret_pool
from treegen.setting.secret_lists import MOST_SECRETS, stored_secrets

FILMS = ["Kung Fu Panda 2", "Monsters, Inc.", "Amélie", "Ocean's 11", "Up", "Se7en", "The Thing"]
LISTS = sorted((ROOT / "data/secrets").glob("??.txt"))


def listed(code):
    return (ROOT / f"data/secrets/{code}.txt").read_text("utf-8").splitlines()


def everything(source, **options):
    """By asking for one too many, which names how many there are."""
    with pytest.raises(treegen.TreegenError, match="too many") as refusal:
        treegen.draw(source, difficulty="any", count=10**6, **options)
    count = int(str(refusal.value).split()[-2].replace(",", ""))
    return set(treegen.draw(source, difficulty="any", count=count, **options))


def with_meta(data, drop=(), **more):
    contents = open_file(data).contents
    meta = {key: value for key, value in contents.meta.items() if key not in drop}
    return pack(replace(contents, meta=meta | more))


@pytest.mark.parametrize("code", [path.stem for path in LISTS])
def test_a_language_sets_its_whole_list_as_spelt(code):
    assert everything(None, language=code) == set(listed(code))


def test_a_length_counts_the_cells_of_the_board():
    assert "Straße" in everything(None, language="de-AT", length=7)
    assert everything(FILMS, length=[2, 8]) == {"Up", "The Thing"}


@pytest.mark.parametrize("source", [[], ["en"], ["--language", "de"], [str(EXAMPLE_WORDS)]])
def test_a_draw_loads_no_compiler(source):
    command = [sys.executable, "-X", "importtime", "-m", "treegen", "draw", *source]
    ran = subprocess.run(command, capture_output=True, check=True, cwd=ROOT)
    assert ran.stdout.strip() and b"numba" not in ran.stderr


def test_the_difficulties_part_the_list_and_grow_harder_for_people_and_trees():
    file, words = open_file("en-best"), listed("en")
    pools = secret_pool(file)
    assert sorted([*pools["easy"], *pools["medium"], *pools["hard"]]) == sorted(words)
    assert pools["hardest"].keys() < pools["hard"].keys()
    rows = {row["word"]: row for row in treegen.rate(file, words)["words"]}

    def mean(field, difficulty):
        return np.mean([rows[word][field] for word in pools[difficulty] if word in rows])

    for easier, harder in [("easy", "hard"), ("medium", "hard"), ("hard", "hardest")]:
        assert mean("human_win_chance", easier) > mean("human_win_chance", harder)
        assert mean("misses", easier) < mean("misses", harder)
    assert mean("human_win_chance", "easy") > mean("human_win_chance", "medium")


@pytest.mark.parametrize("code", ["en", "de"])
def test_easy_is_familiar_and_long(code):
    words = listed(code)
    easy = treegen.draw(language=code, difficulty="easy", count=len(words) // 3)
    assert max(map(words.index, easy)) < 2 / 3 * len(words)
    assert min(map(len, easy)) >= 5


def test_a_list_and_its_file_set_whole_entries_as_typed():
    typed = [*FILMS, "the  thing", "1917", "a_b", "bell\x07"]
    assert everything(typed) == everything(treegen.build(typed)) == set(FILMS)


def test_a_draw_names_the_entries_that_it_leaves_out(treegen_cli, tmp_path):
    entries = ["The Lion King", "cat", "dog", "fox", "hen", "owl", "E.T.", "Se7en", "1917", "a_b"]
    (path := tmp_path / "list.txt").write_text("\n".join(entries))
    notes = treegen_cli("draw", path).stderr.lower()
    named = {entry for entry in entries if f'"{entry.lower()}"' in notes}
    assert {"1917", "a_b"} <= named and everything(path) == set(entries) - named


def test_plain_words_are_stored_once_and_entries_with_no_more_than_the_most():
    words = random_list(1, MOST_SECRETS + 500, lengths=(9,))
    few = dict(list(words.items())[:50])
    assert "secrets" not in open_file(data := treegen.build(few)).contents.meta
    assert everything(data) == few.keys()
    ranked = {word.title(): rank for rank, word in enumerate(words, 1)}
    assert everything(treegen.build(ranked, fallback=0)) == set(list(ranked)[-MOST_SECRETS:])


@pytest.mark.parametrize("limit", [100, 2000, 30_000, 100_000])
def test_a_byte_budget_keeps_what_entries_it_has_room_for(limit):
    lexicon = treegen.read_words([word.title() for word in random_list(2, 3000, lengths=(7,))])
    record = stored_secrets(lexicon, limit)
    assert len(msgpack.packb(record)) <= 30 + (0.02 * limit if limit < 24_000 else limit / 10)
    kept = [len(zlib.decompress(text).split()) for _, _, text in record["secrets"]]
    assert kept == {100: [], 100_000: [len(lexicon)]}.get(limit, kept)
    assert limit == 100 or kept[0] > 0


@pytest.mark.parametrize("is_built", [False, True])
def test_each_list_has_its_share(is_built):
    source = [Part(FILMS, 0.3), Part(None)]
    if is_built:
        source = treegen.build(treegen.read_words(source, top=3000), fallback=0)
        for pool in secret_pool(open_file(source)).values():
            themed = sum(pool.get(film, 0) for film in FILMS)
            assert themed / sum(pool.values()) == pytest.approx(0.3, abs=0.01)
        drawn = [treegen.draw(source, seed=seed)[0] for seed in range(60)]
        assert 9 <= sum(secret in FILMS for secret in drawn) <= 27
    assert set(FILMS) < everything(source) <= {*FILMS, *listed("en")}


def test_what_an_option_removes_is_neither_set_nor_stored():
    out = ["panda", "monsters, inc."]
    left = set(FILMS[2:])
    assert everything(FILMS, exclude=out) == everything(built(FILMS), exclude=out) == left
    data = treegen.build(treegen.read_words([*FILMS, "Oh Shit"], exclude=out, family_safe=True))
    ((_, _, text),) = open_file(data).contents.meta["secrets"]
    assert set(zlib.decompress(text).decode().split("\n")) == left
    assert "Straße" not in everything(None, language="de", exclude=["STRASSE"])


def test_a_built_in_file_sets_its_languages_secrets_whatever_it_expects(tmp_path):
    words = treegen.read_words(lengths=4, weights="frequency", family_safe=False, exclude=["wolf"])
    data, wanted = treegen.build(words), {word for word in listed("en") if len(word) == 4}
    treegen.export(data, "c", tmp_path)
    assert everything(data) == everything(tmp_path / "hangman.msgpack") == wanted - {"wolf"}
    assert "wolf" in wanted


@pytest.mark.parametrize("name", ["three-words", "english", "pruned", "proven", "mix"])
def test_released_files_give_secrets_that_they_can_play(name):
    path = ROOT / f"tests/golden/{name}.msgpack"
    for difficulty in ("easy", "medium", "hard", "hardest"):
        assert set(player.load(path).board(treegen.draw(path, difficulty=difficulty)[0], "")) == {
            "_"
        }


def test_a_file_that_does_not_say_whose_its_words_are_sets_none_of_them():
    data = with_meta(built(["xyz", "qua"]), drop=["provenance"])
    assert everything(data) == {word for word in listed("en") if len(word) == 3}


def test_an_exported_file_sets_no_pieces_of_phrases(tmp_path):
    treegen.export(built(FILMS), "c", tmp_path)
    with pytest.raises(treegen.TreegenError, match="no secret to set: give a list"):
        treegen.draw(tmp_path / "hangman.msgpack")


@pytest.mark.parametrize(
    "record", [7, [[1, True]], [[1, True, b"junk"]], [[-1, 0, b""]], [["", 0, 0]]]
)
def test_a_damaged_record_is_named(record):
    with pytest.raises(player.TreeFileError, match="its secrets"):
        treegen.draw(with_meta(built(FILMS), secrets=record))


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_tiny_list_has_every_difficulty(count):
    for difficulty in ("easy", "medium", "hard", "hardest"):
        assert treegen.draw(FILMS[:count], difficulty=difficulty)[0] in FILMS[:count]


@pytest.mark.smoke
def test_a_seed_repeats_a_draw_of_the_asked_lengths(treegen_cli):
    treegen_cli("build", "--words", EXAMPLE_WORDS, "--out", "t")
    first, again, other = (
        treegen_cli("draw", "t", "--length", "4-5", "--count", 5, "--seed", seed).stdout.split()
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert len(set(first)) == 5 and set(map(len, first)) <= {4, 5}


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (["cat"], {"length": 9}, "no secret of length 9; its lengths are 3"),
        (["cat"], {"length": 3.0}, "a length"),
        (["cat"], {"exclude": ["Cat"]}, "leaves no secret"),
        (FILMS, {"count": 4}, "2 medium secrets; --difficulty any"),
        (None, {"difficulty": "cruel"}, "easy, medium, hard, hardest, any"),
        (None, {"language": "fi"}, "Finnish has no built-in secrets: give a list"),
        ("en", {"language": "de"}, "--language is for a list"),
    ],
)
def test_what_cannot_be_drawn_is_named(source, options, cause):
    with pytest.raises(treegen.TreegenError, match=cause):
        treegen.draw(source, **options)


@pytest.mark.parametrize("entry", ["мʼяч гумовий", "WALL-E", "L’Étranger", "McDonald's", "E.T."])
def test_the_player_can_show_an_entry_with_signs(entry):
    data = built([entry, "cat", "dog"])
    (secret,) = everything(data) - {"cat", "dog"}
    assert secret == entry.replace("ʼ", "’") and "_" in player.load(data).board(secret, "")
