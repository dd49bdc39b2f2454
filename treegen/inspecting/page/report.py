"""Fill the report's template."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

import jinja2
from markupsafe import Markup

from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.core.own_player import PLAYER_FOLDER, printable
from treegen.core.wording import counted
from treegen.format.opened import FileSource, OpenFile, open_file
from treegen.inspecting import captions
from treegen.inspecting.page.charts import ALL, Entry, length_charts, overview_charts
from treegen.inspecting.page.plotting import COLOURS, style
from treegen.measuring.statistics import stats

_TEMPLATES = Path(__file__).with_name("templates")
_SCRIPTS = (PLAYER_FOLDER / "js/hangman.js", _TEMPLATES / "charts.js", _TEMPLATES / "explorer.js")
MAX_FILES = len(COLOURS)
MAX_BYTES = 128 << 20  # a browser holds each file's base64 in one string


@style()
def report(
    paths: Sequence[FileSource],
    *,
    title: str | None = None,
    lives: int | None = None,
    words: Lexicon | None = None,
) -> str:
    """The page. `words` is replayed against every file, in place of the figures they store."""
    files = [open_file(path) for path in paths]
    entries = _entries(files, lives, words)
    lengths = sorted({length for entry in entries for length in entry.stats["lengths"]}, key=int)
    if len(lengths) != 1 or any(entry.stats["source"] == "summary" for entry in entries):
        lengths.insert(0, ALL)
    templates = _templates()
    css = templates.get_template("report.css").render(entries=entries)
    script = "".join(path.read_text("utf-8") for path in _SCRIPTS)
    lists = {file.meta.fingerprint for file in files}
    return templates.get_template("report.html").render(
        title=printable(title or ", ".join(entry.name for entry in entries)),
        entries=entries,
        lives=entries[0].stats["lives"],
        lists_differ=words is None and len(lists) > 1,
        charts=length_charts(entries, lengths),
        overview=overview_charts(entries),
        credits=dict.fromkeys(entry.stats["credit"] for entry in entries if entry.stats["credit"]),
        style=Markup(css),
        script=Markup(script),
        style_hash=_hash(css),
        script_hash=_hash(script),
    )


def _entries(files: Sequence[OpenFile], lives: int | None, words: Lexicon | None) -> list[Entry]:
    if not 1 <= len(files) <= MAX_FILES:
        raise TreegenError(f"a report takes from 1 to {MAX_FILES} tree files, not {len(files)}")
    if sum(len(file.data) for file in files) > MAX_BYTES:
        raise TreegenError(f"a report holds at most {MAX_BYTES >> 20} MiB of tree files")
    entries = []
    for file, letter, colour in zip(files, ascii_uppercase, COLOURS, strict=False):
        found = stats(file, lives=lives, words=words)
        lives = found["lives"]  # the first file's, for all of them
        entries.append(Entry(printable(Path(file.path).name), letter, colour, file.data, found))
    return entries


def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("treegen.inspecting.page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["captions"] = captions
    environment.filters.update(
        base64=lambda data: _base64(data.encode() if isinstance(data, str) else data),
        printable=printable,
        number=captions.count,
        counted=counted,
        decimal=captions.decimal,
        percent=captions.percent,
    )
    return environment


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _hash(text: str) -> str:
    """How the page's security policy names the one script and the one style that may run."""
    return "sha256-" + _base64(hashlib.sha256(text.encode()).digest())
