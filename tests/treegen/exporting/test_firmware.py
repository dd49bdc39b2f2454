"""What an export says of flash, against the real toolchains."""

import re

import pytest

import treegen
from benchmarks.embedding import ATMEGA328P, CORTEX_M0, build_sketch, footprint
from tests.toolchains import tool
from tests.treegen.exporting.players import GOLDEN, padded


@pytest.mark.parametrize("name", ["english", "russian", "mix"])
def test_the_note_gives_the_sizes_that_the_compilers_do(name, tmp_path):
    tool("arduino-builder"), tool("arm-none-eabi-gcc")
    file = GOLDEN / f"{name}.msgpack"
    (note,) = treegen.export(file, "arduino", tmp_path).notes
    said = [int(figure.replace(",", "")) for figure in re.findall(r"\b\d[\d,]+", note)]
    header = (tmp_path / "hangman/src/hangman.h").read_text("utf-8")
    flags = [f"-D{setting}=1" for setting in re.findall(r"#define (HANGMAN_M\w+) 1", header)]
    code = [footprint(compiler, flags, tmp_path).code for compiler in (CORTEX_M0, ATMEGA328P)]
    sketch = build_sketch(file, tmp_path)
    assert said[0] == sketch.flash - sketch.code
    assert said[1:3] == pytest.approx(code, abs=100)
    assert said[3:] == pytest.approx([sketch.flash, sketch.flash_limit], abs=40)


def test_it_says_when_an_uno_is_too_small(samples, tmp_path):
    data = padded(samples("plain").data, 26_000)
    (for_c,) = treegen.export(data, "c", tmp_path / "c").notes
    (for_arduino,) = treegen.export(data, "arduino", tmp_path / "arduino").notes
    assert "Uno" not in for_c and "will not fit an Uno" in for_arduino
    assert not treegen.export(data, "python", tmp_path / "python").notes
