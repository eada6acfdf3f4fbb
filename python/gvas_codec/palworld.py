"""List, move and delete the players of a Palworld world. No result has been loaded in the game by us.

A `world` is the folder that holds `Level.sav`. A `player` is a `Player`, an id, or a name that only one
player has.
"""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from uuid import UUID

from . import _core
from ._save import FileName
from .errors import _warn

__all__ = ["Done", "Player", "delete_player", "move_player", "players"]


@dataclass(frozen=True)
class Player:
    """A player, as far as `Level.sav` and the names of the files show them."""

    id: UUID
    name: str | None
    level: int | None
    """`None` if they have no character."""
    guild: str | None
    pals: int
    """How many pals in `Level.sav` have them as owner."""
    offline_for: timedelta | None
    """How long they had been away when the world was saved."""
    has_file: bool | None
    """Whether their own file is in the folder. `None` if a `Level.sav` was given alone."""
    stray_character: UUID | None = None
    """Set if this is a second character with the id of a player. Deleting it leaves that player."""
    problems: tuple[str, ...] = ()
    """What is amiss with the player's records, in lines for people."""


@dataclass(frozen=True)
class Done:
    """What a job did, or would do in a dry run."""

    account: list[str]
    """What changes and what is left, in lines for people."""
    backups: list[Path]


def players(world: FileName) -> list[Player]:
    """Everyone who has a character, a place in a guild or a file. `world` may also be a `Level.sav` alone."""
    return [
        Player(UUID(int=row[0]), *row[1:7], None if row[7] is None else UUID(int=row[7]), tuple(row[8]))
        for row in _core.players(world)
    ]


def move_player(
    world: FileName,
    player: Player | UUID | str,
    new_id: UUID | str,
    *,
    swap: bool = False,
    force: bool = False,
    dry_run: bool = False,
    backup: bool = True,
) -> Done:
    """Give a player another id, in all the files or none. If it is in use, `swap` exchanges the two.

    A read-only file needs `force`.
    """
    return _finish(
        _core.Plan.to_move(world, _named(player), str(new_id), swap, not dry_run), dry_run, backup, force
    )


def delete_player(
    world: FileName,
    player: Player | UUID | str,
    *,
    force: bool = False,
    dry_run: bool = False,
    backup: bool = True,
) -> Done:
    """Remove a player and what only they own.

    A guild's last member needs `force`, and the guild stays. So does a player who keeps pals of others.
    """
    return _finish(_core.Plan.to_delete(world, _named(player), force, not dry_run), dry_run, backup, force)


def _named(player: Player | UUID | str) -> str:
    return str((player.stray_character or player.id) if isinstance(player, Player) else player)


def _finish(plan: _core.Plan, dry_run: bool, backup: bool, force: bool) -> Done:
    _warn([*plan.warnings, "whether the game loads the result is unverified"])
    if dry_run:
        return Done(plan.account, [])
    backups, warnings = plan.commit(backup, force)
    _warn(warnings)
    return Done(plan.account, backups)
