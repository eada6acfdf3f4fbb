"""A value that goes from one save into another, or out into plain Python."""

import pickle
import struct

import pytest
from support import array, file, integer, ints, mapping, members, record, records, save, tag, text

import gvas_codec
from gvas_codec import FrozenDict, GvasError, MismatchError, RefusedError


def newer_file(*properties):
    """A save of UE 5.1."""
    engine = struct.pack("<3H", 5, 1, 1) + ints(1) + text("UE")
    header = b"GVAS" + ints(3, 522, 1008) + engine + ints(3, 0)
    return header + text("/Script/Test.Save") + members(*properties) + ints(0)


def holder(*properties):
    return record("Holder", "Holder", members(*properties))


def test_a_value_is_converted_to_the_versions_of_its_new_save():
    old = save(holder(tag("Icon", "SoftObject", text("/Game/A.B") + ints(0))))
    new = gvas_codec.Save.from_bytes(newer_file(holder()))
    new["Holder"] = old["Holder"]
    split = text("/Game/A") + text("B") + ints(0)
    assert new.to_bytes() == newer_file(holder(tag("Icon", "SoftObject", split)))


def test_opaque_bytes_do_not_go_into_another_version():
    old = save(holder(record("Own", "GameStruct", b"\1\2\3\4\5\6\7")))
    new = gvas_codec.Save.from_bytes(newer_file(holder()))
    with pytest.raises(GvasError, match="other versions"):
        new["Holder"] = old["Holder"]
    assert new.to_bytes() == newer_file(holder())


def test_a_swap_leaves_opaque_bytes_with_their_element():
    own = members(integer("Id", 1), record("Own", "GameStruct", b"\1\2\3\4\5\6\7"))
    other = members(integer("Id", 2))
    edited = save(records("Rows", "Row", [own, other]))
    rows = edited["Rows"]
    rows[0], rows[1] = rows[1], rows[0]
    assert edited.to_bytes() == file(records("Rows", "Row", [other, own]))


def test_a_bare_name_gets_its_prefix_and_a_number_is_refused():
    def modes(*names):
        return array("Modes", "Enum", len(names), b"".join(map(text, names)))

    edited = save(modes("EMode::Easy"))
    edited["Modes"] = ["Hard", "None"]
    with pytest.raises(MismatchError):
        edited["Modes"].append(1)
    assert edited.to_bytes() == file(modes("EMode::Hard", "EMode::None"))


def test_a_plain_copy_can_be_pickled_also_where_a_key_is_a_struct():
    plain = save(mapping("Pals", "Struct", "Int", [members(integer("Id", 1)) + ints(5)])).to_python()
    assert pickle.loads(pickle.dumps(plain)) == {"Pals": {FrozenDict({"Id": 1}): 5}}


def test_a_read_only_file_needs_force(tmp_path):
    path = tmp_path / "a.sav"
    path.write_bytes(file(integer("Gold", 1)))
    path.chmod(0o444)
    edited = gvas_codec.open(path)
    edited["Gold"] = 2
    with pytest.raises(RefusedError, match="read-only"):
        edited.write()
    edited.write(force=True)
    assert path.read_bytes() == file(integer("Gold", 2))
