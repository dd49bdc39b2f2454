"""From a lexicon to a file. `driver` runs the stages; read it first."""
