"""The files of each kind of export: the players' own sources, and the templates around them."""

import json
import keyword
import re
import sys
from collections.abc import Callable

from treegen.core.errors import TreegenError
from treegen.core.resources import PLAYER_FOLDER
from treegen.exporting.firmware import settings_for
from treegen.exporting.folder import Files
from treegen.exporting.page import page_files
from treegen.exporting.payload import Payload
from treegen.exporting.rendering import render

_C_DATA_MARK = "/* treegen export declares the data here. */\n"
_PYTHON_MODULES = ("cursor", "game", "guesser", "reader", "table", "treefile")
# NAME.h would hide one of these from any compiler that has the export on its include path.
_C_HEADERS = re.compile(
    r"alloca|arduino|assert|binary|ctype|errno|features|float|inttypes|limits|math|new|print"
    r"|signal|std(arg|bool|def|int|io|lib)|stream|strings?|time|unistd"
)
_MICROPYTHON_MODULES = frozenset({"deflate", "machine", "micropython", "network", "vfs"})


def check_name(name: str, target: str) -> None:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,39}", name):
        raise TreegenError(
            f"the name {name!r} must start with a letter, and have at most 40 ASCII letters, "
            "digits and underscores"
        )
    if target in ("c", "arduino") and _C_HEADERS.fullmatch(name.lower()):
        raise TreegenError(f"the name {name!r} would hide the standard header {name}.h")
    if target in ("python", "micropython") and (
        keyword.iskeyword(name) or name in sys.stdlib_module_names | _MICROPYTHON_MODULES
    ):
        raise TreegenError(f"the name {name!r} is a Python keyword or a standard module")


def _c(payload: Payload) -> Files:
    name = payload.name
    return _c_library(payload) | {
        f"{name}.msgpack": payload.data,
        f"{name}_example.c": render("c/example.c", payload),
        f"{name}_NOTICE.txt": render("NOTICE.txt", payload),
        "CMakeLists.txt": render("c/CMakeLists.txt", payload),
        **_if_it_sets(payload, {f"{name}_host_example.c": "c/host.c"}),
    }


def _arduino(payload: Payload) -> Files:
    library = {f"src/{path}": text for path, text in _c_library(payload).items()} | {
        "library.properties": render("arduino/library.properties", payload),
        "library.json": render("arduino/library.json", payload),
        "examples/Console/Console.ino": render("arduino/Console.ino", payload),
        "NOTICE.txt": render("NOTICE.txt", payload),
        **_if_it_sets(payload, {"examples/Host/Host.ino": "arduino/Host.ino"}),
    }
    return {f"{payload.name}/{path}": text for path, text in library.items()}


def _c_library(payload: Payload) -> Files:
    name, header = payload.name, _source("c/hangman.h")
    for setting, is_needed in settings_for(payload).items():
        header = header.replace(f"HANGMAN_{setting} 0", f"HANGMAN_{setting} {is_needed:d}")
    prefix = re.compile(r"\b(hangman(?=_|\.[ch]\b)|HANGMAN(?=_))")  # of a symbol, macro or file
    header, source = (
        prefix.sub(lambda match: name.upper() if match[0].isupper() else name, text)
        for text in (header, _source("c/hangman.c"))
    )
    return {
        f"{name}.h": header.replace(_C_DATA_MARK, render("c/data.h", payload)),
        f"{name}.c": source,
        f"{name}_data.c": render("c/data.c", payload),
    }


def _js(payload: Payload) -> Files:
    name = payload.name
    modules = (
        {"hangman": f"{name}_core", "mix": f"{name}_mix"} if payload.mix else {"hangman": name}
    )
    if payload.hints:
        modules["hints"] = f"{name}_hints"
    paths = {f"{old}.js": f"{new}.mjs" for old, new in modules.items()}
    paths |= {f"{old}.d.ts": f"{new}.d.mts" for old, new in modules.items()}
    mention = re.compile(rf"\b({'|'.join(map(re.escape, paths))})\b")
    files: Files = {
        new: mention.sub(lambda match: paths[match[0]], _source(f"js/{old}"))
        for old, new in paths.items()
    }
    if payload.mix:
        files[f"{name}.mjs"] = files[f"{name}.d.mts"] = render("js/mix.mjs", payload)
    if payload.hints:
        files[f"{name}.hints"] = payload.hints
    return files | {
        f"{name}.msgpack": payload.data,
        **page_files(payload),
        f"{name}_example.mjs": render("js/example.mjs", payload),
        f"{name}_NOTICE.txt": render("NOTICE.txt", payload),
        "package.json": render("js/package.json", payload),
        **_if_it_sets(
            payload, {f"{name}_secrets.{end}": f"js/secrets.{end}" for end in ("mjs", "d.mts")}
        ),
    }


def _python(payload: Payload) -> Files:
    name = payload.name
    files = _python_package(payload, "python/init.py")
    if payload.hints:
        for path in sorted((PLAYER_FOLDER / "hints").glob("*.py")):
            files[f"{name}/hints/{path.name}"] = _source(f"hints/{path.name}")
        files[f"{name}/files.py"] = render("python/files.py", payload)
        files[f"{name}/words.hints"] = payload.hints
    return files | {
        f"{name}/py.typed": "",
        "pyproject.toml": render("python/pyproject.toml", payload),
        **_if_it_sets(payload, {f"{name}/setting.py": "python/setting.py"}),
    }


def _micropython(payload: Payload) -> Files:
    package = _python_package(payload, "micropython/init.py")
    urls = [[path, path] for path in package if path.startswith(f"{payload.name}/")]
    for_mip = {"description": payload.signature, "version": "1.0.0", "urls": urls}
    return package | {
        f"{payload.name}_data.py": render("micropython/data.py", payload),
        "manifest.py": render("micropython/manifest.py", payload),
        "package.json": json.dumps(for_mip, indent=2) + "\n",
    }


def _python_package(payload: Payload, init: str) -> Files:
    name = payload.name
    paths = [f"{module}.py" for module in _PYTHON_MODULES + (("mix",) if payload.mix else ())]
    modules: Files = {f"{name}/{path}": _source(path) for path in paths}
    return modules | {
        f"{name}/__init__.py": render(init, payload),
        f"{name}/trees.msgpack": payload.data,
        f"{name}/NOTICE.txt": render("NOTICE.txt", payload),
        f"{name}_example.py": render("python/example.py", payload),
    }


def _if_it_sets(payload: Payload, templates: dict[str, str]) -> Files:
    return {path: render(one, payload) for path, one in templates.items() if payload.secrets}


def _source(path: str) -> str:
    """A file of the `player` package, such as "js/hangman.js"."""
    return (PLAYER_FOLDER / path).read_text(encoding="utf-8")


TARGETS: dict[str, Callable[[Payload], Files]] = {
    "c": _c,
    "arduino": _arduino,
    "js": _js,
    "python": _python,
    "micropython": _micropython,
}
