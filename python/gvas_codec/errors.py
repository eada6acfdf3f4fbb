"""What the package raises, and warns with. A failure of the file system is Python's own `OSError`."""

import inspect
import warnings
from collections.abc import Iterable
from pathlib import Path


class GvasError(Exception):
    """The base of all the others. `path` is the property's, and `offset` counts in the unwrapped file."""

    def __init__(
        self, message: str, path: str = "", offset: int | None = None, file: Path | None = None
    ) -> None:
        super().__init__(message)
        self.path = path
        self.offset = offset
        self.file = file

    def __str__(self) -> str:
        # A KeyError would put its message in quotes.
        return str(self.args[0])


class FormatError(GvasError, ValueError):
    """The input is no save, is damaged, is past a limit, or is in a form that cannot be handled."""


class NotFoundError(GvasError, KeyError):
    """A path, a key or a player is not there. The message names the nearest."""


class AmbiguousError(GvasError, LookupError):
    """Several values match where one was needed."""


class MismatchError(GvasError, TypeError, ValueError):
    """A value is not of the type or the range that its place needs. Nothing was changed."""


class RefusedError(GvasError):
    """Going on could lose data. Nothing was written."""


class StaleViewError(GvasError, ReferenceError):
    """The value that a view stood for has been removed or replaced."""


class GvasWarning(UserWarning):
    """A reason why the game may misread a change or a file."""


# A package that `gvas new` has made has another name.
_INNER_MODULES = (f"{__package__}.", "collections.abc")


def _warn(messages: Iterable[str]) -> None:
    """Warn at the line of the user's code that has led here."""
    for message in messages:
        level = 1
        frame = inspect.currentframe()
        while frame and frame.f_globals.get("__name__", "").startswith(_INNER_MODULES):
            frame = frame.f_back
            level += 1
        warnings.warn(message, GvasWarning, stacklevel=level)
