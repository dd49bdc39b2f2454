"""The play page: one HTML file that holds the trees, the player, the game and its texts."""

import difflib
import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from treegen.core.credit import Credit, joint_credit
from treegen.core.errors import TreegenError
from treegen.core.saving import same_file
from treegen.exporting.folder import ExportFolder, Files
from treegen.exporting.payload import Payload
from treegen.exporting.rendering import one_line, render

_WEB = Path(__file__).with_name("web")
_LINK = re.compile(r"""(https?://[^\s<>"]*[\w/])""")  # less any punctuation that follows it
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:class|(?:async )?function|const) (\w+))", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_MAX_TEXTS_BYTES = 1 << 20
_SETTINGS = {
    "language": (r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", 'a language tag, such as "fr" or "pt-BR"'),
    "direction": (r"ltr|rtl", '"ltr" or "rtl"'),
}


def page_files(payload: Payload) -> Files:
    """The page, and its texts as a file to edit. Raises TreegenError if the user's are wrong."""
    english = _read_texts(_WEB / "texts.en.json")
    texts = english | {key: _checked(key, text, english) for key, text in payload.texts.items()}
    kinds = Counter(map(unicodedata.bidirectional, payload.file.alphabet.letters))
    credit = joint_credit(map(Credit.of, (payload.credit, payload.hints_credit))).full
    page = render(
        "web/page.html",
        payload,
        lives=payload.file.meta.lives,
        credit_parts=_LINK.split(one_line(credit)),
        texts=texts,
        board_direction="rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr",
        script=_bundle(_WEB / "scripts" / ("hinted.js" if payload.hints else "walking.js")),
    )
    table = json.dumps(texts, ensure_ascii=False, indent=2) + "\n"
    return {f"{payload.name}.html": page, f"{payload.name}_texts.json": table}


def _bundle(entry: Path) -> str:
    """An ES module and all that it imports as one script, since a page on disk cannot import.

    It knows only the forms that our modules use: `import { a, b } from "./path.js";`, and `export`
    before a class, a function or a constant.
    """
    scopes: dict[str, str] = {}

    def include(path: Path) -> str:
        name = f"${path.stem}"
        if name not in scopes:
            source = path.read_text(encoding="utf-8")
            body = _IMPORT.sub(lambda m: f"const {m[1]} = {include(path.parent / m[2])};", source)
            exports = ", ".join(_EXPORT.findall(body))
            body = _EXPORT.sub("", body)
            scopes[name] = f"const {name} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
        return name

    include(entry)
    return "\n".join(scopes.values())


def users_texts(
    given: Mapping[str, str] | str | os.PathLike[str] | None, folder: ExportFolder
) -> Mapping[str, object]:
    """The texts that were given, or else those in the folder's table that are not ours."""
    if isinstance(given, Mapping):
        return given
    if given is None or same_file(folder.texts_file, os.fspath(given)):
        folder.absorbed.append(folder.texts_file)
    if given is not None:
        return _read_texts(given)
    if not folder.texts_file.is_file():
        return {}
    ours = _read_texts(_WEB / "texts.en.json")
    return {k: text for k, text in _read_texts(folder.texts_file).items() if text != ours.get(k)}


def _read_texts(path: str | os.PathLike[str]) -> dict[str, str]:
    with open(path, "rb") as file:
        data = file.read(_MAX_TEXTS_BYTES + 1)
    if len(data) > _MAX_TEXTS_BYTES:
        raise TreegenError(f"{path} is too large for a file of texts, which has at most 1 MiB")
    try:
        texts = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise TreegenError(f"{path} is not JSON in UTF-8: {error}") from None
    if not isinstance(texts, dict):
        raise TreegenError(f"{path} must hold one JSON object, from each text's name to the text")
    return texts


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
