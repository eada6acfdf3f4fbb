//! The lists of a world.

use crate::table;
use crate::terminal::{self, Out};
use anyhow::Result;
use gvas_runtime::palworld::{Base, Guild, Pal, Player, World, id_text, list_players};
use gvas_runtime::{Codec, Guid};
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

/// The arguments of every list.
#[derive(clap::Args)]
pub struct List {
    /// The folder that holds Level.sav, or that file
    pub world: PathBuf,
    /// Print one JSON object a line
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Print comma-separated values
    #[arg(long)]
    pub csv: bool,
}

/// List each player's id, name, level, guild, pals and last time online
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas palworld players MyWorld --csv")]
pub struct Players {
    #[command(flatten)]
    list: List,
}

/// List each guild's id, name, level, admin, players, bases and pals
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas palworld guilds MyWorld --json")]
pub struct Guilds {
    #[command(flatten)]
    list: List,
}

/// List each base's id, guild, place, objects and pals
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas palworld bases MyWorld")]
pub struct Bases {
    #[command(flatten)]
    list: List,
}

/// List each pal's id, species, name, level, owner and place
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas palworld pals MyWorld Rex")]
pub struct Pals {
    #[command(flatten)]
    list: List,
    /// List only the pals that this player owns
    player: Option<String>,
}

impl List {
    /// Prints rows, which are JSON objects. A table has only the `columns` of each.
    pub fn print(
        &self,
        out: &mut Out,
        columns: &[&str],
        mut rows: impl Iterator<Item = Value>,
    ) -> Result<()> {
        if self.json {
            rows.try_for_each(|row| out.json(row))?;
        } else if self.csv {
            table::csv(out, columns, rows.map(|row| columns.iter().map(|name| cell(&row[name])).collect()))?;
        } else {
            table::aligned(
                out,
                columns,
                rows.map(|row| columns.iter().map(|name| cell_for_people(&row, name)).collect()),
            )?;
        }
        Ok(out.flush()?)
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(ids) => Vec::from_iter(ids.iter().map(cell)).join(" "),
        other => other.to_string(),
    }
}

/// The ticks of the world's clock mean nothing to a person.
fn cell_for_people(row: &Value, column: &str) -> String {
    match column {
        "last_online" => row["offline_seconds"].as_u64().map(ago).unwrap_or_default(),
        _ => cell(&row[column]),
    }
}

fn ago(seconds: u64) -> String {
    let minutes = seconds / 60;
    match (minutes / (24 * 60), minutes / 60 % 24) {
        _ if minutes == 0 => "at the save".to_owned(),
        (0, hours) => format!("{hours} h {} min before the save", minutes % 60),
        (days, hours) => format!("{days} d {hours} h before the save"),
    }
}

pub fn id_texts(ids: &[Guid]) -> Vec<String> {
    ids.iter().copied().map(id_text).collect()
}

impl Players {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<()> {
        let players = list_players(&self.list.world, codec)?;
        let columns = ["id", "name", "level", "guild", "pals", "last_online", "guild_id"];
        self.list.print(out, &columns, players.iter().map(Self::row))?;
        for player in &players {
            player.problems.iter().for_each(|problem| terminal::warning(format_args!("{player}: {problem}")));
        }
        Ok(())
    }

    fn row(player: &Player) -> Value {
        let mut row = json!({
            "id": id_text(player.id),
            "guild_id": player.guild_id.map(id_text),
            "name": player.name,
            "level": player.level,
            "guild": player.guild,
            "pals": player.pals,
            "last_online": player.last_online,
            "offline_seconds": player.offline_for.as_ref().map(Duration::as_secs),
            "has_file": player.has_a_file,
        });
        if let Some(character) = player.stray_character {
            row["stray_character"] = id_text(character).into();
        }
        row
    }
}

impl Guilds {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<()> {
        let guilds = World::open(&self.list.world, codec)?.guilds();
        let columns = ["id", "name", "level", "players", "bases", "pals", "last_online", "admin_id"];
        self.list.print(out, &columns, guilds.iter().map(Self::row))
    }

    fn row(guild: &Guild) -> Value {
        json!({
            "id": id_text(guild.id),
            "name": guild.name,
            "level": guild.level,
            "players": guild.player_ids.len(),
            "bases": guild.base_ids.len(),
            "pals": guild.pals,
            "last_online": guild.last_online,
            "offline_seconds": guild.offline_for.as_ref().map(Duration::as_secs),
            "admin_id": guild.admin_id.map(id_text),
            "player_ids": id_texts(&guild.player_ids),
            "base_ids": id_texts(&guild.base_ids),
        })
    }
}

impl Bases {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<()> {
        let bases = World::open(&self.list.world, codec)?.bases();
        self.list.print(
            out,
            &["id", "guild", "x", "y", "z", "objects", "pals", "guild_id"],
            bases.iter().map(Self::row),
        )
    }

    fn row(base: &Base) -> Value {
        let along = |axis: usize| base.position.map(|position| position[axis].round() as i64);
        json!({
            "id": id_text(base.id),
            "guild": base.guild,
            "x": along(0),
            "y": along(1),
            "z": along(2),
            "objects": base.objects,
            "pals": base.pals,
            "guild_id": base.guild_id.map(id_text),
        })
    }
}

impl Pals {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<()> {
        let world = World::open(&self.list.world, codec)?;
        let owner = self.player.map(|player| world.player(&player).map(|player| player.id)).transpose()?;
        let pals = world.pals().into_iter().filter(|pal| owner.is_none() || pal.owner_id == owner);
        let columns = ["id", "species", "name", "level", "place", "owner_id", "guild_id", "base_id"];
        self.list.print(out, &columns, pals.map(Self::row))
    }

    fn row(pal: Pal) -> Value {
        json!({
            "id": id_text(pal.id),
            "species": pal.species,
            "name": pal.name,
            "level": pal.level,
            "place": pal.place,
            "owner_id": pal.owner_id.map(id_text),
            "guild_id": pal.guild_id.map(id_text),
            "base_id": pal.base_id.map(id_text),
            "container_id": pal.container_id.map(id_text),
        })
    }
}
