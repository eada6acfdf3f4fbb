//! The lists and the jobs of `gvas palworld`, on a folder in memory.

use crate::folder::Folder;
use crate::{Outcome, Packs};
use gvas_runtime::palworld::{Base, Guild, Pal, Plan, Player, Problem, Target, World, id_text};
use gvas_runtime::{Error, ErrorKind, Result, Warning, printable};
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Duration;
use wasm_bindgen::prelude::*;

const SECONDS_IN_A_DAY: u64 = 24 * 3600;

/// Each player, guild, base and pal is named as the command takes it.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Job {
    Fix,
    Move { player: String, new_id: String, swap: bool },
    Copy { player: String, new_id: String },
    Give { player: String, item: String, count: u32 },
    Clone { pal: String, player: String },
    DeletePlayer { player: String },
    DeleteGuild { guild: String },
    DeleteBase { base: String },
    DeleteOffline { days: u32 },
}

/// A file that a job writes, or else removes.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct ChangedFile {
    /// Its path below the folder.
    pub name: String,
    /// What it holds afterwards.
    pub bytes: Option<Vec<u8>>,
}

/// What a job does.
#[wasm_bindgen(getter_with_clone)]
pub struct Done {
    /// In lines for people.
    pub account: Vec<String>,
    /// One line each.
    pub warnings: Vec<String>,
    /// The files.
    pub files: Vec<ChangedFile>,
}

/// The `WorldLists` of a folder.
#[wasm_bindgen]
pub fn world_lists(packs: &Packs, folder: Folder) -> Outcome<String> {
    let world = World::of(folder.into(), &packs.0)?;
    let report = world.check();
    let problem = |one: &Problem| json!({"kind": one.kind.name(), "message": one.message, "isFixable": one.is_fixable()});
    let lists = json!({
        "players": Vec::from_iter(world.players().iter().map(player_row)),
        "guilds": Vec::from_iter(world.guilds().iter().map(guild_row)),
        "bases": Vec::from_iter(world.bases().iter().map(base_row)),
        "problems": Vec::from_iter(report.problems.iter().map(problem)),
        "leftovers": report.leftovers,
        "warnings": report.warnings,
    });
    Ok(lists.to_string())
}

/// Each `Pal` that a player owns.
#[wasm_bindgen]
pub fn pals(packs: &Packs, folder: Folder, player: &str) -> Outcome<String> {
    let world = World::of(folder.into(), &packs.0)?;
    let owner = Some(world.player(player)?.id);
    let row = |pal: &Pal| json!({"id": id_text(pal.id), "species": shown(&pal.species), "name": shown(&pal.name), "level": pal.level});
    Ok(Value::from_iter(world.pals().iter().filter(|pal| pal.owner_id == owner).map(row)).to_string())
}

/// Works out a `Job`. A copy needs the `source` that has the player.
#[wasm_bindgen]
pub fn run_a_job(
    packs: &Packs,
    folder: Folder,
    job: &str,
    force: bool,
    source: Option<Folder>,
) -> Outcome<Done> {
    let job = serde_json::from_str(job).map_err(|error| Error::new(ErrorKind::Syntax, error.to_string()))?;
    let world = World::of(folder.into(), &packs.0)?.forced(force);
    let source = source.map(|source| World::of(source.into(), &packs.0)).transpose()?;
    let mut guess = None;
    let plan = plan(job, world, source, &mut guess)?;
    let line = |warning: &Warning| printable(&warning.to_string()).into_owned();
    Ok(Done {
        account: plan.account().map(str::to_owned).collect(),
        warnings: guess.iter().chain(plan.warnings()).map(line).collect(),
        files: plan
            .into_files()
            .map(|(name, bytes)| ChangedFile { name: name.display().to_string(), bytes })
            .collect(),
    })
}

/// `guess` gets the warning about an id that was worked out from a Steam id.
fn plan(job: Job, world: World, source: Option<World>, guess: &mut Option<Warning>) -> Result<Plan> {
    let mut new_id_of = |text: &str| {
        let (id, warning) = world.new_id(text.trim())?;
        *guess = warning;
        Ok::<_, Error>(id)
    };
    let target = match job {
        Job::Fix => return Ok(world.fix()?.0),
        Job::Move { player, new_id, swap } => {
            let (id, new_id) = (world.player(&player)?.id, new_id_of(&new_id)?);
            return if swap { world.swap_players(id, new_id) } else { world.move_player(id, new_id) };
        }
        Job::Copy { player, new_id } => {
            let source =
                source.ok_or_else(|| Error::new(ErrorKind::NotFound, "a copy needs a second world"))?;
            let id = source.player(&player)?.id;
            let new_id = if new_id.trim().is_empty() { id } else { new_id_of(&new_id)? };
            return world.copy_player(&source, id, new_id);
        }
        Job::Give { player, item, count } => {
            let id = world.player(&player)?.id;
            return world.give(id, item.trim(), count);
        }
        Job::Clone { pal, player } => {
            let (pal, player) = (world.pal(&pal)?.id, world.player(&player)?.id);
            return Ok(world.clone_pal(pal, Some(player))?.0);
        }
        Job::DeletePlayer { player } => world.player(&player)?.into(),
        Job::DeleteGuild { guild } => Target::Guild(world.guild(&guild)?.id),
        Job::DeleteBase { base } => Target::Base(world.base(&base)?.id),
        Job::DeleteOffline { days } => {
            Target::OfflineFor(Duration::from_secs(u64::from(days) * SECONDS_IN_A_DAY))
        }
    };
    world.delete(&[target])
}

fn shown(text: &Option<String>) -> Value {
    json!(text.as_deref().map(printable))
}

fn player_row(player: &Player) -> Value {
    json!({
        "id": id_text(player.stray_character.unwrap_or(player.id)),
        "name": shown(&player.name),
        "level": player.level,
        "guild": shown(&player.guild),
        "pals": player.pals,
        "offlineSeconds": player.offline_for.map(|time| time.as_secs()),
    })
}

fn guild_row(guild: &Guild) -> Value {
    json!({
        "id": id_text(guild.id),
        "name": printable(&guild.name),
        "level": guild.level,
        "players": guild.player_ids.len(),
        "bases": guild.base_ids.len(),
    })
}

fn base_row(base: &Base) -> Value {
    json!({"id": id_text(base.id), "guild": shown(&base.guild), "objects": base.objects, "pals": base.pals})
}
