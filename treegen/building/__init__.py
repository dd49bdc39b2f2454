"""From a lexicon to a file: `driver` runs the stages, and `pruning` is one of them."""
