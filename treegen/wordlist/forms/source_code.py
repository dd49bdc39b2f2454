"""Find the lists that JSON, Python or JavaScript writes out. Nothing is run."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from treegen.core.errors import TreegenError
from treegen.wordlist.entries import LIMITS, Entries, Reading, check_limit, examples, quote
from treegen.wordlist.forms.nested import is_nested, read_nested
from treegen.wordlist.forms.table import choose_parts, is_list, key
from treegen.wordlist.forms.text import as_cell

_VALUE = re.compile(r"[^\s;]")
_CUT = re.compile(  # at a fixed place. A game also takes out each word as it is played.
    r"""\bdel (\w+)\[[-\d:]|\b(\w++)"""
    r"""(?:\.splice\(-?\d|\.remove\(["']|(?:\.length|\[[-\d]*:[-\d]*\]) *=[^=])"""
)
_AS_WRITTEN = "and only the words that it writes out can be read"
_WORD = re.compile(r"[^\W\d_]{2}")
_LOADS = re.compile(r"\b(?:open|fetch)\(|\bimport .{0,80}[wW]ord")  # its words may be elsewhere
_STRING = r'(?<!\\)"(?>(?:[^"\\\n]++|\\.)*)"'
_TEXT_OR_COMMENT = (
    rf"""(?s)"{{3}}.*?"{{3}}|'{{3}}.*?'{{3}}|{_STRING}|(?<!\\)'(?>(?:[^'\\\n]++|\\.)*)'"""
    r"|(?<!\\)`(?>(?:[^`\\$]++|\\.|\$\{[^{}]*+\}|[^`])*)`"
    r"|/\*.*?(?:\*/|\Z)|(?://|(?<!\S)#)[^\n]*+"
    r"|(?P<regex>(?<=[(=,:!&|]) ?/(?![*/])(?>(?:\\.|\[[^\]\n]{0,99}\]|[^/\n]){1,200})/\w*)"
)
_ESCAPE = re.compile(r"(?si)\\(?:u\{([\da-f]{1,5})\}|u(?!d[89a-f])([\da-f]{4})|x([\da-f]{2})|(.))")
_GROUP = "(?!)"  # brackets and all that they hold
for _ in range(LIMITS["levels of nesting"] + 1):
    _GROUP = rf'[\[({{](?>(?:[^][(){{}}"]++|{_STRING}|{_GROUP})*)[])}}]'
_LIBERTY = (  # a string, a bare key, or what can go: spreads, last commas, types and callbacks
    rf"({_STRING})|([{{,]\s*+)\[?([\w$.]++)\]?(?=\s*+:)|\.\.\.|,(?=\s*+[,\]}}])|\$"
    r"|\bnew (?:\w+\[\])?|(?<=[\]}\"] )(?:as|satisfies) [\w.]++(?:\[\])*"
    rf"|<[\w, \[\]]{{1,80}}>(?=[(\[])|\.(?:map|sort|filter(?=\(Boolean))(?=\(){_GROUP}"
    rf"|(?<=\.filter){_GROUP}"
)
_BINDING = (  # a name, perhaps a type, and an expression
    r'(?:(?P<name>\b\w++|"\w++")(?:(?P<added>\.push(?=\()|\[\d+\] *=)|\s*+:(?=\s*+[\[{"])'
    r'(?!\s*+\{[^=}]{0,200}\}[\[\] ]*=)|(?<!")(?>(?:\[\w*\])*)(?: *:(?>(?:[^=;{\n]|'
    r"\{[^=}]{0,200}\}){1,80}))? *\+?=)|\b(?P<verb>default|return)\b)"
    rf"(?=\s*+(?P<value>(?>(?:\+\s*+|[\w. ]++|\s++(?=[.+])|{_STRING}|{_GROUP})+)))|{_STRING}"
)

Binding = tuple[str, ast.expr | None, bool]  # a name, what it is given, and if that replaces all


def read_json(text: str, reading: Reading, strict: bool = True) -> Entries:
    """One value, or one a line. Comments and the other liberties of JavaScript are allowed."""
    check_limit(sum(map(text.count, ",:[{")), "cells", "JSON values")
    decoder = json.JSONDecoder(object_pairs_hook=_json_object, parse_int=str, strict=False)
    values, at = [], 0
    while start := _VALUE.search(text, at):
        try:
            value, at = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            if strict:
                return read_json(respell(text), reading, strict=False)
            raise TreegenError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
        values.append(value if is_nested(value) else [value])
    return read_nested("JSON", values[0] if len(values) == 1 else values, reading)


def _json_object(pairs: list[tuple[str, Any]]) -> Any:
    """pandas and PHP write a list as an object, keyed by each item's place."""
    if all(k.isdigit() and not is_nested(v) for k, v in pairs) and {"0", "1"} & {*dict(pairs)}:
        return [item for _, item in pairs]
    return tuple(pairs)


def read_source(text: str, reading: Reading) -> Entries:
    check_limit(len(text), "characters", "characters of source code")
    with warnings.catch_warnings(action="ignore"):  # drawings of gallows have odd escapes
        try:
            bound = list(_python_bindings(ast.parse(text)))
        except (SyntaxError, MemoryError):
            bound = list(_script_bindings(text))
    given = {key(name) for name, _, _ in bound} & {*map(key, reading.word_columns)}
    changed, loads = {match[1] or match[2] for match in _CUT.finditer(text)}, _LOADS.search(text)
    lists: dict[str, list[Any]] = {}
    spare: dict[str, Any] = {}  # what is not read for itself, but may be part of a list that is
    for name, node, replaces in bound:
        wanted = key(name) in given if given else is_list(name)
        value = _literal(node, spare if wanted or isinstance(spare.get(name), str) else {})
        nodes = list(ast.walk(node)) if node else []
        used = {n.id for n in nodes if isinstance(n, ast.Name) and n.id in lists}
        is_new = is_nested(value) and _holds_words(value) and value not in lists.get(name, ())
        again = replaces and name in lists and name not in used
        is_cut = any(map(_is_cut, nodes)) and (is_new or name in used)
        if (again and (is_new or (loads and not value))) or is_cut or (is_new and used & changed):
            changed.add(name)
        if value and not (wanted and is_nested(value)):
            spare[name] = value
        if is_new:
            lists.setdefault(name, []).append(value)
    if not lists:
        raise TreegenError("this code writes out no list of words: save them one a line")
    alone = len(lists) == 1 and not loads and not any(is_list(b[0]) for b in bound)
    plain, cause = [n for n in lists if alone or is_list(n)], "no variable plainly holds the words"
    if unsure := [name for name in plain if name in changed]:
        plain, cause = [], f"the code replaces or cuts {examples(unsure)}, {_AS_WRITTEN}"
    chosen, reading = choose_parts(cause, list(lists), plain, reading)
    values = [value for name in chosen for value in lists[name]]
    value = tuple(("", item) for item in values) if values[1:] else values[0]
    notes = (f"the code changes {quote(n)}, {_AS_WRITTEN}" for n in chosen if n in changed)
    entries = read_nested(f"the variable {examples(chosen)}", value, reading).noting(notes)
    return entries.leaving_out(name for name in lists if name in spare and name not in chosen)


def _is_cut(node: ast.AST) -> bool:
    called = getattr(node, "attr", getattr(node, "id", ""))
    has_condition = isinstance(node, ast.comprehension) and bool(node.ifs)
    return isinstance(node, ast.Slice) or called in ("slice", "filter") or has_condition


def _holds_words(value: Any) -> bool:
    """Whether any string could be a word, unlike single letters and drawings."""
    if is_nested(value):
        named_only = isinstance(value, tuple) and len(value) == 2 and value[1] in (None, [])
        return not named_only and any(map(_holds_words, value))
    return isinstance(value, str) and "\n" not in value and bool(_WORD.search(value))


def _python_bindings(module: ast.AST) -> Iterator[Binding]:
    for node in ast.walk(module):
        match node:
            case ast.Assign([name, *_], v) | ast.AnnAssign(name, _, v) | ast.AugAssign(name, _, v):
                yield ast.unparse(name).removeprefix("self."), v, type(node) is not ast.AugAssign
            case ast.FunctionDef(name=function, body=[*_, ast.Return(v)]):
                yield function, v, False
            case ast.Call(ast.Attribute(ast.Name(owner), "split")):
                yield owner, node, False
            case ast.Call(ast.Attribute(ast.Name(owner), "append" | "extend" | "insert"), [*_, v]):
                yield owner, ast.List([v]), False


def _literal(node: ast.expr | None, spare: dict[str, Any], inside: bool = False) -> Any:
    """What an expression writes out, or None. A call `inside` a list makes a record."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return spare.pop(name, None)  # only once, so that nothing outgrows the file
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return [_literal(item, spare, True) for item in items]
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return tuple((as_cell(_literal(k, {})), _literal(v, spare, True)) for k, v in pairs)
        case ast.BinOp(left, ast.Add(), right) | ast.Call(ast.Attribute(left, "concat"), [right]):
            first, second = _literal(left, spare), _literal(right, spare)
            return first + second if first and type(first) is type(second) else first or second
        case ast.Call(ast.Attribute(owner, "split" | "splitlines" as method), arguments):
            text, mark = _literal(owner, spare), _literal(arguments[0], {}) if arguments else None
            mark = "\n" if method == "splitlines" else mark if isinstance(mark, str) else " "
            return text.split(mark.strip(" ") or None) if mark and isinstance(text, str) else None
        case ast.Call(ast.Attribute(v), []) | ast.Starred(v) | ast.Subscript(ast.List() as v):
            return _literal(v, spare)
        case ast.Attribute(v, "filter") | ast.Call(ast.Attribute(v, "slice")):
            return _literal(v, spare)
        case ast.Call(function, arguments, keywords):
            row, called = [_literal(a, spare) for a in arguments], getattr(function, "id", "")
            if row and is_nested(row[0]):
                return row[0]
            fields = tuple((str(k.arg), _literal(k.value, spare)) for k in keywords)
            made = inside or called.lower() in ("dict", "array", "listof", "arrayof")
            return (row if row[1:] else fields or None) if made else None
    return None


def respell(text: str) -> str:
    """JavaScript's literals as JSON, and expressions of them as Python. json5 is far too slow."""
    text = re.sub(_TEXT_OR_COMMENT, _requoted, text)
    return re.sub(_LIBERTY, lambda m: f'{m[2]}"{m[3]}"' if m[3] else m[1] or "", text)


def _requoted(match: re.Match[str]) -> str:
    if (text := match[0])[0] in " /#":
        return "regex" if match["regex"] else " " + "\n" * text.count("\n")
    quotes = 3 if text.startswith(('"""', "'''")) else 1
    return json.dumps(_ESCAPE.sub(_unescaped, text[quotes:-quotes]), ensure_ascii=False)


def _unescaped(match: re.Match[str]) -> str:
    code, plain = match[match.lastindex or 0], {"n": "\n", "t": "\t", "r": "", "\n": ""}
    return plain.get(code, code) if match[4] else chr(int(code, 16))


def _script_bindings(text: str) -> Iterator[Binding]:
    """Each name and what it is given, or None if that is code, which may hold bindings too."""
    text, search, at, count = respell(text), re.compile(_BINDING).search, 0, 0
    while match := search(text, at):
        at, node = match.end(), None
        if match["value"]:
            check_limit(count := count + 1, "variables")
            with suppress(SyntaxError, MemoryError):
                node, at = ast.parse(f"({match['value']})", mode="eval").body, match.end("value")
            node = ast.List([node]) if match["added"] and isinstance(node, ast.Constant) else node
            replaces = bool(re.search(r"[^+]=$", match[0])) and not match["added"]
            yield match["verb"] or match["name"].strip('"'), node, replaces
