"""What is known of each language: its profile in data/languages.toml, and its block list."""

import json
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from treegen.core.errors import TreegenError
from treegen.core.resources import DATA
from treegen.wordlist.entries import quote

BLOCKED = DATA / "blocked-words.json"


class Language(NamedTuple):  # the fields are described at the top of the data file
    code: str | None = None
    name: str = ""
    letters: str = ""
    vowels: str = ""
    accented: str = ""
    fold_accents: bool = True
    folds: Mapping[str, str] = {}
    wordfreq_folds: Mapping[str, str] = {}
    silent: str = ""
    dotless_i: bool = False
    direction: str = "ltr"


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((DATA / "languages.toml").read_text(encoding="utf-8"))


def find_language(name: str | None) -> Language:
    """The profile for a code such as `de` or `pt-BR`; for None, one that assumes little."""
    data = _data()
    if name is None:
        return Language(**data["unstated"])
    code = re.split("[-_]", str(name).strip().lower())[0]
    code, profiles = data["aliases"].get(code, code), data["languages"]
    if code in data["unsupported"]:
        raise TreegenError(
            f"{data['unsupported'][code]} is not written in an alphabet of up to 64 letters: "
            "a list of your own can be read without --language, if it is spelt in one"
        )
    if code not in profiles:
        known = " ".join(profiles)
        raise TreegenError(f"--language {quote(str(name))} is unknown: choose from {known}")
    return Language(code, **profiles[code])


def usual_letters(letters: str) -> str:
    """The whole of the alphabet that most of these letters are from, such as a to z; or none."""
    for code in _data()["usual"]:
        usual = find_language(code).letters
        if 2 * len(set(letters) & set(usual)) > len(letters):
            return usual
    return ""


def blocked_words(code: str | None) -> list[str]:
    """A language's slurs and obscenities, by default the English ones. Some have no list."""
    lists: dict[str, list[str]] = json.loads(BLOCKED.read_text(encoding="utf-8"))
    return lists.get(code or "en", [])
