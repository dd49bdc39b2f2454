"""The column names that say what a column holds."""

import re


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


WORD = _names(
    "word words term terms token lemma headword wordform entry phrase phrases secret secrets "
    "answer answers ngram unigram wort wörter mot mots palabra palabras parola palavra woord "
    "ord słowo slovo слово kelime λέξη"
)
WEIGHT = _names(
    "count counts freq frequency frequencies weight weights occurrences wordcount freqcount "
    "probability anzahl häufigkeit fréquence frecuencia frequenza частота"
)
RANK = _names("rank ranking rang")
NOT_WEIGHT = RANK | _names(
    "id index no nr position length len letters lettercount syllables grade level difficulty "
    "year date"
)
NO_VALUE = _names("nan inf infinity na null none nil unknown value ref")
TOTAL = _names("total totals sum grandtotal summe gesamt totale итого")


def key(name: str) -> str:
    """A name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", name.lower()) or name


def is_rank(name: str) -> bool:
    """True also of "Frequency Rank" and "freq_rank"."""
    return key(name).startswith("rank") or key(name).endswith(tuple(RANK))


def is_logarithm(name: str) -> bool:
    return key(name).startswith(("zipf", "log", "lg"))


def are_word_and_weight(names: list[str]) -> bool:
    return len(names) == 2 and key(names[0]) in WORD and key(names[1]) in WEIGHT


def are_column_names(names: list[str]) -> bool:
    keys = set(map(key, names))
    return len(names) <= 4 and bool(keys & WORD and keys & (WEIGHT | RANK))
