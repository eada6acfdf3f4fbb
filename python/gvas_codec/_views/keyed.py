"""The views of a map and of a set. Both find a key as the engine does, so text ignores case."""

from __future__ import annotations

from collections import abc
from collections.abc import Iterable, Iterator
from typing import Any

from .._values import all_tagged, tagged
from ..errors import NotFoundError, _warn
from .base import MISSING, View, brief, frozen, is_same_view, plain, plain_key, wrap


class _Keyed(View):
    __slots__ = ()

    def __contains__(self, key: object) -> bool:
        return self._position_of(key) is not None

    def _position_of(self, key: object) -> int | None:
        return self._node.position_of_key(tagged(key))

    def _required_position_of(self, key: object) -> int:
        position = self._position_of(key)
        if position is None:
            raise NotFoundError(f"in {self.path}: {key!r} is not there", self.path or "")
        return position

    def _remove_at(self, *positions: int) -> None:
        _warn(self._node.splice(list(positions), None, []))


class Map(_Keyed, abc.MutableMapping[Any, Any], shape="map"):
    """Values by key, like a dict. A struct as a key comes as a frozen view, and may be given as a dict."""

    __slots__ = ()

    def __getitem__(self, key: object) -> Any:
        return self._entry(self._required_position_of(key))[1]

    def __setitem__(self, key: object, value: object) -> None:
        self.update([(key, value)])

    def __delitem__(self, key: object) -> None:
        self._remove_at(self._required_position_of(key))

    def __iter__(self) -> Iterator[Any]:
        return (key for key, _ in self._entries())

    def __hash__(self) -> int:
        return self._hash_if_frozen()

    def __ior__(self, other: Any) -> Map:
        self.update(other)
        return self

    def get(self, key: object, default: Any = None) -> Any:
        """The value under a key, or `default`."""
        position = self._position_of(key)
        return default if position is None else self._entry(position)[1]

    def items(self) -> abc.ItemsView[Any, Any]:
        """The keys with their values, in file order."""
        return _Items(self)

    def values(self) -> abc.ValuesView[Any]:
        """The values, in file order."""
        return _Values(self)

    def pop(self, key: object, default: Any = MISSING) -> Any:
        """Remove an entry, and return its value frozen."""
        if default is not MISSING and key not in self:
            return default
        value = frozen(self[key])
        del self[key]
        return value

    def popitem(self) -> tuple[Any, Any]:
        """Remove the last entry, and return it frozen."""
        if not self:
            raise NotFoundError("the map is empty")
        key, value = self._entry(-1)
        self._remove_at(-1)
        return key, frozen(value)

    def setdefault(self, key: object, default: Any = None) -> Any:
        """The value under a key, which is first set to `default` if it is not there."""
        if key not in self:
            self[key] = default
        return self[key]

    def update(self, other: Any = (), /, **more: Any) -> None:
        """Set several entries: all of them, or none."""
        pairs = [*(other.items() if isinstance(other, abc.Mapping) else other), *more.items()]
        pairs = [
            (key, new)
            for key, new in pairs
            if not (isinstance(new, View) and is_same_view(new, self.get(key)))
        ]
        _warn(self._node.set_keys([(tagged(key), tagged(value)) for key, value in pairs]))

    def to_python(self) -> dict[Any, Any]:
        """A copy as a dict. A key that is a struct becomes a `FrozenDict`, since a dict cannot be a key."""
        return {plain_key(key): plain(value) for key, value in self._entries()}

    def _entry(self, index: int) -> tuple[Any, Any]:
        key, value = self._node.entry(index)
        return wrap(key), wrap(value)

    def _entries(self) -> Iterator[tuple[Any, Any]]:
        return map(self._entry, self._positions())

    def _children_shown(self, count: int) -> list[str]:
        return [f"{brief(key)}: {brief(value)}" for key, value in map(self._entry, range(count))]


class _Items(abc.ItemsView[Any, Any]):
    _mapping: Map

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return self._mapping._entries()


class _Values(abc.ValuesView[Any]):
    _mapping: Map

    def __iter__(self) -> Iterator[Any]:
        return (value for _, value in self._mapping._entries())


class Set(_Keyed, abc.MutableSet[Any], shape="set"):
    """Distinct elements in file order, like a set. One that is a struct comes as a frozen view."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        return (frozen(self._child(position)) for position in self._positions())

    def __hash__(self) -> int:
        return self._hash_if_frozen()

    def __ior__(self, values: abc.Set[Any]) -> Set:
        self.update(values)
        return self

    # Those of `abc.MutableSet` would mix Python's equality with the engine's, and could stop halfway.
    def __iand__(self, values: abc.Set[Any]) -> Set:
        self.intersection_update(values)
        return self

    def __isub__(self, values: abc.Set[Any]) -> Set:
        self.difference_update(values)
        return self

    def __ixor__(self, values: abc.Set[Any]) -> Set:
        self.symmetric_difference_update(values)
        return self

    def __and__(self, values: abc.Set[Any]) -> set[Any]:
        return self.intersection(values)

    def __sub__(self, values: abc.Set[Any]) -> set[Any]:
        return self.difference(values)

    def __or__(self, values: abc.Set[Any]) -> set[Any]:
        return self.union(values)

    def __xor__(self, values: abc.Set[Any]) -> set[Any]:
        return self.symmetric_difference(values)

    def add(self, value: object) -> None:
        """Add an element, unless it is there."""
        self.update([value])

    def update(self, values: Iterable[object]) -> None:
        """Add elements: all of them, or none."""
        _warn(self._node.set_keys([(value, None) for value in all_tagged(values)]))

    def intersection_update(self, values: Iterable[object]) -> None:
        """Keep only the elements that are among the values."""
        self._remove_at(*set(range(len(self))) - self._positions_of(values))

    def difference_update(self, values: Iterable[object]) -> None:
        """Remove the elements that are among the values."""
        self._remove_at(*self._positions_of(values))

    def symmetric_difference_update(self, values: Iterable[object]) -> None:
        """Remove the values that are there, and add the others: all of them, or none."""
        values = list(values)
        common = self._positions_of(values)
        self.update(values)
        self._remove_at(*common)

    def union(self, values: Iterable[object]) -> set[Any]:
        """A plain set of the elements and the values."""
        return set(self) | {value for value in values if value not in self}

    def intersection(self, values: Iterable[object]) -> set[Any]:
        """A plain set of the elements that are among the values."""
        return {frozen(self._child(position)) for position in self._positions_of(values)}

    def difference(self, values: Iterable[object]) -> set[Any]:
        """A plain set of the elements that are not among the values."""
        return set(self) - self.intersection(values)

    def symmetric_difference(self, values: Iterable[object]) -> set[Any]:
        """A plain set of what is either an element or a value, but not both."""
        values = list(values)
        return self.union(values) - self.intersection(values)

    def issubset(self, values: Iterable[object]) -> bool:
        """Whether every element is among the values."""
        return len(self._positions_of(values)) == len(self)

    def issuperset(self, values: Iterable[object]) -> bool:
        """Whether every value is an element."""
        return all(value in self for value in values)

    def discard(self, value: object) -> None:
        """Remove an element, if it is there."""
        position = self._position_of(value)
        if position is not None:
            self._remove_at(position)

    def remove(self, value: object) -> None:
        """Remove an element, which must be there."""
        self._remove_at(self._required_position_of(value))

    def to_python(self) -> set[Any]:
        """A copy as a set. An element that is a struct becomes a `FrozenDict`."""
        return set(map(plain_key, self))

    def _positions_of(self, values: Iterable[object]) -> set[int]:
        return {position for position in map(self._position_of, values) if position is not None}

    @classmethod
    def _from_iterable(cls, values: Iterable[Any]) -> set[Any]:
        """The result of `&`, `|`, `-` and `^` is in no save."""
        return set(values)
