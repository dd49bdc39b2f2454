"""Read workbooks (.xlsx, .ods) and the tables of pandas."""

import io
import re
import zipfile
import zlib
from typing import Any

from treegen.core.errors import TreegenError
from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms.columns import Table, read_parts
from treegen.wordlist.forms.preamble import read_rows
from treegen.wordlist.forms.text import as_cell
from treegen.wordlist.notes import quote

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SUFFIXES = ".csv", ".tsv"  # of sheets saved as text
_ADDRESS = re.compile(rb"""<(?:\w+:)?c [^<>]*?\br=["']([A-Z]{1,9})([0-9]{1,12})["'][^<>/]*>""")
_SHARED = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>([0-9]{1,12})""")


def read_workbook(data: bytes, reading: Reading) -> Entries:
    from python_calamine import CalamineError, CalamineWorkbook

    if data.startswith(SIGNATURES[1]):  # what its cells expand to cannot be told beforehand
        raise TreegenError("this is an old or locked Office file: save it as .xlsx or CSV")
    try:
        _check_archive(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [(name, book.get_sheet_by_name(name)) for name in book.sheet_names]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        cause = f"no workbook that can be read ({quote(str(error))})"
        raise TreegenError(f"{cause}: unpack an archive, or save it as CSV") from None
    filled = [(name, sheet) for name, sheet in sheets if sheet.height]
    return read_parts("sheet", filled, _read_sheet, reading) if filled else Entries()


def _check_archive(archive: zipfile.ZipFile) -> None:
    """The parser fills in every cell up to the farthest, and copies repeated and shared text."""
    size = sum(member.file_size for member in archive.infolist())
    limits.check(size, limits.MAX_BYTES, "bytes once unzipped")
    pool = b"".join(archive.read(n) for n in archive.namelist() if "sharedstrings" in n.lower())
    shared = dict(enumerate(map(len, re.split(rb"<(?:\w+:)?si\b", pool)[1:])))
    for xml in map(archive.read, archive.infolist()):
        size += sum(shared.get(int(index), 0) for index in _SHARED.findall(xml))
        if found := _ADDRESS.findall(xml):
            last = max({column for column, _ in found}, key=lambda name: (len(name), name))
            width = sum((letter - ord("@")) * 26**at for at, letter in enumerate(last[::-1]))
            limits.check_table(width, max(int(row) for _, row in found))
        for row, *cells in (r.split(b":table-cell ") for r in xml.split(b"<table:table-row")):
            size += _times(row) * sum(_times(c) * len(c) for c in cells if b"value-type" in c)
    limits.check(size, 2 * limits.MAX_BYTES, "bytes once unzipped and repeated")


def _times(tag: bytes) -> int:
    return int(found[1]) if (found := re.match(rb"""[^>]*-repeated=["'](\d{1,12})""", tag)) else 1


def _read_sheet(form: str, sheet: Any, reading: Reading) -> Entries:
    limits.check_table(sheet.end[1] + 1, sheet.end[0] + 1)
    table = enumerate(sheet.to_python(skip_empty_area=False), 1)  # "false" became a truth value
    texts = ((n, tuple(str(v) if type(v) is bool else as_cell(v) for v in row)) for n, row in table)
    rows = {number: row for number, row in texts if any(row)}
    return read_rows(form, list(rows.values()), list(rows), reading) if rows else Entries()


def read_frame(frame: Any, reading: Reading) -> Entries:
    """A DataFrame or a Series. An index of text is its last column, since it may hold words."""
    frame = frame.to_frame(frame.name or "") if frame.ndim == 1 else frame
    index = (frame.index.name or "index", frame.index.to_series())
    named = [*frame.items(), *[index] * (frame.index.dtype.kind == "O")]
    columns = [list(map(as_cell, c.astype(object).where(c.notna()).fillna(""))) for _, c in named]
    header = [str(name) for name, _ in named]
    return Table("a table", header, columns, range(1, len(frame) + 1), "row").entries(reading)
