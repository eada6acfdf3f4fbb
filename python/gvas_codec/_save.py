"""A whole save."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Literal, NoReturn

from . import _core
from ._views import Struct, document_of, wrap
from .errors import _warn

FileName = str | os.PathLike[str]


@dataclass(frozen=True)
class Verdict:
    """What the evidence proves about a write. Only an unsupported one is refused."""

    status: Literal["supported", "unverified", "unsupported"]
    reason: str


@dataclass(frozen=True)
class Change:
    """One difference between two saves. The side that lacks the value has `None`, and a view is frozen."""

    kind: Literal["added", "removed", "changed"]
    path: str
    old: Any
    new: Any


class Mappings:
    """A game's own list of types, from a `.usmap` file. One can serve any number of saves."""

    def __init__(self, file: FileName) -> None:
        self._mappings = _core.Mappings.open(file)


class Save(Struct):
    """A save game, and the view of its top-level properties. All that the built-in packs know is decoded."""

    __slots__ = ("_document", "_file", "_stream")
    _document: _core.Document
    _file: Path | None
    _stream: tuple[IO[bytes], int] | None
    """The file object that it was read from, and where in that it starts."""

    @classmethod
    def from_bytes(
        cls,
        data: bytes | bytearray | memoryview,
        *,
        mappings: Mappings | FileName | None = None,
        profiles: Iterable[FileName] = (),
    ) -> Save:
        """Read the bytes of a file. The options are those of `open`."""
        return cls._of(
            _core.Document.from_bytes(bytes(memoryview(data)), _loaded(mappings), _files(profiles))
        )

    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        *,
        mappings: Mappings | FileName | None = None,
        profiles: Iterable[FileName] = (),
        force: bool = False,
    ) -> Save:
        """Read either version of the JSON form. Bytes may be UTF-8 or UTF-16. `force` is as for `write`."""
        data = text.encode() if isinstance(text, str) else text
        return cls._of(_core.Document.from_json(data, _loaded(mappings), _files(profiles), force))

    @classmethod
    def _of(cls, document: _core.Document, file: Path | None = None) -> Save:
        save = cls(document.root())
        save._document = document
        save._file = file
        save._stream = None
        _warn(f"this save is damaged; see `gvas salvage`: {damage}" for damage in document.damage()[:1])
        _warn(document.notices())
        return save

    @property
    def game(self) -> str | None:
        """The game that wrote it. `None` if no profile and no pack knows it."""
        return self._document.identity()[0]

    @property
    def class_name(self) -> str:
        """The save's class, such as `/Script/Pal.PalWorldSaveGame`."""
        return self._document.identity()[1]

    @property
    def engine(self) -> str | None:
        """The engine's version and build. `None` for a file with no header."""
        return self._document.identity()[2]

    @property
    def wrapper(self) -> str:
        """The compression or the game's own header around it, as `gvas info` names it."""
        return self._document.identity()[3]

    @property
    def opaque_bytes(self) -> int:
        """How many bytes are kept without being understood. Plain byte arrays do not count."""
        return self._document.census()[0]

    @property
    def undecoded_bytes(self) -> int:
        """The opaque bytes, and those that a game's layout only keeps."""
        return self._document.census()[1]

    @property
    def byte_array_bytes(self) -> int:
        """How many bytes lie in byte arrays that nothing has opened."""
        return self._document.census()[2]

    @property
    def verdict(self) -> Verdict:
        """The verdict on writing the save with the changes so far."""
        return Verdict(*(self._document.verdict() or ("unverified", "no profile knows this game")))

    @property
    def areas(self) -> dict[str, Verdict]:
        """The verdict on each area that the game's profile names."""
        return {area: Verdict(*verdict) for area, verdict in self._document.areas()}

    def find(self, text: str) -> list[str]:
        """The path of each value whose name or text contains `text`, ignoring case."""
        return self._document.find(text)

    def diff(self, new: Save) -> list[Change]:
        """The values that `new` has added, removed or changed. For the rest, see `other_difference`."""
        changes = self._document.diff(document_of(new))
        return [Change(kind, path, wrap(old), wrap(value)) for kind, path, old, value in changes]

    def other_difference(self, new: Save) -> str | None:
        """How `new` differs outside the values, such as in its header, in a line for people."""
        return self._document.other_difference(document_of(new))

    def to_json(self) -> str:
        """The JSON form, which `from_json` turns back into the same payload."""
        return self._document.to_json()

    def to_bytes(self, *, force: bool = False) -> bytes:
        """The file in its wrapper, after the same checks as `write` makes."""
        return self._encode(force).bytes()

    def write(
        self, file: FileName | IO[bytes] | None = None, *, backup: bool = True, force: bool = False
    ) -> Path | None:
        """Encode the save, read that back, and only then put it in place. Return the backup, if any.

        Without `file`, it replaces the one that it was opened from. That is refused if anyone else has
        written there since. `force` writes what would be refused: a change that is unsupported, may be
        inconsistent or loses data, or one to a read-only file.

        A file object gets the checked bytes at its position, with no backup. In the one that the save was
        read from, they take the place of the old ones.
        """
        target = self._file if file is None else file
        if target is None:
            raise TypeError("this save was not opened from a path, so `write` needs a file")
        if not isinstance(target, str | os.PathLike):
            _require_binary(target, "write")
            self._write_to(target, self.to_bytes(force=force))
            return None
        made, warnings = self._document.write(self._encode(force), target, backup, force)
        _warn(warnings)
        return made

    def _write_to(self, stream: IO[bytes], data: bytes) -> None:
        start = self._stream[1] if self._stream and self._stream[0] is stream else None
        # Reading has left the position at the end, where the game would never see the new save.
        if start is not None:
            stream.seek(start)
            stream.truncate()
        # A file with no buffer may take only a part at a time.
        rest = data
        while rest:
            written = stream.write(rest)
            rest = rest[written:] if isinstance(stream, io.RawIOBase) else b""

    def _encode(self, force: bool) -> _core.Output:
        output, warnings = self._document.encode(force)
        _warn(warnings)
        return output

    def __copy__(self) -> NoReturn:
        raise TypeError("open the file again for a second save, or use `to_python`")

    def __deepcopy__(self, memo: object) -> NoReturn:
        self.__copy__()


def open(
    file: FileName | IO[bytes],
    *,
    mappings: Mappings | FileName | None = None,
    profiles: Iterable[FileName] = (),
) -> Save:
    """Read a save from a path, or from the rest of a binary file object, which is not closed.

    `mappings` give the types that a save omits, and the names that its enums may have. `profiles` are
    files of game profiles, which come before the built-in ones.
    """
    if not isinstance(file, str | os.PathLike):
        _require_binary(file, "read")
        place = (file, file.tell()) if hasattr(file, "seekable") and file.seekable() else None
        save = Save.from_bytes(file.read(), mappings=mappings, profiles=profiles)
        save._stream = place
        return save
    # The script may change its working folder before it writes.
    whole_path = Path(file).absolute()
    return Save._of(_core.Document.open(file, _loaded(mappings), _files(profiles)), whole_path)


def _require_binary(file: object, method: str) -> None:
    if isinstance(file, io.TextIOBase):
        raise TypeError("a save is not text; open the file with 'b' in its mode")
    if not hasattr(file, method):
        raise TypeError(f"expected a path or a binary file object, found a {type(file).__name__}")


def _loaded(mappings: Mappings | FileName | None) -> _core.Mappings | None:
    if mappings is None:
        return None
    return (mappings if isinstance(mappings, Mappings) else Mappings(mappings))._mappings


def _files(files: Iterable[FileName]) -> list[FileName]:
    return [files] if isinstance(files, str | os.PathLike) else list(files)
