"""The real saves that GVAS_CORPUS names."""

import csv
import shutil
from uuid import UUID

import pytest
from support import corpus

import gvas_codec
from gvas_codec import MismatchError, NotFoundError, RefusedError, palworld

pytestmark = pytest.mark.filterwarnings("ignore::gvas_codec.GvasWarning")

LEVEL = "worldSaveData.CharacterSaveParameterMap[5].value.RawData.SaveParameter.Level"


def test_every_save_comes_back_and_gives_its_integer():
    with (corpus() / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    for row in rows:
        path = corpus() / row["path"]
        save = gvas_codec.open(path)
        assert save.to_bytes() == path.read_bytes(), path
        if row["int_value"] not in ("", "-"):
            assert save[row["int_path"]] == int(row["int_value"]), path


def test_the_saves_of_other_layouts_come_back_and_give_their_value():
    samples = corpus().parent / "more-samples"
    with (samples / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = [row for row in rows if not row["path"].startswith("satisfactory/")]
    assert rows
    for row in rows:
        path = samples / row["path"]
        save = gvas_codec.open(path)
        assert save.to_bytes() == path.read_bytes(), path
        assert row["value"] in [str(save[found]) for found in save.find(row["name"])], path
        assert gvas_codec.Save.from_json(save.to_json()).diff(save) == [], path


def test_storing_every_value_of_a_save_as_it_was_read_changes_no_byte():
    paths = [
        path for path in corpus().rglob("*.sav") if path.stat().st_size < 30_000 and "_dps" not in path.name
    ]
    assert paths
    for path in paths:
        save = gvas_codec.open(path)
        store_each_value(save)
        assert save.to_bytes(force=True) == path.read_bytes(), path


def store_each_value(view):
    if isinstance(view, gvas_codec.Set):
        assert all(element in view for element in view)
        return
    for key in range(len(view)) if isinstance(view, gvas_codec.Array) else list(view):
        if isinstance(view[key], gvas_codec.View):
            store_each_value(view[key])
        else:
            view[key] = view[key]


def test_an_edit_inside_a_palworld_world():
    path = corpus() / "palworld/current/v1_stats/Level.sav"
    save = gvas_codec.open(path)
    save[LEVEL] = 33
    with pytest.warns(gvas_codec.GvasWarning, match="written as PlZ"):
        data = save.to_bytes()
    changes = gvas_codec.open(path).diff(gvas_codec.Save.from_bytes(data))
    assert changes == [gvas_codec.Change("changed", LEVEL, 80, 33)]
    assert (save.game, save.verdict.status) == ("Palworld", "unverified")


def test_mappings_give_omitted_types_and_check_enums():
    path = corpus() / "palworld/early/WorldOption.sav"
    save = gvas_codec.open(path, mappings=corpus().parent / "mappings/palworld-early.usmap")
    settings = save["OptionWorldData.Settings"]
    settings.pop("DeathPenalty", None)
    with pytest.raises(MismatchError, match="did you mean `Item`"):
        settings["DeathPenalty"] = "Iten"
    settings["DeathPenalty"] = "Item"
    assert settings["DeathPenalty"] == "EPalOptionWorldDeathPenalty::Item"


def test_the_players_of_a_world_are_listed_moved_and_deleted(tmp_path):
    world = shutil.copytree(
        corpus() / "palworld/current/world2", tmp_path / "world", copy_function=shutil.copyfile
    )
    before = (world / "Level.sav").read_bytes()
    players = palworld.players(world)
    player = next(player for player in players if player.has_file)
    assert player.id == UUID("8C2F1930000000000000000000000000")
    assert [(one.id, one.name, one.pals) for one in palworld.players(world / "Level.sav")] == [
        (one.id, one.name, one.pals) for one in players
    ]

    new_id = UUID(int=0xABC << 96)
    assert palworld.move_player(world, player, new_id, dry_run=True).backups == []
    with pytest.raises(NotFoundError, match="the world has"):
        palworld.delete_player(world, "Nobody at all")
    assert (world / "Level.sav").read_bytes() == before

    assert palworld.move_player(world, player, new_id).backups
    assert (world / "Players/00000ABC000000000000000000000000.sav").exists()
    with pytest.raises(RefusedError, match="force=True"):
        palworld.delete_player(world, new_id)
    palworld.delete_player(world, new_id, force=True, backup=False)
    assert len(palworld.players(world)) == len(players) - 1


def test_a_layout_keeps_its_fields_and_warns_of_a_new_order():
    path = corpus() / "palworld/current/world2/Level.sav"
    save = gvas_codec.open(path)
    character = save["worldSaveData.CharacterSaveParameterMap[0].value"]
    with pytest.raises(MismatchError, match=r"group_id.*cannot be left out"):
        del character["RawData.group_id"]
    with pytest.raises(MismatchError, match="cannot be left out"):
        character["RawData"] = {"group_id": UUID(int=1)}
    assert save.to_bytes() == path.read_bytes()
    with pytest.warns(gvas_codec.GvasWarning, match="refer to its elements by position"):
        save["worldSaveData.GroupSaveDataMap[0].value.RawData.members"].reverse()
