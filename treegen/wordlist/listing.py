"""Write a Lexicon out as a plain list."""

from collections.abc import Iterator

from treegen.core.lexicon import Lexicon
from treegen.core.wording import counted

_BLOCK = 10_000


def summary(lexicon: Lexicon) -> str:
    letters = lexicon.alphabet.letters
    return f"{counted(len(lexicon), 'word')} in {counted(len(letters), 'letter')}: {letters}"


def listing(lexicon: Lexicon) -> Iterator[str]:
    """Blocks of `word<TAB>weight` lines, heaviest first and then alphabetical."""
    weights = lexicon.weights()
    words = sorted(sorted(weights), key=weights.__getitem__, reverse=True)
    for start in range(0, len(words), _BLOCK):
        yield "".join(f"{word}\t{weights[word]}\n" for word in words[start : start + _BLOCK])
