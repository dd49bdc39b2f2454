from treegen.wordlist.entries import naming as naming
from treegen.wordlist.forms import read_entries as read_entries
