import json
import random
import zlib

import pytest

from player.hints import HintFileError, Hints, load
from tests import plain
from tests.player.hints.models import close_to, random_boards, random_model
from treegen.hinting import packing

GOLDEN = plain.ROOT / "tests" / "golden" / "hints-1.hints"
DATA = packing.pack_hints(random_model(1, 20))


def test_the_golden_file_answers_as_it_did(javascript):
    golden = json.loads(GOLDEN.with_suffix(".answers").read_bytes())
    hints, states = load(GOLDEN), golden["states"]
    answers = [[hints.guess(*s), hints.advise(*s), hints.doubt(*s)] for s in states]
    assert answers == close_to(golden["answers"])
    assert javascript(hints.data, states) == close_to(golden["answers"])


def test_any_changed_or_missing_byte_is_refused():
    for at in range(0, len(DATA), 3):
        for damaged in DATA[:at], DATA[:at] + bytes([DATA[at] ^ 4]) + DATA[at + 1 :]:
            with pytest.raises(HintFileError):
                load(damaged)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (DATA[:8] + b"\2" + DATA[9:], "version 2.*version 1"),
        (DATA[:-1] + b"x", "checksum|inflate"),
        (DATA + b"\n", "should have"),
        (DATA[:12], "ends too soon"),
        (plain.built(["cat"]), "not a hangman hint file"),
    ],
    ids=range(5),
)
def test_both_solvers_refuse_a_bad_file(javascript, tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(HintFileError, match=cause):
        load(tmp_path / "file")
    assert javascript(data, []) == "HintFileError"


def test_a_faulty_section_under_a_right_checksum_raises_nothing_else():
    file, rng, refused = Hints(DATA)._file, random.Random(2), 0
    sound = {name: file.section(name) for name in file._sections}
    for name in sorted(sound.keys() - {"spelling"}):
        content = bytearray(sound[name])
        content[rng.randrange(len(content))] = rng.choice([0, 200, 255])
        faulty = sound | {name: bytes(content[: rng.choice([None, -1])])}
        hints = load(packing._container(faulty, file.directory, 1))
        try:
            for state in random_boards(3, random_model(1, 20).words, 12):
                assert all(0 <= chance <= 1 for chance in hints.chances(*state).values())
        except HintFileError:
            refused += 1
    assert refused > len(sound) / 4


def test_the_layout_is_as_documented():
    assert DATA[:12] == b"HANGHINT\1\0\0\0"
    crc, size, listing = (int.from_bytes(DATA[at : at + 4], "little") for at in (12, 16, 20))
    assert (crc, size) == (zlib.crc32(DATA[16:]), len(DATA))
    assert 24 + listing + sum(json.loads(DATA[24 : 24 + listing])["sections"].values()) == size
