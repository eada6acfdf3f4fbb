"""Whole saves: opening, comparing and writing them, and what is refused."""

import json
import random
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import FIXTURES, array, file, fixture, integer, members, record, rows, save

import gvas_codec
from gvas_codec import Change, FormatError, GvasError, GvasWarning, RefusedError, Save


@pytest.fixture
def slot(tmp_path):
    path = tmp_path / "Zoë.sav"
    path.write_bytes(file(integer("Gold", 1)))
    return path


def test_a_write_keeps_a_backup_and_can_be_repeated(slot):
    edited = gvas_codec.open(slot)
    edited["Gold"] = 2
    backup = edited.write(slot)
    assert (slot.read_bytes(), backup.read_bytes()) == (file(integer("Gold", 2)), file(integer("Gold", 1)))
    edited["Gold"] = 3
    assert edited.write(backup=False) is None
    assert slot.read_bytes() == file(integer("Gold", 3))
    assert len(list(slot.parent.iterdir())) == 2


def test_a_file_that_the_game_has_written_since_is_left_alone(slot):
    edited = gvas_codec.open(slot)
    slot.write_bytes(file(integer("Gold", 9)))
    with pytest.raises(RefusedError, match=r"Zoë\.sav"):
        edited.write()
    assert [path.read_bytes() for path in slot.parent.iterdir()] == [file(integer("Gold", 9))]


def test_a_warning_that_is_an_error_comes_before_the_write(tmp_path):
    target = tmp_path / "new.sav"
    edited = with_profile(tmp_path)
    edited["Gold"] = 2
    with pytest.raises(GvasWarning, match="Unverified"):
        edited.write(target)
    assert not target.exists()


def with_profile(folder):
    profile = folder / "game.toml"
    profile.write_text(PROFILE)
    return Save.from_bytes(file(integer("Version", 1), integer("Gold", 1)), profiles=[profile])


PROFILE = """
format = 1
id = "test"
name = "Test"
class_prefixes = ["/Script/Test."]
branches = ["UE"]
builds = [{ changelist = 1, status = "observed" }]

[[kinds]]
name = "Slot"
classes = ["/Script/Test.Save"]
version = { min = 1, max = 1, property = "Version" }
"""


def test_an_unsupported_change_needs_force(tmp_path):
    edited = with_profile(tmp_path)
    assert (edited.game, save().game, edited.verdict.status) == ("Test", None, "unverified")
    edited["Version"] = 2
    assert edited.verdict.status == "unsupported"
    with pytest.raises(RefusedError, match=r"holds the save version.*force=True"):
        edited.to_bytes()
    with pytest.warns(GvasWarning, match="forced"):
        assert edited.to_bytes(force=True) == file(integer("Version", 2), integer("Gold", 1))


def test_a_checksum_beside_the_edit_is_warned_of():
    edited = save(integer("Gold", 1), integer("SaveChecksum", 7))
    with pytest.warns(GvasWarning, match="may be a checksum"):
        edited["Gold"] = 2


def test_the_wrapper_stays():
    edited = fixture("player-plz2.sav")
    edited["Gold"] = 5
    data = edited.to_bytes()
    assert (data[8:12], Save.from_bytes(data)["Gold"], edited.wrapper) == (b"PlZ2", 5, "plz2")


def test_diff_and_find():
    old = save(integer("Gold", 1), integer("Luck", 2), rows(1))
    new = save(integer("Gold", 5), rows(1, 77))
    assert sorted(old.diff(new), key=lambda change: change.path) == [
        Change("changed", "Gold", 1, 5),
        Change("removed", "Luck", 2, None),
        Change("added", "Rows[1]", None, {"N": 77}),
    ]
    assert (old.diff(old), new.find("77"), new.find("gol")) == ([], ["Rows[1].N"], ["Gold"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_json_form(encoding):
    form = json.loads(save(integer("Gold", 1)).to_json())
    form["properties"]["Gold"] = 2
    assert Save.from_json(json.dumps(form).encode(encoding)).to_bytes() == file(integer("Gold", 2))


@pytest.mark.filterwarnings("ignore::gvas_codec.GvasWarning")
def test_version_1_of_the_json_form_opens():
    samples = sorted((FIXTURES.parent / "tests/json-v1").glob("*.json"))
    assert samples
    for sample in samples:
        assert Save.from_json(sample.read_bytes()).class_name == json.loads(sample.read_bytes())["class"]


def test_errors_say_where(slot):
    with pytest.raises(FileNotFoundError) as missing:
        gvas_codec.open(slot.with_name("other.sav"))
    assert missing.value.filename == str(slot.with_name("other.sav"))
    slot.write_bytes(file(integer("Gold", 1))[:-15])
    with pytest.raises(FormatError) as raised:
        gvas_codec.open(slot)
    assert (raised.value.file, raised.value.path, raised.value.offset is None) == (slot, "Gold", False)


def test_damaged_files_raise_or_come_back_whole():
    chance = random.Random(1)
    opened = 0
    for path in sorted(FIXTURES.glob("*.sav")) * 200:
        data = bytearray(path.read_bytes())
        data[chance.randrange(len(data))] = chance.randrange(256)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", GvasWarning)
            try:
                damaged = Save.from_bytes(data)
            except GvasError:
                continue
            damaged.to_python()
            assert damaged.to_bytes() == data
            opened += 1
    assert opened > 200


def test_the_deepest_save_is_handled_on_a_small_stack(tmp_path):
    inner = integer("N", 1)
    for _ in range(250):
        inner = record("S", "Deep", members(inner))
    (tmp_path / "deep.sav").write_bytes(file(inner))
    script = """
import threading, gvas_codec
def work():
    save = gvas_codec.open("deep.sav")
    save["S.S"] = save["S.S"].to_python()
    save["S.S.S"] = gvas_codec.open("deep.sav")["S.S.S"]
    save["S." * 250 + "N"] = 2
    print(gvas_codec.Save.from_json(save.to_json()).diff(gvas_codec.open("deep.sav"))[0].old)
threading.stack_size(1 << 20)
threading.Thread(target=work).start()
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert (ran.stdout.strip(), ran.stderr) == ("2", "")


def test_a_long_call_lets_other_threads_run():
    data = file(array("Many", "Int", 1 << 20, bytes(4 << 20)))
    large = Save.from_bytes(data)
    may_run = threading.Event()
    order = []
    other = threading.Thread(target=lambda: may_run.wait() and order.append("other"))
    other.start()
    interval = sys.getswitchinterval()
    # With this interval, only a call that releases the GIL lets the other thread in.
    sys.setswitchinterval(1000)
    try:
        may_run.set()
        for _ in range(1000):
            if not order:
                large.to_json()
        order.append("this")
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert order == ["other", "this"]


def test_threads_share_saves():
    one, other = save(rows(0)), save(rows(0))

    def work(number):
        (one if number % 2 else other).diff(other if number % 2 else one)
        one["Rows"].append({"N": number})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(1, 200)))
    assert sorted(one.select("Rows[*].N")) == list(range(200))
