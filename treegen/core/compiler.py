"""Two changes to how numba compiles. Every use of its private interfaces is here.

Steps are compiled once, and only whole kernels become machine code. Left alone, numba optimises
every step fully and makes machine code of it, then does so again within each caller; and it
compiles a step anew for each constant that is passed to it.

Kernels stay on disk for as long as the sources they were made from stand. numba's own cache
watches only a kernel's file, although the compiled code holds every function and constant that it
uses from others; and it fails the program when its files fail.
"""

import hashlib
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np
from numba.core.caching import FunctionCache, NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral

from treegen.core.progress import compile_listeners

_CONSTANTS = (int, float, str, bytes, tuple, np.generic)
_ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")  # of a function in a tuple: it differs in each process


class StepDispatcher(CPUDispatcher):  # type: ignore[misc]
    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        raise TypeError(
            f"{self.py_func.__name__} is a step, which has no machine code of its own; "
            "call it from a kernel"
        )

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        return super().get_call_template([unliteral(kind) for kind in arguments], keywords)


class _StepLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Code that only ever runs as part of a kernel, so that it need not be loaded."""

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class StepCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _StepLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


class KernelCache(NullCache):  # type: ignore[misc]
    """Whatever goes wrong with the folder or its files, the kernel is compiled instead."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    @cached_property
    def _files(self) -> Any:
        files = FunctionCache(self._function)  # raises where no folder can be written
        files._cache_file._source_stamp = _stamp(self._function.__module__)
        return files

    def load_overload(self, signature: Any, context: Any) -> Any:
        compiled = None
        try:
            # The public method first sets up the compiler and the allocator, which no kernel calls.
            compiled = self._files._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            self.flush()
        if compiled is None and compile_listeners:
            compile_listeners[-1]()
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            self._files.save_overload(signature, compiled)
        except Exception:
            self.flush()  # numba writes the index first, which would then name older code

    def flush(self) -> None:
        with suppress(Exception):
            self._files.flush()


@cache
def _stamp(module: str) -> bytes:
    """A digest of a module, of those in its package that it draws on, and of their constants."""
    package, digest = module.partition(".")[0], hashlib.sha256()
    reached = [module]
    for name in reached:
        digest.update(Path(sys.modules[name].__file__ or "").read_bytes())
        for key, value in list(vars(sys.modules[name]).items()):
            if isinstance(value, _CONSTANTS) and not key.startswith("__"):
                digest.update(_ADDRESS.sub("", f"{key}={value!r}").encode())
            elif not hasattr(sys.modules[name], "__path__"):  # its names grow with each import
                home = _home(value)
                if home.partition(".")[0] == package and home not in reached:
                    reached.append(home)
    return digest.digest()


def _home(value: object) -> str:
    if isinstance(value, ModuleType):
        return value.__name__
    return getattr(value, "__module__", None) or ""
