"""List the players of a Palworld world beside palworld-save-tools.

Usage: python benches/players.py WORLD.sav
"""

import contextlib
import io
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from palworld_save_tools.gvas import GvasFile
from palworld_save_tools.palsav import decompress_sav_to_gvas
from palworld_save_tools.paltypes import PALWORLD_CUSTOM_PROPERTIES, PALWORLD_TYPE_HINTS

import gvas_codec

ROUNDS = 5
CHARACTERS = ".worldSaveData.CharacterSaveParameterMap.Value.RawData"
Players = list[tuple[str, str | None]]


def with_the_peer(world: Path) -> Players:
    """It decodes only the characters, which is the least that it can be asked for."""
    payload, _ = decompress_sav_to_gvas(world.read_bytes())
    with contextlib.redirect_stdout(io.StringIO()):
        save = GvasFile.read(
            payload, PALWORLD_TYPE_HINTS, {CHARACTERS: PALWORLD_CUSTOM_PROPERTIES[CHARACTERS]}
        )
    found: Players = []
    for entry in save.properties["worldSaveData"]["value"]["CharacterSaveParameterMap"]["value"]:
        character = entry["value"]["RawData"]["value"]["object"]["SaveParameter"]["value"]
        if character.get("IsPlayer", {}).get("value"):
            found.append(
                (str(entry["key"]["PlayerUId"]["value"]), character.get("NickName", {}).get("value"))
            )
    return found


def with_the_job(world: Path) -> Players:
    """The job also finds levels, guilds and pals."""
    return [(str(player.id), player.name) for player in gvas_codec.palworld.players(world) if player.level]


def with_views(world: Path) -> Players:
    """The peer's loop, on a save in which everything is decoded."""
    found: Players = []
    for key, value in gvas_codec.open(world)["worldSaveData.CharacterSaveParameterMap"].items():
        character = value["RawData.SaveParameter"]
        if character.get("IsPlayer"):
            found.append((str(key["PlayerUId"]), character.get("NickName")))
    return found


def main() -> None:
    """The ways take turns, and each ratio is the median over the rounds."""
    world = Path(sys.argv[1])
    ways: dict[str, Callable[[Path], Players]] = {
        "palworld-save-tools": with_the_peer,
        "palworld.players": with_the_job,
        "open, and a loop over views": with_views,
    }
    expected = with_the_peer(world)
    seconds: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(ROUNDS):
        for name, way in ways.items():
            start = time.perf_counter()
            players = way(world)
            seconds[name].append(time.perf_counter() - start)
            if players != expected:
                sys.exit(f"{name} gives {players}, and the peer {expected}")
    print(f"{len(expected)} players\n\n| Way | Seconds | Times as fast |\n|---|--:|--:|")
    for name, times in seconds.items():
        ratios = [peer / own for peer, own in zip(seconds["palworld-save-tools"], times, strict=True)]
        print(f"| {name} | {statistics.median(times):.3f} | {statistics.median(ratios):.1f} |")


if __name__ == "__main__":
    main()
