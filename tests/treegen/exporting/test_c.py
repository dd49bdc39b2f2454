"""The C player's builds, sizes and safety."""

import pytest

import treegen
from benchmarks.embedding import BUILDS, C_PLAYER, CORTEX_M0, EXTRAS, cortex_stack, footprint, run
from tests.toolchains import tool
from tests.treegen.exporting.players import DRIVERS, MIX, STRICT, reference_guesses

COMPILERS = [
    ["gcc", "-std=c99", "-O1", "-Wconversion", "-Wshadow"],
    ["g++", "-x", "c++", "-std=c++11"],
    ["avr-gcc", "-std=c99", "-mmcu=atmega328p", "-Os"],
    [*CORTEX_M0, "-std=c99"],
]


@pytest.mark.parametrize("compiler", COMPILERS, ids=lambda command: command[0])
def test_every_build_is_free_of_warnings(compiler, samples, tmp_path):
    treegen.export(samples("pruned").data, "c", tmp_path)
    command = [tool(compiler[0]), *compiler[1:], *STRICT, "-c"]
    for flags in [
        *BUILDS.values(),
        [*EXTRAS, "-DHANGMAN_READ=my_read"],
        [*EXTRAS, *BUILDS["words only"]],
    ]:
        run(*command, *flags, "hangman.c", "hangman_data.c", folder=tmp_path)
    if compiler[0] in ("gcc", "g++"):
        run(*command, "hangman_example.c", folder=tmp_path)
    assert (tmp_path / "hangman.o").stat().st_size


def test_sizes_on_cortex_m0(tmp_path):
    tool("arm-none-eabi-gcc")
    words, full = (footprint(CORTEX_M0, BUILDS[name], tmp_path) for name in ("words only", "full"))
    assert words.code <= 2700 and full.code <= 5000
    assert words.state == full.state <= 184
    assert words.globals == full.globals == 0
    assert 0 < cortex_stack(BUILDS["words only"], tmp_path) <= 192


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [[], [*EXTRAS, "-DHANGMAN_READ=flaky_read"], ["-Os", *BUILDS["words only"]]],
    ids=["full", "failing reads", "words only"],
)
def test_fuzz_under_sanitizers(flags, samples, tmp_path):
    sanitize = ["-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    sources = [DRIVERS / "fuzz.c", C_PLAYER / "hangman.c", f"-I{C_PLAYER}"]
    run(tool("gcc"), *sanitize, *flags, *sources, "-o", tmp_path / "fuzz")
    files = [samples(name).data for name in ("pruned", "pairs", "no odds", "folded", "wide")]
    for seed, data in enumerate(files + [MIX] * 2 * (EXTRAS[0] in flags)):
        (tmp_path / "file").write_bytes(data)
        counts = run(tmp_path / "fuzz", tmp_path / "file", str(seed), "200").split()
        letters, finished, bad_file, _, bad_board, failed_reads = map(int, counts)
        assert min(letters, finished, bad_file, bad_board) > 15
        assert bool(failed_reads) == ("-DHANGMAN_READ=flaky_read" in flags)


def test_two_exports_link_into_one_cpp_program(samples, tmp_path):
    files = {"en": samples("plain"), "Ru2": samples("cyrillic")}
    for name, sample in files.items():
        treegen.export(sample.data, "c", tmp_path, name=name)
    (tmp_path / "main.cpp").write_text(
        """
        #include <cstdio>
        #include "en.h"
        #include "Ru2.h"
        int main() {
            en_player en;
            Ru2_player ru;
            if (en_open(&en, en_data, EN_DATA_SIZE) || en_check(&en)) return 1;
            if (Ru2_open(&ru, Ru2_data, RU2_DATA_SIZE) || Ru2_check(&ru)) return 1;
            std::printf("%d %d", (int)en_guess(&en, "____", ""), (int)Ru2_guess(&ru, "____", ""));
        }""",
        "utf-8",
    )
    run(tool("gcc"), "-c", "en.c", "en_data.c", "Ru2.c", "Ru2_data.c", folder=tmp_path)
    run(tool("g++"), "main.cpp", *tmp_path.glob("*.o"), "-o", "both", folder=tmp_path)
    expected = [reference_guesses(s.data, [s.alphabet[:4]])[0][0] for s in files.values()]
    assert [chr(int(code)) for code in run(tmp_path / "both").split()] == expected


def test_calls_out_of_turn_and_bad_utf8_give_errors(samples, tmp_path):
    treegen.export(samples("plain").data, "c", tmp_path)
    sources = [DRIVERS / "contract.c", "hangman.c", "hangman_data.c"]
    run(tool("gcc"), "-I.", *sources, "-o", "contract", folder=tmp_path)
    assert run(tmp_path / "contract") == "ok\n"
