"""Find the lists that a Python or JavaScript file writes out. Nothing in it is run."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from treegen.core.errors import TreegenError
from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms.columns import read_parts
from treegen.wordlist.forms.nested import is_nested, read_nested
from treegen.wordlist.forms.text import as_cell

DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, strict=False)
_STRING = r'(?<!\\)"(?:[^"\\\n]++|\\.)*+"'
_TEXT_OR_COMMENT = re.compile(
    rf"""(?s)"{{3}}.*?"{{3}}|'{{3}}.*?'{{3}}|`[^`]*+`|{_STRING}|(?<!\\)'(?:[^'\\\n]++|\\.)*+'"""
    r"|/\*.*?(?:\*/|\Z)|(?://|(?<!\S)#)[^\n]*+"
)
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", re.DOTALL)
_LIBERTY = re.compile(
    rf"(?:\{{|\b(?:new Array|listOf|arrayOf)\()(?P<strings>\s*+{_STRING}(?:\s*+,\s*+{_STRING})++)"
    r"[\s,]*+[})]|(?P<before>[\[{,:]\s*+)(?:\[?(?P<key>[\w$.]++)\]?(?=\s*+:)|\.\.\.[\w$.]++"
    rf"|(?!true|false)[^\W\d][\w$.]*+(?=\s*+[,\]}}]))|,(?=\s*+[\]}}])|{_STRING}"
)
_BINDING = re.compile(  # a name, perhaps a type, and what may start a literal
    r'(?P<name>\b\w++(?=\[\]|\s*+[:=])|"\w++"(?=\s*+:)|\bdefault|\breturn)'
    r'(?:(?<!")(?:\[\]|\s*+:[^=\n]{1,80})?\s*+=|\s*+:)?'
    rf'\s*+(?:(?:new )?[\w.<>]++\(\s*+)?(?=[\[{{"])|{_STRING}'
)
_SPLIT = re.compile(rf"(?:\s*\.(?:trim|to\w+Case)\(\))*\s*\.split\(({_STRING})?")
_WORD = re.compile(r"[^\W\d_]{2}")


def read_source(text: str, reading: Reading) -> Entries:
    limits.check(len(text), limits.MAX_SOURCE, "characters of source code")
    try:
        with warnings.catch_warnings(action="ignore"):  # drawings of gallows have odd escapes
            found = list(_python_variables(ast.parse(text)))
    except (SyntaxError, MemoryError):
        found = list(_script_variables(as_json(text)))
    lists = [(name, v if is_nested(v) and _holds_words(v) else None) for name, v in found]
    if not any(value for _, value in lists):
        raise TreegenError("this code writes out no list of words: save them one a line")
    return read_parts("variable", lists, read_nested, reading)


def _holds_words(value: Any) -> bool:
    """Whether any string could be a word, unlike single letters and drawings."""
    if is_nested(value):
        named_only = isinstance(value, tuple) and len(value) == 2 and value[1] in (None, [])
        return not named_only and any(map(_holds_words, value))
    return isinstance(value, str) and "\n" not in value and bool(_WORD.search(value))


def _python_variables(module: ast.AST) -> Iterator[tuple[str, Any]]:
    for node in ast.walk(module):
        match node:
            case ast.Assign([name, *_], v) | ast.AnnAssign(name, _, v) | ast.AugAssign(name, _, v):
                yield ast.unparse(name).removeprefix("self."), _literal(v)
            case ast.FunctionDef(name=function, body=[*_, ast.Return(v)]):
                yield function, _literal(v)


def _literal(node: ast.expr | None, inside: bool = False) -> Any:
    """What an expression writes out, or None. A call `inside` a list makes a record."""
    match node:
        case ast.Constant(value):
            return value
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return [_literal(item, True) for item in items]
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return tuple((as_cell(_literal(key)), _literal(v, True)) for key, v in pairs)
        case ast.BinOp(left, ast.Add(), right):
            first, second = _literal(left), _literal(right)
            return first + second if first and type(first) is type(second) else first or second
        case ast.Call(ast.Attribute(owner, "split" | "splitlines" as method), arguments):
            text, mark = _literal(owner), _literal(arguments[0]) if arguments else None
            return _split(text, "\n" if method == "splitlines" else mark)
        case ast.Call(ast.Attribute(owner, "lower" | "upper" | "strip")):
            return _literal(owner)
        case ast.Call(_, arguments, keywords):
            row = [_literal(argument) for argument in arguments]
            if row and (is_nested(row[0]) or inside):
                return row[0] if is_nested(row[0]) else row
            return tuple((str(k.arg), _literal(k.value)) for k in keywords) if inside else None
    return None


def _split(text: Any, mark: Any) -> list[str] | None:
    usable = isinstance(text, str) and isinstance(mark, str | None) and mark != ""
    return text.split(None if mark == " " else mark) if usable else None


def as_json(text: str) -> str:
    """JavaScript with its literals respelt as JSON, which parses hundreds of times faster."""
    return _LIBERTY.sub(_without_liberty, _TEXT_OR_COMMENT.sub(_requoted, text))


def _requoted(match: re.Match[str]) -> str:
    if (text := match[0])[0] in "/#":
        return " " + "\n" * text.count("\n")
    quotes = 3 if text.startswith(('"""', "'''")) else 1
    return json.dumps(_ESCAPE.sub(_unescaped, text[quotes:-quotes]), ensure_ascii=False)


def _unescaped(match: re.Match[str]) -> str:
    code = match[0][1:]
    return chr(int(code[1:], 16)) if code[1:] else {"n": "\n", "t": "\t", "\n": ""}.get(code, code)


def _without_liberty(match: re.Match[str]) -> str:
    """Keys get quotes, references become null, a last comma goes, and Java's arrays get [ ]."""
    if match["before"]:
        return match["before"] + (f'"{match["key"]}"' if match["key"] else "null")
    return f"[{match['strings']}]" if match["strings"] else match[0].removeprefix(",")


def _script_variables(text: str) -> Iterator[tuple[str, Any]]:
    at = count = 0
    while match := _BINDING.search(text, at):
        at, value = match.end(), None
        if match["name"]:
            limits.check(count := count + 1, limits.MAX_VARIABLES, "variables")
            with suppress(json.JSONDecodeError):  # it holds code, but may hold a list too
                value, at = DECODER.raw_decode(text, at)
            if isinstance(value, str) and (split := _SPLIT.match(text, at)):
                value = _split(value, json.loads(split[1] or "null", strict=False))
            yield match["name"].strip('"'), value
