"""The Python export: a package that holds the player and the trees, and a console game."""

from treegen.core.resources import PLAYER_FOLDER
from treegen.exporting.payload import Payload
from treegen.exporting.rendering import Files, player_source, render

_CORE = ("core", "cursor", "errors", "game", "saved", "table", "treefile")


def files(payload: Payload) -> Files:
    return (
        package(payload, "python/init.py")
        | _hints(payload)
        | {
            f"{payload.name}/py.typed": "",
            "pyproject.toml": render("python/pyproject.toml", payload),
        }
    )


def _hints(payload: Payload) -> Files:
    if not payload.hints:
        return {}
    modules = [f"hints/{path.name}" for path in sorted((PLAYER_FOLDER / "hints").glob("*.py"))]
    solver: Files = {f"{payload.name}/{path}": player_source(path) for path in modules}
    return solver | {
        f"{payload.name}/files.py": render("python/files.py", payload),
        f"{payload.name}/words.hints": payload.hints,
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
