"""Read workbooks (.xlsx, .ods) and the tables of pandas."""

import io
import re
import zipfile
from typing import Any

import numpy as np

from treegen.core.errors import TreegenError
from treegen.wordlist.entries import Ambiguity, Entries, Reading, check_limit, check_table, quote
from treegen.wordlist.forms.lines import read_rows
from treegen.wordlist.forms.table import Row, Table, choose_parts, is_list
from treegen.wordlist.forms.text import as_cell, screen

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ADDRESS = re.compile(rb"""<(?:\w+:)?c [^<>]*?\br=["']([A-Z]{1,9})([0-9]{1,12})["'][^<>/]*>""")
_SHARED = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>([0-9]{1,12})""")


def read_workbook(data: bytes, reading: Reading) -> Entries:
    if data.startswith(SIGNATURES[1]):  # what its cells expand to cannot be told beforehand
        raise TreegenError("this is an old or locked Office file: save it as .xlsx or CSV")
    try:
        sheets = _visible_sheets(data)
    except (TreegenError, KeyboardInterrupt):
        raise
    except BaseException as error:  # as a panic in the parser is
        cause = f"no workbook that can be read ({quote(str(error))})"
        raise TreegenError(f"{cause}: unpack an archive, or save it as CSV") from None
    plain = [name for name in sheets if len(sheets) == 1 or is_list(name)]
    chosen, reading = choose_parts("no sheet plainly holds the words", list(sheets), plain, reading)
    found = [read_rows(f"the sheet {quote(name)}", sheets[name], reading) for name in chosen]
    counts = [part.counts for part in found if part.counts is not None]
    if 0 < len(counts) < len(found):
        raise Ambiguity("not every sheet has counts", [reading._replace(weight_column="none")])
    text, notes = "".join(part.text for part in found), sum((part.notes for part in found), ())
    entries = Entries(text, np.concatenate(counts) if counts else None, notes)
    return entries.leaving_out(name for name in sheets if name not in chosen)


def _visible_sheets(data: bytes) -> dict[str, dict[int, Row]]:
    """The rows that hold something, by sheet and number."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    _check_archive(zipfile.ZipFile(io.BytesIO(data)))
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), dict[str, dict[int, Row]]()
    for name in (m.name for m in book.sheets_metadata if m.visible == SheetVisibleEnum.Visible):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        check_table(sheet.total_width + 1, sheet.total_height + 1)
        for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
            row = tuple(str(v) if type(v) is bool else as_cell(v) for v in values)  # as "false" is
            if any(row):
                sheets.setdefault(name, {})[number] = row
    return sheets


def _check_archive(archive: zipfile.ZipFile) -> None:
    """The parser fills in every cell up to the farthest, and copies repeated and shared text."""
    size = sum(member.file_size for member in archive.infolist())
    check_limit(size, "bytes", "bytes once unzipped")
    pool = b"".join(archive.read(n) for n in archive.namelist() if "sharedstrings" in n.lower())
    shared = dict(enumerate(map(len, re.split(rb"<(?:\w+:)?si\b", pool)[1:])))
    for xml in map(archive.read, archive.infolist()):
        size += sum(shared.get(int(index), 0) for index in _SHARED.findall(xml))
        if found := _ADDRESS.findall(xml):
            last = max({column for column, _ in found}, key=lambda name: (len(name), name))
            width = sum((letter - ord("@")) * 26**at for at, letter in enumerate(last[::-1]))
            check_table(width, max(int(row) for _, row in found))
        for row, *cells in (r.split(b":table-cell ") for r in xml.split(b"<table:table-row")):
            size += _times(row) * sum(_times(c) * len(c) for c in cells if b"value-type" in c)
    check_limit(size // 2, "bytes", "bytes once unzipped, and as many again repeated")


def _times(tag: bytes) -> int:
    return int(found[1]) if (found := re.match(rb"""[^>]*-repeated=["'](\d{1,12})""", tag)) else 1


def read_frame(frame: Any, reading: Reading) -> Entries:
    """A DataFrame or a Series. An index of text is its last column, since it may hold words."""
    frame = frame.to_frame(frame.name or "") if frame.ndim == 1 else frame
    index = (frame.index.name or "index", frame.index.to_series())
    named = [*frame.items(), *[index] * (frame.index.dtype.kind == "O")]
    columns = [list(map(as_cell, c.astype(object).where(c.notna()).fillna(""))) for _, c in named]
    header, places = [str(name) for name, _ in named], range(1, len(frame) + 1)
    return screen(Table("a table", header, columns, places, "row").entries(reading))
