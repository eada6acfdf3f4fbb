"""Single values: what they read as, and what may be stored."""

import copy
import pickle
import struct
from datetime import datetime, timedelta, timezone
from uuid import UUID

import pytest
from support import array, file, fixture, integer, ints, members, record, records, rows, save, tag, text

import gvas_codec
from gvas_codec import FormatError, GvasWarning, MismatchError, NotFoundError, Opaque

GUID = UUID("0a1b2c3d-0000-0001-0000-000200000003")


def test_every_type_reads_as_its_python_type():
    found = fixture("every-type-ue5.sav").to_python()
    expected = {
        "Bool": True, "Byte": 200, "Int8": -8, "Int64": -(2**63), "UInt64": 2**64 - 1, "Float": 0.5,
        "Double": 0.1, "Str": "Zoë", "Text": "Hello", "Enum": "EMode::Hard",
        "SoftObject": "/Game/Town.Town", "Guid": GUID,
        "Rotator": {"pitch": 0.0, "yaw": 90.0, "roll": 0.0}, "DateTime": datetime(1970, 1, 1),
        "Tags": ["Status.Rested"], "Array": [2, 3, 5], "Set": {"Apple", "Banana"},
        "Map": {GUID: {"Id": "Gem", "Count": 3}}, "Optional": 7, "Instanced": {"Id": "Map", "Count": 1},
    }  # fmt: skip
    assert {name: found[name] for name in expected} == expected
    assert type(found.pop("Text")) is gvas_codec.Text
    assert all(type(found[name]) is type(expected[name]) for name in found.keys() & expected.keys())
    assert type(found["Bytes"]) is bytes


@pytest.mark.filterwarnings("ignore:Map.*Guid is a guess")
@pytest.mark.parametrize("name", ["every-type-ue4.sav", "every-type-ue5.sav"])
def test_storing_what_was_read_changes_no_byte(name):
    edited = fixture(name)
    for key, value in edited.to_python().items():
        edited[key] = sorted(value) if isinstance(value, set) else value
    assert edited.to_bytes() == fixture(name).to_bytes()


def test_values_are_written_as_the_engine_has_them():
    def fields(number, guid, ticks, data):
        date = record("D", "DateTime", struct.pack("<q", ticks))
        return integer("N", number), record("G", "Guid", guid), date, array("B", "Byte", len(data), data)

    edited = save(*fields(1, bytes(16), 0, b""))
    assert edited["B"] == b""
    in_paris = datetime(1970, 1, 1, 1, tzinfo=timezone(timedelta(hours=1)))
    edited.update(N=-2, G=GUID, D=in_paris, B=bytearray(b"ab"))
    assert edited.to_bytes() == file(*fields(-2, ints(0x0A1B2C3D, 1, 2, 3), 621_355_968_000_000_000, b"ab"))


def test_ticks_that_python_cannot_hold_are_kept():
    fields = [
        record(name, "DateTime", struct.pack("<q", ticks)) for name, ticks in [("Fine", 17), ("Early", -1)]
    ]
    edited = save(*fields)
    assert edited == {"Fine": datetime.min + timedelta(microseconds=1), "Early": -1}
    edited.update(edited.to_python())
    assert edited.to_bytes() == file(*fields)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("Byte", 256, "from 0 to 255"),
        ("Int", 2**31, "from -2147483648 to 2147483647"),
        ("UInt64", -1, "the integer -1"),
        ("Int", 10**50, "a huge integer"),
        ("Int", "5", 'the text "5"'),
        ("Int", 1.5, "the float 1.5"),
        ("Int", True, "the bool true"),
        ("Int", None, "no value"),
        ("Bool", 1, "expected Bool"),
        ("Float", 1e300, "1e300"),
        ("Str", b"x", "1 bytes"),
        ("Str", "\ud800", "a lone surrogate"),
        ("Guid", "nonsense", "expected Guid"),
        ("Array", [1, "two"], r"Array\[1\]"),
        ("Array", b"ab", "2 bytes"),
        ("Set", ["A", "a"], "already there"),
        ("Struct", {"Count": object()}, "Struct.Count: .* a Python object"),
        ("Rotator.yaw", "left", "expected Double"),
    ],
)
def test_a_wrong_value_names_its_path_and_changes_nothing(path, value, words):
    edited = fixture("every-type-ue5.sav")
    with pytest.raises(MismatchError, match=words) as raised:
        edited[path] = value
    assert raised.value.path.startswith(path)
    assert isinstance(raised.value, TypeError) and isinstance(raised.value, ValueError)  # noqa: PT018
    assert edited.to_bytes() == fixture("every-type-ue5.sav").to_bytes()


def test_a_missing_path_names_the_nearest():
    with pytest.raises(KeyError, match="the nearest are Gold"):
        fixture("player-ue5.sav")["Glod"]
    with pytest.raises(NotFoundError, match="the nearest are Count"):
        fixture("player-ue5.sav")["Inventory"].append({"Cuont": 1})


def test_an_omitted_property_is_added_with_a_borrowed_or_a_given_type():
    edited = save(records("Rows", "Row", [members(integer("N", 1)), members()]))
    edited["Rows"][1]["n"] = 2
    with pytest.raises(KeyError, match="type="):
        edited["Gold"] = 5
    edited.set("Gold", 5, type="Int")
    edited.set("Luck", 7, like=save(integer("Luck", 0)))
    assert edited.to_bytes() == file(rows(1, 2), integer("Gold", 5), integer("Luck", 7))


def test_wrappers_are_edited_through():
    edited = fixture("every-type-ue5.sav")
    edited.update({"Optional": None, "Instanced": {"Count": 4}, "Text": "Bye", "Enum": "Easy", "Color.g": 1})
    again = gvas_codec.Save.from_bytes(edited.to_bytes())
    assert [again[path] for path in ["Optional", "Instanced", "Text", "Enum", "Color.g"]] == [
        None, {"Count": 4}, "Bye", "EMode::Easy", 1.0,
    ]  # fmt: skip
    edited["Enum"] = "EOther::Easy"
    with pytest.raises(gvas_codec.GvasError, match="not of the enum `EMode`"):
        edited.to_bytes()
    with pytest.warns(GvasWarning, match="forced") as caught:
        edited.to_bytes(force=True)
    assert caught[0].filename == __file__


def test_a_byte_array_of_properties_is_a_struct():
    def blob(number):
        data = members(integer("Level", number))
        return array("Blob", "Byte", len(data), data)

    edited = save(blob(9))
    edited["Blob"]["Level"] += 1
    assert edited.to_bytes() == file(blob(10))
    edited["Blob"] = {"Level": 11}
    assert edited.to_bytes() == file(blob(11))


def test_what_is_not_understood_is_opaque_and_survives_a_copy():
    element = members(integer("N", 1), record("Own", "Secret", b"\x01\x02\x03"))
    edited = save(records("Rows", "Row", [element]))
    assert isinstance(edited["Rows[0].Own"], Opaque)
    assert (edited["Rows[0].Own"], edited.opaque_bytes) == (b"\x01\x02\x03", 3)
    edited["Rows"].append(edited["Rows"][0])
    assert edited.to_bytes() == file(records("Rows", "Row", [element, element]))


def test_a_copy_of_another_type_is_refused():
    edited = save(rows(1), record("Pet", "Animal", members(integer("N", 2))), tag("S", "Str", text("x")))
    with pytest.raises(MismatchError, match=r"expected Struct \(Row\), found Animal"):
        edited["Rows"].append(edited["Pet"])


def test_a_value_without_end_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(FormatError, match="256 levels"):
        fixture("every-type-ue5.sav")["Array"] = endless


def test_a_text_keeps_its_key_wherever_it_is_moved():
    localized = ints(0) + b"\0" + text("Menu") + text("Key") + text("Play")
    from_a_table = ints(0) + b"\x0b" + text("Table") + text("Row")

    def texts(name, *elements):
        return array("T", "Text", len(elements), b"".join(elements)), tag("S", "Str", text(name))

    edited = save(*texts("x", localized, from_a_table))
    both = edited["T"]
    assert both == ["Play", ""]
    both[0], both[1] = both[1], both[0]
    both.append(both.pop(0))
    both += copy.deepcopy(both)[:1]
    edited["S"] = both[0]
    assert edited.to_bytes() == file(*texts("Play", localized, from_a_table, localized))
    assert pickle.loads(pickle.dumps(both[0])) == "Play"
