"""Have numba compile each step once, and make machine code only of whole kernels.

Left alone, it optimises every step fully and makes machine code of it, then does so again within
each caller; and it compiles a step anew for each constant that is passed to it.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral


class StepDispatcher(CPUDispatcher):  # type: ignore[misc]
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
