from treegen.wordlist.languages import BLOCKED as BLOCKED  # STUB
from treegen.wordlist.languages import blocked_words as blocked_words
