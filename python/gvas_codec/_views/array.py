"""The view of an array."""

import operator
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from typing import Any, SupportsIndex, overload

from .._values import all_tagged, tagged
from ..errors import _warn
from .base import View, frozen, is_same_view, plain


class Array(View, MutableSequence[Any], shape="array"):
    """Elements by position, like a list. A slice is a list of them."""

    __slots__ = ()

    @overload
    def __getitem__(self, index: SupportsIndex) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> list[Any]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if isinstance(index, slice):
            return [self._child(position) for position in range(len(self))[index]]
        return self._child(operator.index(index))

    def __setitem__(self, index: SupportsIndex | slice, value: Any) -> None:
        if not isinstance(index, slice):
            if not (isinstance(value, View) and is_same_view(value, self[index])):
                _warn(self._node.set_children([(operator.index(index), tagged(value))]))
            return
        values = all_tagged(value)
        positions = range(len(self))[index]
        if positions.step == 1:
            _warn(self._node.splice(list(positions), positions.start, values))
        elif len(values) == len(positions):
            _warn(self._node.set_children(list(zip(positions, values, strict=True))))
        else:
            raise ValueError(
                f"attempt to assign {len(values)} values to an extended slice of {len(positions)}"
            )

    def __delitem__(self, index: SupportsIndex | slice) -> None:
        indexes = list(range(len(self))[index]) if isinstance(index, slice) else [operator.index(index)]
        _warn(self._node.splice(indexes, None, []))

    def __iter__(self) -> Iterator[Any]:
        position = 0
        while position < len(self):
            yield self._child(position)
            position += 1

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Array | list):
            return NotImplemented
        return len(self) == len(other) and list(self) == list(other)

    def __hash__(self) -> int:
        return self._hash_if_frozen()

    def __add__(self, other: Iterable[Any]) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Any]) -> list[Any]:
        return [*other, *self]

    def insert(self, index: SupportsIndex, value: object) -> None:
        """Put a value before a position."""
        self[index:index] = [value]

    def append(self, value: object) -> None:
        """Add a value at the end. A view is copied, with all that it does not show."""
        self.extend([value])

    def extend(self, values: Iterable[object]) -> None:
        """Add values at the end: all of them, or none."""
        _warn(self._node.splice([], None, all_tagged(values)))

    def pop(self, index: SupportsIndex = -1) -> Any:
        """Remove an element, and return it frozen."""
        value = frozen(self[index])
        del self[index]
        return value

    def remove(self, value: object) -> None:
        """Remove the element that a view stands for, or else the first that equals the value."""
        own = self._node.position_of_child(value._node) if isinstance(value, View) else None
        del self[self.index(value) if own is None else own]

    def reverse(self) -> None:
        """Reverse the order. Views follow their elements."""
        _warn(self._node.reorder(list(reversed(range(len(self))))))

    def sort(self, *, key: Callable[[Any], Any] | None = None, reverse: bool = False) -> None:
        """Sort as a list does. Views follow their elements."""
        keys = list(self) if key is None else [key(element) for element in self]
        _warn(self._node.reorder(sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse)))

    def to_python(self) -> list[Any]:
        """A copy as a list."""
        return [plain(element) for element in self]
