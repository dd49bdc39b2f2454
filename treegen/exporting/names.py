"""Which names an export can take."""

import keyword
import re
import sys

from treegen.core.errors import TreegenError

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
