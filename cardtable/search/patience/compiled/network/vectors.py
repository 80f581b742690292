"""Rows of 32 floats as single values in compiled code.

Each operation is exactly rounded, and sums are taken in a fixed order, so every processor gets
the same bits however wide its registers are.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped, unused-ignore]
from numba import extending

from cardtable.search.patience.compiled.machine.memory import Row
from cardtable.search.patience.compiled.network.rows import WIDTH

_numba: Any = extending
_types: Any = numba.types
_FLOAT, _LANE = ir.FloatType(), ir.IntType(32)
_FLOATS, _LANES = ir.VectorType(_FLOAT, WIDTH), ir.VectorType(_LANE, WIDTH)


class Vector(Protocol):
    def __add__(self, other: "Vector") -> "Vector": ...
    def __sub__(self, other: "Vector") -> "Vector": ...
    def __mul__(self, other: "Vector") -> "Vector": ...
    def __truediv__(self, other: "Vector") -> "Vector": ...


class _VectorType(_types.Type):  # type: ignore[misc]
    pass


_VECTOR = _VectorType("vector")
_numba.register_model(_VectorType)(
    lambda models, kind: _numba.models.PrimitiveModel(models, kind, _FLOATS)
)


def _arithmetic(operation: Any, instruction: str) -> None:
    def typed(one: Any, other: Any) -> Any:
        return _VECTOR if one == other == _VECTOR else None

    def lower(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values)

    _numba.type_callable(operation)(lambda _: typed)
    _numba.lower_builtin(operation, _VectorType, _VectorType)(lower)


_arithmetic(operator.add, "fadd")
_arithmetic(operator.iadd, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")
_arithmetic(operator.truediv, "fdiv")


def _place(builder: Any, row: Any, index: Any, kind: Any) -> Any:
    return builder.gep(builder.bitcast(row, kind.as_pointer()), [index], inbounds=True)


def _everywhere(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_FLOATS(ir.Undefined), number, _LANE(0))
    return builder.shuffle_vector(first, first, _LANES([0] * WIDTH))


def _load(_: Any, row: Any, index: Any) -> Any:
    def lower(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.load(_place(builder, values[0], values[1], _FLOATS), align=4)

    return _VECTOR(row, _types.int64), lower


def _store(_: Any, row: Any, index: Any, vector: Any) -> Any:
    def lower(_: Any, builder: Any, __: Any, values: Any) -> None:
        builder.store(values[2], _place(builder, values[0], values[1], _FLOATS), align=4)

    return _types.none(row, _types.int64, _VECTOR), lower


def _float_at(_: Any, row: Any, index: Any) -> Any:
    def lower(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.load(_place(builder, values[0], values[1], _FLOAT))

    return _types.float32(row, _types.int64), lower


def _put_float(_: Any, row: Any, index: Any, number: Any) -> Any:
    def lower(_: Any, builder: Any, __: Any, values: Any) -> None:
        builder.store(values[2], _place(builder, values[0], values[1], _FLOAT))

    return _types.none(row, _types.int64, _types.float32), lower


def _every(_: Any, number: Any) -> Any:
    return _VECTOR(_types.float32), lambda _, builder, __, values: _everywhere(builder, values[0])


def _larger(_: Any, one: Any, other: Any) -> Any:
    def lower(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *values), *values)

    return _VECTOR(_VECTOR, _VECTOR), lower


def _by_sign(_: Any, test: Any, above: Any, otherwise: Any) -> Any:
    def lower(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", values[0], _FLOATS(None)), *values[1:])

    return _VECTOR(_VECTOR, _VECTOR, _VECTOR), lower


def _root(_: Any, vector: Any) -> Any:
    def lower(_: Any, builder: Any, __: Any, values: Any) -> Any:
        module, name = builder.module, f"llvm.sqrt.v{WIDTH}f32"
        kind = ir.FunctionType(_FLOATS, [_FLOATS])
        return builder.call(module.globals.get(name) or ir.Function(module, kind, name), values)

    return _VECTOR(_VECTOR), lower


def _total(_: Any, vector: Any) -> Any:
    def lower(_: Any, builder: Any, __: Any, values: Any) -> Any:
        sums, half = values[0], WIDTH
        while half := half // 2:
            partners = _LANES([lane ^ half for lane in range(WIDTH)])
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, partners))
        return builder.extract_element(sums, _LANE(0))

    return _types.float32(_VECTOR), lower


load = cast(Callable[[Row, int], Vector], _numba.intrinsic(_load))
store = cast(Callable[[Row, int, Vector], None], _numba.intrinsic(_store))
"""`load` and `store` count in vectors, and `float_at` and `put_float` in floats."""
float_at = cast(Callable[[Row, int], float], _numba.intrinsic(_float_at))
put_float = cast(Callable[[Row, int, float], None], _numba.intrinsic(_put_float))
every = cast(Callable[[float], Vector], _numba.intrinsic(_every))
larger = cast(Callable[[Vector, Vector], Vector], _numba.intrinsic(_larger))
by_sign = cast(Callable[[Vector, Vector, Vector], Vector], _numba.intrinsic(_by_sign))
"""`by_sign(test, above, otherwise)` picks `above` in each lane where `test` is positive."""
root = cast(Callable[[Vector], Vector], _numba.intrinsic(_root))
total = cast(Callable[[Vector], float], _numba.intrinsic(_total))
