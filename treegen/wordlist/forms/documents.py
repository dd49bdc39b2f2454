"""Read JSON: arrays of words, words to numbers, records, and any of those in categories."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from treegen.core.errors import TreegenError
from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms import headers
from treegen.wordlist.forms.columns import Row, Table
from treegen.wordlist.forms.text import tidy
from treegen.wordlist.notes import quote, skipped

_START = re.compile(r'\s*(?:\[\s*["\[\]{]|\{\s*["}])')
_SPACE = re.compile(r"\s*")


class _Object(NamedTuple):
    """Unlike a dict, this keeps a repeated key, whose counts must add up."""

    keys: tuple[str, ...]
    values: tuple[Any, ...]


class _Number(str):
    """A number as it was written, so that it is read like one in any other file."""


class _Part(NamedTuple):
    header: Row
    rows: list[Row]


def is_json(text: str, suffix: str) -> bool:
    return bool(_START.match(text)) or suffix == ".json"


def read_json(text: str, reading: Reading) -> Entries:
    limits.check(sum(map(text.count, ",:[{")), limits.MAX_CELLS, "JSON values")
    ignored: list[str] = []
    parts = [part for part in _parts(_parse(text), 1, ignored) if part.rows]
    rows = [row for part in parts for row in part.rows]
    notes = skipped(len(ignored), "JSON value", "beside the list", ignored)
    if len({tuple(part.header) for part in parts}) > 1:
        raise TreegenError("this JSON mixes lists of different shapes")
    if all(len(row) == 1 for row in rows) and reading.weight_column is None:
        return Entries.of([row[0] for row in rows if row[0]], None, ("read JSON words", *notes))
    if not rows:
        return Entries("", None, ())
    table = Table("JSON", parts[0].header, rows, range(1, len(rows) + 1), "entry")
    entries = table.entries(reading)
    return entries._replace(notes=entries.notes + notes)


def _parse(text: str) -> Any:
    """The file's value, or an array of its values if it has one a line."""
    decoder = json.JSONDecoder(
        object_pairs_hook=lambda pairs: _Object(*zip(*pairs, strict=True)) if pairs else [],
        parse_int=_Number,
        # The exponent shows that the point in 1.200 is a decimal point.
        parse_float=lambda number: _Number(number if "e" in number.lower() else number + "e0"),
        parse_constant=_Number,
    )
    values, at = [], 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise TreegenError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
    except RecursionError:
        _check_depth(limits.MAX_DEPTH + 1)
    return values[0] if len(values) == 1 and _nested(values[0]) else values


def _check_depth(depth: int) -> None:
    limits.check(depth, limits.MAX_DEPTH, "levels of JSON nesting")


def _nested(value: Any) -> bool:
    return isinstance(value, list | _Object)


def _cell(value: Any) -> str:
    return tidy(value).strip() if isinstance(value, str) else ""


def _parts(value: Any, depth: int, ignored: list[str]) -> Iterator[_Part]:
    _check_depth(depth)
    if isinstance(value, _Object):
        return _object_parts(value, depth, ignored)
    return _array_parts(value, depth, ignored)


def _array_parts(items: list[Any], depth: int, ignored: list[str]) -> Iterator[_Part]:
    if items and all(map(_is_record, items)):
        yield _records(items)
    elif _are_rows(items):
        rows: list[Row] = [[_cell(value) for value in item] for item in items]
        named = any(headers.key(text) in headers.WORD for text in rows[0])
        is_header = named and not any(isinstance(value, _Number) for value in items[0])
        yield _Part(rows[0], rows[1:]) if is_header else _Part((), rows)
    else:
        ignored.extend(json.dumps(item) for item in items if item is None or type(item) is bool)
        yield _Part((), [(_cell(item),) for item in items if isinstance(item, str)])
        for item in filter(_nested, items):
            yield from _parts(item, depth + 1, ignored)


def _object_parts(value: _Object, depth: int, ignored: list[str]) -> Iterator[_Part]:
    keys, values = value
    if not any(map(_nested, values)):
        yield _pairs(value)
    elif _are_columns(values):
        yield _Part(keys, [[_cell(item) for item in row] for row in zip(*values, strict=True)])
    elif _are_keyed_records(values):
        part = _records(list(values))
        rows: list[Row] = [[_cell(k), *row] for k, row in zip(keys, part.rows, strict=True)]
        yield _Part(["key", *part.header], rows)
    else:
        lists = _word_lists(value) or [at for at, item in enumerate(values) if _nested(item)]
        chosen = set(lists)
        ignored.extend(key for at, key in enumerate(keys) if at not in chosen)
        for at in lists:
            yield from _parts(values[at], depth + 1, ignored)


def _pairs(value: _Object) -> _Part:
    """Word to number, or word to something else, such as a hint or `true`."""
    counted = any(isinstance(item, _Number) for item in value.values)
    if counted or any(isinstance(item, str) for item in value.values):
        rows: list[Row] = [(_cell(k), _cell(item)) for k, item in zip(*value, strict=True)]
        return _Part((), rows)
    return _Part((), [(_cell(key),) for key in value.keys])


def _word_lists(value: _Object) -> list[int]:
    """Where an object keeps its list, if a key says so, as in {"name": ..., "words": [...]}."""
    keyed = enumerate(zip(*value, strict=True))
    return [at for at, (key, item) in keyed if _nested(item) and headers.key(key) in headers.WORD]


def _is_record(item: Any) -> bool:
    if not isinstance(item, _Object) or _word_lists(item):
        return False
    return any(type(value) is str for value in item.values)


def _are_rows(items: list[Any]) -> bool:
    """Arrays with numbers in them, or all of two or three strings, are no groups of words."""
    if not all(isinstance(item, list) and not any(map(_nested, item)) for item in items):
        return False
    counted = any(isinstance(value, _Number) for item in items for value in item)
    return counted or (len(items) > 1 and set(map(len, items)) in ({2}, {3}))


def _are_columns(values: tuple[Any, ...]) -> bool:
    """As in {"word": ["river", "stone"], "count": [900, 450]}."""
    return (
        all(isinstance(value, list) and len(value) == len(values[0]) > 0 for value in values)
        and len(values) > 1
        and any(all(isinstance(item, _Number) for item in value) for value in values)
    )


def _are_keyed_records(values: tuple[Any, ...]) -> bool:
    """As in {"river": {"count": 900}, "stone": {"count": 450}}."""
    if not all(isinstance(value, _Object) and not _word_lists(value) for value in values):
        return False
    if any(headers.key(key) in headers.WEIGHT for key in values[0].keys[:1]):
        return all(values[0].keys[0] in value.keys for value in values)
    return len(values) > 1 and all(set(value.keys) == set(values[0].keys) for value in values)


def _records(items: list[_Object]) -> _Part:
    names = list(dict.fromkeys(key for item in items for key in item.keys))
    limits.check(len(names) * len(items), limits.MAX_CELLS, "cells")
    rows: list[Row] = []
    for item in items:
        fields = dict(zip(*item, strict=True))
        if len(fields) < len(item.keys):
            raise TreegenError(
                f"a JSON record that starts with {quote(item.keys[0])} repeats a key"
            )
        rows.append([_cell(fields.get(name)) for name in names])
    return _Part(names, rows)
