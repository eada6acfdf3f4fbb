"""The view of a struct."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from .._values import tagged
from ..errors import NotFoundError, _warn
from .base import MISSING, View, brief, frozen, is_same_view, plain, wrap


class Struct(View, MutableMapping[str, Any], shape="struct"):
    """Properties by name, like a dict. A key may be any path, ignores case, and needs no Blueprint suffix.

    A native struct such as a vector is one too, and so is a decoded byte array.
    """

    __slots__ = ()

    def __getitem__(self, path: str) -> Any:
        if not isinstance(path, str):
            raise NotFoundError(f"a property's name is a str, not {path!r}")
        return wrap(self._node.get(path))

    def __setitem__(self, path: str, value: object) -> None:
        if not self._holds(path, value):
            self.set(path, value)

    def __delitem__(self, path: str) -> None:
        self.delete(path)

    def __iter__(self) -> Iterator[str]:
        return iter(self._node.names())

    def __contains__(self, path: object) -> bool:
        return bool(self._matches(path))

    def __ior__(self, other: Any) -> "Struct":
        self.update(other)
        return self

    def __hash__(self) -> int:
        return self._hash_if_frozen()

    def get(self, path: str, default: Any = None) -> Any:
        """The one value at a path, or `default` where the game has omitted it."""
        match self._matches(path):
            case []:
                return default
            case [only]:
                return wrap(only)
        return self[path]

    def pop(self, path: str, default: Any = MISSING) -> Any:
        """Remove the one value at a path, and return it frozen."""
        if default is not MISSING and path not in self:
            return default
        value = frozen(self[path])
        del self[path]
        return value

    def popitem(self) -> tuple[str, Any]:
        """Remove the last property, and return its name and its value."""
        if not self:
            raise NotFoundError("the struct is empty")
        name = self._node.names()[-1]
        return name, self.pop(name)

    def setdefault(self, path: str, default: Any = None) -> Any:
        """The value at a path, which is first set to `default` if it is not there."""
        if path not in self:
            self[path] = default
        return self[path]

    def update(self, other: Any = (), /, **more: Any) -> None:
        """Set several paths: all of them, or none."""
        pairs = dict(other, **more).items()
        _warn(
            self._node.set_paths([(path, tagged(new)) for path, new in pairs if not self._holds(path, new)])
        )

    def to_python(self) -> dict[str, Any]:
        """A copy as a dict."""
        return {name: plain(self._child(position)) for position, name in enumerate(self._node.names())}

    def _holds(self, path: str, value: object) -> bool:
        """Whether `value` is the view of all that the path matches."""
        matches = self._matches(path) if isinstance(value, View) else []
        return len(matches) == 1 and is_same_view(value, wrap(matches[0]))

    def _matches(self, path: object) -> list[Any]:
        try:
            return self._node.select(path) if isinstance(path, str) else []
        except NotFoundError:
            return []

    def _children_shown(self, count: int) -> list[str]:
        names = self._node.names()[:count]
        return [f"{name!r}: {brief(self._child(position))}" for position, name in enumerate(names)]
