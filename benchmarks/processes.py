"""Time whole processes."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    megabytes: float


def python(*arguments: object, env: Mapping[str, str] | None = None) -> Run:
    return timed(sys.executable, *arguments, env=env)


def timed(*command: object, env: Mapping[str, str] | None = None) -> Run:
    """The wall time and peak memory of one process, which must succeed."""
    started = time.perf_counter()
    with subprocess.Popen(
        [*map(str, command)],
        env={**os.environ, **(env or {})},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    ) as process:
        assert process.stderr
        said = process.stderr.read().decode(errors="replace")
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}\n{said}")
    return Run(time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6)


def median(runs: int, *arguments: object) -> Run:
    return sorted(python(*arguments) for _ in range(runs))[runs // 2]


def building(out: object, *options: object) -> tuple[object, ...]:
    """The arguments that make `python` run a build."""
    return ("-m", "treegen", "build", "--quiet", "--out", out, *options)
