"""Lay the values of JSON, YAML, XML or source code out as columns.

A value is a scalar, a list, or a mapping, which is a tuple of pairs so that a key may repeat.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms import headers
from treegen.wordlist.forms.columns import Row, Table, most, sample, transpose
from treegen.wordlist.forms.numbers import is_number
from treegen.wordlist.forms.text import as_cell
from treegen.wordlist.notes import skipped

Pairs = Sequence[tuple[str, Any]]
Blocks = Iterator[dict[str | int, Row]]  # columns of equal length, by name or else by place
_LIST = "list"  # the column of the scalars that are in no record


def read_nested(form: str, value: Any, reading: Reading) -> Entries:
    given = {headers.key(name) for name in reading.word_columns if not name.isdigit()}
    if chosen := list(_under(value, given) if given else ()):
        value = chosen[0][1] if len(chosen) == 1 else tuple(("", item) for _, item in chosen)
        rest = [name for name in reading.word_columns if headers.key(name) not in dict(chosen)]
        reading = reading._replace(word_column=rest)
    if "key" in given and isinstance(value, tuple):
        value = [(("key", key), *(v if isinstance(v, tuple) else ())) for key, v in value]
    columns, ignored, height = dict[str | int, list[str]](), list[str](), 0
    for block in _blocks(value, _LIST, 1, ignored):
        for name, cells in block.items():
            column = columns.setdefault(name, [])
            column += [*[""] * (height - len(column)), *cells]
        height += max(map(len, block.values()), default=0)
        limits.check_table(len(columns), height)
    columns = {name: c + [""] * (height - len(c)) for name, c in columns.items() if any(c)}
    header = [name if isinstance(name, str) else "" for name in columns]
    table = Table(form, header, list(columns.values()), range(1, height + 1), "entry")
    if _LIST in header and len(header) > 1 and not reading.names_columns:
        raise table.question(range(len(header)))
    notes = skipped("key", "beside the list", ignored)
    if form == "JSON" and len(header) == 1 and reading.word_columns:
        notes += ("--word-column had nothing to choose among, so every word was read",)
        reading = reading._replace(word_column=None)
    entries = table.entries(reading).noting(notes)
    keyed = isinstance(value, tuple) and header == [_LIST]
    return entries._replace(advice="--word-column key if the keys are the words, or " * keyed)


def is_nested(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(map(is_nested, value))


def _under(value: Any, names: set[str]) -> Iterator[tuple[str, Any]]:
    """The lists and mappings that these keys hold, wherever they are."""
    pairs = [("", item) for item in value] if isinstance(value, list) else value
    for key, item in () if pairs is value and _are_columns(pairs) else pairs:
        if is_nested(item):
            key = headers.key(key)
            yield from [(key, item)] if key in names else _under(item, names)


def _blocks(value: Any, name: str, depth: int, ignored: list[str]) -> Blocks:
    """A list's scalars go in the column `name`: that of the record's field that holds the list."""
    limits.check_depth(depth)
    inner: Pairs = ()
    if isinstance(value, tuple):
        nested = [pair for pair in value if is_nested(pair[1])]
        if 10 * len(nested) < len(value) and not _named_words(nested):
            yield {side: [as_cell(pair[side]) for pair in value] for side in (0, 1)}
        elif _are_columns(value):
            yield {key: list(map(as_cell, item)) for key, item in value}
        elif (len(value) > 3 or not {"word", "words"} & {*dict(value)}) and _are_keyed(value):
            inner = [(name, [(("key", key), *item) for key, item in value])]
        else:  # categories
            followed = dict(lists := _named_words(nested) or _not_hints(nested) or nested)
            ignored += [key for key, _ in value if key not in followed]
            inner = [(name, item) for _, item in lists]
    elif _are_records(value) or all(isinstance(v, tuple) and "word" in dict(v) for v in value):
        rows, inner = [], []
        for pairs in value:
            nested = [pair for pair in pairs if is_nested(pair[1])]
            if not (lists := _named_words(nested)):  # or else it only describes its words
                rows.append({key: as_cell(item) for key, item in pairs if not is_nested(item)})
            inner += lists or (_not_hints(nested) if nested and not _named_words(pairs) else ())
        if inner[1:] and _are_records(items := [item for _, item in inner]):
            inner = [(name, items)]  # as in {"word": {"en": "river", "de": "Fluss"}}
        names = dict.fromkeys(key for row in rows for key in row)
        limits.check_table(len(names), len(rows))
        yield {key: [row.get(key, "") for row in rows] for key in names}
    elif _are_rows(value):
        lines = [list(map(as_cell, row)) for row in value]
        named = headers.WORD & {*map(headers.key, lines[0])} and not any(map(is_number, lines[0]))
        header = dict(enumerate(lines.pop(0) if named else ()))
        yield {header.get(at, at): column for at, column in enumerate(transpose(lines))}
    elif depth > 1 and list(map(is_nested, value)) == [False, True]:  # a category and its words
        inner = [(name, value[1])]
    else:
        yield {name: [as_cell(item) for item in value if not is_nested(item)]}
        inner = [(name, item) for item in value if is_nested(item)]
    for key, item in inner:
        yield from _blocks(item, key, depth + 1, ignored)


def _named_words(pairs: Pairs) -> Pairs:
    return [pair for pair in pairs if headers.key(pair[0]) in headers.WORD]


def _not_hints(pairs: Pairs) -> Pairs:
    kept = ((k, v) for k, v in pairs if headers.key(k) not in headers.ABOUT)
    return [(k, v) for k, v in kept if headers.key(k) not in headers.NOT_WORD or not _is_flat(v)]


def _are_records(items: Sequence[Any]) -> bool:
    """Mappings that share a key whose value is a scalar, or one alone that has few keys."""
    some = sample(items) if all(isinstance(item, tuple) for item in items) else []
    fields = Counter(key for item in some for key, value in item if not is_nested(value))
    return 2 * max(fields.values(), default=0) > len(some) and (len(some) > 1 or len(fields) < 20)


def _are_keyed(pairs: Pairs) -> bool:
    """As in {"river": {"count": 900}, "stone": {"count": 450}}, but not categories of counts."""
    if not _are_records([item for _, item in pairs]):
        return False
    first, *rest = ([key for key, _ in item] for _, item in sample(pairs))
    known = [headers.key(key) in headers.WORD | headers.BESIDE_WORD for key in first[:20]]
    return any(known[:1]) or all({*keys} == {*first} for keys in rest) if rest else all(known)


def _are_rows(items: Sequence[Any]) -> bool:
    """Lists that hold numbers, or are short and of one length, are no groups of words."""
    width, *others = set(map(len, items)) if items and all(map(_is_flat, items)) else [0, 0]
    even = not others and len(items) > 1 < width and (width < 4 or len(items) > 3 * width)
    return even or (width > 0 and most(lambda r: any(map(is_number, map(as_cell, r))), items[-3:]))


def _are_columns(pairs: Pairs) -> bool:
    """As in {"word": ["river", "stone"], "count": [900, 450]}."""
    even = all(isinstance(v, list) and len(v) == len(pairs[0][1]) > 0 for _, v in pairs)
    return even and len(pairs) > 1 and any(all(is_number(as_cell(x)) for x in v) for _, v in pairs)
