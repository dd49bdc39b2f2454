"""Lists become the chance of each secret. `reading.py` is the whole way, and the place to start."""

from treegen.weighing.combining import Lists as Lists
from treegen.weighing.combining import Part as Part
from treegen.weighing.combining import as_parts as as_parts
from treegen.weighing.combining import combine as combine
from treegen.weighing.reading import Secrets as Secrets
from treegen.weighing.reading import as_lexicon as as_lexicon
from treegen.weighing.reading import read_secrets as read_secrets
from treegen.weighing.reading import read_words as read_words
from treegen.weighing.reading import reread as reread
from treegen.wordlist.entries import Source as Source
