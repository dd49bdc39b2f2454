"""A kernel becomes machine code that runs without numba.

All that we use of numba beyond its interface for extensions is here: the three subclasses, and its
calling convention, whose layout of an array machine.py follows.

Left alone, numba optimises every step fully and makes machine code of it, then does so again within
each caller; and it compiles a step anew for each constant that is passed to it.
"""

import re
from functools import cache
from types import SimpleNamespace
from typing import Any

import numba
from llvmlite import binding as llvm
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.extending import typeof_impl
from numba.np.numpy_support import as_dtype

import treegen.core.intrinsics  # noqa: F401
from treegen.core.errors import TreegenError
from treegen.core.machine import Code, Step, target_machine

# With `_nrt`, numba would count references: two atomic operations for each array in each call.
_OPTIONS = {"nopython": True, "error_model": "numpy", "_nrt": False}
_NEEDLESS = ("inline_closure_likes", "nopython_rewrites", "inline_overloads")  # of its passes
_NO_WRAPPERS = {"no_cfunc_wrapper": True, "no_cpython_wrapper": True}
# Steps that call each other in a ring do so through pointers, which numba's loader would fill in.
_UNRESOLVED = re.compile(r'(@"\.numba\.unresolved\$([^"]+)") = external .*')
_RUNTIME = ("numba", "NRT", "Py", "_Py", "_ZN")  # names that only a process with numba can supply


class _Dispatcher(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        return super().get_call_template([types.unliteral(kind) for kind in arguments], keywords)


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """Code that numba neither optimises nor loads."""

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Compiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [one for one in pipeline.passes if one[0].name() not in _NEEDLESS]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Library(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


@cache
def _dispatcher(step: Step) -> Any:
    options = {**_OPTIONS, **_NO_WRAPPERS, "forceinline": step.inline}
    return _Dispatcher(step.function, targetoptions=options, pipeline_class=_Compiler)


typeof_impl.register(Step)(lambda step, _context: numba.typeof(_dispatcher(step)))


def compiled(kernel: Step, arguments: tuple[Any, ...]) -> Code:
    if numba.config.DISABLE_JIT:
        raise TreegenError("NUMBA_DISABLE_JIT is set, but treegen runs only compiled; unset it")
    dispatcher, kinds = _dispatcher(kernel), tuple(map(numba.typeof, arguments))
    dispatcher.compile(kinds)
    result = dispatcher.overloads[kinds]
    text = _UNRESOLVED.sub(r'\1 = constant ptr @"\2"', dispatcher.inspect_llvm(kinds))
    module = llvm.parse_assembly(text)
    module.link_in(llvm.parse_assembly(_entry(module.get_function(result.fndesc.mangled_name))))
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and not symbol.name.startswith(("entry", "numba.dynamic")):
            symbol.linkage = "internal"
    machine, tuning = target_machine(), llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.loop_unrolling = False  # the loops are short
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    for symbol in (*module.functions, *module.global_variables):
        if symbol.name.startswith(_RUNTIME) and symbol.linkage != llvm.Linkage.internal:
            raise TypeError(f"{kernel.function.__name__} needs {symbol.name}, which no kernel may")
    returned = result.signature.return_type
    numbers = returned if isinstance(returned, types.BaseTuple) else {returned} - {types.none}
    return Code(machine.emit_object(module), "".join(as_dtype(n).char for n in numbers))


def _entry(function: Any) -> str:
    """LLVM for a function that reads another's arguments from slots, and returns what it raised."""
    kinds = [str(argument.type) for argument in function.arguments][2:]
    loads = "".join(
        f"%at{n} = getelementptr i64, ptr %slots, i64 {n}\n%in{n} = load {kind}, ptr %at{n}\n"
        for n, kind in enumerate(kinds)
    )
    arguments = "".join(f", {kind} %in{n}" for n, kind in enumerate(kinds))
    return f"""
        declare i32 @"{function.name}"({", ".join(["ptr", "ptr", *kinds])})
        define ptr @entry(ptr %results, ptr %slots) {{
            %raised = alloca ptr
            store ptr null, ptr %raised
            {loads}
            call i32 @"{function.name}"(ptr %results, ptr %raised{arguments})
            %found = load ptr, ptr %raised
            ret ptr %found
        }}"""
