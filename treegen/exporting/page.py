"""The play page: one HTML file that holds the trees, the player, the game and its texts."""

import difflib
import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from treegen.core.errors import TreegenError
from treegen.core.saving import same_file
from treegen.exporting.folder import ExportFolder, Files
from treegen.exporting.payload import Payload
from treegen.exporting.rendering import render

_WEB = Path(__file__).with_name("web")
_LINK = re.compile(r"""(https?://[^\s<>"]*[\w/])""")  # less any punctuation that follows it
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:class|(?:async )?function|const) (\w+))", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_MAX_TEXTS_BYTES = 1 << 20
_HEAVY_BYTES = 1_000_000
_RETIRED = ("recheck", "recheck_advice")  # translations that people keep still have these
_SETTINGS = {
    "language": (r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", 'a language tag, such as "fr" or "pt-BR"'),
    "direction": (r"ltr|rtl", '"ltr" or "rtl"'),
}


def page_files(payload: Payload) -> Files:
    """The page, and its texts as a file to edit."""
    file, texts = payload.file, payload.texts
    kinds = Counter(map(unicodedata.bidirectional, file.alphabet.letters))
    page = render(
        "web/page.html",
        payload,
        lives=file.meta.lives,
        language=file.meta.language or texts["language"],
        board_direction="rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr",
        finals=file.alphabet.finals,
        whole=not (file.meta.is_pruned() or payload.mix),  # each tree of a mix leaves words out
        notice_parts=_LINK.split(render("NOTICE.txt", payload)),
        script=_bundle(render("web/main.js", payload)),
    )
    table = json.dumps(texts, ensure_ascii=False, indent=2) + "\n"
    return {f"{payload.name}.html": page, f"{payload.name}_texts.json": table}


def weight_notes(page: Path, has_hints: bool) -> list[str]:
    if (size := page.stat().st_size) <= _HEAVY_BYTES:
        return []
    return [
        f"{page.name} takes {size / 1e6:.1f} MB, which is heavy for a phone. For a light page, "
        f"build the trees with --max-bytes 256K{', and leave out --hints' if has_hints else ''}."
    ]


def _bundle(entry: str) -> str:
    """An ES module and all that it imports as one script, since a page on disk cannot import.

    It knows only the forms that our modules use: `import { a, b } from "./path.js";`, and `export`
    before a class, a function or a constant.
    """
    scopes: dict[str, str] = {}

    def linked(source: str, folder: Path) -> str:
        return _IMPORT.sub(lambda m: f"const {m[1]} = {include(folder / m[2])};", source)

    def include(path: Path) -> str:
        name = f"${path.stem}"
        if name not in scopes:
            body = linked(path.read_text(encoding="utf-8"), path.parent)
            exports = ", ".join(_EXPORT.findall(body))
            body = _EXPORT.sub("", body)
            scopes[name] = f"const {name} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
        return name

    main = linked(entry, _WEB / "scripts")
    return "\n".join([*scopes.values(), main])


def page_texts(
    language: str | None,
    given: Mapping[str, str] | str | os.PathLike[str] | None,
    folder: ExportFolder,
) -> dict[str, str]:
    """Our texts in the file's language, under those that are given or were edited in the folder."""
    english = _our_texts("en")
    if given is None:
        found = _read_texts(folder.texts_file) if folder.texts_file.is_file() else {}
        last = folder.default_texts or english
        theirs = {key: text for key, text in found.items() if text != last.get(key)}
        folder.absorbed.append(folder.texts_file)
    elif isinstance(given, Mapping):
        theirs = dict(given)
    else:
        theirs = _read_texts(given)
        if same_file(folder.texts_file, os.fspath(given)):
            folder.absorbed.append(folder.texts_file)
    theirs = {key: _checked(key, theirs[key], english) for key in theirs if key not in _RETIRED}
    folder.default_texts = _our_texts(language or "en")
    return _our_texts(theirs.get("language") or language or "en") | theirs


def _our_texts(tag: str) -> dict[str, str]:
    """In English, for a language that has none."""
    tables = {path.stem: path for path in _WEB.glob("texts/*.json")}
    return _read_texts(tables.get(tag.lower().partition("-")[0], tables["en"]))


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
    if odd := found - wanted or wanted - found:
        fault = f"{'cannot use' if odd <= found else 'lacks'} {min(odd)}"
        raise TreegenError(f"the text {key!r} {fault}; in English it is {english[key]!r}")
    return text
