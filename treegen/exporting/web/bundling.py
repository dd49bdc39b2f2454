"""Join ES modules into one script, since a page opened from disk cannot import files.

It knows only the forms that our modules use: `import { a, b } from "./path.js";`, and `export`
before a class, a function or a constant.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:class|(?:async )?function|const) (\w+))", re.MULTILINE)


def bundle(entry: Path) -> str:
    """The entry and all that it imports, each once, in a scope of its own."""
    scopes: dict[str, str] = {}

    def include(path: Path) -> str:
        name = f"${path.stem}"
        if name not in scopes:
            source = path.read_text(encoding="utf-8")
            body = _IMPORT.sub(lambda m: f"const {m[1]} = {include(path.parent / m[2])};", source)
            exports = ", ".join(_EXPORT.findall(body))
            body = _EXPORT.sub("", body)
            scopes[name] = f"const {name} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
        return name

    include(entry)
    return "\n".join(scopes.values())
