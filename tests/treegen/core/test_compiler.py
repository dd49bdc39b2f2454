"""A compiled kernel does what its Python does."""

import threading
from concurrent.futures import CancelledError
from typing import NamedTuple

import numpy as np
import pytest

from treegen.core import lanes
from treegen.core.jit import kernel, step
from treegen.core.native import count_bits, lowest_bit


class Inner(NamedTuple):
    flag: bool
    records: np.ndarray
    pair: tuple


class Outer(NamedTuple):
    small: np.int8
    inner: Inner
    scale: float
    mask: np.uint64


@kernel
def gathered(outer, grid, single):
    outer.inner.records[1]["count"] = outer.small * outer.inner.pair[1]
    corner = grid[1, 2] * outer.scale + single
    return not outer.inner.flag, corner, outer.mask, outer.small, grid.size


@pytest.mark.parametrize("view", [np.array, np.transpose, lambda grid: grid[::-1, ::2]])
def test_arguments_and_results_of_every_kind(view):
    grid = view(np.arange(30.0).reshape(5, 6))
    records = np.zeros(2, [("tag", "u1"), ("count", "i4")])
    outer = Outer(np.int8(-3), Inner(False, records, (1, -7)), 0.5, np.uint64(2**64 - 2))
    found = gathered(outer, grid, np.float32(0.25))
    assert records.tolist() == [(0, 0), (0, 21)]
    assert found == gathered.function(outer, grid, np.float32(0.25))


@step
def descended(cells, depth):
    if depth == 0:
        raise CancelledError
    if depth == len(cells):
        raise IndexError("past the end")
    return 0 if cells[depth] else 1 + turned(cells, depth + 1)


@step
def turned(cells, depth):
    return 0 if depth < 0 else descended(cells, depth)


@kernel
def walk(cells, depth):
    return descended(cells, depth)


def test_steps_call_each_other_and_raise():
    assert walk(np.array([0, 0, 0, 1]), 1) == 2
    with pytest.raises(IndexError, match="past the end"):
        walk(np.zeros(4, int), 1)
    with pytest.raises(CancelledError):
        walk(np.zeros(4, int), 0)


@kernel
def wait_for(flags):
    flags[0] = 1
    while not flags[1]:
        flags[flags[2]] = 1  # it might be flags[1], so that is read each time


def test_python_runs_while_a_kernel_does():
    flags = np.zeros(3, np.int64)
    wait_for(np.array([0, 1, 0]))
    thread = threading.Thread(target=wait_for, args=[flags], daemon=True)
    thread.start()
    while not flags[0]:
        thread.join(0.001)
    flags[1] = 1
    thread.join(60)
    assert not thread.is_alive()


@pytest.mark.parametrize("value", [b"ab", "ab", [1], None])
def test_other_arguments_are_refused(value):
    with pytest.raises(TypeError, match="a kernel takes no"):
        walk(value, 1)


LARGE = np.arange(1 << 18)


def test_code_that_would_not_run_in_another_process_is_refused():
    with pytest.raises(TypeError, match="which no kernel may"):
        kernel(lambda at: LARGE[at])(1)


@kernel
def by_lanes(rows, mask):
    row = lanes.load(rows, 0) * 3 - lanes.load(rows, 1) & lanes.of_bits(rows, mask)
    small = lanes.at_most(lanes.narrowed(row) >> 1, 200)
    lanes.store(rows, 2, lanes.at_least(small, 0))
    bits = count_bits(mask), lowest_bit(np.int64(mask))
    return lanes.total(lanes.widened(small)), lanes.greatest(small + 1), bits[0], bits[1]


@pytest.mark.parametrize("width", [32, 64])
def test_instructions_do_what_numpy_does(width):
    numbers = np.random.default_rng(width).integers(256, size=(3, width), dtype=np.uint8)
    rows, expected = lanes.as_rows(numbers), lanes.as_rows(numbers)
    mask = np.uint64(0x7123456789ABCDE8)
    assert by_lanes(rows, mask) == by_lanes.function(expected, mask)
    assert rows.tobytes() == expected.tobytes()
