"""The C export: the player, the data as an array and as a file, and a console game."""

from treegen.exporting.payload import Payload
from treegen.exporting.rendering import Files, player_source, renamed_c, render

_DATA_MARK = "/* treegen export declares the data here. */\n"


def files(payload: Payload) -> Files:
    name = payload.name
    return library(payload) | {
        f"{name}.msgpack": payload.data,
        f"{name}_example.c": render("c/example.c", payload),
        f"{name}_NOTICE.txt": render("NOTICE.txt", payload),
        "CMakeLists.txt": render("c/CMakeLists.txt", payload),
    }


def library(payload: Payload) -> Files:
    name = payload.name
    header = renamed_c(player_source("c/hangman.h"), name)
    return {
        f"{name}.h": header.replace(_DATA_MARK, render("c/data.h", payload)),
        f"{name}.c": renamed_c(player_source("c/hangman.c"), name),
        f"{name}_data.c": render("c/data.c", payload),
    }
