"""A coached table against a trained one, in games that the Python player plays."""

import numpy as np
import pytest

import player
import treegen
from tests import plain
from treegen.building.contents import assemble
from treegen.building.options import Options
from treegen.fallback.coach import coached
from treegen.fallback.train import train
from treegen.format.container import pack


@pytest.mark.parametrize("lives", [None, 6])
def test_coaching_improves_what_it_is_asked_to(lives):
    lexicon = treegen.read_words(lengths=[5], top=500, weights="uniform")
    starts, told = {5: np.zeros(len(lexicon), np.uint64)}, []

    def cost(fallback):
        guess = player.load(pack(assemble(lexicon, {}, fallback, Options(jobs=1)))).guess
        misses = [plain.misses(guess, word) for word in lexicon.weights()]
        return sum(count >= lives for count in misses) if lives else sum(misses)

    trained = train(lexicon, 600, starts=starts)
    table = coached(lexicon, 600, starts, lives, 12_000, told.append)
    assert len(table.packed()) == len(trained.packed())
    assert cost(table) < 0.97 * cost(trained)
    assert told == sorted(told) and told[-1] == 1
    again = coached(lexicon, 600, starts, lives, 12_000, told.append)
    assert again.packed() == table.packed()
