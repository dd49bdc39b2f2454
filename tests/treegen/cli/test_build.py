import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Barrier, BrokenBarrierError

import pytest

import player
import treegen
from tests import plain
from tests.toolchains import posix_only
from treegen.building import naming
from treegen.core import saving


@pytest.fixture
def animals(tmp_path):
    path = tmp_path / "animals.txt"
    path.write_text("cat 9\ndog 7\nhorse 3\nmouse 4\nsheep 1\nrabbit 2\n", "utf-8")
    return path.name


def built_files():
    return {path.name: path.read_bytes() for path in Path("trees").glob("[!.]*")}


@pytest.mark.smoke
def test_the_main_job(treegen_cli):
    output = treegen_cli("build", "--length", 5).stdout
    assert "against secrets from the built-in list, weighted as people pick them" in output
    word = output.split("hangman-player --trees trees/en-5.msgpack --word ")[1].strip()
    assert plain.misses(player.load("trees/en-5.msgpack").guess, word) < 6
    assert b"CC BY-SA 4.0" in Path("trees/en-5.msgpack").read_bytes()
    assert "OK" in treegen_cli("verify", "trees/en-5.msgpack").stdout


def test_a_rate_short_of_all_is_not_rounded_up(treegen_cli):
    Path("list.txt").write_text("cat 99997\ncot 3\n", "utf-8")
    assert ">99.9%" in treegen_cli("build", "--words", "list.txt", "--lives", 1).stdout


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("", "animals"),
        ("--length 3 --length 5-6", "animals-3+5-6"),
        ("--strategy most-wins --lives 3", "animals-most-wins-lives3"),
        ("--top 2 --fallback 1K --max-bytes 24K", "animals-top2-fallback1k-max24k"),
        ("--strategy entropy --max-bytes 1M", "animals-entropy-max1m"),
    ],
)
def test_default_names(treegen_cli, animals, options, name):
    assert treegen_cli("build", "--words", animals, "--quiet", *options.split()).output == ""
    assert list(built_files()) == [f"{name}.msgpack"]


def test_a_default_name_holds_the_newest_build_and_one_from_other_words_is_kept(
    treegen_cli, animals
):
    released = (plain.ROOT / "tests" / "golden" / "english.msgpack").read_bytes()
    treegen.save(released, "trees/animals.msgpack")
    assert "animals-earlier-1.msgpack" in treegen_cli("build", "--words", animals).stderr
    treegen_cli("build", "--words", animals)
    assert built_files() == {
        "animals.msgpack": plain.built(animals),
        "animals-earlier-1.msgpack": released,
    }


@pytest.mark.parametrize("save", [naming.save_over, naming.save_aside])
@pytest.mark.parametrize("earlier", [[], ["hen"]])
def test_two_builds_at_once_under_one_name_are_both_kept(treegen_cli, monkeypatch, save, earlier):
    path, both_chose = Path("trees/words.msgpack"), Barrier(2, timeout=0.3)
    files = [plain.built([word], fallback=0) for word in ["cat", "dog", *earlier]]
    for old in files[2:]:
        treegen.save(old, path)

    def write(*arguments, real=saving._write):
        with suppress(BrokenBarrierError):
            both_chose.wait()
        real(*arguments)

    monkeypatch.setattr(saving, "_write", write)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(save, files[:2], [path] * 2))
    assert sorted(built_files().values()) == sorted(files)


def test_a_tree_file_that_this_release_cannot_open_is_kept(treegen_cli, animals):
    later = bytearray(plain.built(animals))
    later[10] = 99
    treegen.save(later, "trees/animals.msgpack")
    treegen_cli("build", "--words", animals)
    assert built_files()["animals-earlier-1.msgpack"] == later


@pytest.mark.parametrize(
    ("options", "listed", "lengths"),
    [
        ("--top 3", "the 3 likeliest words of its own list", "3, 5"),
        ("--length 5-6", "its own list", "5-6"),
        ("--top 1 --length 5-6", "the 1 likeliest word of its own list", "5"),
    ],
)
def test_a_rate_against_part_of_the_list_says_which(treegen_cli, animals, options, listed, lengths):
    build = partial(treegen_cli, "build", "--words", animals, "--out", "t")
    assert "only" not in build().stdout
    said = build(*options.split()).stdout
    assert f"That counts only its words of length {lengths}.\n" in said
    for text in (said, treegen_cli("stats", "t").stdout):
        assert f"secrets from {listed}," in " ".join(text.split())


def test_only_force_replaces_another_kind_of_file(treegen_cli, animals):
    Path("notes.txt").write_text("precious", "utf-8")
    build = partial(treegen_cli, "build", "--words", animals, "--out", "notes.txt")
    assert "--force" in build(code=1).stderr
    assert Path("notes.txt").read_text("utf-8") == "precious"
    build("--force")
    build("--top", 2)
    assert treegen.verify("notes.txt").words == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--words missing.txt", "missing.txt"),
        ("--length 9", "no word has 9 letters"),
        ("--max-bytes 10", "minimum"),
        ("--prove", "need --strategy"),
        ("--lives 0", "--lives"),
        ("--out animals.txt", "overwrite an input"),
        ("--out old/tree", "not a folder"),
    ],
)
def test_a_failed_build_says_why_and_loses_nothing(treegen_cli, animals, options, cause):
    Path("old").write_text("precious", "utf-8")
    result = treegen_cli(
        "build", "--words", animals, "--out", "old", "--force", *options.split(), code=1
    )
    assert cause in result.stderr
    assert Path("old").read_text("utf-8") == "precious"
    assert Path(animals).read_text("utf-8").startswith("cat")


def test_out_cannot_be_the_list_on_standard_input_or_a_folder(treegen_cli, animals):
    with open(animals) as stdin:
        command = [sys.executable, "-m", "treegen", "build", "--words", "-", "--out", animals]
        assert subprocess.run(command, stdin=stdin, capture_output=True).returncode == 1
    assert Path(animals).read_text("utf-8").startswith("cat")
    assert "folder" in treegen_cli("build", "--words", animals, "--out", "new/", code=2).stderr


def test_a_time_limit_writes_the_best_so_far(treegen_cli):
    search = ["--length", 4, "--top", 3000, "--strategy", "most-wins", "--prove"]
    treegen_cli("build", *search, "--time-limit", 0.5, "--out", "t")
    found = treegen.stats("t")["lengths"]["4"]
    assert found["lower_bound"] < found["value"]
    assert not found["proven"]


@posix_only
def test_a_stopped_search_writes_beside_the_old_file(tmp_path):
    (tmp_path / "t.msgpack").write_text("precious", "utf-8")
    script = """
import contextlib, treegen.cli.build, treegen.cli
def tell(stage, done, remark):
    print(stage, flush=True)
treegen.cli.build.progress_bar = lambda quiet: contextlib.nullcontext(tell)
proof = "build --length 4 --top 3000 --fallback 0 --strategy most-wins --prove"
treegen.cli.main([*proof.split(), "--force", "--out", "t.msgpack"])
"""
    with subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
    ) as process:
        assert process.stdout.readline() == b"searching\n"
        process.send_signal(signal.SIGTERM)  # which acts as Ctrl-C
        process.communicate(timeout=300)
    assert process.returncode == 130
    assert (tmp_path / "t.msgpack").read_text("utf-8") == "precious"
    assert treegen.verify(tmp_path / "t-interrupted-1.msgpack").words == 3000


def test_a_file_name_cannot_drive_the_terminal(treegen_cli, animals):
    assert "\x1b" not in treegen_cli("build", "--words", animals, "--out", "\x1b[2Jt").output
    assert "\\x1b" in treegen_cli("verify", "\x1b[2Jmissing", code=1).output


@pytest.mark.parametrize(
    ("language", "secret"),
    [
        ("de", "KÖNIG"),
        ("tr", "İNSAN"),
        ("el", "ΌΛΟΥΣ"),
    ],
)
def test_a_language_plays_an_upper_case_board(language, secret):
    words = treegen.read_words(language=language, lengths=[5], top=1000, weights="frequency")
    trees, guessed = player.load(treegen.build(words)), ""
    spelt = trees.game(secret).board
    while set(spelt) - set(guessed):
        board = "".join(c if s in guessed else "_" for c, s in zip(secret, spelt, strict=True))
        guessed += trees.guess(board, guessed)
    assert spelt in words.weights()
    assert guessed == plain.guesses(partial(plain.live_guess, words.weights()), spelt)


def test_a_stopped_proof_says_how_to_go_on(treegen_cli):
    words = plain.random_list(1, 300, "abcdefghijklmnop", (3,))
    Path("words.txt").write_text("\n".join(words), "utf-8")
    build = partial(treegen_cli, "build", "--words", "words.txt", "--strategy", "most-wins")
    stopped = partial(build, "--lives", 2, "--prove", "--time-limit", 0)
    assert "--checkpoint FILE keeps" in stopped().stdout
    assert "no checkpoint yet" in stopped("--checkpoint", "proof").stdout


def test_help_groups_the_options_by_task_without_importing_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "treegen", "build", "--help"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "click" in run.stderr and "numpy" not in run.stderr
    groups = [re.findall(r"(?m)^  (--[\w-]+)", part) for part in run.stdout.split("\n\n")]
    assert ["--mix", "--floor", "--known"] in groups and max(map(len, groups)) <= 6


def test_a_default_name_has_its_options_in_a_fixed_order(treegen_cli, animals):
    options = "--max-bytes 9K --known 2 --floor 10% --mix 2 --fallback 0 --effort 2 --lives 3"
    name = "animals-lives3-effort2-fallback0-mix2-floor0.1-known2-max9k.msgpack"
    assert name in treegen_cli("build", "--words", animals, *options.split()).stdout


def test_replacing_an_older_file_says_that_its_player_must_be_exported_again(treegen_cli, tmp_path):
    out = tmp_path / "t.msgpack"
    out.write_bytes((plain.ROOT / "tests" / "golden" / "english.msgpack").read_bytes())
    command = "build", "--words", str(plain.EXAMPLE_WORDS), "--out", str(out)
    assert ["export it again" in treegen_cli(*command).output for _ in range(2)] == [True, False]
