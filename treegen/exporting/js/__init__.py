"""The JavaScript export: the module, its declarations, a console game and the play page."""

from treegen.exporting.payload import Payload
from treegen.exporting.rendering import Files, player_source, render
from treegen.exporting.web import play_page


def files(payload: Payload) -> Files:
    name = payload.name
    module = player_source("js/hangman.js").replace("hangman.d.ts", f"{name}.d.mts")
    return {
        f"{name}.mjs": module,
        f"{name}.d.mts": player_source("js/hangman.d.ts"),
        f"{name}.msgpack": payload.data,
        f"{name}.html": play_page(payload),
        f"{name}_example.mjs": render("js/example.mjs", payload),
        f"{name}_NOTICE.txt": render("NOTICE.txt", payload),
        "package.json": render("js/package.json", payload),
    }
