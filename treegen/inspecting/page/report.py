"""Fill the report's template."""

import base64
import hashlib
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import jinja2
from markupsafe import Markup

from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.core.resources import PLAYER_FOLDER
from treegen.core.wording import counted, percent
from treegen.format.opened import FileSource, OpenFile, words_in
from treegen.inspecting import captions
from treegen.inspecting.page import charts
from treegen.inspecting.page.charts import ALL, COLOURS, Shown
from treegen.measuring.statistics import groups, stats
from treegen.playing.lists import example_words, open_files, widest, words_for
from treegen.playing.referee import seeds_for
from treegen.weighing import Source, as_parts

_TEMPLATES = Path(__file__).with_name("templates")
_PLAYERS = ("hangman.js", "mix.js")
_SCRIPTS = ("elements.js", "explorer.js", "tracer.js", "saving.js", "place.js")
_EXAMPLES = 10_000
MAX_FILES = len(COLOURS)
MAX_BYTES = 128 << 20  # a browser holds each file's base64 in one string


def report(
    files: FileSource | Iterable[FileSource],
    *,
    title: str | None = None,
    lives: int | None = None,
    words: Lexicon | Source | None = None,
) -> str:
    """The page. `words` is replayed against every file, in place of the figures they store."""
    files = open_files(files, 1, MAX_FILES)
    lexicon = None if words is None else words_for(widest(files), words)
    return page(files, title, lives, lexicon, words)


def page(
    files: Sequence[OpenFile],
    title: str | None,
    lives: int | None,
    words: Lexicon | None,
    source: object,
) -> str:
    """`source` is what `words` was read from, by which the page names it."""
    listed = printable(_name_of(source)) if words else ""
    entries = _shown(files, lives, words, listed)
    title = printable(title or ", ".join(entry.name for entry in entries))
    measured = {int(length) for entry in entries for length in entry.stats["lengths"]}
    lengths = [*map(str, sorted(measured.union(*(file.contents.trees for file in files))))]
    if len(lengths) != 1 or any(entry.stats["source"] == "summary" for entry in entries):
        lengths.insert(0, ALL)
    templates = _templates()
    css = templates.get_template("report.css").render(entries=entries)
    player, mix = ((PLAYER_FOLDER / "js" / name).read_text("utf-8") for name in _PLAYERS)
    mix = re.sub(r"(?m)^(import .*;|export )", "", mix)
    own = "".join((_TEMPLATES / name).read_text("utf-8") for name in _SCRIPTS)
    script = f"{player}{{\n{mix}{{\n{own}}}}}"  # the blocks keep each script's names apart
    return templates.get_template("report.html").render(
        title=title,
        entries=entries,
        lives=entries[0].stats["lives"],
        listed=listed,
        lists_differ=not words and len({file.meta.fingerprint for file in files}) > 1,
        charts={length: charts.length_charts(entries, length) for length in lengths},
        overview=charts.overview_charts(entries),
        credits=dict.fromkeys(entry.stats["credit"] for entry in entries if entry.stats["credit"]),
        style=Markup(css),
        script=Markup(script),
        style_hash=_hash(css),
        script_hash=_hash(script),
    )


def is_report(head: bytes) -> bool:
    return b">Hangman tree report</p>" in head


def _name_of(source: Any) -> str:
    sources = ["the built-in list" if p.source is None else p.source for p in as_parts(source)]
    names = [Path(one).name for one in sources if isinstance(one, str | os.PathLike) and one != "-"]
    return " + ".join(names) if len(names) == len(sources) else "the given list"


def _shown(
    files: Sequence[OpenFile], lives: int | None, words: Lexicon | None, listed: str
) -> list[Shown]:
    if sum(len(file.data) for file in files) > MAX_BYTES:
        raise TreegenError(f"a report holds at most {MAX_BYTES >> 20} MiB of tree files")
    entries = []
    for file, letter, colour in zip(files, ascii_uppercase, COLOURS, strict=False):
        found = captions.as_written(stats(file, lives=lives, words=words), file.alphabet.written)
        lives = found["lives"]  # the first file's, for all of them
        name = Path(file.path).name or f"Tree file {letter}"
        if sum(Path(other.path).name == name for other in files) > 1:
            name = file.path
        secrets = printable(captions.assumption(found, listed))
        entries.append(Shown(printable(name), letter, colour, file, found, secrets))
    return entries


def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("treegen.inspecting.page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        captions=captions, groups=groups, percent=percent, seeds_for=seeds_for
    )
    for function in (_base64, printable, counted, _shareable, _likeliest):
        environment.filters[function.__name__.lstrip("_")] = function
    return environment


def _shareable(file: OpenFile) -> bytes:
    """The file, less its record of excluded words, which hashing a dictionary would undo."""
    return file.repacked({"credit": file.meta.credit or ""}, dict.fromkeys(file.contents.trees))


def _likeliest(file: OpenFile) -> list[str]:
    """The explorer's examples, heaviest first. The page tells no word that the trees lack."""
    weights = example_words(file, file.contents.trees).heaviest(_EXAMPLES).weights()
    held = words_in(file.contents).weights() if file.meta.is_pruned() else weights
    return sorted((word for word in weights if word in held), key=lambda word: -weights[word])


def _base64(data: bytes | str) -> str:
    return base64.b64encode(data.encode() if isinstance(data, str) else data).decode()


def _hash(text: str) -> str:
    """How the page's security policy names the one script and the one style that may run."""
    return "sha256-" + _base64(hashlib.sha256(text.encode()).digest())
