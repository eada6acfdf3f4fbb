"""Read and edit Unreal Engine save games (GVAS, `.sav`) byte for byte, with no type hints.

save = gvas_codec.open("Slot1.sav")
save["Gold"] += 100
for item in save["Inventory"]:
    item["Count"] = 99
save.write("Slot1.sav")
"""

from . import palworld
from ._core import __version__
from ._save import Change, Mappings, Save, Verdict, open
from ._values import FrozenDict, Opaque, Text
from ._views import Array, Map, Set, Struct, View
from .errors import (
    AmbiguousError,
    FormatError,
    GvasError,
    GvasWarning,
    MismatchError,
    NotFoundError,
    RefusedError,
    StaleViewError,
)

__all__ = [
    "AmbiguousError",
    "Array",
    "Change",
    "FormatError",
    "FrozenDict",
    "GvasError",
    "GvasWarning",
    "Map",
    "Mappings",
    "MismatchError",
    "NotFoundError",
    "Opaque",
    "RefusedError",
    "Save",
    "Set",
    "StaleViewError",
    "Struct",
    "Text",
    "Verdict",
    "View",
    "__version__",
    "open",
    "palworld",
]
