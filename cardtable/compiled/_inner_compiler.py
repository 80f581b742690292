"""A Numba compiler for `inner` functions, which need no machine code of their own.

Numba would optimise and assemble each with all that it calls, again at every level. A kernel does
that for the whole in any case. This uses Numba's private names, as `_kernel` does.
"""

from typing import Any

from numba.core import codegen, compiler

_codegen: Any = codegen
_compiler: Any = compiler


class _InnerLibrary(_codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        return _WithNoEnvironment(self._codegen)


class _WithNoEnvironment:
    """A code generator that sets no environment, since `inner` functions use no Python objects."""

    def __init__(self, real: Any) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        return (lambda *_: None) if name == "set_env" else getattr(self._real, name)


class InnerCompiler(_compiler.Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        if self.state.library is None:
            self.state.library = _InnerLibrary(self.state.targetctx.codegen(), "part")
