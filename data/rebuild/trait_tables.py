"""Rebuild data/traits/ and its licences. data/NOTICE.md has the command, and what it needs."""

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import english_traits
import numpy as np
import translated_traits
from english_traits import Traits

from treegen.core.resources import DATA
from treegen.weighing.traits import FULL, TABLES, Bytes
from treegen.wordlist.languages import Language, find_language

_NOTICES = DATA / "licences" / "dictionaries"


@click.command()
@click.argument("nltk_data", type=click.Path(exists=True, path_type=Path))
@click.argument("only", nargs=-1)
def main(nltk_data: Path, only: tuple[str, ...]) -> None:
    """NLTK_DATA is the folder that holds corpora/. ONLY names languages, by default them all."""
    codes = tomllib.loads((DATA / "languages.toml").read_text(encoding="utf-8"))["languages"]
    others = [find_language(code) for code in codes if code != "en"]
    sources = translated_traits.Sources(nltk_data / "corpora", others)
    for language in map(find_language, only or codes):
        if language.code == "en":
            _save(language, english_traits.TRAITS, english_traits.english_traits(), {})
        else:
            _save(language, translated_traits.TRAITS, *sources.traits(language))
            notice = sources.notice(language)
            (_NOTICES / f"{language.code}.txt").write_text(notice, encoding="utf-8", newline="\n")


def _save(language: Language, names: Sequence[str], words: Traits, endings: Traits) -> None:
    """In the layout that treegen/weighing/traits.py reads."""
    letters = sorted(language.letters + language.accented)
    index = {letter: at for at, letter in enumerate(letters)}

    def columns(found: Traits) -> Bytes:
        rows = [
            [*map(index.get, text), *(round(FULL * traits.get(name, 0)) for name in names)]
            for text, traits in sorted(found.items())
        ]
        return np.ascontiguousarray(np.array(rows, np.uint8).T)

    groups: dict[int, Traits] = defaultdict(dict)
    for word, traits in words.items():
        groups[len(word)][word] = traits
    arrays: dict[str, Any] = {"letters": letters, "traits": names}
    arrays |= {str(length): columns(group) for length, group in sorted(groups.items())}
    if endings:
        arrays["endings"] = columns(endings)
    path = TABLES / f"{language.code}.npz"
    np.savez_compressed(path, **arrays)
    print(f"{path.name}: {len(words):,} words in {path.stat().st_size:,} bytes", flush=True)


if __name__ == "__main__":
    main()
