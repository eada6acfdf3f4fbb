//! The lists of a world's guilds, bases and pals. That of its players is in `players.rs`.

mod find;
mod players;

pub use find::{distance, find};
pub use players::{Player, list_players, players_of};

use super::id_text;
use super::model::structs::{Handle, Parameters};
use super::model::{Kind, Model, Record};
use gvas_runtime::{Guid, printable};
use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

/// A guild of players.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guild {
    /// The id of its group.
    pub id: Guid,
    /// The name that its players gave it.
    pub name: String,
    /// The level of its bases.
    pub level: i32,
    /// The id of its admin.
    pub admin_id: Option<Guid>,
    /// The ids of its players.
    pub player_ids: Vec<Guid>,
    /// The ids of the bases that it lists.
    pub base_ids: Vec<Guid>,
    /// How many pals in `Level.sav` are of this guild.
    pub pals: usize,
    /// When the last of its players was online, as in a [`Player`].
    pub last_online: Option<i64>,
    /// How long all its players had been away when the world was saved.
    pub offline_for: Option<Duration>,
}

/// A guild's base.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Base {
    /// Its id.
    pub id: Guid,
    /// The id of its guild.
    pub guild_id: Option<Guid>,
    /// The name of its guild.
    pub guild: Option<String>,
    /// Where its pal box stands: x, y and z in the engine's centimetres. The game's map has other numbers.
    pub position: Option<[f64; 3]>,
    /// How many map objects it has.
    pub objects: usize,
    /// How many pals work there.
    pub pals: usize,
}

/// A pal in `Level.sav`. One in a Dimensional Pal Storage is not there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pal {
    /// Its instance id.
    pub id: Guid,
    /// The game's own name for its kind, such as `SheepBall`.
    pub species: Option<String>,
    /// The name that a player gave it.
    pub name: Option<String>,
    /// Its level.
    pub level: i32,
    /// The id of its owner. A current save gives the workers of a base none.
    pub owner_id: Option<Guid>,
    /// The id of its guild.
    pub guild_id: Option<Guid>,
    /// The id of the base that it works at.
    pub base_id: Option<Guid>,
    /// The id of the container that it is in.
    pub container_id: Option<Guid>,
    /// What that container is: `party`, `box`, `base` or `object`. For a player without a file it is not known.
    pub place: Option<&'static str>,
}

fn unless_zero(id: Guid) -> Option<Guid> {
    (id != Guid::ZERO).then_some(id)
}

pub fn guilds_of(model: &Model) -> Vec<Guild> {
    let mut pals_of = HashMap::<Guid, usize>::new();
    for (_, pal) in model.level.decoded_characters().filter(|(_, character)| !character.parameters.is_player)
    {
        *pals_of.entry(pal.group_id).or_default() += 1;
    }
    let rows = model.level.guilds().map(|(id, guild)| {
        let roster = guild.roster();
        let last_online = roster.iter().map(|row| row.last_online).max();
        Guild {
            id,
            name: guild.title().to_owned(),
            level: guild.base_level,
            admin_id: unless_zero(guild.admin()),
            player_ids: roster.iter().map(|row| row.player_id).collect(),
            base_ids: guild.base_ids.clone(),
            pals: pals_of.get(&id).copied().unwrap_or(0),
            last_online,
            offline_for: last_online.and_then(|ticks| model.level.clock.time_since(ticks)),
        }
    });
    rows.collect()
}

pub fn bases_of(model: &Model) -> Vec<Base> {
    let rows = model.level.bases.iter().map(|(id, base)| {
        let record = Kind::Base.with(*id);
        let guild_id = model.guild_of(record);
        let place = base.raw_data.0.as_ref().map(|camp| &camp.transform.translation);
        Base {
            id: *id,
            guild_id,
            guild: guild_id.and_then(|id| model.guild(id)?.guild_name.clone()),
            position: place.map(|place| [place.x, place.y, place.z]),
            objects: model.parts(record).filter(|part| part.kind == Kind::MapObject).count(),
            pals: model
                .held_by(record)
                .flat_map(|container| model.held_by(container))
                .filter(|pal| model.has(*pal))
                .count(),
        }
    });
    rows.collect()
}

pub fn pals_of(model: &Model) -> Vec<Pal> {
    let pals = model.level.decoded_characters().filter(|(_, character)| !character.parameters.is_player);
    pals.map(|(key, pal)| Pal::of(model, key, &pal.parameters, pal.group_id)).collect()
}

impl Pal {
    fn of(model: &Model, key: Handle, parameters: &Parameters, guild: Guid) -> Self {
        let container_id =
            model.holders(Kind::Character.with(key.instance)).next().map(|container| container.id);
        let keeper = model.keeper(key.instance);
        let place = keeper.and_then(|Record { kind, id }| match kind {
            Kind::Player if Some(model.player_data(id)?.party.id) == container_id => Some("party"),
            Kind::Player => Some("box"),
            Kind::Base => Some("base"),
            _ => Some("object"),
        });
        Self {
            id: key.instance,
            species: parameters.species.clone(),
            name: parameters.nick_name.clone(),
            level: parameters.level.unwrap_or(1),
            owner_id: unless_zero(parameters.owner),
            guild_id: unless_zero(guild),
            base_id: keeper.filter(|keeper| keeper.kind == Kind::Base).map(|base| base.id),
            container_id,
            place,
        }
    }
}

fn write_named(out: &mut fmt::Formatter<'_>, id: Guid, name: Option<&String>) -> fmt::Result {
    out.write_str(&id_text(id))?;
    name.into_iter().try_for_each(|name| write!(out, " ({})", printable(name)))
}

/// The id, and any name.
impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_named(out, self.id, self.name.as_ref())
    }
}

/// The id and the name.
impl fmt::Display for Guild {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_named(out, self.id, Some(&self.name))
    }
}

/// The id, and the name of its guild.
impl fmt::Display for Base {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_named(out, self.id, self.guild.as_ref())
    }
}

/// The id, and its name or its species.
impl fmt::Display for Pal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_named(out, self.id, self.name.as_ref().or(self.species.as_ref()))
    }
}
