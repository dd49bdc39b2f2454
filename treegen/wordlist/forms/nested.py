"""Lay the values of JSON, YAML, XML or source code out as a table.

A value is a scalar, a list, or a mapping, which is a tuple of pairs so that a key may repeat.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.wordlist.entries import Ambiguity, Entries, Reading, check_limit, check_table, examples
from treegen.wordlist.forms.numbers import FEW, is_number
from treegen.wordlist.forms.table import BESIDE_WORD, NAMES, WORD, Table, choose_parts, key, most
from treegen.wordlist.forms.text import as_cell

Record = dict[Any, str]  # cells by name, or else by place
Pairs = tuple[tuple[str, Any], ...]
_MANY_KEYS = 50  # so many are the words themselves, among which "de" or "answer" means nothing
_LIST = "list"  # the column of the scalars that are in no record


def is_nested(value: Any) -> bool:
    return isinstance(value, (list, tuple))


def read_nested(form: str, value: Any, reading: Reading) -> Entries:
    whole, mappings = value, [pairs for pairs in _mappings(value, 1) if not _are_columns(pairs)]
    parts = [(name, item) for pairs in mappings for name, item in pairs if is_nested(item)]
    names = list(dict.fromkeys(name for name, _ in parts))
    languages = [name for name in names if key(name) in NAMES["language"]]
    is_named = {*map(key, reading.word_columns)} & {*map(key, names)}
    if is_named or (languages[1:] and len(mappings[0]) < _MANY_KEYS):
        chosen, reading = choose_parts("it has several languages", names, languages, reading)
        value = tuple(("", item) for name, item in parts if name in chosen)
    if reading.word_columns == ["key"] and isinstance(value, tuple):
        value = [(("key", name), *(v if isinstance(v, tuple) else ())) for name, v in value]
    uses = Counter(name for pairs in mappings for name in dict(pairs))
    recurring, joined = {"key", *(name for name in uses if uses[name] > 1)}, dict[str, None]()
    records = list(_records(value, _LIST, recurring, joined))
    fields = list(dict.fromkeys(name for record in records for name in record if record[name]))
    check_table(len(fields), len(records))
    columns = [[record.get(name, "") for record in records] for name in fields]
    header = [name if isinstance(name, str) else "" for name in fields]
    table = Table(form, header, columns, range(1, len(records) + 1), "entry")
    if _LIST in header and header[1:] and not reading.word_columns:
        raise table.ambiguity(reading)
    too_many = isinstance(value, tuple) and FEW <= len(value) > len(records) / 3  # for categories
    if header == [_LIST] and too_many and not reading.word_column:
        raise Ambiguity("the keys could be the words", map(reading.taking, ("key", _LIST)))
    entries = table.entries(reading.taking() if header == [_LIST] else reading)
    entries = entries.noting([f"joined {examples(list(joined), most=6)}"] * (len(joined) > 1))
    return entries.leaving_out(_unread(whole, [], {""}.union(*columns)) if mappings else ())


def _unread(value: Any, path: list[str], cells: set[str]) -> Iterator[str]:
    """The keys that hold text which is in no cell, each as `parent.key`."""
    if isinstance(value, str) and path and value not in cells and as_cell(value) not in cells:
        yield ".".join(path[-2:])
    for item in value if is_nested(value) else ():
        name, inner = item if isinstance(value, tuple) else ("", item)
        yield from _unread(inner, path if name in cells else [*path, name], cells)


def _mappings(value: Any, depth: int) -> Iterator[Pairs]:
    check_limit(depth, "levels of nesting")
    if isinstance(value, tuple):
        yield value
    for item in filter(is_nested, (v for _, v in value) if isinstance(value, tuple) else value):
        yield from _mappings(item, depth + 1)


def _records(value: Any, name: str, fields: set[str], joined: dict[str, None]) -> Iterator[Record]:
    """A key that recurs names one of the `fields`. One that does not is a word, or a category."""
    inner: list[tuple[str, Any]] = []  # what to go on to, and the column for its scalars
    if not is_nested(value):
        yield {name: as_cell(value)}
    elif isinstance(value, list) and _are_rows(value):
        rows = [list(map(as_cell, row)) for row in value]
        titled = WORD.intersection(map(key, rows[0])) and not any(map(is_number, rows[0]))
        header = dict[int, str | int](enumerate(rows.pop(0) if titled else ()))
        yield from ({header.get(at, at): text for at, text in enumerate(row)} for row in rows)
    elif isinstance(value, list):
        is_category = list(map(is_nested, value[:3])) == [False, True]  # its name, and its words
        inner = [(name, item) for item in value[is_category:]]
    elif all(k in fields and not is_nested(v) for k, v in value):  # as most of a long list are
        yield from [{k: as_cell(v) for k, v in value}] if value else ()
    elif _are_columns(value):
        for row in zip(*(cells for _, cells in value), strict=True):
            yield dict(zip(dict(value), map(as_cell, row), strict=False))
    else:
        cells: Record = {k: as_cell(v) for k, v in value if not is_nested(v)}
        lists = [(k, v) for k, v in value if is_nested(v) and key(k) not in NAMES["about"]]
        lists = [(k, v) for k, v in lists if not (key(k) in NAMES["not_word"] and _is_flat(v))]
        named = [v for k, v in lists if key(k) in WORD and not _is_record(v, fields - WORD)]
        if named and len(value) < _MANY_KEYS:
            inner = [("word", item) for item in named]
            joined |= dict.fromkeys(list(cells.values())[:1])  # the rest describes them
        elif _is_record(value, fields):
            yield cells
            inner = lists if WORD.isdisjoint(map(key, cells)) else []
            joined |= dict.fromkeys(list(cells.values())[:1] if inner else ())
        elif 10 * len(lists) < len(value):
            yield from ({"key": as_cell(k), "value": as_cell(v)} for k, v in value)
        else:
            records = ((k, dict(v)) for k, v in lists if _is_record(v, fields))
            keyed = {k for k, record in records if WORD.isdisjoint(map(key, record))}
            inner = [(name, (("key", k), *v) if k in keyed else v) for k, v in lists]
            joined |= dict.fromkeys(k for k, _ in lists if k and k not in keyed)
    for column, item in inner:
        yield from _records(item, column, fields, joined)


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(map(is_nested, value))


def _is_record(value: Any, fields: set[str]) -> bool:
    cells = [(k, v) for k, v in value if not is_nested(v)] if isinstance(value, tuple) else []
    words = (k for k, v in cells if key(k) in WORD and not is_number(as_cell(v)))
    return (len(cells) < _MANY_KEYS and any(words)) or most(lambda cell: cell[0] in fields, cells)


def _are_rows(items: list[Any]) -> bool:
    """Lists that hold numbers, or are short and of one length, are no groups of words."""
    if not items or not all(map(_is_flat, items)):
        return False
    width, *others = set(map(len, items))
    even = not others and len(items) > 1 and width > 1 and (width < 4 or len(items) > 3 * width)
    return even or most(lambda row: any(is_number(as_cell(item)) for item in row), items[-3:])


def _are_columns(pairs: Pairs) -> bool:
    """As in {"word": ["river", "stone"], "count": [900, 450]}."""
    if len(pairs) < 2 or not isinstance(pairs[0][1], list):
        return False
    even = all(isinstance(v, list) and len(v) == len(pairs[0][1]) > 0 for _, v in pairs)
    return even and any(all(is_number(as_cell(x)) for x in v) for _, v in pairs)


def read_yaml(text: str, reading: Reading) -> Entries | None:
    """From the parser's events, so that `no` stays text and an alias counts at its full size."""
    import yaml

    opened: list[tuple[list[Any], Any, int]] = [([], None, 0)]  # items, start, and size before it
    anchors, size = dict[str, tuple[Any, int]](), 0
    events: Any = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    try:
        for event in events:
            before, size = size, size + 8  # so that values keep near the limit on cells
            if isinstance(event, yaml.CollectionStartEvent):
                check_limit(len(opened), "levels of nesting")
                opened.append(([], event, before))
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                items, event, before = opened.pop()
                value: Any = _merged(items) if isinstance(event, yaml.MappingStartEvent) else items
            elif hasattr(event, "anchor"):
                scalar = isinstance(event, yaml.ScalarEvent)
                value, length = (event.value, len(event.value)) if scalar else anchors[event.anchor]
                size += length
            else:  # a document starts or ends
                continue
            check_limit(size, "bytes", "bytes once its aliases are written out")
            anchors[event.anchor] = value, size - before
            opened[-1][0].append(value)
    except (yaml.YAMLError, KeyError) as error:
        raise TreegenError(f"not valid YAML: {printable(' '.join(str(error).split()))}") from None
    found = list(filter(is_nested, opened[0][0]))  # none, if this is just lines of words
    return read_nested("YAML", found[0] if len(found) == 1 else found, reading) if found else None


def _merged(items: list[Any]) -> Pairs:
    """A YAML mapping. `<<` adds the keys that it lacks from other mappings, the earliest first."""
    pairs = [(as_cell(k), v) for k, v in zip(items[::2], items[1::2], strict=True)]
    merged: Any = dict(pairs).get("<<", [])
    for other in merged if isinstance(merged, list) else [merged]:
        known = dict(pairs)
        pairs += (p for p in (other if isinstance(other, tuple) else ()) if p[0] not in known)
    return tuple(pair for pair in pairs if pair[0] != "<<")


def read_xml(text: str, reading: Reading) -> Entries:
    from defusedxml import DefusedXmlException, ElementTree

    check_limit(text.count("<"), "cells", "XML tags")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except (ParseError, DefusedXmlException) as error:
        cause = error if isinstance(error, ParseError) else "it declares entities"
        raise TreegenError(f"not valid XML: {cause}") from None
    cards = root.iterfind("entries/entry") if root.tag == "kvtml" else ()  # a column a language
    rows = [tuple((f"{t.tag} {t.get('id')}", t.findtext("text")) for t in card) for card in cards]
    return read_nested("XML", rows or [_element(root)], reading)


def _element(element: Element) -> Any:
    """An element's text or, if it has more, its attributes and children by name."""
    # Beside text, a child such as <hint> or <count> is a field, and any other is markup within it.
    mixed = "".join([element.text or "", *(child.tail or "" for child in element)]).strip()
    children = [c for c in element if not mixed or key(c.tag) in WORD | BESIDE_WORD]
    inner = (
        ("" if c in children else "".join(c.itertext()) or " ") + (c.tail or "") for c in element
    )
    text = " ".join("".join([element.text or "", *inner]).split()) if mixed else ""
    if not (children or element.attrib):
        return text
    fields: dict[str, list[Any]] = {element.tag: [text]} if text else {}
    for name, value in (*element.items(), *((child.tag, _element(child)) for child in children)):
        fields.setdefault(name, []).append(value)
    single = {name: v[0] for name, v in fields.items() if len(v) == 1 and not is_nested(v[0])}
    return tuple((name.rpartition("}")[2], v) for name, v in (fields | single).items())
