"""Keep kernels' machine code on disk, and run it. Only a kernel that is not there imports numba."""

import ctypes
import hashlib
import os
import pickle
import re
import struct
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cache, update_wrapper
from inspect import ismodule
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
import numpy as np
from llvmlite import binding as llvm

from treegen.core.errors import TreegenError
from treegen.core.progress import compile_listeners
from treegen.core.saving import save

_CONSTANTS = (int, float, str, bytes, tuple, np.generic, np.ndarray)
_ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")  # of a function in a tuple: it differs in each process
_word_at = ctypes.c_int64.from_address
_HELPER = (
    "import gc, os, pickle, sys; gc.disable(); sys.path = pickle.load(sys.stdin.buffer); "
    "work, calls = pickle.load(sys.stdin.buffer); [work(*call) for call in calls]; os._exit(0)"
)
_loading = threading.Lock()


class Code(NamedTuple):
    object_file: bytes
    results: str  # as a format of `struct`; a lone result is a number, and not a tuple


class _Raised(ctypes.Structure):
    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


# ctypes releases the GIL during a call.
_Entry = ctypes.CFUNCTYPE(ctypes.POINTER(_Raised), ctypes.c_char_p, ctypes.c_char_p)


class Step:
    def __init__(self, function: Callable[..., Any], inline: bool = False) -> None:
        self.function, self.inline = function, inline
        update_wrapper(self, function)
        _source(function.__module__)  # now, as the file may change while this code runs

    def __call__(self, *arguments: Any) -> Any:
        raise TypeError(f"{self.function.__name__} is a step; call it from a kernel")


class Kernel(Step):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._loaded: dict[Hashable, Callable[[list[int]], Any]] = {}
        self.ahead: threading.Thread | None = None  # while another process compiles it

    def __reduce__(self) -> str:
        return self.function.__qualname__

    def __call__(self, *arguments: Any) -> Any:
        slots: list[int] = []
        kinds = _flatten(arguments, slots)
        if not (run := self._loaded.get(kinds)):
            if self.ahead:
                self.ahead.join()
            with _loading:
                run = self._loaded.get(kinds) or _linked(_code_of(self, kinds, arguments))
                self._loaded[kinds] = run
        return run(slots)


def _flatten(values: tuple[Any, ...], slots: list[int]) -> Hashable:
    """Add values to the slots of a call. Returns all that numba's types for them depend on."""
    kinds: list[Hashable] = [type(values)]
    for value in values:
        if isinstance(value, np.ndarray):
            # In numpy's C struct, the data's address is first; `ctypes.data` is far slower.
            data = _word_at(id(value) + object.__basicsize__).value
            slots += (0, 0, value.size, value.itemsize, data, *value.shape, *value.strides)
            flags = value.flags
            order = "C" if flags.c_contiguous else "F" if flags.f_contiguous else "any"
            kinds += (value.dtype, value.ndim, order, flags.writeable)
        elif isinstance(value, tuple):
            kinds.append(_flatten(value, slots))
        elif type(value) is int or type(value) is np.int64:
            slots.append(int(value))
            kinds.append(int)
        elif (number := np.array(value)).dtype.kind in "biuf" and not number.ndim:
            slots += struct.unpack("q", number.tobytes().ljust(8, b"\0"))
            kinds.append(number.dtype)
        else:
            raise TypeError(f"a kernel takes no {type(value).__name__}")
    return tuple(kinds)


def _linked(code: Code) -> Callable[[list[int]], Any]:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    engine.finalize_object()
    entry, layout = _Entry(engine.get_function_address("entry")), struct.Struct(code.results)
    engine.detach()  # never freed, as other threads may still run its code at exit

    def run(slots: list[int]) -> Any:
        results = ctypes.create_string_buffer(layout.size + 8)
        if raised := entry(results, struct.pack(f"{len(slots)}q", *slots)):
            error, details, _ = pickle.loads(ctypes.string_at(raised[0].pickled, raised[0].size))
            raise error(*details or ())
        found = layout.unpack_from(results)
        return found[0] if len(found) == 1 else found or None

    return run


@cache
def _processor() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    features = ""
    with suppress(RuntimeError):  # where LLVM cannot tell
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def target_machine() -> Any:
    """As numba sets up its own."""
    triple, name, features = _processor()
    target = llvm.Target.from_triple(triple)
    reloc = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
    return target.create_target_machine(name, features, 2, reloc, "jitdefault", jit=True)


def compile_elsewhere(calls: Sequence[tuple[Any, ...]]) -> None:
    """Each call is a kernel and its arguments."""
    typed = [(call[0], _flatten(call[1:], []), call[1:]) for call in calls if not call[0].ahead]
    if typed and not _is_compiled(*typed[0][:2]):
        job = pickle.dumps(sys.path) + pickle.dumps((_code_of, typed))
        thread = threading.Thread(target=_run_elsewhere, args=[job], daemon=True)
        thread.start()
        for kernel, _, _ in typed:
            kernel.ahead = thread


def _is_compiled(kernel: Kernel, kinds: Hashable) -> bool:
    return kinds in kernel._loaded or _File(kernel, kinds).read() is not None


def _run_elsewhere(job: bytes) -> None:
    """Whatever it fails to put in the cache is compiled here instead."""
    with suppress(OSError):
        subprocess.run([sys.executable, "-P", "-c", _HELPER], input=job, capture_output=True)


def _code_of(kernel: Kernel, kinds: Hashable, arguments: tuple[Any, ...]) -> Code:
    file = _File(kernel, kinds)
    if not (code := file.read()):
        if compile_listeners:
            compile_listeners[-1]()
        from treegen.core.compiler import compiled

        file.write(code := compiled(kernel, arguments))
    return code


class _File:
    """A kernel's place in the cache. A file that is stale, damaged or out of reach is no error."""

    def __init__(self, kernel: Kernel, kinds: Hashable) -> None:
        function = kernel.function
        settings = _processor(), llvmlite.__version__, os.environ.get("NUMBA_BOUNDSCHECK")
        variant = hashlib.sha256(repr((kinds, settings)).encode())
        name = f"{function.__module__}.{function.__name__}-{variant.hexdigest()[:16]}.o"
        self._paths = [folder / name for folder in _folders(function)]
        self._stamp = _stamp(function.__module__) + name.encode()

    def read(self) -> Code | None:
        for path in self._paths:
            with suppress(OSError):
                data = path.read_bytes()
                if data[:32] == hashlib.sha256(self._stamp + data[32:]).digest():
                    return Code(*pickle.loads(data[32:]))
        return None

    def write(self, code: Code) -> None:
        data = pickle.dumps(tuple(code))
        for path in self._paths:
            with suppress(OSError, TreegenError):
                save(hashlib.sha256(self._stamp + data).digest() + data, path)
                break


def _folders(function: Callable[..., Any]) -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
        return
    yield Path(function.__code__.co_filename).with_name("__pycache__")
    with suppress(RuntimeError):  # a user with no home
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hangman-treegen")


@cache
def _stamp(module: str) -> bytes:
    """A digest of a module, of those in its package that it draws on, and of their constants."""
    package, digest = module.partition(".")[0], hashlib.sha256()
    for name in ("machine", "compiler", "intrinsics"):
        digest.update(Path(__file__).with_stem(name).read_bytes())
    reached = [module]
    for name in reached:
        digest.update(_source(name))
        for key, value in list(vars(sys.modules[name]).items()):
            if isinstance(value, _CONSTANTS) and not key.startswith("__"):
                whole = value.tobytes() if isinstance(value, np.ndarray) else value
                digest.update(_ADDRESS.sub("", f"{key}={whole!r}").encode())
            elif not hasattr(sys.modules[name], "__path__"):  # its names grow with each import
                home = getattr(value, "__name__" if ismodule(value) else "__module__", None) or ""
                if home.partition(".")[0] == package and home not in reached:
                    reached.append(home)
    return digest.digest()


@cache
def _source(module: str) -> bytes:
    return Path(sys.modules[module].__file__ or "").read_bytes()
