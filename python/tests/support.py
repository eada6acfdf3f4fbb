"""Saves that are built byte by byte, and the real ones."""

import os
import struct
from pathlib import Path

import pytest

import gvas_codec

FIXTURES = Path(__file__).parents[2] / "fixtures"


def fixture(name):
    return gvas_codec.Save.from_bytes((FIXTURES / name).read_bytes())


def corpus():
    if "GVAS_CORPUS" not in os.environ:
        pytest.skip("GVAS_CORPUS is not set")
    return Path(os.environ["GVAS_CORPUS"])


def ints(*numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers)


def text(string):
    return ints(len(string) + 1) + string.encode() + b"\0"


def members(*properties):
    return b"".join(properties) + text("None")


def tag(name, kind, value, extras=b"", index=0):
    return text(name) + text(kind + "Property") + ints(len(value), index) + extras + b"\0" + value


def integer(name, number, index=0):
    return tag(name, "Int", ints(number), index=index)


def record(name, kind, value):
    return tag(name, "Struct", value, text(kind) + bytes(16))


def array(name, kind, count, elements):
    return tag(name, "Array", ints(count) + elements, text(kind + "Property"))


def records(name, kind, elements):
    return array(name, "Struct", len(elements), record(name, kind, b"".join(elements)))


def mapping(name, key_kind, value_kind, entries):
    kinds = text(key_kind + "Property") + text(value_kind + "Property")
    return tag(name, "Map", ints(0, len(entries)) + b"".join(entries), kinds)


def file(*properties):
    """A save of UE 4.27."""
    header = b"GVAS" + ints(2, 522) + struct.pack("<3H", 4, 27, 2) + ints(1) + text("UE") + ints(3, 0)
    return header + text("/Script/Test.Save") + members(*properties) + ints(0)


def save(*properties):
    return gvas_codec.Save.from_bytes(file(*properties))


def rows(*numbers):
    return records("Rows", "Row", [members(integer("N", number)) for number in numbers])
