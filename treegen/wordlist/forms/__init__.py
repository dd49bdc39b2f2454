"""From a file or from Python values to entries.

A form's parser gives cells, and `table` finds the words among any cells. Where no reading is
plainly right, either raises an `Ambiguity`. Its readings are then run, so advice cannot fail.
"""

import os
import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from treegen.core.errors import TreegenError
from treegen.wordlist.entries import EXAMPLES, LIMITS, Ambiguity, Entries, Reading, Source, quote
from treegen.wordlist.forms import hunspell, lines, nested, numbers, sheets, source_code
from treegen.wordlist.forms.text import as_cell, decode, mend, read_bytes, screen

Reader = Callable[[Reading], Entries]
Use = Callable[[Entries], object]

_CODE = r"\.(pyw?|[cm]?[jt]sx?|html?|vue|java|kt|cs|c|cpp|h|go|rs|rb|php|lua|swift|dart)"
_ASSIGNMENT = r"""(?m)^[^\n"#=]{1,80}= *(?:[\[({]\s*(?:["'\[{#]|//)|["'].*["']\.split\()"""
# Each form's reader, its suffixes, and how it starts in a file that has none of these suffixes.
_FORMS = (
    (source_code.read_json, r"\.json[5cl]?", r"""\A\s*(?:\[\s*["'\[\]{]|\{\s*["'}])"""),
    (nested.read_xml, r"\.(xml|kvtml)", r"\A(?![\s\S]*<script)\s*<(?:[?!]|\w\w+[^<>]*>\s*<)"),
    (nested.read_yaml, r"\.ya?ml", r"\A(?>(?:#.*\n|\n)*)(?:---\n)?[\w ]+:(?: *#.*)?\s*\n *- "),
    (source_code.read_source, _CODE, _ASSIGNMENT),
)


def read_entries(source: Source, reading: Reading, use: Use = bool) -> Entries:
    """Read a path, "-" (standard input), a table of pandas, words, or words with their weights.

    `use` is what the caller will do with the entries. No reading is advised for which it fails.
    """
    if isinstance(source, str | os.PathLike):
        read: Reader = partial(_read_file, Path(source), read_bytes(os.fspath(source)))
    else:
        read = partial(sheets.read_frame if hasattr(source, "to_csv") else _read_values, source)
    try:
        return _run(read, reading)
    except Ambiguity as ambiguity:
        shown: dict[str, str] = {}
        for way, entries in _trials(read, use, ambiguity, 3):
            shown.setdefault(_first_words(entries, way), _options(way))
        advice = "".join(f"\n  {options}  gives {words}" for words, options in shown.items())
        lead = "Pass one of these" if reading.alone else "Convert it with `treegen words` and"
        raise TreegenError(f"{ambiguity}. {lead}:{advice}" if advice else str(ambiguity)) from None


def _run(read: Reader, reading: Reading) -> Entries:
    if reading.ranked and reading.weight_column is not None:
        raise TreegenError("--ranked and --weight-column both give the weights: pass one of them")
    if reading.separator is not None and not re.fullmatch(r"[\W_]+", str(reading.separator)):
        raise TreegenError("--separator takes the signs between columns, such as @ or ::")
    try:
        entries = read(reading._replace(parts=()))
    except RecursionError:
        raise TreegenError("too many levels of nesting") from None
    if reading.ranked and entries.counts is None:
        counts = numbers.zipf(np.arange(1, entries.text.count("\n") + 1))
        return entries._replace(counts=counts).noting(["took the order as a rank"])
    return entries


def _trials(
    read: Reader, use: Use, ambiguity: Ambiguity, depth: int
) -> Iterator[tuple[Reading, Entries]]:
    """The readings that give words. One that meets another ambiguity goes on to settle that too."""
    for reading in ambiguity.readings if depth else ():
        try:
            if (entries := _run(read, reading)).text and use(entries):
                yield reading, entries
        except Ambiguity as further:
            yield from islice(_trials(read, use, further, depth - 1), 2)
        except TreegenError:
            continue


def _options(reading: Reading) -> str:
    options = ["--separator", reading.separator] if reading.separator else []
    for name in reading._replace(parts=()).word_columns:
        options += ["--word-column", name]
    if reading.weight_column is not None:
        options += ["--weight-column", str(reading.weight_column)]
    return shlex.join(options + ["--ranked"] * reading.ranked)


def _first_words(entries: Entries, reading: Reading) -> str:
    first = enumerate(entries.text.split("\n", EXAMPLES)[:-1])
    counts = None if reading.ranked else entries.counts
    shown = (quote(text) + ("" if counts is None else f" {counts[at]}") for at, text in first)
    total = entries.text.count("\n")
    return f"{', '.join(shown)} ({total:,} in all{', weighed by rank' * reading.ranked})"


def _read_file(path: Path, data: bytes, reading: Reading) -> Entries:
    path = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    suffix = path.suffix.lower()
    if data.startswith(sheets.SIGNATURES):
        return screen(sheets.read_workbook(data, reading._replace(sheet=True)))
    if hunspell.is_dictionary(path, data) and not reading.names_columns:
        return screen(hunspell.read_dictionary(path, data, reading))
    text, chars, notes = mend(decode(data, reading.encoding), "line")
    text = re.sub(r"(?m)^```\w*$", "", text) if text.startswith("```") else text  # from a chat
    reading = reading._replace(sheet=suffix in (".csv", ".tsv"))
    readers = [read for read, suffixes, _ in _FORMS if re.fullmatch(suffixes, suffix)]
    if not (reading.sheet or reading.separator) or text.startswith(("[", "{")):
        readers += [read for read, _, start in _FORMS if re.search(start, text[:4000])]
    entries = readers[0](text, reading) if readers else None
    return screen(entries or lines.read_lines(text, reading), text, chars).noting(notes)


def _read_values(source: Iterable[str], reading: Reading) -> Entries:
    words = list(islice(source, LIMITS["entries"] + 1))
    if others := [type(word).__name__ for word in words if not isinstance(word, str)]:
        raise TreegenError(f"a word must be a string, not {others[0]}")
    counts = None
    if isinstance(source, Mapping) and not reading.ranked:
        counts = numbers.as_weights(list(source.values()), lambda at: quote(words[at]))
    return screen(Entries.of(list(map(as_cell, words)), counts, ()))
