"""A refusal lists readings. Each must then work, and the one that the author meant is there."""

import json
import random
import re
import shlex

import pytest
from click.testing import CliRunner

from treegen.cli.words import words
from treegen.core.errors import TreegenError

PAIR = "<translation id='0'><text>eel</text></translation><translation id='1'><text>aal</text>"
ANIMALS = "ant bee cow dove emu frog goat hare ibex jay kiwi llama mole newt oryx käfer".split()  # noqa: SIM905


def follow_advice(path, *options):
    """The words that each advised option gives, which must start as the advice says."""
    refusal = CliRunner().invoke(words, [str(path), *options]).exception
    found = {}
    for advice, first in re.findall(r'\n  (--.*?)  gives "(.*?)"', str(refusal)):
        result = CliRunner().invoke(words, [str(path), *options, *shlex.split(advice)])
        assert result.exit_code == 0, (path.read_bytes(), advice, result.exception)
        found[advice] = set(re.findall(r"(?m)^(\w+)\t", result.stdout))
        assert found[advice] >= {first.lower()} or not (first.isascii() and first.isalpha())
    return found


@pytest.mark.smoke
@pytest.mark.parametrize(
    ("name", "content", "option", "expected"),
    [
        ("a.txt", "otter: wet\nheron: tall\n", "--word-column 1", "otter heron"),
        ("a.txt", "No, sir\nYes, madam\n", "--word-column line", "no sir yes madam"),
        ("a.txt", "sea otter 5\nmute swan 2\n", "--word-column line", "sea otter mute swan"),
        ("a.txt", "fish,eel,cod\nbirds,jay,owl,tit\n", "--word-column 2-", "eel cod jay owl tit"),
        ("a.csv", "Fish,Birds\neel,jay\ncod,\n", "--word-column 1-", "eel cod jay"),
        ("a.json", '{"otter": "wet", "no": "not"}', "--word-column 1", "otter no"),
        ("a.json", '[{"name": "Wet", "all": ["eel"]}, {"name": "Dry"}]', "--word-column 2", "eel"),
        ("a.json", '{"en": {"a": ["eel"]}, "de": {"a": ["aal"]}}', "--word-column de", "aal"),
        ("a.py", "words_en = ['eel']\nwords_de = ['aal']", "--word-column wordsde", "aal"),
        ("a.js", "let a = ['eel'], b = ['jay']", "--word-column a --word-column b", "eel jay"),
        (
            "a.kvtml",
            f"<kvtml><entries>{f'<entry>{PAIR}</translation></entry>' * 2}</entries></kvtml>",
            "--word-column 2",
            "aal",
        ),
        (
            "a.txt",
            "eel@a fish, long@\njay@a bird, blue@\n",
            "--separator @ --word-column 1",
            "eel jay",
        ),
        ("a.txt", "eel->9\njay->2\n", "--separator '->'", "eel jay"),
        (
            "a.txt",
            "sea eel - fish\nblue jay - bird\n",
            "--separator ' - ' --word-column 2",
            "fish bird",
        ),
        ("a.txt", "sea eel=fish\nblue jay=bird\n", "--separator = --word-column 2", "fish bird"),
        ("a.txt", "AC/DC\nand/or\n", "--word-column line", "ac dc and or"),
        ("a.txt", "eel_NOUN\t9\ngo_VERB\t2\n", "--word-column 1", "eel noun go verb"),
        (
            "a.txt",
            "Jaws 2\nThe Fly\nCars 3\nBig Fish\nSaw 4\n",
            "--word-column line",
            "jaws the fly cars big fish saw",
        ),
        (
            "a.txt",
            "eel\njay\nI do not own the list.\nox\n",
            "--word-column line",
            "eel jay i do not own the list ox",
        ),
        ("a.txt", "eel,5\ncod,\nray,2\n", "--weight-column none", "eel cod ray"),
        ("a.csv", "eel,aal,9,9\ncod,dorsch,7,2\n", "--word-column 1 --weight-column 3", "eel cod"),
        ("a.js", "let words = ['eel', 'cod'].slice(1)", "--word-column words", "eel cod"),
        ("a.py", "words = ['eel']\nif hard: words = ['cod']", "--word-column words", "eel cod"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_the_reading_that_was_meant_is_offered(save, name, content, option, expected):
    assert follow_advice(save(content, name))[option] == set(expected.split())


def test_words_with_lists_of_meanings_are_not_taken_for_categories(save):
    advice = follow_advice(save(json.dumps({word: ["an animal"] for word in ANIMALS})))
    assert advice == {"--word-column key": {*ANIMALS}, "--word-column list": {"an", "animal"}}


def doubtful_file(rng):
    """A table of a few columns of any kind, in any form, perhaps damaged."""
    size = rng.choice([2, 5, 12])
    kinds = {
        "word": lambda: rng.sample(ANIMALS, size),
        "Other": lambda: rng.sample(ANIMALS, size),
        "2nd name": lambda: [" ".join(rng.sample(ANIMALS, 2)) for _ in range(size)],
        "level": lambda: rng.choices([1, 2, 3], k=size),
        "seen": lambda: [rng.randrange(10 ** rng.randint(1, 4)) for _ in range(size)],
        "n": lambda: list(range(size)),
    }
    names = ["Other", *rng.sample([name for name in kinds if name != "Other"], rng.randint(1, 3))]
    rng.shuffle(names)
    rows = [list(row) for row in zip(*(kinds[name]() for name in names), strict=True)]
    if rng.random() < 0.3:
        rng.choice(rows)[-1:] = rng.choice([[], ["n/a"], ["cod", "7"]])
    if (mark := rng.choice([",", ";", "\t", " ", ", ", "json", "js"])) in ("json", "js"):
        value = json.dumps([dict(zip(names, row, strict=False)) for row in rows])
        both = (
            f"let a = {value}, b = ['eel']" if mark == "js" else f'{{"en": {value}, "de": ["aal"]}}'
        )
        return both, f"a.{mark}"
    rows = [names, *rows] if rng.random() < 0.5 else rows
    text = "".join(mark.join(map(str, row)) + "\n" for row in rows)
    return text, "a.txt"


def test_every_advised_option_reads_the_file(save):
    rng = random.Random(19)
    others = [(), (), ("--top", "99"), ("--ranked",), ("--split-phrases",)]
    advised = [follow_advice(save(*doubtful_file(rng)), *rng.choice(others)) for _ in range(60)]
    assert sum(map(len, advised)) > 100


def test_advice_on_a_list_of_exclusions_is_not_for_the_main_list(read, save):
    with pytest.raises(TreegenError, match="Convert it with `treegen words`"):
        read("eel\ncod\n", exclude=save("eel,aal\ncod,dorsch\n", "out.csv"))


def test_advice_on_one_of_several_lists_is_not_for_the_others(save):
    paths = save("eel,aal\ncod,dorsch\n", "a.csv"), save("jay\nowl\n", "b.txt")
    refusal = CliRunner().invoke(words, list(map(str, paths))).exception
    assert "Convert it with `treegen words`" in str(refusal)


@pytest.mark.parametrize("encoding", ["utf-32", "utf-32-le", "utf-32-be"])
def test_utf_32_is_refused(read, encoding):
    with pytest.raises(TreegenError, match="line 1 .*save it as UTF-8"):
        read("otter\n".encode(encoding))


def test_a_list_of_syllables_is_sent_to_no_option_that_fails(read):
    with pytest.raises(TreegenError, match="spell it in an alphabet") as refusal:
        read("\n".join(chr(0xAC00 + 7 * n) for n in range(200)))
    assert "--fold-accents" not in str(refusal.value)
    assert len(read("ㅎㅏㄴ\nㄱㅡㄹ\n")) == 2
