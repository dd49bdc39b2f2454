"""Exports that set words, and a list that becomes a whole game."""

import json
import re
import subprocess
import sys

import pytest

import player
import treegen
from benchmarks.embedding import run
from player import hints
from tests import plain
from tests.toolchains import tool
from tests.treegen.exporting.players import STRICT
from treegen.format.opened import open_file
from treegen.setting import secret_pool

ODD = ['Say "Hi" \\ ??/ </script>', "Amélie 2", "Monsters, Inc.", "𐐨𐐩 {{ x }} %s", "Up"]
THEMES = {
    None: "Finding Nemo|The Lion King|Ocean's 11|Amélie|Shrek|Se7en|Zootropolis|Mamma Mia!",
    "de": "Grießbrei|Rote Grütze|Spätzle|Weißwurst|Crème brûlée|Labskaus",
    "ru": "выхухоль|росомаха|кабарга|манул",
}


def misses(solver, referee, secret):
    guessed = ""
    while "_" in (board := referee.board(secret, guessed)):
        guessed += solver.guess(board, guessed)
    return len(set(guessed) - set(board))


@pytest.mark.parametrize("language", THEMES)
def test_a_list_becomes_a_light_game_of_its_entries(language, treegen_cli, tmp_path):
    entries = THEMES[language].split("|")
    (tmp_path / "list.txt").write_text("\n".join(entries), "utf-8")
    options = ["--language", language] if language else []
    treegen_cli("export", tmp_path / "list.txt", "--to", "js", "--out", tmp_path / "web", *options)
    assert (tmp_path / "web/hangman.html").stat().st_size <= 1_000_000
    assert set(drawn_in_js(tmp_path / "web", "any")) == set(entries)
    solver = hints.load(tmp_path / "web/hangman.hints")
    referee = player.load(tmp_path / "web/hangman.msgpack")
    assert all(misses(solver, referee, entry) < 3 for entry in entries)
    backup = {None: "telephone", "de": "Kühlschrank", "ru": "холодильник"}[language]
    assert (
        referee.board(backup, referee.alphabet)
        == solver.advise("_" + referee.board(backup, referee.alphabet)[1:], free=referee.alphabet)[
            "phrases"
        ][0]["phrase"]
    )


def test_a_game_names_the_entries_that_it_leaves_out(tmp_path):
    entries = ["The Lion King", "cat", "dog", "fox", "hen", "owl", "E.T.", "Se7en", "1917"]
    (tmp_path / "list.txt").write_text("\n".join(entries))
    notes = " ".join(treegen.export(tmp_path / "list.txt", "js", tmp_path / "web").notes)
    named = {entry for entry in entries if f'"{entry.lower()}"' in notes.lower()}
    assert "1917" in named and set(drawn_in_js(tmp_path / "web", "any")) == set(entries) - named


def test_english_is_no_backup_for_another_script(tmp_path):
    treegen.export(THEMES["ru"].split("|"), "python", tmp_path)
    assert "e" not in player.load(tmp_path / "hangman/trees.msgpack").alphabet


def test_a_game_holds_nothing_that_was_excluded(tmp_path):
    entries = ["Grandma Zsofika", "Uncle Bob", "telephone"]
    treegen.export(entries, "js", tmp_path, exclude=["zsofika", "telephone"])
    assert set(drawn_in_js(tmp_path, "any")) == {"Uncle Bob"}
    solver = hints.load(tmp_path / "hangman.hints")
    assert not any(
        solver.advise(board)["slots"][0]["candidates"] for board in ("zsofi_a", "tele_hone")
    )
    for trace in (b"sofika", b"digests"):
        assert not any(trace in path.read_bytes() for path in tmp_path.iterdir())


@pytest.mark.parametrize("target", ["js", "python"])
def test_exported_hints_hold_no_digest_of_an_exclusion(target, tmp_path):
    data = treegen.build(treegen.read_words(lengths=3, exclude=["cat"]), fallback=0)
    written = treegen.export(data, target, tmp_path, hints=True)
    assert b"digests" in data and not any(b"digests" in path.read_bytes() for path in written)


def drawn_in_js(folder, difficulty):
    script = f"""import {{ draw }} from "hangman/secrets";
        const drawn = [...Array(400).keys()].map((n) => draw("{difficulty}", () => n / 400));
        console.log(JSON.stringify(drawn));"""
    return json.loads(run(tool("node"), "--input-type=module", "-e", script, folder=folder))


def drawn_in_python(folder, difficulty):
    drawn = f"[hangman.draw('{difficulty}', seed) for seed in range(400)]"
    script = f"import hangman, json; print(json.dumps({drawn}))"
    return json.loads(run(sys.executable, "-S", "-c", script, folder=folder))


@pytest.mark.parametrize(("target", "drawn"), [("js", drawn_in_js), ("python", drawn_in_python)])
def test_a_package_draws_by_difficulty_and_by_share(target, drawn, tmp_path):
    data = treegen.build([treegen.Part(ODD, 0.75), treegen.Part(list(plain.random_list(1, 40)))])
    treegen.export(data, target, tmp_path)
    assert set(drawn(tmp_path, "hard")) == secret_pool(open_file(data))["hard"].keys()
    assert set(ODD) < set(every := drawn(tmp_path, "any"))
    assert 270 < sum(secret in ODD for secret in every) < 330


@pytest.mark.parametrize("target", ["c", "arduino", "js", "python"])
def test_a_language_with_no_secrets_exports_no_draw(target, tmp_path):
    data = treegen.build(treegen.read_words(language="fi", top=200), fallback=0)
    names = " ".join(path.name for path in treegen.export(data, target, tmp_path))
    assert not re.search("secrets|setting|[Hh]ost", names)
    if target == "python":
        run(sys.executable, "-S", "-c", "import hangman; hangman.load()", folder=tmp_path)


@pytest.mark.parametrize("secret", ODD[:3])
def test_the_c_example_referees_its_secret(secret, tmp_path):
    treegen.export(treegen.build(treegen.read_words([secret], language="fr")), "c", tmp_path)
    sources = ["hangman.c", "hangman_data.c", "hangman_host_example.c"]
    run(
        tool("gcc"),
        "-std=c99",
        *STRICT,
        "-fsanitize=address",
        *sources,
        "-o",
        "host",
        folder=tmp_path,
    )
    won = run(tmp_path / "host", text="z\nZ\n\nzq\n_\n?\n" + "\n".join("SAYHICRPTMÉLON") + "\n" * 9)
    assert re.findall(r"Lives: (\d)", won)[:7] == list("6555555")
    letters = "\n".join(dict.fromkeys(filter(str.isalpha, secret))) + "\n"
    assert run(tmp_path / "host", text=letters).endswith(f"You win: {secret}\n")
    assert run(tmp_path / "host", text="b\nd\nf\ng\nj\nk\n").endswith(f"I win: {secret}\n")


def test_the_c_example_says_that_a_file_may_be_of_another_version(tmp_path):
    treegen.export(treegen.build(["cat"]), "c", tmp_path)
    data = tmp_path / "hangman_data.c"
    data.write_text(data.read_text().replace(",110,204,3,", ",110,204,2,", 1))
    run(tool("gcc"), "hangman.c", data, "hangman_host_example.c", "-o", "host", folder=tmp_path)
    refusal = subprocess.run(tmp_path / "host", input="", capture_output=True, text=True).stderr
    assert "another version: run treegen export" in refusal


def test_the_c_example_has_a_small_list_of_built_in_secrets(tmp_path):
    treegen.export("en-24k", "c", tmp_path)
    small = re.findall(r'"(.+)\\0"', (tmp_path / "hangman_host_example.c").read_text("utf-8"))
    assert 200 < len(set(small)) < 400
    assert set(small) < set((plain.ROOT / "data/secrets/en.txt").read_text("utf-8").split("\n"))
