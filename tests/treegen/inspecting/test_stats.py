"""The statistics, against games that the referee plays with the Python player."""

import csv
import io
import json
import math
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest

import player
import treegen
from tests.plain import board_of, built, fitting, random_list
from treegen.core.credit import WORDFREQ
from treegen.format.container import unpack
from treegen.playing.referee import play


def games(path, words):
    guesser = player.load(path)
    return {word: play(guesser, word) for word in words}


def histograms(values, words):
    span = range(max(values.values()) + 1)
    return {
        "words": [sum(value == n for value in values.values()) for n in span],
        "weight": [sum(words[word] for word in values if values[word] == n) for n in span],
    }


def depth_of(word, guesses, words):
    left, depth = {other: 1 for other in words if len(other) == len(word)}, 0
    while len(left) > 1:
        depth += 1
        left = fitting(left, board_of(word, guesses[:depth]), guesses[:depth])
    return depth


def groups(found, words):
    yield found["all"], words
    for length, figures in found["lengths"].items():
        yield figures, {word: n for word, n in words.items() if len(word) == int(length)}


def check_misses(figures, played, words, lives):
    misses, total = {word: played[word].misses for word in words}, sum(words.values())
    assert histograms(misses, words).items() <= figures["misses"].items()
    assert figures["mean_misses"] == round(sum(words[w] * misses[w] for w in words) / total, 6)
    assert figures["worst_misses"] == max(misses.values())
    for row in [*figures["by_lives"], figures | {"lives": lives}]:
        won = [word for word in words if misses[word] < row["lives"]]
        assert row["win_rate"] == round(sum(words[word] for word in won) / total, 6)
        assert row["share_of_words_won"] == round(len(won) / len(words), 6)
    for share, value in figures["misses"]["percentiles"]["weight"].items():
        below, within = (sum(words[w] for w in words if misses[w] < value + n) for n in (0, 1))
        assert 100 * below < int(share) * total <= 100 * within
    assert all(misses[row["word"]] == row["misses"] for row in figures["hardest"])
    assert figures["hardest"][0]["misses"] == figures["worst_misses"]


@pytest.mark.smoke
def test_stored_figures_agree_with_a_replay(trees, words):
    played = games(trees.entropy, words)
    depths = {word: depth_of(word, played[word].guesses, words) for word in words}
    for figures, part in groups(treegen.stats(trees.entropy, lives=3), words):
        check_misses(figures, played, part, 3)
        assert histograms({w: depths[w] for w in part}, part).items() <= figures["depth"].items()
        mean = sum(part[word] * depths[word] for word in part) / sum(part.values())
        assert figures["mean_depth"] == round(mean, 6)
        assert (figures["words"], figures["share_in_tree"]) == (len(part), 1)


def test_the_opening_is_what_the_player_guesses_while_it_misses(trees, words):
    guesser = player.load(trees.entropy)
    for length, figures in treegen.stats(trees.entropy)["lengths"].items():
        board, guessed = "_" * int(length), ""
        while len(fitting(words, board, guessed)) > 1:
            guessed += guesser.guess(board, guessed)
        assert figures["opening"] == guessed


@pytest.mark.parametrize("seed", range(12))
def test_no_strategy_beats_the_entropy_bound(seed):
    words = random_list(seed, words=9, letters="abcd", lengths=(1 + seed % 3,), heaviest=30)
    total = sum(words.values())

    @cache
    def least_depth(candidates):
        splits = ({board_of(word, letter) for word in candidates} for letter in "abcd")
        costs = [
            sum(least_depth(tuple(w for w in candidates if board_of(w, x) == b)) for b in boards)
            for x, boards in zip("abcd", splits, strict=True)
            if len(boards) > 1
        ]
        return min(costs) + sum(words[word] for word in candidates) if costs else 0

    found = treegen.stats(built(words))["all"]
    bits = sum(n / total * math.log2(total / n) for n in words.values())
    assert found["entropy_bits"] == pytest.approx(bits, abs=1e-3)
    assert 0 < found["depth_bound"] <= least_depth(tuple(words)) / total


def test_a_summary_gives_the_whole_list_at_its_own_lives_only(trees, words):
    found = treegen.stats(trees.pruned)
    misses = {word: game.misses for word, game in games(trees.pruned, words).items()}
    won = sum(n for word, n in words.items() if misses[word] < 6)
    assert found["source"] == "summary"
    assert found["all"]["win_rate"] == round(won / sum(words.values()), 6)
    assert found["all"]["share_in_tree"] == round(found["all"]["in_tree"] / len(words), 6) < 1
    assert found["all"]["misses"] is found["lengths"]["4"]["win_rate"] is None
    assert treegen.stats(trees.pruned, lives=3)["all"]["win_rate"] is None
    assert treegen.stats(trees.pruned, lengths=[4])["all"]["mean_misses"] is None


def test_words_restore_a_pruned_files_figures(trees, words):
    found = treegen.stats(trees.pruned, words=treegen.read_words(words))
    played, alone = games(trees.pruned, words), treegen.stats(trees.pruned)["all"]
    for figures, part in groups(found, words):
        check_misses(figures, played, part, 6)
        assert figures["depth_bound"] is None
    assert all(found["all"][key] == alone[key] for key in ("levels", "in_tree", "mean_depth"))


def test_a_file_without_metadata_shows_its_shape_and_says_what_is_missing(trees, treegen_cli):
    whole, bare = treegen.stats(trees.entropy), treegen.stats(trees.bare)
    for length, figures in whole["lengths"].items():
        known = {key: value for key, value in bare["lengths"][length].items() if value is not None}
        assert known == {
            k: figures[k] for k in ("in_tree", "nodes", "bytes", "levels", "opening", "trees")
        }
    assert "--words" in treegen_cli("stats", trees.bare).stdout
    restored = treegen_cli("stats", trees.bare, "--words", trees.list, "--json").stdout
    assert json.loads(restored)["lengths"] == whole["lengths"]


@pytest.mark.parametrize(
    ("strategy", "slack", "gap", "text"),
    [
        ("fewest-misses", 25, 0.25, "within 0.250 mean misses"),
        ("most-wins", 5, 0.05, "within 5.000 win-rate points (2 lives)"),
        ("safest", 1, 1, "within 1 worst-case misses"),
    ],
)
def test_proofs_and_gaps(strategy, slack, gap, text, with_meta, treegen_cli, tmp_path):
    words = {"bat": 30, "cat": 30, "hat": 20, "mat": 10, "rat": 10}
    data = built(words, strategy=strategy, lives=2, prove=True)
    (tmp_path / "proven").write_bytes(data)
    assert "proven optimal" in treegen_cli("stats", "proven").stdout
    assert treegen.stats(data, words=treegen.read_words(words))["all"]["proven"]
    other = treegen.stats(data, words=treegen.read_words(words | {"rat": 500}))["all"]
    assert (other["proven"], other["lower_bound"]) == (False, None)

    meta = unpack(data).meta
    meta["stats"]["3"] |= {"lower_bound": meta["stats"]["3"]["value"] - slack, "proven": False}
    (tmp_path / "open").write_bytes(with_meta(data, meta))
    assert treegen.stats("open", lives=5)["all"]["gap"] == gap
    assert text in treegen_cli("stats", "open", "--lives", 5).stdout


def test_a_bound_holds_only_for_its_own_list(treegen_cli, tmp_path):
    words = {"pie": 8, "pig": 8, "bus": 9, "nut": 5}
    data = built(words | {"pies": 1}, strategy="fewest-misses", prove=True)
    swapped = treegen.stats(data, words=words | {"pig": 9, "bus": 8, "pies": 1})["lengths"]["3"]
    assert (swapped["proven"], swapped["lower_bound"]) == (False, None)
    (tmp_path / "t").write_bytes(data)
    (tmp_path / "list").write_text(json.dumps(words | {"pies": 1}), encoding="utf-8")
    assert "proven optimal" in treegen_cli("stats", "t", "--words", "list", "--length", 3).stdout


def test_a_file_with_a_bound_above_its_value_is_damaged(with_meta):
    data = built({"pie": 8, "pig": 8}, strategy="fewest-misses")
    meta = unpack(data).meta
    meta["stats"]["3"]["lower_bound"] += 1
    with pytest.raises(player.TreeFileError):
        treegen.stats(with_meta(data, meta))


@pytest.mark.parametrize("name", ["entropy", "pruned", "bare"])
@pytest.mark.parametrize("options", [[], ["--length", "4"], ["--lives", "1"], ["--lives", "64"]])
def test_piped_text_is_plain_and_narrow(trees, treegen_cli, name, options):
    text = treegen_cli("stats", getattr(trees, name), *options).stdout
    assert "Opening guesses" in text
    assert all(line.isascii() and line.isprintable() for line in text.splitlines())
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    ("build", "stats", "line"),
    [
        ("--words list", "", "its own list, unequally weighted"),
        ("--words list --weights chosen", "", "its own list, weighted as people pick them"),
        ("--words list", "--words -", "the given list, each as likely as another"),
        ("--language is --length 2", "", "the built-in list, weighted as people pick them"),
        (
            "--language is --length 2 --weights frequency",
            "",
            "the built-in list, favouring words common in running text",
        ),
    ],
)
def test_one_line_says_whom_the_rates_are_against(treegen_cli, tmp_path, build, stats, line):
    (tmp_path / "list").write_text("face 5\nbead 2\n", "utf-8")
    treegen_cli("build", *build.split(), "--fallback", 0, "--out", "t")
    text = treegen_cli("stats", "t", *stats.split(), stdin="face\nbead\n").stdout
    assert f"Against secrets from {line}" in " ".join(text.split())


def test_a_summary_of_equal_weights_says_so_and_no_rates_assume_nothing(trees, words):
    found = treegen.stats(built(list(words), strategy="entropy", max_bytes=900))
    assert (found["source"], found["weights"]) == ("summary", "uniform")
    assert treegen.stats(trees.bare)["weights"] is None


def test_a_short_credit_is_written_out(trees, with_meta):
    data = with_meta(trees.entropy.read_bytes(), {"credit": WORDFREQ.short})
    assert treegen.stats(data)["credit"] == WORDFREQ.full


def test_the_hardest_are_the_hardest_and_the_likely_ones_stand_beside_them(treegen_cli):
    words = {"bat": 5000, "cat": 4000, "hat": 3000, "mat": 9, "rat": 8, "vat": 1}
    treegen.save(treegen.build(treegen.read_words(words, weights="chosen")), "chosen")
    treegen.save(built(words), "t")
    for path in ("chosen", "t"):
        found = treegen.stats(path)["all"]
        assert found["hardest"][0]["misses"] == found["worst_misses"] == 5
    assert [row["word"] for row in found["hardest_likely"]] == ["hat", "cat", "bat"]
    text = treegen_cli("stats", "t").stdout
    assert "Hardest words, with their misses\nvat(5)" in text
    assert "(80% of each length's games), with their misses\nhat(2)" in text


@pytest.mark.parametrize("seed", range(4))
def test_no_word_that_is_left_out_is_harder_than_one_that_is_shown(seed):
    words = random_list(seed, 300, "abcdefghijklmnop", (2,)) | random_list(seed, 9, "abc", (6,))
    played = games(data := built(words, fallback=0), words)
    shown = [row["misses"] for row in treegen.stats(data)["all"]["hardest"]]
    assert shown == sorted((game.misses for game in played.values()), reverse=True)[:5]


def test_csv_and_length(trees, words, treegen_cli):
    text = treegen_cli("stats", trees.entropy, "--length", "4-9", "--csv").stdout
    rows = {row["length"]: row for row in csv.DictReader(io.StringIO(text))}
    sizes = Counter(map(len, words))
    assert {key: int(row["words"]) for key, row in rows.items()} == {
        "4": sizes[4],
        "5": sizes[5],
    }
    assert float(rows["4"]["win_rate"]) == treegen.stats(trees.entropy)["lengths"]["4"]["win_rate"]


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (["--length", "9"], 1, "its lengths are 3-5"),
        (["--json", "--csv"], 2, "choose one"),
        (["--top", "5"], 2, "--top needs a list"),
    ],
)
def test_refusals(trees, treegen_cli, options, code, message):
    assert message in treegen_cli("stats", trees.entropy, *options, code=code).stderr


def test_a_files_text_cannot_drive_the_terminal(trees, with_meta, treegen_cli, tmp_path):
    meta = unpack(trees.entropy.read_bytes()).meta | {
        "credit": "by\x1b]0;x\x07",
        "strategy": "\x1b[2J",
    }
    meta["stats"]["3"]["hardest"] = {"\rgone": 60}
    (tmp_path / "a\x1bb").write_bytes(with_meta(trees.entropy.read_bytes(), meta))
    text = treegen_cli("stats", "a\x1bb").stdout
    assert all(part in text for part in (r"a\x1bb", r"\x1b]0;x\x07", r"\x1b[2J", r"\rgone"))


def test_reading_a_file_alone_needs_no_numba(trees):
    script = (
        "import sys; from treegen.cli import main\n"
        "for path in sys.argv[1:]: main(['stats', path], standalone_mode=False)\n"
        "sys.exit('numba' in sys.modules)"
    )
    command = [sys.executable, "-c", script, trees.entropy, trees.pruned, trees.bare]
    assert subprocess.run(command, capture_output=True).returncode == 0


def test_it_says_how_many_of_a_given_list_have_no_tree(treegen_cli, tmp_path):
    (tmp_path / "list").write_text("cat\ndog\notter\nheron\nvole\n", encoding="utf-8")
    treegen_cli("build", "--words", "list", "--length", 3, "--out", "t")

    def said(*options):
        return " ".join(treegen_cli("stats", "t", "--words", "list", *options).stdout.split())

    assert "no tree for the length of 3 words" in said()
    assert "no tree" not in said("--length", 3)
