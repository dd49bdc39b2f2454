"""Several lists, each with its share."""

from pathlib import Path

import pytest

import treegen
from treegen import TreegenError, read_words
from treegen.cli.list_options import lists_callback
from treegen.core.credit import WORDFREQ
from treegen.core.resources import DATA
from treegen.weighing import Part, read_secrets
from treegen.wordlist.listing import listing


def shares(weights):
    return {word: pytest.approx(weight / sum(weights.values())) for word, weight in weights.items()}


def printed(result):
    rows = (line.split("\t") for line in result.stdout.splitlines() if not line.startswith("#"))
    return {word: int(weight) for word, weight in rows}


@pytest.fixture
def files(treegen_cli):
    Path("pets.txt").write_text("cat\ndog\n", encoding="utf-8")
    Path("farm.txt").write_text("dog 30\nhorse 10\n", encoding="utf-8")


def test_a_word_has_its_share_of_each_lists_share():
    parts = [Part(["cat", "dog"], 0.2), Part({"dog": 3, "émeu": 1}), Part(["ox"])]
    combined = read_words(parts)
    assert shares(combined.weights()) == {"cat": 0.1, "dog": 0.4, "émeu": 0.1, "ox": 0.4}
    assert read_words(parts, lengths=4).weights() == {"émeu": combined.weights()["émeu"]}
    with pytest.raises(TreegenError, match="no word has 9 letters"):
        read_words(parts, lengths=9)


def test_a_combination_is_recorded_as_family_safe_only_if_each_list_was_screened():
    parts, options = [Part(), Part(["cat", "shit"])], {"language": "da", "weights": "frequency"}
    assert not read_words(parts, top=5, **options).provenance.family_safe
    assert read_words(parts, top=5, family_safe=True, **options).provenance.family_safe


def test_secrets_combine_with_their_phrases():
    alphabet = read_words(["cat", "dog", "hot"]).alphabet
    combined = read_secrets([Part(["hot dog"], 0.75), Part(["cat"])], alphabet)
    assert shares(combined.weights) == {"cat": 0.25, "hot dog": 0.75}


def test_themed_words_are_won_quickly_beside_the_default_list():
    themed = ["jinxy", "fuzzo", "quoll", "vixen"]
    lexicon = read_words([Part(), Part(themed, 0.3)], language="da", lengths=5)
    assert WORDFREQ.full in lexicon.credit.full
    assert lexicon.provenance.weighting == "chosen 70%, uniform (own list) 30%"
    data = treegen.build(lexicon, strategy="likeliest", fallback=0)
    assert treegen.evaluate(data, themed)["worst_misses"] <= 2


def test_a_letter_that_one_list_folds_is_folded_in_all(tmp_path):
    saved = tmp_path / "saved.txt"
    saved.write_text('# Provenance: {"language": "de"}\nball\t5\n', encoding="utf-8")
    combined = read_words([Part(saved), Part(["Fußbälle"])])
    assert set(combined.weights()) == {"ball", "fussbälle"}
    assert "ß" not in combined.alphabet.letters


def test_too_many_letters_are_refused():
    lists = [Part(["".join(map(chr, range(at, at + 25)))]) for at in (0x61, 0x430, 0x561)]
    with pytest.raises(TreegenError, match="83 letters"):
        read_words(lists)


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        (["pets.txt", "farm.txt"], {"cat": 0.25, "dog": 0.625, "horse": 0.125}),
        (["pets.txt:20%", "farm.txt"], {"cat": 0.1, "dog": 0.7, "horse": 0.2}),
        (["pets.txt:.2", "farm.txt:uniform:0.8"], {"cat": 0.1, "dog": 0.5, "horse": 0.4}),
    ],
)
def test_the_command_line_gives_shares(lists, expected, files, treegen_cli):
    assert shares(printed(treegen_cli("words", *lists))) == expected


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        (["pets.txt:30%"], "not 100%"),
        (["pets.txt:30", "farm.txt"], "such as 0.3 or 30%"),
        (["pets.txt:0", "farm.txt"], "more than 0"),
        (["pets.txt:100%", "farm.txt"], "leave none"),
        (["pets.txt", "lost.txt:10%"], "lost.txt"),
        (["-", "-"], "standard input"),
    ],
)
def test_shares_that_cannot_be_met_are_refused(lists, message, files, treegen_cli):
    assert message in treegen_cli("words", *lists, code=1).output


@pytest.mark.parametrize(
    "text", ["pets.txt:0,3", "pets.txt:30%:chosen", "pets.txt:choosen:30%", "default:-5%"]
)
def test_a_mistyped_ending_is_not_called_a_missing_file(text, files, treegen_cli):
    assert "LIST[:WEIGHTS][:SHARE]" in treegen_cli("words", text, "farm.txt", code=2).output


def test_a_drive_letter_is_part_of_the_path():
    texts = [r"C:\words.txt", r"C:\words.txt:sqrt:30%"]
    assert lists_callback(None, None, texts) == (Part(texts[0]), Part(texts[0], 0.3, "sqrt"))


def test_a_real_file_called_default_wins(treegen_cli):
    assert len(printed(treegen_cli("words", "default", "--length", 20, "--top", 2))) == 2
    Path("default").write_text("cat\n", encoding="utf-8")
    assert printed(treegen_cli("words", "default")) == {"cat": 1}


def test_no_command_drops_a_list(files, treegen_cli):
    both = ("--words", "pets.txt", "--words", "farm.txt")
    treegen_cli("build", *both, "--fallback", 0, "--out", "both")
    assert "3 words" in treegen_cli("verify", "both", *both).stdout
    for command in ("stats", "both"), ("hint", "___"):
        assert "pets.txt: has 50%" in treegen_cli(*command, *both).stderr
    assert "an input" in treegen_cli("build", *both, "--out", "farm.txt", code=1).output


def test_exclude_repeats(files, treegen_cli):
    Path("all.txt").write_text("cat\ndog\nhorse\nmouse\n", encoding="utf-8")
    twice = ("--exclude", "pets.txt", "--exclude", "farm.txt")
    assert list(printed(treegen_cli("words", "all.txt", *twice))) == ["mouse"]
    assert "1 secret" in treegen_cli("eval", "en-24k", "all.txt", *twice).stdout


@pytest.mark.parametrize("weights", ["chosen", "frequency"])
def test_an_export_of_saved_lists_has_each_languages_licence(tmp_path, weights):
    paths = [tmp_path / "da.txt", tmp_path / "is.txt"]
    for path, how in zip(paths, (weights, "chosen"), strict=True):
        saved = read_words(language=path.stem, lengths=4, top=20, weights=how)
        path.write_bytes(b"".join(listing(saved)))
    assert read_words([Part(paths[1]), Part(["cat"])]).language == "is"
    file = treegen.build(read_words([*map(Part, paths)]), fallback=0, jobs=1)
    notice = next(p for p in treegen.export(file, "c", tmp_path / "out") if "NOTICE" in p.name)
    for code in "da", "is":
        licence = (DATA / "licences" / "dictionaries" / f"{code}.txt").read_text("utf-8")
        assert licence.strip() in notice.read_text("utf-8")
