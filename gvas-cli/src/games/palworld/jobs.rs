//! The commands that change a world.

use crate::output::{WriteOptions, print_the_outcome};
use crate::terminal::{self, Out};
use anyhow::{Result, anyhow, ensure};
use gvas_runtime::palworld::{Plan, Target, World, folder_of};
use gvas_runtime::{Codec, ErrorKind, Guid};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Give a player another id, in every file and in the names of their own
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas palworld move MyWorld Rex 8C2F1930000000000000000000000000")]
pub struct Move {
    /// The folder that holds Level.sav, or that file
    world: PathBuf,
    /// An id, its first eight digits, a Steam id or a name
    player: String,
    /// 32 hex digits, as in the name of a player's file, or a Steam id
    new_id: String,
    /// If another player has that id, exchange the two
    #[arg(long)]
    swap: bool,
    #[command(flatten)]
    write: WriteOptions,
}

/// Copy a player into another world, with their pals, items and storage, and in a guild of their own
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gvas palworld copy OldWorld Rex MyWorld --as 8C2F1930000000000000000000000000"
)]
pub struct CopyPlayer {
    /// The world that has the player. It is not changed
    from_world: PathBuf,
    /// An id, its first eight digits, a Steam id or a name
    player: String,
    /// The world that gets the player
    to_world: PathBuf,
    /// The player's id there: 32 hex digits, or a Steam id
    #[arg(long = "as")]
    new_id: Option<String>,
    #[command(flatten)]
    write: WriteOptions,
}

/// Put items into free slots of a player's bag. An item that the world has nowhere needs --force
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas palworld give MyWorld Rex PalSphere 50")]
pub struct Give {
    /// The folder that holds Level.sav, or that file
    world: PathBuf,
    /// An id, its first eight digits, a Steam id or a name
    player: String,
    /// The game's own id of the item
    item: String,
    /// How many
    #[arg(default_value_t = 1)]
    count: u32,
    #[command(flatten)]
    write: WriteOptions,
}

/// Put a copy of a pal, with ids of its own, into a free slot of a box
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas palworld clone MyWorld 1331AC6A --to Rex")]
pub struct ClonePal {
    /// The folder that holds Level.sav, or that file
    world: PathBuf,
    /// An id that `gvas palworld pals` lists, its first eight digits, or a name
    pal_id: String,
    /// The player who gets the copy, if that is not the pal's owner
    #[arg(long, value_name = "PLAYER")]
    to: Option<String>,
    #[command(flatten)]
    write: WriteOptions,
}

/// Remove players, guilds or bases, and what only they own
///
/// A player needs --force if they are the last of a guild, or keep pals of others that cannot go back.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("targets").required(true).multiple(true))]
#[command(
    after_help = "Examples:\n  gvas palworld delete MyWorld Rex\n  gvas palworld delete MyWorld --offline-for 30d --dry-run"
)]
pub struct Delete {
    /// The folder that holds Level.sav, or that file
    world: PathBuf,
    /// An id, its first eight digits, a Steam id or a name
    #[arg(group = "targets")]
    player: Vec<String>,
    /// A guild, with its players and its bases
    #[arg(long, value_name = "ID", group = "targets")]
    guild: Vec<String>,
    /// A base, with its buildings and the pals that work there
    #[arg(long, value_name = "ID", group = "targets")]
    base: Vec<String>,
    /// Each player who has been away so long, such as 30d or 12h, and each guild that has only such players
    #[arg(long, value_name = "TIME", group = "targets", value_parser = parse_a_time)]
    offline_for: Option<Duration>,
    #[command(flatten)]
    write: WriteOptions,
}

fn parse_a_time(text: &str) -> Result<Duration> {
    ensure!(!text.ends_with(['m', 'M']), "`m` could be months or minutes; write days, as in 30d, or 30min");
    let parse = || {
        let span: jiff::Span = text.parse()?;
        Duration::try_from(span.to_duration(jiff::SpanRelativeTo::days_are_24_hours())?)
    };
    parse().map_err(|_: jiff::Error| anyhow!("expected weeks, days or hours, such as 2w, 30d or 12h"))
}

impl Move {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<()> {
        let world = open_to_change(&self.world, codec, self.write)?;
        let (id, new_id) = (world.player(&self.player)?.id, new_id_in(&world, &self.new_id)?);
        let plan = if self.swap { world.swap_players(id, new_id) } else { world.move_player(id, new_id) };
        out.report(finish(if_the_id_is_in_use(plan, "--swap exchanges the two")?, self.write)?);
        Ok(())
    }
}

impl CopyPlayer {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<()> {
        let (source, target) = rayon::join(
            || World::open(&self.from_world, codec),
            || open_to_change(&self.to_world, codec, self.write),
        );
        let (source, target) = (source?, target?);
        let id = source.player(&self.player)?.id;
        let new_id = self.new_id.map_or(Ok(id), |text| new_id_in(&target, &text))?;
        let plan = target.copy_player(&source, id, new_id);
        out.report(finish(if_the_id_is_in_use(plan, "--as gives another id")?, self.write)?);
        Ok(())
    }
}

impl Give {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<()> {
        let world = open_to_change(&self.world, codec, self.write)?;
        let player = world.player(&self.player)?.id;
        out.report(finish(world.give(player, &self.item, self.count)?, self.write)?);
        Ok(())
    }
}

impl ClonePal {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<()> {
        let world = open_to_change(&self.world, codec, self.write)?;
        let pal = world.pal(&self.pal_id)?.id;
        let player = self.to.map(|player| world.player(&player).map(|player| player.id)).transpose()?;
        let (plan, _) = world.clone_pal(pal, player)?;
        out.report(finish(plan, self.write)?);
        Ok(())
    }
}

impl Delete {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<()> {
        let world = open_to_change(&self.world, codec, self.write)?;
        let players = self.player.iter().map(|player| Ok(world.player(player)?.into()));
        let guilds = self.guild.iter().map(|guild| Ok(Target::Guild(world.guild(guild)?.id)));
        let bases = self.base.iter().map(|base| Ok(Target::Base(world.base(base)?.id)));
        let offline = self.offline_for.map(|time| Ok(Target::OfflineFor(time)));
        let targets = players.chain(guilds).chain(bases).chain(offline).collect::<Result<Vec<_>>>()?;
        out.report(finish(world.delete(&targets)?, self.write)?);
        Ok(())
    }
}

pub fn open_to_change(world: &Path, codec: &Codec, write: WriteOptions) -> Result<World> {
    folder_of(world).map(|folder| write.recover(folder)).transpose()?;
    Ok(World::open(world, codec)?.forced(write.force))
}

fn new_id_in(world: &World, text: &str) -> Result<Guid> {
    let (id, guess) = world.new_id(text)?;
    guess.iter().for_each(terminal::warning);
    Ok(id)
}

fn if_the_id_is_in_use(plan: gvas_runtime::Result<Plan>, advice: &str) -> Result<Plan> {
    Ok(plan.map_err(
        |error| if error.kind() == ErrorKind::Duplicate { error.with_hint(advice) } else { error },
    )?)
}

/// Commits the plan, and returns its account. That is printed only once it is true.
pub fn finish(plan: Plan, write: WriteOptions) -> Result<Vec<String>> {
    let account = plan.account().map(str::to_owned).collect();
    plan.warnings().iter().for_each(terminal::warning);
    if write.dry_run {
        terminal::note("dry run: nothing was written");
    } else {
        print_the_outcome(&plan.commit(write.backup())?);
    }
    Ok(account)
}
