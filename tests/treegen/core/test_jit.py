"""What is not compiled is refused, and threads keep to the cores that they may use."""

import os
import subprocess
import sys

import pytest

from tests.plain import ROOT
from treegen.core.jit import cores, step


def test_a_step_called_from_python_raises():
    with pytest.raises(TypeError, match="call it from a kernel"):
        step(lambda n: n + 1)(1)


def test_a_build_with_the_compiler_off_says_so(tmp_path):
    words, out = ROOT / "data" / "example-words.txt", tmp_path / "trees"
    command = [sys.executable, "-m", "treegen", "build", "--words", words, "--out", out]
    env = os.environ | {"NUMBA_DISABLE_JIT": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    run = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert run.returncode > 0 and not out.exists()
    assert "NUMBA_DISABLE_JIT is set" in run.stderr and "Traceback" not in run.stderr


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="no CPU affinity here")
def test_cores_are_those_of_the_affinity():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert (cores(None), cores(3)) == (1, 3)
    finally:
        os.sched_setaffinity(0, allowed)
