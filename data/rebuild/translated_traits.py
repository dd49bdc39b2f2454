"""What can be known of a word in any language, mostly from the English senses that it translates.

The senses come from the Open Multilingual Wordnet and its extension from Wiktionary and the CLDR,
as NLTK's data holds them. Emoji names and spelling dictionaries come from Debian.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import langcodes
import wordnet
from english_traits import Traits
from spylls.hunspell import Dictionary as Speller

from treegen.weighing.traits import ENDING
from treegen.wordlist.corpus import read_corpus
from treegen.wordlist.languages import Language
from treegen.wordlist.spelling import Spelling

_TOPICS = {5: "animal", 6: "artifact", 13: "food", 17: "natural", 20: "plant"}
TRAITS = (
    *("translated", "wiktionary", "noun", "verb", "adj", "proper", *_TOPICS.values()),
    *("widespread", "universal", "emoji_keyword", "emoji_name"),
    *("stem", "unchecked", "possible_ending", "noun_ending"),
)

_ANNOTATIONS = Path("/usr/share/unicode/cldr/common/annotations")
_HUNSPELL = Path("/usr/share/hunspell")
_DEBIAN_COPYRIGHT = "/usr/share/doc/hunspell-{}/copyright"
_APACHE = Path("/usr/share/common-licenses/Apache-2.0")

# Where a source's code is not the usual one of ISO 639-3, or for the CLDR our own.
_WIKTIONARY_CODES = {"ar": "arb", "fil": "tgl", "ms": "zsm", "sh": "hbs"}
_WORDNET_CODES = _WIKTIONARY_CODES | {"sh": "hrv"}
_CLDR_CODES = {"nb": "no", "sh": "hr"}
# The folders of the wordnets, and the spelling dictionaries, whose licences let a tree be under
# CC BY-SA. That leaves out the French wordnet, and the dictionaries of most languages.
_WORDNETS = "arb bul dan ell fin heb hrv isl ita mcr msa nld nor pol por ron slk slv swe"
_SPELLERS = {"lt": "lt_LT", "pl": "pl_PL", "ru": "ru_RU"}
_BY_ADDRESS = {  # these hold only a long legal code, of which an address will do
    "isl": "https://creativecommons.org/licenses/by/3.0/",
    "nld": "https://creativecommons.org/licenses/by-sa/4.0/",
}
_SMOOTHING = 20  # words, by which an ending is taken to be like its own shorter ending


class Sources:
    def __init__(self, corpora: Path, languages: list[Language]) -> None:
        self._corpora = corpora
        self._synsets = wordnet.synsets(corpora / "wordnet")
        # Wiktionary's editors translate everyday things first.
        self._translations = Counter(
            sense
            for language in languages
            for sense in {sense for sense, _ in _lemmas(self._extended(language, "wikt"))}
        )

    def traits(self, language: Language) -> tuple[Traits, Traits]:
        """Of the headwords as they are written, and of the endings."""
        spellings = _Spellings(language)
        found: Traits = defaultdict(dict)
        senses = defaultdict(set)
        extended = [self._extended(language, part) for part in ("wikt", "cldr")]
        for path in extended + self._wordnets(language):
            for sense, lemma in _lemmas(path):
                if sense in self._synsets and (word := spellings.add(lemma)):
                    senses[word].add(sense)
                    if path in extended:
                        found[word]["wiktionary"] = 1
        for word, its_senses in senses.items():
            found[word] |= self._of_senses(its_senses)
        for text, trait in _emoji(language):
            if word := spellings.add(text):
                found[word] |= {"emoji_keyword": 1, trait: 1}
        for stem in _stems(language):
            if (word := spellings.add(stem)) and word not in senses:
                found[word]["stem"] = 1

        nouns = {word for word in senses if found[word]["noun"]}
        corpus = read_corpus(language.code, fold_accents=True).weights()
        endings = _endings(nouns, nouns | corpus.keys())
        for traits in endings.values():
            traits["unchecked"] = language.code not in _SPELLERS
        for word in found.keys() - senses.keys():
            found[word] |= endings.get(word[-ENDING:], {})
        return {text: found[word] for text, word in spellings.plain.items()}, endings

    def _of_senses(self, senses: set[str]) -> dict[str, float]:
        synsets = [self._synsets[sense] for sense in senses]
        counts = Counter(synset.part for synset in synsets)
        counts["proper"] = sum(synset.proper for synset in synsets)
        traits = {name: counts[name] / len(synsets) for name in ("noun", "verb", "adj", "proper")}
        for topic, name in _TOPICS.items():  # one such sense among several is reason enough
            traits[name] = math.sqrt(sum(s.topic == topic for s in synsets) / len(synsets))
        languages = max(self._translations[sense] for sense in senses)
        traits |= {"widespread": _ramp(languages, 5, 20), "universal": _ramp(languages, 20, 35)}
        return traits | {"translated": 1}

    def notice(self, language: Language) -> str:
        """The credit and the licences of the sources that are this language's own."""
        texts = [
            f"The {language.name} words and weights are derived from these sources, and changed: "
            "only some of their\nheadwords are kept, in lower case, with a few rounded numbers "
            "for each.",
            "Wiktionary, by its contributors, https://www.wiktionary.org/, under CC BY-SA 3.0,\n"
            "https://creativecommons.org/licenses/by-sa/3.0/. It was linked to WordNet by Francis "
            "Bond and\nRyan Foster (2013), Linking and extending an open multilingual wordnet.",
        ]
        for path in self._wordnets(language):
            name, _, address, licence = _lines(path)[0].lstrip("# ").split("\t")
            terms = _BY_ADDRESS.get(path.parent.name) or "\n".join(_lines(path.parent / "LICENSE"))
            texts.append(f"{name}, {address}. Licence: {licence.strip()}\n\n{terms.strip()}")
        if language.code in _SPELLERS:
            texts.append(_speller_notice(language.code))
        return "\n\n----\n\n".join(texts) + "\n"

    def _extended(self, language: Language, part: str) -> Path:
        code = _iso(language, _WIKTIONARY_CODES if part == "wikt" else _WORDNET_CODES)
        return self._corpora / "extended_omw" / part / f"wn-{part}-{code}.tab"

    def _wordnets(self, language: Language) -> list[Path]:
        paths = self._corpora.glob(f"omw-1.4/*/wn-data-{_iso(language, _WORDNET_CODES)}.tab")
        return sorted(path for path in paths if path.parent.name in _WORDNETS.split())


class _Spellings:
    """Headwords as they are written, each with its spelling without accents."""

    def __init__(self, language: Language) -> None:
        self.plain: dict[str, str] = {}
        self._letters, self._accented = set(language.letters), set(language.accented)
        self._folded, self._unfolded = Spelling(language, True), Spelling(language, False)

    def add(self, text: str) -> str | None:
        """Its plain spelling, if it is one word in the language's letters and no acronym."""
        text = unicodedata.normalize("NFC", text.strip())
        word, written = ("".join(map(how.play, text)) for how in (self._folded, self._unfolded))
        if not word or not set(word) <= self._letters or text.isupper():
            return None
        if set(written) <= self._letters | self._accented:
            self.plain[written] = word
        if written not in self.plain or len(written) != len(word):  # stress marks; œ
            self.plain[word] = word
        return word


def _iso(language: Language, codes: dict[str, str]) -> str:
    code = str(language.code)
    return codes.get(code) or langcodes.Language.get(code).to_alpha3()


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def _lemmas(path: Path) -> Iterator[tuple[str, str]]:
    """A sense and a word for it. The CLDR's part lacks a language or two."""
    for sense, kind, lemma, *_ in (
        line.split("\t") for line in (_lines(path) if path.exists() else ()) if "lemma\t" in line
    ):
        if kind.endswith("lemma"):
            yield sense.replace("-s", "-a"), lemma  # WordNet files satellites with the adjectives


def _emoji(language: Language) -> Iterator[tuple[str, str]]:
    """What has an emoji is what people can picture."""
    path = _ANNOTATIONS / f"{_CLDR_CODES.get(str(language.code), language.code)}.xml"
    for annotation in ElementTree.parse(path).iter("annotation"):
        for text in (annotation.text or "").split("|"):
            yield text, "emoji_name" if annotation.get("type") == "tts" else "emoji_keyword"


def _stems(language: Language) -> list[str]:
    """Those that take affixes, as the rest are mostly irregular forms and abbreviations."""
    if language.code not in _SPELLERS:
        return []
    speller = Speller.from_files(str(_HUNSPELL / _SPELLERS[language.code]))
    return [word.stem for word in speller.dic.words if word.flags]


def _speller_notice(code: str) -> str:
    """Its paragraph of Debian's copyright file, and the text of the licence that we take."""
    paragraphs = Path(_DEBIAN_COPYRIGHT.format(code)).read_text(encoding="utf-8").split("\n\n")
    own = next(p for p in paragraphs if p.startswith(f"Files: dictionaries/{_SPELLERS[code]}/*"))
    licence = re.findall("License: .*", own)[0]
    texts = [p for p in paragraphs if p.startswith(f"{licence}\n")]
    if "Apache-2.0" in licence:
        texts = [_APACHE.read_text(encoding="utf-8").rstrip()]
    return "\n\n".join(["The stems of LibreOffice's spelling dictionary:", own, *texts])


def _endings(nouns: set[str], words: set[str]) -> Traits:
    """How much likelier than usual each ending makes a word to be a noun's headword."""

    def count(some: set[str]) -> Counter[str]:
        return Counter(w[-n:] for w in some for n in range(1, ENDING + 1) if n < len(w))

    of_nouns, of_words, usual = count(nouns), count(words), len(nouns) / len(words)
    found: Traits = {}
    for ending in {word[-ENDING:] for word in words if len(word) >= ENDING}:
        share = usual
        for part in (ending[-n:] for n in range(1, ENDING + 1)):
            share = (of_nouns[part] + _SMOOTHING * share) / (of_words[part] + _SMOOTHING)
        lift = math.log10(share / usual)
        found[ending] = {"possible_ending": _ramp(lift, -2, 0), "noun_ending": _ramp(lift, 0, 1)}
    return found


def _ramp(value: float, low: float, high: float) -> float:
    """In twentieths, which is as fine as matters and compresses well."""
    return round(20 * min(max((value - low) / (high - low), 0), 1)) / 20
