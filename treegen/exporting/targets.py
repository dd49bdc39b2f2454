"""The files of each kind of export, by their paths within its folder."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from treegen.exporting.rendering import player_source, renamed_c, render

if TYPE_CHECKING:
    from treegen.exporting.payload import Payload

Files = dict[str, str | bytes]

_DATA_MARK = "/* treegen export declares the data here. */\n"
_PYTHON_CORE = ("core", "cursor", "errors", "game", "table", "treefile")


def _c(payload: "Payload") -> Files:
    name = payload.name
    return _c_library(payload) | {
        f"{name}.msgpack": payload.data,
        f"{name}_example.c": render("c/example.c", payload),
        f"{name}_NOTICE.txt": render("NOTICE.txt", payload),
    }


def _arduino(payload: "Payload") -> Files:
    files = {f"src/{path}": text for path, text in _c_library(payload).items()} | {
        "library.properties": render("arduino/library.properties", payload),
        "examples/Console/Console.ino": render("arduino/Console.ino", payload),
        "NOTICE.txt": render("NOTICE.txt", payload),
    }
    return {f"{payload.name}/{path}": text for path, text in files.items()}


def _c_library(payload: "Payload") -> Files:
    name = payload.name
    header = renamed_c(player_source("c/hangman.h"), name)
    return {
        f"{name}.h": header.replace(_DATA_MARK, render("c/data.h", payload)),
        f"{name}.c": renamed_c(player_source("c/hangman.c"), name),
        f"{name}_data.c": render("c/data.c", payload),
    }


def _js(payload: "Payload") -> Files:
    name = payload.name
    module = player_source("js/hangman.js").replace("hangman.d.ts", f"{name}.d.mts")
    return {
        f"{name}.mjs": module,
        f"{name}.d.mts": player_source("js/hangman.d.ts"),
        f"{name}.msgpack": payload.data,
        f"{name}.html": render("web/page.html", payload, module=module),
        f"{name}_example.mjs": render("js/example.mjs", payload),
        f"{name}_NOTICE.txt": render("NOTICE.txt", payload),
    }


def _python(payload: "Payload") -> Files:
    return _package(payload, "python/init.py") | {f"{payload.name}/py.typed": ""}


def _micropython(payload: "Payload") -> Files:
    frozen: Files = {f"{payload.name}_data.py": render("micropython/data.py", payload)}
    return _package(payload, "micropython/init.py") | frozen


def _package(payload: "Payload", init: str) -> Files:
    name = payload.name
    core: Files = {f"{name}/{module}.py": player_source(f"{module}.py") for module in _PYTHON_CORE}
    return core | {
        f"{name}/__init__.py": render(init, payload),
        f"{name}/trees.msgpack": payload.data,
        f"{name}/NOTICE.txt": render("NOTICE.txt", payload),
        f"{name}_example.py": render("python/example.py", payload),
    }


TARGETS: dict[str, Callable[["Payload"], Files]] = {
    "c": _c,
    "arduino": _arduino,
    "js": _js,
    "python": _python,
    "micropython": _micropython,
}
