import math

import numpy as np
import pytest

import treegen

WORDS = {"cat": 4, "cot": 2, "dot": 1}
WRONG = {
    "strategy": ["quickest", ["entropy"]],
    "lives": [0, 65, 3.0, "3", True],
    "effort": [0, math.nan, math.inf, "2"],
    "prove": ["no"],
    "time_limit": [-1, math.nan],
    "memory": [0, "2G"],
    "checkpoint": [3],
    "jobs": [0, 1.5],
    "fallback": [-1, 1e3],
    "unknown_share": [2, math.nan],
    "max_bytes": [-1, "24K"],
}


@pytest.mark.parametrize(("name", "values"), WRONG.items())
def test_a_wrong_argument_is_named(name, values):
    for value in values:
        with pytest.raises(treegen.TreegenError, match=name.replace("_", "-")):
            treegen.build(WORDS, **{"strategy": "safest", name: value})


def test_numpy_values_build_the_same_file():
    options = {"lives": 3, "effort": 2.0, "prove": True, "max_bytes": 9000, "strategy": "safest"}
    from_numpy = {name: np.array(value)[()] for name, value in options.items()}
    assert treegen.build(WORDS, **from_numpy) == treegen.build(WORDS, **options)


def test_a_misspelt_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="live"):
        treegen.build(WORDS, live=3)
