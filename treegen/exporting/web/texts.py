"""The play page's texts: one English table, and a user's replacements for it."""

import difflib
import json
import re
from collections.abc import Mapping
from pathlib import Path

from treegen.core.errors import TreegenError

_ENGLISH = Path(__file__).with_name("texts.en.json")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_SETTINGS = {
    "language": (r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", 'a language tag, such as "fr" or "pt-BR"'),
    "direction": (r"ltr|rtl", '"ltr" or "rtl"'),
}


def page_texts(replacements: Mapping[str, object] | None) -> dict[str, str]:
    """The whole table. A text that is not replaced stays in English."""
    english = json.loads(_ENGLISH.read_text(encoding="utf-8"))
    checked = {key: _checked(key, text, english) for key, text in (replacements or {}).items()}
    return {**english, **checked}


def texts_json(replacements: Mapping[str, object] | None) -> str:
    """The whole table, as a file to edit."""
    return json.dumps(page_texts(replacements), ensure_ascii=False, indent=2) + "\n"


def _checked(key: str, text: object, english: Mapping[str, str]) -> str:
    if key not in english:
        close = difflib.get_close_matches(str(key), english, n=1)
        advice = f"did you mean {close[0]!r}?" if close else f"its texts are {', '.join(english)}"
        raise TreegenError(f"the page has no text named {key!r}; {advice}")
    if not isinstance(text, str) or not text.strip():
        raise TreegenError(f"the text {key!r} must be a string that is not blank")
    if re.search("[\ud800-\udfff]", text):
        raise TreegenError(f"the text {key!r} holds half of a surrogate pair")
    if key in _SETTINGS and not re.fullmatch(_SETTINGS[key][0], text):
        raise TreegenError(f"the page's {key} must be {_SETTINGS[key][1]}, not {text!r}")
    wanted, found = (set(_PLACEHOLDER.findall(each)) for each in (english[key], text))
    if found != wanted:
        fault = (
            f"cannot use {min(found - wanted)}"
            if found - wanted
            else f"lacks {min(wanted - found)}"
        )
        raise TreegenError(f"the text {key!r} {fault}; in English it is {english[key]!r}")
    return text
