"""`treegen words`, and the options that it shares."""

import random
import subprocess
import sys

import pytest
from click.testing import CliRunner

from treegen.cli.words import words
from treegen.core.credit import WORDFREQ
from treegen.core.resources import DATA
from treegen.wordlist import listing, read_words


def run(*arguments, text=""):
    return CliRunner().invoke(words, arguments, input=text.encode())


def test_words_go_to_output_and_notes_to_error():
    result = run("-", text="vole 2\nKäfer 9\neel 2\nyo-yo 4\n")
    assert result.stdout == "käfer\t9\neel\t2\nvole\t2\n"
    assert '"yo-yo"' in result.stderr
    assert "3 words in 8 letters" in result.stderr
    assert run("-", text=result.stdout).stdout == result.stdout


def test_lengths_take_ranges_and_repeat():
    result = run("-", "--length", "1", "--length", "3-4", text="a bb ccc dddd eeeee")
    assert result.stdout.split()[::2] == ["a", "ccc", "dddd"]


@pytest.mark.parametrize("length", ["0", "65", "8-4", "five", "4-", ""])
def test_bad_lengths(length):
    result = run("-", "--length", length)
    assert result.exit_code == 2
    assert "1 to 64" in result.stderr


def test_the_example_list_is_clean():
    path = DATA / "example-words.txt"
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    assert sorted(read_words(path).weights()) == sorted(lines)


def test_heavy_packages_stay_unloaded(save):
    script = (
        "import sys, treegen.cli.words; assert 'numpy' not in sys.modules;"
        "from treegen.wordlist import read_words; read_words(sys.argv[1]);"
        "assert not {'numba', 'wordfreq'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", script, save("otter")]).returncode == 0


def test_the_order_is_by_weight_and_then_by_the_alphabet(monkeypatch):
    monkeypatch.setattr(listing, "_BLOCK", 7)
    rng = random.Random(1)
    found = ("".join(rng.choices("aéя𐐨", k=rng.randint(1, 12))) for _ in range(300))
    counts = {word: rng.choice([1, 20, 10**12]) for word in found}
    lines = (f"{w}\t{counts[w]}\n" for w in sorted(counts, key=lambda w: (-counts[w], w)))
    assert b"".join(listing.listing(read_words(counts))).decode() == "".join(lines)


def test_the_credit_follows_the_words(read):
    text = run("--language", "da", "--top", "50").stdout
    assert text.startswith(f"# Credit: {WORDFREQ.full}\n")
    for saved in text, text.replace("\n", "\r\n"), text + "# mine\nodder 5\n":
        assert read(saved).credit == WORDFREQ
    assert run("-", text=text).stdout == text
