"""The lists and the jobs of a Palworld server's admin. No result has been loaded in the game by us.

A `world` is the folder that holds `Level.sav`, or that file. A player is a `Player`, an id, its first eight
digits, a Steam id, or a name that only one player has. A guild, a base and a pal are named in the same way.

Each job changes all its files or none. With `dry_run` it only says what it would do. `force` goes past a
refusal that names it, and replaces a read-only file.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any, Literal
from uuid import UUID

from . import _core
from ._save import FileName
from .errors import _warn

__all__ = [
    "Base",
    "Cloned",
    "Done",
    "Fixed",
    "Guild",
    "Pal",
    "Player",
    "Problem",
    "Report",
    "bases",
    "check",
    "clone_pal",
    "copy_player",
    "delete_base",
    "delete_guild",
    "delete_offline",
    "delete_player",
    "fix",
    "give",
    "guilds",
    "move_player",
    "pals",
    "players",
]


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
    """Whether their own file is in the folder. `None` for a level that is not named `Level.sav`."""
    stray_character: UUID | None = None
    """Set if this is a second character with the id of a player. Deleting it leaves that player."""
    problems: tuple[str, ...] = ()
    """What is amiss with the player's records, in lines for people."""
    guild_id: UUID | None = None


@dataclass(frozen=True)
class Guild:
    """A guild of players."""

    id: UUID
    name: str
    level: int
    admin_id: UUID | None
    player_ids: tuple[UUID, ...]
    base_ids: tuple[UUID, ...]
    pals: int
    offline_for: timedelta | None
    """How long all its players had been away when the world was saved."""


@dataclass(frozen=True)
class Base:
    """A guild's base."""

    id: UUID
    guild_id: UUID | None
    guild: str | None
    position: tuple[float, float, float] | None
    """In the engine's centimetres. The game's map has other numbers."""
    objects: int
    pals: int
    """How many pals work there."""


@dataclass(frozen=True)
class Pal:
    """A pal in `Level.sav`. One in a Dimensional Pal Storage is not there."""

    id: UUID
    species: str | None
    name: str | None
    level: int
    owner_id: UUID | None
    """A current save gives the workers of a base none."""
    guild_id: UUID | None
    base_id: UUID | None
    container_id: UUID | None
    place: Literal["party", "box", "base", "object"] | None
    """`None` if it is not known, as for a player without a file."""


@dataclass(frozen=True)
class Problem:
    """One inconsistency."""

    problem: str
    """Its kind, such as `missing_base`."""
    ids: tuple[UUID, ...]
    """The record in which it is wrong, and then the others that it is about."""
    fixable: bool
    message: str


@dataclass(frozen=True)
class Report:
    """What a check has found."""

    problems: list[Problem]
    leftovers: dict[str, int]
    """How many there are of each kind of thing that real worlds hold too."""


@dataclass(frozen=True)
class Done:
    """What a job did, or would do in a dry run."""

    account: list[str]
    """What changes and what is left, in lines for people."""
    backups: list[Path]


@dataclass(frozen=True)
class Fixed(Done):
    """What `fix` did."""

    mended: list[Problem]
    left: list[Problem]


@dataclass(frozen=True)
class Cloned(Done):
    """What `clone_pal` did."""

    id: UUID
    """The id of the clone."""


def players(world: FileName) -> list[Player]:
    """Everyone who has a character, a place in a guild or a file."""
    return [Player(**_frozen(row)) for row in _core.players(world)]


def guilds(world: FileName) -> list[Guild]:
    """The guilds of players."""
    return [Guild(**_frozen(row)) for row in _core.guilds(world)]


def bases(world: FileName) -> list[Base]:
    """The bases of all guilds."""
    return [Base(**_frozen(row)) for row in _core.bases(world)]


def pals(world: FileName, player: Player | UUID | str | None = None) -> list[Pal]:
    """All the pals, or those that one player owns."""
    return [Pal(**row) for row in _core.pals(world, None if player is None else _named(player))]


def check(world: FileName) -> Report:
    """Find what can make a world fail. What could not be checked gives a warning."""
    problems, leftovers, warnings = _core.check(world)
    _warn(warnings)
    return Report(_problems(problems), leftovers)


def fix(world: FileName, *, force: bool = False, dry_run: bool = False, backup: bool = True) -> Fixed:
    """Mend each problem that has one right answer."""
    plan, mended, left = _core.Job(world, force, dry_run).fix()
    return Fixed(*_finish(plan, dry_run, backup), _problems(mended), _problems(left))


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
    """Give a player another id, or that of a Steam id. If it is in use, `swap` exchanges the two."""
    plan = _core.Job(world, force, dry_run).move_player(_named(player), str(new_id), swap)
    return Done(*_finish(plan, dry_run, backup))


def copy_player(
    from_world: FileName,
    player: Player | UUID | str,
    to_world: FileName,
    *,
    new_id: UUID | str | None = None,
    force: bool = False,
    dry_run: bool = False,
    backup: bool = True,
) -> Done:
    """Copy a player with their pals, items and storage, into a guild of their own."""
    job = _core.Job(to_world, force, dry_run)
    plan = job.copy_player(from_world, _named(player), None if new_id is None else str(new_id))
    return Done(*_finish(plan, dry_run, backup))


def give(
    world: FileName,
    player: Player | UUID | str,
    item: str,
    count: int = 1,
    *,
    force: bool = False,
    dry_run: bool = False,
    backup: bool = True,
) -> Done:
    """Put items into free slots of a player's bag. An item that the world has nowhere needs `force`."""
    plan = _core.Job(world, force, dry_run).give(_named(player), item, count)
    return Done(*_finish(plan, dry_run, backup))


def clone_pal(
    world: FileName,
    pal: Pal | UUID | str,
    *,
    to: Player | UUID | str | None = None,
    force: bool = False,
    dry_run: bool = False,
    backup: bool = True,
) -> Cloned:
    """Put a copy of a pal into a free slot of a player's box, or else of its owner's."""
    plan, clone = _core.Job(world, force, dry_run).clone_pal(_named(pal), None if to is None else _named(to))
    return Cloned(*_finish(plan, dry_run, backup), clone)


def delete_player(
    world: FileName,
    player: Player | UUID | str,
    *,
    force: bool = False,
    dry_run: bool = False,
    backup: bool = True,
) -> Done:
    """Remove a player and what only they own.

    A guild's last member needs `force`. So does a player who keeps pals of others that cannot go back.
    """
    plan = _core.Job(world, force, dry_run).delete([_named(player)], [], [], None)
    return Done(*_finish(plan, dry_run, backup))


def delete_guild(
    world: FileName,
    guild: Guild | UUID | str,
    *,
    force: bool = False,
    dry_run: bool = False,
    backup: bool = True,
) -> Done:
    """Remove a guild with its players and its bases, and all that only they own."""
    plan = _core.Job(world, force, dry_run).delete([], [_named(guild)], [], None)
    return Done(*_finish(plan, dry_run, backup))


def delete_base(
    world: FileName,
    base: Base | UUID | str,
    *,
    force: bool = False,
    dry_run: bool = False,
    backup: bool = True,
) -> Done:
    """Remove a base with its buildings and the pals that work there."""
    plan = _core.Job(world, force, dry_run).delete([], [], [_named(base)], None)
    return Done(*_finish(plan, dry_run, backup))


def delete_offline(
    world: FileName,
    offline_for: timedelta,
    *,
    force: bool = False,
    dry_run: bool = False,
    backup: bool = True,
) -> Done:
    """Remove each player who has been away so long, and each guild that has only such players."""
    plan = _core.Job(world, force, dry_run).delete([], [], [], offline_for)
    return Done(*_finish(plan, dry_run, backup))


def _frozen(row: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in row.items()}


def _problems(rows: Iterable[dict[str, Any]]) -> list[Problem]:
    return [Problem(**_frozen(row)) for row in rows]


def _named(row: Player | Guild | Base | Pal | UUID | str) -> str:
    if isinstance(row, Player):
        return str(row.stray_character or row.id)
    return str(row.id if isinstance(row, Guild | Base | Pal) else row)


def _finish(plan: _core.Plan, dry_run: bool, backup: bool) -> tuple[list[str], list[Path]]:
    """Return the account and the backups."""
    _warn([*plan.warnings, "whether the game loads the result is unverified"])
    if dry_run:
        return plan.account, []
    backups, warnings = plan.commit(backup)
    _warn(warnings)
    return plan.account, backups
