"""Bare pointers and a structure of them, for compiled code.

Numba's arrays pass seven words each and allow for negative indexes. Doing without them makes the
search several times quicker to compile, and every number that is read has the one type.
"""

import operator
from collections.abc import Callable
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped, unused-ignore]
from numba import extending
from numpy.typing import NDArray

_numba: Any = extending
_types: Any = numba.types
_WORD, _BYTE, _FLAG = ir.IntType(64), ir.IntType(8), ir.IntType(1)
_CACHE_LINE = 64
_DTYPES = {8: np.uint8, 16: np.int16, 32: np.int32, 64: np.int64}


class Row(Protocol):
    """Numbers in memory. `row + n` is the same row from its nth number on."""

    def __getitem__(self, index: int) -> int: ...
    def __setitem__(self, index: int, value: int) -> None: ...
    def __add__(self, count: int) -> "Row": ...


Bytes = Annotated[Row, 8]
Shorts = Annotated[Row, 16]
Halves = Annotated[Row, 32]
Words = Annotated[Row, 64]
Field = tuple[int, int, int]
"""A field's start in words, the bits of its numbers (0 for a single number), and its length."""


class Structure:
    """A block of memory with named fields, which Python and compiled code share.

    Declare a field as an `int`, as a row like `Annotated[Words, length]`, or as a bare `Words` for
    a row that gets its memory from `attach`.
    """

    words: NDArray[np.int64]

    def __init__(self) -> None:
        fields, size = _fields_of(type(self))
        words = np.zeros(size, np.int64)
        vars(self).update(words=words, _fields=fields)
        for name, (at, bits, length) in fields.items():
            if length:
                vars(self)[name] = words[at:].view(_DTYPES[bits])[:length]

    def array(self, row: Row) -> NDArray[Any]:
        """Return one of the rows as a NumPy array."""
        return cast(NDArray[Any], row)

    def __getattr__(self, name: str) -> Any:
        return int(self.words[self._fields[name][0]])

    def __setattr__(self, name: str, value: int) -> None:
        self.words[self._fields[name][0]] = value

    def attach(self, name: str, length: int) -> NDArray[Any]:
        """Give new, uninitialised memory to a row that was declared with no length."""
        at, bits, _ = self._fields[name]
        room = np.empty(length + _CACHE_LINE, _DTYPES[bits])
        start = -room.ctypes.data % _CACHE_LINE // room.itemsize
        vars(self)[name] = row = room[start : start + length]
        self.words[at] = row.ctypes.data
        return row


def _fields_of(structure: type) -> tuple[dict[str, Field], int]:
    fields, size = {}, 0
    for name, hint in get_type_hints(structure, include_extras=True).items():
        if name != "words":
            bits, length = (*get_args(hint)[1:], 0, 0)[:2]
            fields[name] = (size, bits, length)
            size += max(1, -(-bits * length // 64))
    return fields, size + 1


class _Pointer(_types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"row{bits}")


class _Structure(_types.Type):  # type: ignore[misc]
    pass


_numba.register_model(_Pointer)(_numba.models.OpaqueModel)
_numba.register_model(_Structure)(_numba.models.OpaqueModel)


def _place(builder: Any, pointer: Any, bits: int, index: Any) -> Any:
    typed = builder.bitcast(pointer, ir.IntType(bits).as_pointer())
    return builder.gep(typed, [index], inbounds=True)


def _on_rows(operation: Any, numbers: int, result: Callable[[Any], Any], emit: Any) -> None:
    def typed(row: Any) -> Any:
        return result(row)(row, *[_types.int64] * numbers) if isinstance(row, _Pointer) else None

    def lower(_: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = signature.args[0].bits
        return emit(builder, _place(builder, values[0], bits, values[1]), bits, *values[2:])

    typers = (lambda row, index: typed(row), lambda row, index, value: typed(row))
    _numba.type_callable(operation)(lambda _: typers[numbers - 1])
    _numba.lower_builtin(operation, _Pointer, *[_types.Integer] * numbers)(lower)


def _read(builder: Any, place: Any, bits: int) -> Any:
    return (builder.zext if bits == 8 else builder.sext)(builder.load(place), _WORD)


def _write(builder: Any, place: Any, bits: int, value: Any) -> None:
    builder.store(builder.trunc(value, ir.IntType(bits)), place)


def _untyped(builder: Any, place: Any, *_: Any) -> Any:
    return builder.bitcast(place, _BYTE.as_pointer())


_on_rows(operator.getitem, 1, lambda _: _types.int64, _read)
_on_rows(operator.setitem, 2, lambda _: _types.none, _write)
_on_rows(operator.add, 1, lambda row: row, _untyped)

S = TypeVar("S", bound=Structure)


def opener(structure: type[S]) -> Callable[[NDArray[np.int64]], S]:
    """Return the function that compiled code calls on a structure's `words` to reach its fields."""
    fields, name = _fields_of(structure)[0], structure.__name__
    kind = _Structure(name)
    templates: Any = numba.core.typing.templates

    def type_of(field: str) -> Any:
        return _Pointer(fields[field][1]) if fields[field][1] else _types.int64

    def place_of(builder: Any, pointer: Any, field: str) -> Any:
        return _place(builder, pointer, 64, _WORD(fields[field][0]))

    def get(_: Any, builder: Any, __: Any, pointer: Any, field: str) -> Any:
        place, (_, bits, length) = place_of(builder, pointer, field), fields[field]
        if length:
            return _untyped(builder, place)
        word = builder.load(place)
        return builder.inttoptr(word, _BYTE.as_pointer()) if bits else word

    def put(context: Any, builder: Any, signature: Any, values: Any, field: str) -> None:
        word = context.cast(builder, values[1], signature.args[1], _types.int64)
        builder.store(word, place_of(builder, values[0], field))

    resolving = {"key": kind, "generic_resolve": lambda _, __, field: type_of(field)}
    templates.infer_getattr(type(name, (templates.AttributeTemplate,), resolving))
    _numba.lower_getattr_generic(kind)(get)
    _numba.lower_setattr_generic(kind)(put)

    def opened(_: Any, words: Any) -> Any:
        def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
            return _untyped(builder, context.make_array(words)(context, builder, values[0]).data)

        return kind(words), lower

    # The cache of compiled code follows a function's defaults, so it sees the layout change.
    vars(opened)["compiled_with"] = (fields, get, put, _on_rows, _read, _write)
    return cast(Callable[[NDArray[np.int64]], S], _numba.intrinsic(opened))


def _of_two(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int, int], int]:
    def typed(_: Any, one: Any, other: Any) -> Any:
        word = _types.int64
        return word(word, word), lambda _, builder, __, values: emit(builder, *values)

    return cast(Callable[[int, int], int], _numba.intrinsic(typed))


def _mix(builder: Any, one: Any, other: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(builder.xor(one, other), wide), wide(0x9E3779B97F4A7C15))
    high = builder.trunc(builder.lshr(product, wide(64)), _WORD)
    return builder.xor(high, builder.trunc(product, _WORD))


mix = _of_two(_mix)
"""`mix(one, other)` hashes two numbers into one."""
# Numba's own arithmetic is signed, and may not overflow.
plus = _of_two(lambda builder, one, other: builder.add(one, other))
times = _of_two(lambda builder, one, other: builder.mul(one, other))
shifted = _of_two(lambda builder, one, other: builder.lshr(one, other))
remainder = _of_two(lambda builder, one, other: builder.urem(one, other))


def _eight_bytes(_: Any, row: Any) -> Any:
    def lower(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.load(_place(builder, values[0], 64, _WORD(0)), align=1)

    return _types.int64(row), lower


def _copy(_: Any, to: Any, source: Any, count: Any) -> Any:
    def lower(_: Any, builder: Any, __: Any, values: Any) -> None:
        move = builder.module.declare_intrinsic("llvm.memmove", [value.type for value in values])
        builder.call(move, [*values, _FLAG(0)])

    return _types.none(to, source, _types.int64), lower


eight_bytes = cast(Callable[[Row], int], _numba.intrinsic(_eight_bytes))
copy = cast(Callable[[Row, Row, int], None], _numba.intrinsic(_copy))
"""`copy(to, source, count)` copies bytes, and the two rows may overlap."""
