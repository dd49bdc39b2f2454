"""Parse JSON, YAML and XML into the values that `nested` lays out."""

import json
import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms.nested import is_nested, read_nested
from treegen.wordlist.forms.source_code import respell
from treegen.wordlist.forms.text import as_cell

_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, strict=False)
_VALUE = re.compile(r"[^\s;]")


def read_json(text: str, reading: Reading, strict: bool = True) -> Entries:
    """One value, or one a line. Comments and the other liberties of JavaScript are allowed."""
    limits.check(sum(map(text.count, ",:[{")), limits.MAX_CELLS, "JSON values")
    values, at = [], 0
    while start := _VALUE.search(text, at):
        try:
            value, at = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            if strict:
                return read_json(respell(text), reading, strict=False)
            raise TreegenError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
        values.append(value if is_nested(value) else [value])
    return read_nested("JSON", values[0] if len(values) == 1 else values, reading)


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
                limits.check_depth(len(opened))
                opened.append(([], event, before))
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                items, event, before = opened.pop()
                pairs = ((as_cell(k), v) for k, v in zip(items[::2], items[1::2], strict=True))
                value: Any = tuple(pairs) if isinstance(event, yaml.MappingStartEvent) else items
            elif hasattr(event, "anchor"):
                scalar = isinstance(event, yaml.ScalarEvent)
                value, length = (event.value, len(event.value)) if scalar else anchors[event.anchor]
                size += length
            else:  # a document starts or ends
                continue
            limits.check(size, limits.MAX_BYTES, "bytes once its aliases are written out")
            anchors[event.anchor] = value, size - before
            opened[-1][0].append(value)
    except (yaml.YAMLError, KeyError) as error:
        raise TreegenError(f"not valid YAML: {printable(' '.join(str(error).split()))}") from None
    found = list(filter(is_nested, opened[0][0]))  # none, if this is just lines of words
    return read_nested("YAML", found[0] if len(found) == 1 else found, reading) if found else None


def read_xml(text: str, reading: Reading) -> Entries:
    from defusedxml import DefusedXmlException, ElementTree

    limits.check(text.count("<"), limits.MAX_CELLS, "XML tags")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except (ParseError, DefusedXmlException) as error:
        cause = error if isinstance(error, ParseError) else "it declares entities"
        raise TreegenError(f"not valid XML: {cause}") from None
    cards = root.iterfind("entries/entry") if root.tag == "kvtml" else ()  # a column a language
    rows = [tuple((f"{t.tag} {t.get('id')}", t.findtext("text")) for t in card) for card in cards]
    return read_nested("XML", rows or [_record(root)], reading)


def _record(element: Element) -> Any:
    """An element's text or, if it has more, its attributes and children by name."""
    text = (element.text or "").strip()
    if not (len(element) or element.attrib):
        return text
    fields: dict[str, list[Any]] = {element.tag: [text]} if text else {}
    for name, value in (*element.items(), *((c.tag, _record(c)) for c in element)):
        fields.setdefault(name, []).append(value)
    single = {name: v[0] for name, v in fields.items() if len(v) == 1 and not is_nested(v[0])}
    return tuple((name.rpartition("}")[2], v) for name, v in (fields | single).items())
