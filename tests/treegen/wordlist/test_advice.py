"""Doing what a refusal says gives the words that the file's author meant."""

import pytest
from click.testing import CliRunner

from treegen.cli.words import words
from treegen.core.errors import TreegenError

PAIR = "<translation id='0'><text>eel</text></translation><translation id='1'><text>aal</text>"
TONES = (
    " ".join(chr(code) for code in range(0x1EA1, 0x1EFA, 2)) + " b c d g h k l m n p q r s t v x"
)
TONES += " à á è é ì"


@pytest.mark.parametrize(
    ("name", "content", "said", "options", "expected"),
    [
        ("a.txt", "otter a mammal\nheron a bird\n", "", "--word-column 1", "otter heron"),
        ("a.txt", "tow path\nreed bed\n", "", "--split-phrases", "tow path reed bed"),
        ("a.md", "# River\n\n- otter\n- heron\n", "", "--split-phrases", "otter heron"),
        ("a.txt", "otter: wet\nheron: tall\n", "--word-column", "--word-column 1", "otter heron"),
        ("a.json", '{"otter": ["is wet"], "no": ["not so"]}', "", "--word-column key", "otter no"),
        ("a.json", '{"places": ["tow path"]}', "", "--split-phrases", "tow path"),
        ("a.py", "places = ['tow path', 'mill pond']", "", "--split-phrases", "tow path mill pond"),
        ("a.json", '[{"name": "Wet", "all": ["eel"]}]', '"all"', "--word-column all", "eel"),
        ("a.json", '[{"name": "eel", "eats": ["fry"]}]', '"name"', "--word-column name", "eel"),
        (
            "a.js",
            "let a = ['eel', 'cod', 'ray'], b = ['jay', 'owl', 'tit'], c = ['red', 'tan', 'ash']",
            '"a", "b", "c": choose with --word-column, once for each',
            "--word-column a --word-column b",
            "eel cod ray jay owl tit",
        ),
        (
            "a.csv",
            "Fish,Birds\nEel,Jay\nCod,Owl\n",
            "by its name if the first row is a header",
            "--word-column Fish --word-column Birds",
            "eel cod jay owl",
        ),
        (
            "a.kvtml",
            f"<kvtml><entries><entry>{PAIR}</translation></entry></entries></kvtml>",
            'column 2 ("translation 1")',
            "--word-column 2",
            "aal",
        ),
        ("a.txt", "eel,5\ncod,\nray,2\n", "", "--weights uniform", "eel cod ray"),
        ("a.txt", "käfer".encode("cp1252"), "", "--encoding windows-1252", "käfer"),
        ("a.txt", "νερό".encode("cp1253"), "1253 for Greek", "--encoding windows-1253", "νερό"),
        ("a.txt", "wąż".encode("iso8859-2"), "iso-8859-2", "--encoding iso-8859-2", "wąż"),
        ("a.txt", "käfer".encode("utf-16-be"), "", "--encoding utf-16be", "käfer"),
        ("a.dic", "1\nwąż/a".encode("iso8859-2"), "iso-8859-2", "--encoding iso-8859-2", "wąż"),
        ("a.txt", TONES, "", "--fold-accents", "a e i o u y b c d g h k l m n p q r s t v x"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_advice_works(read, save, name, content, said, options, expected):
    with pytest.raises(TreegenError) as refusal:
        read(content, name)
    assert (said or options) in str(refusal.value)
    result = CliRunner().invoke(words, [str(save(content, name)), *options.split()])
    assert set(result.stdout.split()[::2]) == set(expected.split())


@pytest.mark.parametrize("encoding", ["utf-32", "utf-32-le", "utf-32-be"])
def test_utf_32_is_called_that(read, encoding):
    with pytest.raises(TreegenError, match="UTF-32.*save it as UTF-8"):
        read("otter\n".encode(encoding))


def test_a_list_of_syllables_is_sent_to_no_option_that_fails(read):
    with pytest.raises(TreegenError, match="spell it in an alphabet") as refusal:
        read("\n".join(chr(0xAC00 + 7 * n) for n in range(200)))
    assert "--fold-accents" not in str(refusal.value)
    assert len(read("ㅎㅏㄴ\nㄱㅡㄹ\n")) == 2
