"""Python's own types, to and from the `(kind, content)` that the compiled module takes and gives."""

import numbers
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, NoReturn
from uuid import UUID

from ._core import Node, Whole
from .errors import FormatError, MismatchError

Tagged = tuple[str, Any]

_MICROSECOND = timedelta(microseconds=1)
_TICKS_IN_A_MICROSECOND = 10
# No save is deeper, and a list that holds itself has no end.
_MOST_LEVELS = 256
# A short list that holds another many times over can stand for more values than there is memory.
_MOST_VALUES = 1 << 22


class Opaque(bytes):
    """Bytes that were not understood, and are written back as they are."""

    reason: str
    """Why they were not decoded."""


class Text(str):
    """The string of a text, which is empty if the game makes it from a table or a pattern.

    Storing it anywhere keeps the text's key and history. Storing a plain `str` drops them.
    """

    _whole: Whole

    def __copy__(self) -> "Text":
        return self

    def __deepcopy__(self, memo: object) -> "Text":
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return (str, (str(self),))


class FrozenDict(dict[Any, Any]):
    """A struct as a key or in a set, after `to_python`. It is a dict with a hash, and never changes."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type["FrozenDict"], tuple[dict[Any, Any]]]:
        return (FrozenDict, (dict(self),))

    def __repr__(self) -> str:
        return f"FrozenDict({super().__repr__()})"

    def _refuse(self, *arguments: object, **options: object) -> NoReturn:
        raise TypeError("a FrozenDict cannot be changed; make a dict of it first")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


class HasNode:
    """What a view is to the conversions here."""

    __slots__ = ("_node",)
    _node: Node


def scalar_of(found: Any) -> Any:
    """A single value that the compiled module has read. A date that Python cannot hold stays its ticks."""
    match found:
        case ("guid", number):
            return UUID(int=number)
        case ("duration", ticks):
            return ticks // _TICKS_IN_A_MICROSECOND * _MICROSECOND
        case ("date", ticks):
            since_the_year_1 = ticks // _TICKS_IN_A_MICROSECOND * _MICROSECOND
            is_in_range = timedelta() <= since_the_year_1 <= datetime.max - datetime.min
            return datetime.min + since_the_year_1 if is_in_range else ticks
        case ("whole", (string, whole)):
            text = Text(string)
            text._whole = whole
            return text
        case ("opaque", (data, reason)):
            opaque = Opaque(data)
            opaque.reason = reason
            return opaque
    return found


def tagged(value: object) -> Tagged:
    """A value for the compiled module. That refuses what no place takes, since it knows the path."""
    return _Conversion().of(value, 0)


def all_tagged(values: Iterable[object]) -> list[Tagged]:
    """The same for each of some values."""
    conversion = _Conversion()
    return [conversion.of(value, 0) for value in values]


class _Conversion:
    def __init__(self) -> None:
        self._count = 0

    def of(self, value: object, level: int) -> Tagged:
        self._count += 1
        if level > _MOST_LEVELS:
            raise FormatError(f"the value is nested more than {_MOST_LEVELS} levels deep")
        if self._count > _MOST_VALUES:
            raise FormatError(f"one call takes at most {_MOST_VALUES} values")
        if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            value = _from_numpy(value)
        match value:
            case None:
                return ("nothing", None)
            case bool():
                return ("bool", value)
            case Text() if hasattr(value, "_whole"):
                return ("whole", value._whole)
            case str():
                return ("text", value)
            case numbers.Integral():
                return ("integer", int(value))
            case numbers.Real():
                return ("float", float(value))
            case bytes() | bytearray() | memoryview():
                return ("bytes", bytes(value))
            case UUID():
                return ("guid", value.int)
            case datetime():
                offset = value.utcoffset() or timedelta()
                return ("date", _ticks(value.replace(tzinfo=None) - datetime.min - offset))
            case timedelta():
                return ("duration", _ticks(value))
            case HasNode():
                return ("view", value._node)
            case Mapping():
                return (
                    "pairs",
                    [(self.of(key, level + 1), self.of(item, level + 1)) for key, item in value.items()],
                )
            case Iterable():
                return ("list", [self.of(element, level + 1) for element in value])
        kind = type(value)
        origin = "Python " if kind.__module__ == "builtins" else f"{kind.__module__}."
        return ("other", f"a {origin}{kind.__name__}")


def _from_numpy(scalar: Any) -> object:
    """Python's own value for a scalar of NumPy, or for an array with no dimensions."""
    time = {"M": "datetime64[us]", "m": "timedelta64[us]"}.get(scalar.dtype.kind)
    if time is None:
        return scalar.item()
    value = scalar.astype(time).item()
    # NumPy gives `None` for NaT, and a bare number for a time that Python cannot hold.
    if not isinstance(value, datetime | timedelta):
        raise MismatchError(f"{scalar!r} is no time that a save can hold")
    return value


def _ticks(duration: timedelta) -> int:
    return duration // _MICROSECOND * _TICKS_IN_A_MICROSECOND
