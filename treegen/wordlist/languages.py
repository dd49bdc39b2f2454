"""What is known about each language: the profiles in data/languages.toml."""

import re
import tomllib
from collections.abc import Mapping
from typing import NamedTuple

from treegen.core.errors import TreegenError
from treegen.core.resources import DATA
from treegen.wordlist.notes import quote


class Language(NamedTuple):  # the fields are described at the top of the data file
    code: str | None = None
    name: str = ""
    letters: str = ""
    accented: str = ""
    folds: Mapping[str, str] = {}
    wordfreq_folds: Mapping[str, str] = {}
    silent: str = ""
    fold_accents: bool = False
    dotless_i: bool = False


def find_language(name: str | None) -> Language:
    """The profile for a code such as `de` or `pt-BR`; for None, one that assumes nothing."""
    if name is None:
        return Language()
    data = tomllib.loads((DATA / "languages.toml").read_text(encoding="utf-8"))
    code = re.split("[-_]", name.strip().lower())[0]
    code, profiles = data["aliases"].get(code, code), data["languages"]
    if code in data["unsupported"]:
        raise TreegenError(
            f"{data['unsupported'][code]} is not written in an alphabet of up to 64 letters: "
            "a list of your own can be read without --language, if it is spelt in one"
        )
    if code not in profiles:
        raise TreegenError(f"--language {quote(name)} is unknown: choose from {' '.join(profiles)}")
    return Language(code, **profiles[code])
