//! The jobs on a Palworld world.

use crate::commands::Status;
use crate::output::{WriteOptions, print_the_outcome};
use crate::table;
use crate::terminal::{self, Out};
use anyhow::{Result, anyhow};
use gvas_runtime::palworld::{HOST, LastMember, Plan, Player, World, id_text};
use gvas_runtime::{Codec, ErrorKind, Game, Guid, Save};
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

const EXAMPLES: &str = "Examples:
  gvas palworld players MyWorld
  gvas palworld move MyWorld 00000000000000000000000000000001 8C2F1930000000000000000000000000
  gvas palworld delete MyWorld Rex --dry-run";

const COLUMNS: [&str; 6] = ["id", "name", "level", "guild", "pals", "last_online"];

/// List, move and delete the players of a Palworld world
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Palworld {
    Players(Players),
    Move(Move),
    Delete(Delete),
}

/// List each player's id, name, level, guild, pals and last time online
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas palworld players MyWorld --csv")]
pub struct Players {
    /// The folder that holds Level.sav
    world: PathBuf,
    /// Print one JSON object a line
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print comma-separated values
    #[arg(long)]
    csv: bool,
}

/// Give a player another id, in every file and in the names of their own
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas palworld move MyWorld Rex 8C2F1930000000000000000000000000")]
pub struct Move {
    /// The folder that holds Level.sav
    world: PathBuf,
    /// An id, or a name that only one player has
    player: String,
    /// 32 hex digits, as in the name of a player's file
    new_id: Guid,
    /// If another player has that id, exchange the two
    #[arg(long)]
    swap: bool,
    #[command(flatten)]
    write: WriteOptions,
}

/// Remove a player, and what only they own. The last member of a guild needs --force, and so does one who keeps pals of others
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas palworld delete MyWorld Rex --dry-run")]
pub struct Delete {
    /// The folder that holds Level.sav
    world: PathBuf,
    /// An id, or a name that only one player has
    player: String,
    #[command(flatten)]
    write: WriteOptions,
}

impl Palworld {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        match self {
            Self::Players(command) => command.run(codec, out)?,
            Self::Move(command) => finish(command.plan(codec)?, command.write, out)?,
            Self::Delete(command) => finish(command.plan(codec)?, command.write, out)?,
        }
        Ok(Status::Done)
    }
}

impl Players {
    fn run(self, codec: &Codec, out: &mut Out) -> Result<()> {
        // The library also lists a `Level.sav` alone, but nobody would then seem to have a file.
        let all = match self.world.is_dir() {
            true => gvas_runtime::palworld::list_players(&self.world, codec)?,
            false => World::open(&self.world, codec)?.players().to_vec(),
        };
        let players = all.iter();
        if self.json {
            players.map(as_json).try_for_each(|player| out.json(player))?;
        } else if self.csv {
            table::csv(out, &COLUMNS, players.map(|player| cells(player, or_empty(player.last_online))))?;
        } else {
            table::aligned(
                out,
                &COLUMNS,
                players.map(|player| cells(player, or_empty(player.offline_for.map(ago)))),
            )?;
        }
        out.flush()?;
        for player in &all {
            player.problems.iter().for_each(|problem| terminal::warning(format_args!("{player}: {problem}")));
        }
        Ok(())
    }
}

fn as_json(player: &Player) -> serde_json::Value {
    let mut row = json!({
        "id": id_text(player.id),
        "name": player.name,
        "level": player.level,
        "guild": player.guild,
        "pals": player.pals,
        "last_online": player.last_online,
        "offline_seconds": player.offline_for.map(|time| time.as_secs()),
        "has_file": player.has_a_file,
    });
    if let Some(character) = player.stray_character {
        row["stray_character"] = id_text(character).into();
    }
    row
}

fn cells(player: &Player, last_online: String) -> Vec<String> {
    vec![
        id_text(player.id),
        or_empty(player.name.as_ref()),
        or_empty(player.level),
        or_empty(player.guild.as_ref()),
        player.pals.to_string(),
        last_online,
    ]
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn ago(time: Duration) -> String {
    let minutes = time.as_secs() / 60;
    match (minutes / (24 * 60), minutes / 60 % 24) {
        _ if minutes == 0 => "at the save".to_owned(),
        (0, hours) => format!("{hours} h {} min before the save", minutes % 60),
        (days, hours) => format!("{days} d {hours} h before the save"),
    }
}

impl Move {
    fn plan(&self, codec: &Codec) -> Result<Plan> {
        let world = open_to_change(&self.world, codec, self.write)?;
        let id = world.player(&self.player)?.id;
        if self.swap && world.players().iter().any(|other| other.id == self.new_id) {
            return Ok(world.swap_players(id, self.new_id)?);
        }
        world.move_player(id, self.new_id).map_err(|error| match error.kind() {
            ErrorKind::Duplicate => anyhow!("{error}; --swap exchanges the two"),
            _ => error.into(),
        })
    }
}

impl Delete {
    fn plan(&self, codec: &Codec) -> Result<Plan> {
        let world = open_to_change(&self.world, codec, self.write)?;
        let player = world.player(&self.player)?.clone();
        Ok(world
            .delete(&player, if self.write.force { LastMember::LeaveGuild } else { LastMember::Refuse })?)
    }
}

fn open_to_change(folder: &Path, codec: &Codec, write: WriteOptions) -> Result<World> {
    write.recover(folder)?;
    Ok(World::open(folder, codec)?)
}

/// The account is printed only once it is true.
fn finish(plan: Plan, write: WriteOptions, out: &mut Out) -> Result<()> {
    let account: Vec<_> = plan.account().map(str::to_owned).collect();
    plan.warnings().iter().for_each(terminal::warning);
    if write.dry_run {
        terminal::note("dry run: nothing was written");
    } else {
        print_the_outcome(&plan.forced(write.force).commit(write.backup())?);
    }
    out.report(account);
    Ok(())
}

pub fn objection_to_replacing(save: &Save, guids: &[Guid]) -> Option<&'static str> {
    let reason = "this is the id of a co-op host, which Palworld also writes as the default for every pal and wild object; \
                   to move a player, use `gvas palworld move`";
    (guids.contains(&HOST) && save.game() == Game::Palworld).then_some(reason)
}
