"""The JavaScript export: the modules, their declarations, a console game and the play page."""

import re

from treegen.exporting.payload import Payload
from treegen.exporting.rendering import Files, player_source, render
from treegen.exporting.web import play_page
from treegen.exporting.web.texts import texts_json


def files(payload: Payload) -> Files:
    name = payload.name
    modules = {"hangman": name, "hints": f"{name}_hints"}
    paths = {f"{old}.js": f"{new}.mjs" for old, new in modules.items()}
    paths |= {f"{old}.d.ts": f"{new}.d.mts" for old, new in modules.items()}
    mention = re.compile(rf"\b({'|'.join(map(re.escape, paths))})\b")
    sources: Files = {
        new: mention.sub(lambda match: paths[match[0]], player_source(f"js/{old}"))
        for old, new in paths.items()
        if payload.hints or old.startswith("hangman")
    }
    if payload.hints:
        sources[f"{name}.hints"] = payload.hints
    return sources | {
        f"{name}.msgpack": payload.data,
        f"{name}.html": play_page(payload),
        f"{name}_texts.json": texts_json(payload.texts),
        f"{name}_example.mjs": render("js/example.mjs", payload),
        f"{name}_NOTICE.txt": render("NOTICE.txt", payload),
        "package.json": render("js/package.json", payload),
    }
