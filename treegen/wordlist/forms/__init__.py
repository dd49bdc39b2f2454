"""Tell a file's form. Its parser gives cells, and `columns` finds the words among any cells."""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Integral
from pathlib import Path

import numpy as np

from treegen.core.errors import TreegenError
from treegen.wordlist import limits
from treegen.wordlist.entries import CREDIT_LINE, Entries, Reading, Source
from treegen.wordlist.forms import documents, hunspell, sheets, source_code
from treegen.wordlist.forms.clean import read_clean
from treegen.wordlist.forms.lines import read_lines
from treegen.wordlist.forms.numbers import MAX_DIGITS, check_weights
from treegen.wordlist.forms.sheets import read_frame
from treegen.wordlist.forms.text import as_cell, decode, read_bytes
from treegen.wordlist.notes import quote
from treegen.wordlist.weights import zipf

_CODE = r"\.(pyw?|[cm]?[jt]sx?|html?|vue|java|kt|cs|c|cpp|h|go|rs|rb|php|lua|swift|dart)"
_ASSIGNMENT = r"""(?m)^[^\n"#=]{1,80}= *(?:[\[({]\s*(?:["'\[{#]|//)|["'].*["']\.split\()"""
# Each form's reader, its suffixes, and how it starts in a file that has none of these suffixes.
_FORMS = (
    (documents.read_json, r"\.json[5cl]?", r"""\A\s*(?:\[\s*["'\[\]{]|\{\s*["'}])"""),
    (documents.read_xml, r"\.(xml|kvtml)", r"\A(?![\s\S]*<script)\s*<(?:[?!]|\w\w+[^<>]*>\s*<)"),
    (documents.read_yaml, r"\.ya?ml", r"\A(?:#.*\n|\n)*+(?:---\n)?[\w ]+:(?: *#.*)?\s*\n *- "),
    (source_code.read_source, _CODE, _ASSIGNMENT),
)


def read_file(path: str, reading: Reading) -> Entries:
    data, suffix = read_bytes(path), Path(path.lower().removesuffix(".gz")).suffix
    if data.startswith(sheets.SIGNATURES):
        return sheets.read_workbook(data, reading)
    affixes = Path(path).parent / f"{Path(path).stem}.aff"
    stems = suffix == ".dic" and (b"/" in data or affixes.is_file())
    if (stems or hunspell.START.match(data)) and not reading.names_columns:
        return hunspell.read_dictionary(data, affixes, reading)
    text = decode(data, reading.encoding)
    text = re.sub(r"(?m)^```\w*$", "", text) if text.startswith("```") else text  # from a chat
    readers = [read for read, suffixes, _ in _FORMS if re.fullmatch(suffixes, suffix)]
    if suffix not in sheets.SUFFIXES or text.startswith(("[", "{")):
        readers += [read for read, _, start in _FORMS if re.search(start, text[:4000])]
    try:
        if readers and (entries := readers[0](text, reading)):
            return entries
    except RecursionError:
        limits.check_depth(limits.MAX_DEPTH + 1)
    top = re.match(r"(?:# \w+: .*\n)*", text)
    about = dict(re.findall(r"# (\w+): (.*)\n", top[0] if top else ""))
    text = text[top.end() if top else 0 :]
    entries = read_clean(text, reading) or read_lines("\n" * len(about) + text, suffix, reading)
    return entries._replace(credit=about.get("Credit", "").strip(), about=about)


def read_entries(source: Source, reading: Reading) -> Entries:
    if reading.ranked and reading.weight_column is not None:
        raise TreegenError("--ranked and --weight-column both give the weights: pass one of them")
    if isinstance(source, str | os.PathLike):
        entries = read_file(os.fspath(source), reading)
    else:
        entries = (read_frame if hasattr(source, "to_csv") else _from_values)(source, reading)
    if reading.ranked and entries.counts is None:
        counts = zipf(np.arange(1, entries.text.count("\n") + 1))
        return entries._replace(counts=counts).noting(["took the order as a rank"])
    return entries


def _from_values(source: Iterable[str], reading: Reading) -> Entries:
    words = list(islice(source, limits.MAX_ENTRIES + 1))
    if others := [type(word).__name__ for word in words if not isinstance(word, str)]:
        raise TreegenError(f"a word must be a string, not {others[0]}")
    if not isinstance(source, Mapping) or reading.ranked:
        return Entries.of(list(map(as_cell, words)), None, ())
    whole = all(isinstance(n, Integral) and abs(n) < 10**MAX_DIGITS for n in source.values())
    try:
        counts = np.fromiter(source.values(), np.int64 if whole else np.float64)
    except (TypeError, ValueError, OverflowError):
        raise TreegenError("every weight must be a number that a float can hold") from None
    check_weights(counts, lambda index: quote(words[index]))
    return Entries.of(list(map(as_cell, words)), counts, ())
