//! Each row becomes a dictionary with the fields of its class in `gvas_codec.palworld`.

use super::{Uuid, with_the_codec};
use crate::errors::Outcome;
use gvas_runtime::Guid;
use gvas_runtime::palworld::{self, World};
use pyo3::prelude::*;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

#[derive(IntoPyObject)]
pub struct Player {
    id: Uuid,
    name: Option<String>,
    level: Option<i32>,
    guild: Option<String>,
    pals: usize,
    offline_for: Option<Duration>,
    has_file: Option<bool>,
    stray_character: Option<Uuid>,
    problems: Vec<String>,
    guild_id: Option<Uuid>,
}

#[pyfunction]
pub fn players(py: Python<'_>, world: PathBuf) -> Outcome<Vec<Player>> {
    let has_a_folder = palworld::folder_of(&world).is_some();
    let row = |player: palworld::Player| Player {
        id: Uuid(player.id),
        name: player.name,
        level: player.level,
        guild: player.guild,
        pals: player.pals,
        offline_for: player.offline_for,
        has_file: has_a_folder.then_some(player.has_a_file),
        stray_character: player.stray_character.map(Uuid),
        problems: player.problems,
        guild_id: player.guild_id.map(Uuid),
    };
    with_the_codec(py, |codec| Ok(palworld::list_players(&world, codec)?.into_iter().map(row).collect()))
}

#[derive(IntoPyObject)]
pub struct Guild {
    id: Uuid,
    name: String,
    level: i32,
    admin_id: Option<Uuid>,
    player_ids: Vec<Uuid>,
    base_ids: Vec<Uuid>,
    pals: usize,
    offline_for: Option<Duration>,
}

#[pyfunction]
pub fn guilds(py: Python<'_>, world: PathBuf) -> Outcome<Vec<Guild>> {
    let row = |guild: palworld::Guild| Guild {
        id: Uuid(guild.id),
        name: guild.name,
        level: guild.level,
        admin_id: guild.admin_id.map(Uuid),
        player_ids: uuids(&guild.player_ids),
        base_ids: uuids(&guild.base_ids),
        pals: guild.pals,
        offline_for: guild.offline_for,
    };
    with_the_codec(py, |codec| Ok(World::open(&world, codec)?.guilds().into_iter().map(row).collect()))
}

#[derive(IntoPyObject)]
pub struct Base {
    id: Uuid,
    guild_id: Option<Uuid>,
    guild: Option<String>,
    position: Option<[f64; 3]>,
    objects: usize,
    pals: usize,
}

#[pyfunction]
pub fn bases(py: Python<'_>, world: PathBuf) -> Outcome<Vec<Base>> {
    let row = |base: palworld::Base| Base {
        id: Uuid(base.id),
        guild_id: base.guild_id.map(Uuid),
        guild: base.guild,
        position: base.position,
        objects: base.objects,
        pals: base.pals,
    };
    with_the_codec(py, |codec| Ok(World::open(&world, codec)?.bases().into_iter().map(row).collect()))
}

#[derive(IntoPyObject)]
pub struct Pal {
    id: Uuid,
    species: Option<String>,
    name: Option<String>,
    level: i32,
    owner_id: Option<Uuid>,
    guild_id: Option<Uuid>,
    base_id: Option<Uuid>,
    container_id: Option<Uuid>,
    place: Option<&'static str>,
}

#[pyfunction]
pub fn pals(py: Python<'_>, world: PathBuf, player: Option<&str>) -> Outcome<Vec<Pal>> {
    let row = |pal: palworld::Pal| Pal {
        id: Uuid(pal.id),
        species: pal.species,
        name: pal.name,
        level: pal.level,
        owner_id: pal.owner_id.map(Uuid),
        guild_id: pal.guild_id.map(Uuid),
        base_id: pal.base_id.map(Uuid),
        container_id: pal.container_id.map(Uuid),
        place: pal.place,
    };
    with_the_codec(py, |codec| {
        let world = World::open(&world, codec)?;
        let owner = player.map(|player| world.player(player).map(|player| player.id)).transpose()?;
        Ok(world.pals().into_iter().filter(|pal| owner.is_none() || pal.owner_id == owner).map(row).collect())
    })
}

#[derive(IntoPyObject, Clone)]
pub struct Problem {
    problem: &'static str,
    ids: Vec<Uuid>,
    fixable: bool,
    message: String,
}

pub fn problems(found: &[palworld::Problem]) -> Vec<Problem> {
    let row = |problem: &palworld::Problem| Problem {
        problem: problem.kind.name(),
        ids: uuids(&problem.ids),
        fixable: problem.is_fixable(),
        message: problem.message.clone(),
    };
    found.iter().map(row).collect()
}

/// The problems, the leftovers and the warnings.
type Report = (Vec<Problem>, BTreeMap<&'static str, usize>, Vec<String>);

#[pyfunction]
pub fn check(py: Python<'_>, world: PathBuf) -> Outcome<Report> {
    let report = with_the_codec(py, |codec| Ok(World::open(&world, codec)?.check()))?;
    Ok((problems(&report.problems), report.leftovers, report.warnings))
}

fn uuids(ids: &[Guid]) -> Vec<Uuid> {
    ids.iter().copied().map(Uuid).collect()
}
