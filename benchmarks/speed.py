"""The entropy build, its file and the Python player, each against a baseline in the same run."""

import random
import tempfile
import time
from pathlib import Path

import click
import hangman_solver

import player
import treegen
from benchmarks.lists import tenfold, web_list
from benchmarks.processes import building, median, python
from treegen.format.opened import open_file


@click.command()
@click.option(
    "--baseline",
    "others",
    multiple=True,
    help="Another script to beat, run as `SCRIPT entropy LIST`.",
)
def main(others: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _build(folder, [Path(__file__).with_name("plain_entropy.py"), *map(Path, others)])
        _inspect(folder)
    _guess()
    _start_up()


def _start_up() -> None:
    """The two take turns, so that a change in the machine's load falls on both."""
    extra = sorted(
        python("-m", "player", "--word", "apple").seconds - python("-c", "pass").seconds
        for _ in range(41)
    )
    print(f"Player start-up: {1000 * extra[20]:.0f} ms more than Python's")


def _build(folder: Path, baselines: list[Path]) -> None:
    out, words = folder / "web", treegen.read_words(web_list())
    python(*building(out, "--words", web_list()))
    fast = median(5, *building(out, "--words", web_list()))
    print(f"Web list: {fast.seconds:.2f} s and {fast.megabytes:.0f} MB")
    for baseline in baselines:
        slow = python(baseline, "entropy", web_list()).seconds
        print(f"  {baseline.name} takes {slow:.1f} s, {slow / fast.seconds:.1f} times as long")
    figures = treegen.stats(out)["all"]
    print(
        f"  {figures['mean_misses']} mean misses, {figures['win_rate']} won, "
        f"{out.stat().st_size / len(words):.2f} bytes a word "
        f"({sum(open_file(out).stored_bytes().values()) / len(words):.2f} in its trees), "
        f"{treegen.verify(out, words).in_tree} words verified"
    )
    larger = tenfold(words.weights())
    (folder / "ten.txt").write_text(
        "".join(f"{w}\t{count}\n" for w, count in larger.items()), "utf-8"
    )
    del larger
    ten = median(3, *building(out, "--words", folder / "ten.txt"))
    print(
        f"Ten times the words: {ten.seconds / fast.seconds:.1f} times the time, "
        f"{ten.megabytes / fast.megabytes:.1f} times the memory"
    )


def _inspect(folder: Path) -> None:
    whole = median(3, *building(folder / "en"))
    stats = median(5, "-m", "treegen", "stats", folder / "en")
    report = median(3, "-m", "treegen", "report", folder / "en", "--out", folder / "page")
    extra = (folder / "page").stat().st_size - (folder / "en").stat().st_size * 4 / 3
    print(
        f"Default list: build {whole.seconds:.2f} s, stats {stats.seconds:.2f} s, report "
        f"{report.seconds:.1f} s and {extra / 1e6:.2f} MB more than its trees in base64"
    )


def _guess() -> None:
    """Both play the same boards: those of games against words drawn evenly from the list."""
    words = treegen.read_words(web_list())
    trees = player.load(treegen.build(words))
    games = []
    for secret in random.Random(1).sample(sorted(words.weights()), 1000):
        game, turns = trees.game(len(secret)), []
        while letter := game.guess():
            missed = [char for char in game.guessed if char not in secret]
            after = "".join(char if char in game.guessed + letter else "_" for char in secret)
            turns.append((game.board, missed, after))
            game.answer(after)
        games.append(turns)
    started = time.perf_counter()
    for turns in games:
        game = trees.game(len(turns[0][0]))
        for _, _, after in turns:
            game.guess()
            game.answer(after)
    between = time.perf_counter()
    for turns in games:
        for board, missed, _ in turns:
            hangman_solver.solve(board, missed, hangman_solver.Language.En, 1)
    ours, theirs = between - started, time.perf_counter() - between
    each = 1e6 / sum(map(len, games))
    print(
        f"A guess and its answer: {ours * each:.1f} µs; hangman-solver-rs takes "
        f"{theirs * each:.0f} µs, {theirs / ours:.0f} times as long"
    )


if __name__ == "__main__":
    main()
