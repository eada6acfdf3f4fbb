"""Live views of a save's structs and containers."""

from .array import Array
from .base import View, frozen, wrap
from .keyed import Map, Set
from .struct import Struct

__all__ = ["Array", "Map", "Set", "Struct", "View", "frozen", "wrap"]
