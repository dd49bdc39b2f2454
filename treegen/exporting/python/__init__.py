"""The Python export: a package that holds the player and the trees, and a console game."""

from treegen.exporting.payload import Payload
from treegen.exporting.rendering import Files, player_source, render

_CORE = ("core", "cursor", "errors", "game", "saved", "table", "treefile")


def files(payload: Payload) -> Files:
    return package(payload, "python/init.py") | {
        f"{payload.name}/py.typed": "",
        "pyproject.toml": render("python/pyproject.toml", payload),
    }


def package(payload: Payload, init: str) -> Files:
    name = payload.name
    core: Files = {f"{name}/{module}.py": player_source(f"{module}.py") for module in _CORE}
    return core | {
        f"{name}/__init__.py": render(init, payload),
        f"{name}/trees.msgpack": payload.data,
        f"{name}/NOTICE.txt": render("NOTICE.txt", payload),
        f"{name}_example.py": render("python/example.py", payload),
    }
