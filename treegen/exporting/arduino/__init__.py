"""The Arduino export: the C library in the folders of an Arduino library, with a sketch."""

from treegen.exporting import c
from treegen.exporting.payload import Payload
from treegen.exporting.rendering import Files, render


def files(payload: Payload) -> Files:
    library = {f"src/{path}": text for path, text in c.library(payload).items()} | {
        "library.properties": render("arduino/library.properties", payload),
        "library.json": render("arduino/library.json", payload),
        "examples/Console/Console.ino": render("arduino/Console.ino", payload),
        "NOTICE.txt": render("NOTICE.txt", payload),
    }
    return {f"{payload.name}/{path}": text for path, text in library.items()}
