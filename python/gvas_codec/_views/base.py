"""What all views have in common."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Set
from typing import TYPE_CHECKING, Any, ClassVar

from .._core import Document, Node
from .._values import FrozenDict, HasNode, scalar_of, tagged
from ..errors import StaleViewError, _warn

if TYPE_CHECKING:
    from .._save import Save

MISSING: Any = object()
"""The default of an argument for which `None` is a value."""

_MOST_SHOWN = 8


class View(HasNode):
    """A struct or a container inside a save. Reading it reads the save, and changing it changes the save.

    It follows its value while others are added, removed or moved. Once that value is removed or replaced,
    reading or changing the view raises `StaleViewError`. A *frozen* view shows a copy, which never
    changes and can be hashed.
    """

    __slots__ = ()
    _by_shape: ClassVar[dict[str, type[View]]] = {}

    def __init_subclass__(cls, shape: str | None = None) -> None:
        super().__init_subclass__()
        if shape:
            View._by_shape[shape] = cls

    def __init__(self, node: Node) -> None:
        if not isinstance(node, Node):
            raise TypeError("a view comes out of a save; see `gvas_codec.open`")
        self._node = node

    @property
    def path(self) -> str | None:
        """A path from the root that matches only this value now. `None` for a frozen view."""
        return self._node.path()

    @property
    def type_name(self) -> str:
        """The type that the file states, such as `Array<Item>`."""
        return self._node.type_name()

    def select(self, path: str) -> list[Any]:
        """Every value that a path matches from here, if any. A misspelt name raises `NotFoundError`."""
        matches = self._node.select(path)
        if not matches:
            self._node.require_known_names(path)
        return [wrap(found) for found in matches]

    def paths(self, path: str) -> list[str]:
        """The whole path of each value that `select` gives."""
        paths = self._node.paths(path)
        if not paths:
            self._node.require_known_names(path)
        return paths

    def set(
        self,
        path: str,
        value: object,
        *,
        all: bool = False,
        type: str | None = None,
        like: Save | None = None,
    ) -> int:
        """Set what a path matches, keeping its type, and return how many values that was.

        A property that the game omitted is added. Its type comes from another struct of its kind in this
        save or in `like`, from the game's profile or mappings, or else from `type`, such as `"Int"`. A
        selection by content must pick one element, unless `all` is set.
        """
        other = None if like is None else document_of(like)
        count, warnings = self._node.set(path, tagged(value), all, type, other)
        _warn(warnings)
        return count

    def delete(self, path: str, *, all: bool = False) -> int:
        """Remove what a path matches, and return how many values that was. `all` is as for `set`."""
        count, warnings = self._node.delete(path, all)
        _warn(warnings)
        return count

    def to_python(self) -> Any:
        """A copy made of dicts, lists and sets.

        It lacks what no view shows, such as the key of a text. To duplicate a value, assign its view.
        """
        raise NotImplementedError

    def copy(self) -> Any:
        """The same as `to_python`."""
        return self.to_python()

    def clear(self) -> None:
        """Remove all its children."""
        _warn(self._node.splice(list(range(len(self))), None, []))

    def __len__(self) -> int:
        return self._node.count()

    def __copy__(self) -> Any:
        return self.to_python()

    def __deepcopy__(self, memo: object) -> Any:
        return self.to_python()

    def __repr__(self) -> str:
        try:
            return self._shown()
        except StaleViewError:
            return f"<{type(self).__name__}, removed>"

    def _shown(self) -> str:
        """Its first children, in which any view is only counted."""
        count = len(self)
        children = self._children_shown(min(count, _MOST_SHOWN))
        more = [f"... {count - _MOST_SHOWN} more"] if count > _MOST_SHOWN else []
        return f"<{type(self).__name__} {', '.join(children + more) or 'empty'}>"

    def _children_shown(self, count: int) -> list[str]:
        return [brief(self._child(position)) for position in range(count)]

    def _child(self, index: int) -> Any:
        return wrap(self._node.child(index))

    def _positions(self) -> Iterator[int]:
        """Each position, for an iteration that must not outlast a change of size, as with a dict."""
        count = len(self)
        for position in range(count):
            yield position
            if len(self) != count:
                raise RuntimeError(f"{type(self).__name__} changed size during iteration")

    def _hash_if_frozen(self) -> int:
        if not self._node.is_frozen:
            raise TypeError(f"unhashable type: a live {type(self).__name__}")
        return hash(_hashable(self))


def wrap(found: Any) -> Any:
    """What the compiled module has read, as a view or a single value."""
    return View._by_shape[found.shape](found) if isinstance(found, Node) else scalar_of(found)


def frozen(value: Any) -> Any:
    """A value that no later change affects."""
    return wrap(value._node.frozen()) if isinstance(value, View) else value


def document_of(save: Save) -> Document:
    """What is behind a second save that the user has given."""
    if not hasattr(save, "_document"):
        raise TypeError(f"expected a Save, such as `gvas_codec.open` gives, found a {type(save).__name__}")
    return save._document


def plain(value: Any) -> Any:
    """A value without any view in it."""
    return value.to_python() if isinstance(value, View) else value


def plain_key(value: Any) -> Any:
    """The same for a key or the element of a set, which must have a hash."""
    if isinstance(value, Mapping):
        return FrozenDict({plain_key(key): plain_key(item) for key, item in value.items()})
    if isinstance(value, Set):
        return frozenset(map(plain_key, value))
    return tuple(map(plain_key, value)) if isinstance(value, View) else value  # type: ignore[call-overload]


def is_same_view(one: object, other: object) -> bool:
    """`view[key] += ...` ends by assigning a view to its own place, which must leave it alive."""
    return isinstance(one, View) and isinstance(other, View) and one._node.is_same(other._node)


def brief(value: Any) -> str:
    """A child in its parent's `repr`."""
    if isinstance(value, View):
        return f"<{type(value).__name__} of {len(value)}>"
    return f"<{len(value)} bytes>" if isinstance(value, bytes) and len(value) > 32 else repr(value)


def _hashable(value: Any) -> Hashable:
    if isinstance(value, Mapping):
        return frozenset((key, _hashable(item)) for key, item in value.items())
    if isinstance(value, Set):
        return frozenset(value)
    return tuple(map(_hashable, value)) if isinstance(value, View) else value  # type: ignore[call-overload]
