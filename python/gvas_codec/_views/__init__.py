"""Live views of a save's structs and containers."""

from .array import Array
from .base import View, document_of, wrap
from .keyed import Map, Set
from .struct import Struct

__all__ = ["Array", "Map", "Set", "Struct", "View", "document_of", "wrap"]
