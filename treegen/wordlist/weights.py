import numpy as np  # STUB

from treegen.wordlist.entries import Counts


def zipf(ranks: Counts) -> Counts:
    return (720_720_000_000 // ranks).astype(np.int64)
