"""The MicroPython export: the Python package, to copy to a device or to freeze into firmware."""

import json

from treegen.exporting import python
from treegen.exporting.payload import Payload
from treegen.exporting.rendering import Files, render


def files(payload: Payload) -> Files:
    package = python.package(payload, "micropython/init.py")
    urls = [[path, path] for path in package if path.startswith(f"{payload.name}/")]
    for_mip = {"description": payload.signature, "version": "1.0.0", "urls": urls}
    return package | {
        f"{payload.name}_data.py": render("micropython/data.py", payload),
        "manifest.py": render("micropython/manifest.py", payload),
        "package.json": json.dumps(for_mip, indent=2) + "\n",
    }
