"""The lists and the jobs of a Palworld admin, on real worlds."""

import shutil
from datetime import timedelta
from uuid import UUID

import pytest
from support import corpus

import gvas_codec
from gvas_codec import GvasWarning, NotFoundError, RefusedError, palworld

pytestmark = pytest.mark.filterwarnings("ignore::gvas_codec.GvasWarning")
HOST = UUID(int=1)


def copy_of(name, folder):
    """The storage file is left out, since it is slow to read."""
    source = corpus() / "palworld/current" / name
    ignore = shutil.ignore_patterns("*_dps.sav")
    world = shutil.copytree(source, folder / name, copy_function=shutil.copyfile, ignore=ignore)
    for inner in (world, world / "Players"):
        inner.chmod(0o755)
    return world


def test_the_lists_agree_with_each_other(tmp_path):
    world = copy_of("v1_stats", tmp_path)
    (guild,), bases, pals = palworld.guilds(world), palworld.bases(world), palworld.pals(world)
    assert (guild.level, guild.admin_id, guild.pals, len(pals)) == (24, HOST, 210, 210)
    assert set(guild.player_ids) == {player.id for player in palworld.players(world)}
    assert set(guild.base_ids) == {base.id for base in bases}
    assert [base.pals for base in bases] == [sum(pal.base_id == base.id for pal in pals) for base in bases]
    assert palworld.pals(world, "Lexcellent") == [pal for pal in pals if pal.owner_id == HOST]

    report = palworld.check(world)
    assert [(one.problem, one.fixable) for one in report.problems] == [("player_without_file", False)]
    assert report.leftovers["unused dynamic items"] > 0


def test_a_player_is_copied_given_an_item_and_deleted(tmp_path):
    source, world = copy_of("v1_stats", tmp_path), copy_of("world2", tmp_path)
    with pytest.warns(GvasWarning, match="it is a guess that this account"):
        palworld.copy_player(source, HOST, world, new_id="76561190000000001")
    player = palworld.players(world)[1]
    assert (player.id, player.name, player.pals) == (UUID(int=0xD775665B << 96), "Lexcellent", 25)

    clone = palworld.clone_pal(world, palworld.pals(world, player)[0])
    assert palworld.pals(world, player)[-1].id == clone.id
    with pytest.raises(NotFoundError, match="nearest"):
        palworld.give(world, player, "Monye")
    assert "gets 3 of Money" in palworld.give(world, "76561190000000001", "Money", 3).account[0]
    with pytest.raises(RefusedError, match="full"):
        palworld.give(world, player, "Money", 2_000_000_000)

    palworld.delete_guild(world, player.guild_id)
    assert (len(palworld.players(world)), palworld.pals(world)) == (1, [])
    palworld.delete_offline(world, timedelta(days=1))
    assert len(palworld.players(world)) == 1
    palworld.delete_offline(world, timedelta(0))
    assert palworld.players(world) == []


def test_a_base_is_deleted(tmp_path):
    world = copy_of("v1_stats", tmp_path)
    first, second = palworld.bases(world)
    assert palworld.delete_base(world, first).backups
    assert palworld.bases(world) == [second]


def test_a_problem_is_mended(tmp_path):
    world = copy_of("world2", tmp_path)
    (guild,) = palworld.guilds(world)
    save = gvas_codec.open(world / "Level.sav")
    save[f"worldSaveData.GroupSaveDataMap[key={guild.id}].value.RawData.admin_id"] = UUID(int=0)
    save.write(world / "Level.sav")

    fixed = palworld.fix(world)
    assert [(one.problem, one.ids) for one in fixed.mended] == [("guild_without_admin", (guild.id,))]
    assert (fixed.left, palworld.guilds(world)) == ([], [guild])
