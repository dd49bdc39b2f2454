"""A list becomes a Lexicon. `forms` finds a file's entries, and `words` cleans them."""
