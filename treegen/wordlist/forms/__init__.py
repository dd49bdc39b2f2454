"""Tell a file's form. Its parser gives cells, and `columns` finds the words among any cells."""

import re
from pathlib import Path

from treegen.wordlist import limits
from treegen.wordlist.entries import CREDIT_LINE, Entries, Reading
from treegen.wordlist.forms import documents, hunspell, sheets, source_code
from treegen.wordlist.forms.clean import read_clean
from treegen.wordlist.forms.lines import read_lines
from treegen.wordlist.forms.text import decode, read_bytes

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
    credit = text[: text.index("\n") + 1] if text.startswith(CREDIT_LINE) else ""
    text = text[len(credit) :]
    entries = read_clean(text, reading) or read_lines("\n" * bool(credit) + text, suffix, reading)
    return entries._replace(credit=credit.removeprefix(CREDIT_LINE).strip())
