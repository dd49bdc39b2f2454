"""`treegen words`, and the options that it shares."""

import random
import subprocess
import sys

import pytest
from click.testing import CliRunner

from treegen import TreegenError, read_words
from treegen.cli.words import words
from treegen.core.credit import WORDFREQ
from treegen.core.resources import DATA
from treegen.wordlist import listing


def run(*arguments, text=""):
    return CliRunner().invoke(words, arguments, input=text.encode())


def test_words_go_to_output_and_notes_to_error():
    result = run("-", text="vole 2\nKäfer 9\neel 2\nmp3 4\n")
    assert result.stdout == "käfer\t9\neel\t2\nvole\t2\n"
    assert '"mp3"' in result.stderr
    assert "3 words in 27 letters" in result.stderr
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
        "from treegen import read_words; assert 'treegen.wordlist.forms' not in sys.modules;"
        "read_words(sys.argv[1]);"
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


@pytest.mark.smoke
@pytest.mark.parametrize("options", [{}, {"weights": "sqrt"}, {"fold_accents": False}])
def test_a_saved_list_keeps_its_language_weighting_and_credit(options, read):
    first = read_words(language="da", lengths=4, **options)
    text = b"".join(listing.listing(first)).decode()
    for saved in text, text.replace("\n", "\r\n"):
        again = read(saved)
        assert (again.fingerprint(), again.alphabet) == (first.fingerprint(), first.alphabet)
        assert (again.language, again.credit) == ("da", first.credit)
        assert again.provenance.weighting == options.get("weights", "chosen")
        assert not again.provenance.can_reread
    assert read(text + "# mine\nodderen\t5\n").weights()["odderen"] == 5
    assert read(text, language="nb").language == "nb"


def test_a_list_that_the_last_release_saved_keeps_its_credit(read):
    assert read(f"# Credit: {WORDFREQ.full}\nthe\t9\nof\t4\n").credit == WORDFREQ


@pytest.mark.parametrize("record", ["{", "[]", '{"language": 5}', "[" * 100_000], ids=len)
def test_a_damaged_head_is_named(record, read):
    with pytest.raises(TreegenError, match="list.txt.*Provenance.*delete that line"):
        read(f"# Provenance: {record}\nthe\t9\n")


def test_a_credit_cannot_command_the_terminal():
    result = run("-", text="# Credit: \x1b]0;mine\x07 \x9b2J Zoë\nthe\t9\n")
    assert result.stdout.startswith("# Credit: \\x1b]0;mine\\x07 \\x9b2J Zoë\n")


def test_a_built_in_list_has_nothing_to_note():
    result = run("--language", "da", "--length", "4", "--top", "2")
    assert result.stderr.startswith("2 words in 29 letters")


def test_final_letters_are_printed_and_read_back():
    text = run("-", text="ΟΔΟΣ 2\nσοφια 1\n").stdout
    assert text == "οδος\t2\nσοφια\t1\n"
    assert run("-", text=text).stdout == text
