"""The cache is only a cache: it never gives old code, and never stops a program."""

import os
import subprocess
import sys

import pytest

from tests.plain import ROOT

SOURCES = {
    "__init__.py": "",
    "limits.py": "MOST = 100\n",
    "steps.py": (
        "from toy.limits import MOST\nfrom treegen.core.jit import inlined\n"
        "@inlined\ndef grown(n):\n    return n + MOST + 1\n"
    ),
    "kernels.py": (
        "from toy.steps import grown\nfrom treegen.core.jit import kernel\n"
        "@kernel\ndef run(n):\n    return grown(n)\n"
    ),
}
REPORT = "import sys; from toy.kernels import run; print(run(0), int('numba' not in sys.modules))"


@pytest.fixture
def toy(tmp_path):
    (tmp_path / "toy").mkdir()
    for name, text in SOURCES.items():
        (tmp_path / "toy" / name).write_text(text, encoding="utf-8")
    return tmp_path / "toy"


def run(toy, before="", **variables):
    """The kernel's result, and whether it came from the cache, without numba."""
    env = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    output = subprocess.check_output(
        [sys.executable, "-B", "-c", before + REPORT],
        cwd=toy.parent,
        env=env | {"PYTHONPATH": str(ROOT)} | variables,
    )
    return tuple(map(int, output.split()))


def test_a_change_in_another_file_renews_the_kernel(toy):
    assert run(toy) == (101, False)
    (toy / "steps.py").write_text(SOURCES["steps.py"].replace("+ 1", "+ 2"), encoding="utf-8")
    assert run(toy) == (102, False)


def test_a_file_that_changes_during_a_run_does_not_keep_the_old_code(toy):
    newer = SOURCES["steps.py"].replace("+ 1", "+ 2")
    program = f"import toy.kernels, pathlib; pathlib.Path('toy/steps.py').write_text({newer!r}); "
    assert [run(toy, program), run(toy)] == [(101, False), (102, False)]


def test_a_change_in_a_table_from_another_package_renews_the_kernel(toy):
    steps = SOURCES["steps.py"].replace("MOST + 1", "TABLE[1000]")
    steps += "import numpy, other\nTABLE = numpy.array(other.TABLE)\n"
    (toy / "steps.py").write_text(steps, encoding="utf-8")
    for middle in (1, 2):
        table = f"TABLE = [0] * 1000 + [{middle}] + [0] * 1000"
        (toy.parent / "other.py").write_text(table, encoding="utf-8")
        assert run(toy) == (middle, False)


def test_code_with_bounds_checks_is_kept_apart(toy):
    assert [run(toy, NUMBA_BOUNDSCHECK="1"), run(toy)] == [(101, False), (101, False)]


def test_a_damaged_file_is_written_again_and_loads_without_a_compiler(toy):
    rules = "import os\nRULES = [(lambda: 0,) for _ in range(99)][os.getpid() % 99]\n"
    (toy / "steps.py").write_text(SOURCES["steps.py"] + rules, encoding="utf-8")
    run(toy)
    (file,) = toy.rglob("*.o")
    whole = file.read_bytes()
    for damaged in (b"", whole[:-1], whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]):
        file.write_bytes(damaged)
        assert run(toy) == (101, False)
    assert run(toy) == (101, True)  # although RULES holds a function at a new address


def test_the_users_folder_serves_a_read_only_package_and_no_folder_is_needed(toy):
    (toy / "__pycache__").touch()  # a file in the way stops even root
    nowhere = str(toy / "__pycache__" / "home")
    assert run(toy, HOME=nowhere, XDG_CACHE_HOME=nowhere) == (101, False)
    home = {"XDG_CACHE_HOME": str(toy.parent / "cache")}
    assert [run(toy, **home), run(toy, **home)] == [(101, False), (101, True)]


@pytest.mark.parametrize("helper_starts", [True, False])
def test_another_process_compiles_ahead_if_it_can(toy, helper_starts):
    program = (
        "import sys, toy.kernels, treegen.core.jit as jit\n"
        f"sys.executable += '' if {helper_starts} else '-missing'\n"
        "jit.compile_ahead((toy.kernels.run, 5), jobs=2)\n"
    )
    assert run(toy, program) == (101, helper_starts)


def test_a_program_can_still_use_numba_itself(toy):
    program = (
        "import numba, toy.kernels\n"
        "own = numba.njit(lambda n: min(n * 3 + 1 >> 1 & 7, int(n)))\n"
        "assert toy.kernels.run(0) == 101 and own(50) == own.py_func(50)\n"
    )
    assert run(toy, program) == (101, False)


def test_a_failed_write_leaves_no_old_code_in_use(toy):
    pytest.importorskip("resource")
    run(toy)
    (toy / "limits.py").write_text("MOST = 200\n", encoding="utf-8")
    small_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); "
    assert [run(toy, small_disk), run(toy)] == [(201, False), (201, False)]
