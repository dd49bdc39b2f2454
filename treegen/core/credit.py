"""The attribution that the licences of our data ask trees to carry, in full and in short."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from player.terminal import printable

# What a terminal obeys, and what turns the text after it around. A credit may have several lines.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Credit:
    """A list's attribution. A small file keeps `short`, which `full_credit` writes out again."""

    full: str = ""
    short: str = ""

    @classmethod
    def of(cls, text: str) -> "Credit":
        """The credit that a text gives, in either form."""
        full = short = full_credit(text)
        for source in _SOURCES:
            short = short.replace(source.full, source.short)
        return cls(full, short)


# Files that people keep hold these short forms, so none may be reworded.
WORDFREQ = Credit(
    full=(
        "Built from word frequencies in wordfreq 3.1.1 by Robyn Speer "
        "(https://github.com/rspeer/wordfreq), and shared under the same licence, CC BY-SA 4.0 "
        "(https://creativecommons.org/licenses/by-sa/4.0/). Its sources include Google Books "
        "Ngrams, the Leeds Internet Corpus, Wikipedia, ParaCrawl, OpenSubtitles, and the freely "
        "available SUBTLEX lists by Marc Brysbaert et al."
    ),
    short="From wordfreq (Robyn Speer; SUBTLEX), CC BY-SA 4.0",
)
DICTIONARIES = Credit(
    full=(
        "Words and weights also draw on SCOWL (Copyright 2000-2011 by Kevin Atkinson, "
        "http://wordlist.sourceforge.net/) and WordNet 3.0 (Copyright 2006 by Princeton "
        "University, all rights reserved, https://wordnet.princeton.edu/), each under its own "
        "permissive licence and provided as is; and on GeoNames (https://www.geonames.org/), the "
        "Lancaster Sensorimotor Norms (Lynott et al., 2020) and the Glasgow Norms (Scott et al., "
        "2019), under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/)."
    ),
    short="+ SCOWL, WordNet, GeoNames et al.",
)
MEANINGS = Credit(
    full="Weights also draw on the models all-MiniLM-L6-v2 (Sentence Transformers) and "
    "SmolLM2-360M (Hugging Face), under Apache 2.0 (https://www.apache.org/licenses/LICENSE-2.0).",
    short="+ MiniLM, SmolLM2",
)
TRANSLATIONS = Credit(
    full=(
        "Words and weights also draw on Wiktionary, by its contributors (CC BY-SA 3.0), and other "
        "wordnets, as linked to WordNet 3.0 (Copyright 2006 by Princeton University) by the Open "
        "Multilingual Wordnet (Bond and Foster, 2013); on the Unicode CLDR (Copyright 1991-2022 "
        "Unicode, Inc.); and in some languages on a spelling dictionary. Each is under its own "
        "licence and provided as is."
    ),
    short="+ Wiktionary, OMW, CLDR et al.",
)
_SOURCES = (WORDFREQ, DICTIONARIES, MEANINGS, TRANSLATIONS)


def full_credit(text: str | None) -> str:
    """A file's credit with each short form written out. Control characters are spelt out too."""
    text = _CONTROLS.sub(lambda found: printable(found[0]), text or "")
    for source in _SOURCES:
        text = text.replace(source.short, source.full)
    return text


def joint_credit(credits: Iterable[Credit]) -> Credit:
    """The credit of a list that was made from several, with each source named once."""
    texts = [credit.full for credit in credits]
    ours = [source.full for source in _SOURCES if any(source.full in text for text in texts)]
    for full in ours:
        texts = [text.replace(full, "").strip() for text in texts]
    return Credit.of(" ".join(dict.fromkeys(filter(None, ours + texts))))
