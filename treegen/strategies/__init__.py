"""A lexicon becomes a tree. `catalogue` describes every strategy, and `search` proves."""
