"""The package among pickle, NumPy and file objects."""

import io
import pickle
import zipfile
from datetime import datetime
from importlib.metadata import version

import numpy as np
import pytest
from support import corpus, file, fixture, integer, ints, mapping, members, record, records, rows, save

import gvas_codec
from gvas_codec import MismatchError, NotFoundError


def leaves(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | set | tuple | frozenset):
        return [leaf for child in value for leaf in leaves(child)]
    return [value]


def test_a_palworld_world_becomes_plain_objects_that_can_be_pickled():
    plain = gvas_codec.open(corpus() / "palworld/current/world2/Level.sav").to_python()
    assert {type(leaf).__name__ for leaf in leaves(plain)} <= {
        "bool", "int", "float", "str", "bytes", "UUID", "datetime",
    }  # fmt: skip
    assert pickle.loads(pickle.dumps(plain)) == plain


def test_a_struct_as_a_key_is_a_dict_that_cannot_change():
    plain = save(mapping("Pals", "Struct", "Int", [members(integer("Id", 1)) + ints(5)])).to_python()
    (key,) = pickle.loads(pickle.dumps(plain))["Pals"]
    assert isinstance(key, dict)
    assert (key, plain["Pals"][key]) == ({"Id": 1}, 5)
    with pytest.raises(TypeError, match="cannot be changed"):
        key["Id"] = 2


@pytest.mark.parametrize(
    ("path", "scalar", "expected"),
    [
        ("Bool", np.False_, False),
        ("Bool", np.array(False), False),
        ("Int", np.int8(-7), -7),
        ("UInt64", np.uint64(2**64 - 2), 2**64 - 2),
        ("Float", np.float16(0.25), 0.25),
        ("Double", np.longdouble(2.5), 2.5),
        ("Str", np.str_("Ada"), "Ada"),
        ("DateTime", np.datetime64("2024-02-29T12:30:15", "ns"), datetime(2024, 2, 29, 12, 30, 15)),
        ("DateTime", np.datetime64("2024-02-29"), datetime(2024, 2, 29)),
    ],
)
def test_a_scalar_of_numpy_is_taken(path, scalar, expected):
    edited = fixture("every-type-ue5.sav")
    edited[path] = scalar
    assert gvas_codec.Save.from_bytes(edited.to_bytes())[path] == expected


def test_a_duration_of_numpy_is_not_taken_for_its_number():
    edited = save(record("Played", "Timespan", bytes(8)))
    edited["Played"] = np.timedelta64(90, "s")
    assert edited.to_bytes() == file(record("Played", "Timespan", ints(900_000_000, 0)))


def test_a_scalar_of_numpy_that_no_place_takes_is_named():
    edited = fixture("every-type-ue5.sav")
    with pytest.raises(MismatchError, match="NaT"):
        edited["DateTime"] = np.datetime64("NaT")
    with pytest.raises(MismatchError, match="complex"):
        edited["Float"] = np.complex64(1j)


def test_a_save_is_read_from_and_written_to_file_objects():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped, zipped.open("a.sav", "w") as member:
        save(integer("Gold", 1)).write(member)
    with zipfile.ZipFile(archive) as zipped, zipped.open("a.sav") as member:
        edited = gvas_codec.open(member)
    edited["Gold"] = 2
    out = io.BytesIO()
    assert edited.write(out) is None
    assert out.getvalue() == file(integer("Gold", 2))

    with pytest.raises(TypeError, match="not text"):
        gvas_codec.open(io.StringIO("GVAS"))
    with pytest.raises(TypeError, match="not text"):
        edited.write(io.StringIO())


def test_a_save_takes_its_own_place_in_the_file_object_that_it_came_from(tmp_path):
    (tmp_path / "a.sav").write_bytes(b"head" + file(integer("Gold", 1), integer("Luck", 2)))
    with (tmp_path / "a.sav").open("r+b", buffering=0) as stream:
        stream.seek(4)
        edited = gvas_codec.open(stream)
        del edited["Luck"]
        edited.write(stream)
    assert (tmp_path / "a.sav").read_bytes() == b"head" + file(integer("Gold", 1))


@pytest.mark.parametrize(
    ("path", "nearest"),
    [
        ("Rwos[*].N", "Rows"),
        ("Rows[*].M", "N"),
        ("Rows[M>1]", "N"),
        ("Rows[N=7].M", "N"),
        ("Gold.Amount", "Int"),
    ],
)
def test_a_misspelt_path_names_the_nearest(path, nearest):
    opened = save(rows(1, 2), integer("Gold", 1))
    for search in (opened.select, opened.paths):
        with pytest.raises(NotFoundError, match=nearest):
            search(path)
    assert path not in opened


@pytest.mark.parametrize("path", ["Rows[N=7].N", "Rows[N>0][N>5]", "Rows[9]", "Spare[*].Any", "Bare[*].N"])
def test_a_path_that_only_happens_to_match_nothing_gives_an_empty_list(path):
    opened = save(rows(1, 2), records("Spare", "Other", []), records("Bare", "Row", [members()]))
    assert opened.select(path) == []


def test_a_difference_outside_the_values_is_told():
    old, new = save(integer("Gold", 1)), gvas_codec.Save.from_bytes(file(integer("Gold", 1)) + b"more")
    assert (old.diff(new), old.other_difference(new)) == ([], "the bytes after the properties differ")
    assert old.other_difference(save(integer("Gold", 2))) is None


def test_the_package_has_its_version():
    assert gvas_codec.__version__ == version("gvas-codec")
