from treegen.core.lexicon import Words  # STUB

distinct = Words.distinct
