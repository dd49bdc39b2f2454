"""Lists become the chance of each secret.

    lists -> each read by `wordlist` -> weighed by counts or by a prior -> mixed -> Lexicon

`chosen` weighs words by their `features`, with the coefficients of a `prior_file`, which
`prior_fit` finds. `mixing` gives each list its share, and `leaving_out` says what to drop.
"""

from treegen.weighing.mixing import Part
from treegen.weighing.weighed import read_secrets, read_words

__all__ = ["Part", "read_secrets", "read_words"]
