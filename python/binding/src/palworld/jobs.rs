//! The jobs. Each is worked out first, so that Python can give its warnings before anything is written.

use super::lists::{Problem, problems};
use super::{Uuid, with_the_codec};
use crate::errors::Outcome;
use crate::save::backup_if;
use crate::shared::apart;
use gvas_runtime::palworld::{self, Target, World};
use gvas_runtime::{Codec, Error, ErrorKind, Guid, Result, file};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// The world that a job is for, and how it is to be treated.
#[pyclass(frozen, module = "gvas_codec._core")]
pub struct Job {
    world: PathBuf,
    force: bool,
    dry_run: bool,
}

/// A job that has written nothing yet.
#[pyclass(frozen, module = "gvas_codec._core")]
pub struct Plan {
    /// `None` once it is committed.
    plan: Mutex<Option<palworld::Plan>>,
    #[pyo3(get)]
    account: Vec<String>,
    #[pyo3(get)]
    warnings: Vec<String>,
}

/// What a job has to work with.
struct Opened<'a> {
    world: World,
    codec: &'a Codec,
    warnings: &'a mut Vec<String>,
}

impl Opened<'_> {
    fn new_id(&mut self, text: &str) -> Result<Guid> {
        let (id, guess) = self.world.new_id(text)?;
        self.warnings.extend(guess.map(|guess| guess.to_string()));
        Ok(id)
    }
}

impl Job {
    /// Returns the plan, and what else the job gives.
    fn plan<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(Opened<'_>) -> Result<(palworld::Plan, T)> + Send,
    ) -> Outcome<(Plan, T)> {
        with_the_codec(py, |codec| {
            let mut warnings = Vec::new();
            if let Some(folder) = palworld::folder_of(&self.world).filter(|_| !self.dry_run)
                && file::recover(folder)?
            {
                warnings.push(format!("{}: an interrupted job was undone", folder.display()));
            }
            let world = World::open(&self.world, codec)?.forced(self.force);
            let (plan, more) = job(Opened { world, codec, warnings: &mut warnings })?;
            warnings.extend(plan.warnings().iter().map(ToString::to_string));
            let account = plan.account().map(str::to_owned).collect();
            Ok((Plan { account, warnings, plan: Mutex::new(Some(plan)) }, more))
        })
    }

    fn only_a_plan(
        &self,
        py: Python<'_>,
        job: impl FnOnce(Opened<'_>) -> Result<palworld::Plan> + Send,
    ) -> Outcome<Plan> {
        Ok(self.plan(py, |opened| Ok((job(opened)?, ())))?.0)
    }
}

#[pymethods]
impl Job {
    #[new]
    fn new(world: PathBuf, force: bool, dry_run: bool) -> Self {
        Self { world, force, dry_run }
    }

    /// Also returns the problems that are mended, and those that are left.
    fn fix(&self, py: Python<'_>) -> Outcome<(Plan, Vec<Problem>, Vec<Problem>)> {
        let (plan, fixed) = self.plan(py, |opened| opened.world.fix())?;
        Ok((plan, problems(&fixed.mended), problems(&fixed.left)))
    }

    fn move_player(&self, py: Python<'_>, player: &str, new_id: &str, swap: bool) -> Outcome<Plan> {
        self.only_a_plan(py, |mut opened| {
            let (id, new_id) = (opened.world.player(player)?.id, opened.new_id(new_id)?);
            let plan = if swap {
                opened.world.swap_players(id, new_id)
            } else {
                opened.world.move_player(id, new_id)
            };
            plan.map_err(|error| if_the_id_is_in_use(error, "swap=True exchanges the two"))
        })
    }

    fn copy_player(
        &self,
        py: Python<'_>,
        source: PathBuf,
        player: &str,
        new_id: Option<&str>,
    ) -> Outcome<Plan> {
        self.only_a_plan(py, |mut opened| {
            let source = World::open(source, opened.codec)?;
            let id = source.player(player)?.id;
            let new_id = new_id.map_or(Ok(id), |text| opened.new_id(text))?;
            let plan = opened.world.copy_player(&source, id, new_id);
            plan.map_err(|error| if_the_id_is_in_use(error, "new_id= gives another id"))
        })
    }

    fn give(&self, py: Python<'_>, player: &str, item: &str, count: u32) -> Outcome<Plan> {
        self.only_a_plan(py, |Opened { world, .. }| {
            let player = world.player(player)?.id;
            world.give(player, item, count)
        })
    }

    /// Also returns the id of the clone.
    fn clone_pal(&self, py: Python<'_>, pal: &str, player: Option<&str>) -> Outcome<(Plan, Uuid)> {
        let (plan, id) = self.plan(py, |Opened { world, .. }| {
            let pal = world.pal(pal)?.id;
            let player = player.map(|player| world.player(player).map(|player| player.id)).transpose()?;
            world.clone_pal(pal, player)
        })?;
        Ok((plan, Uuid(id)))
    }

    fn delete(
        &self,
        py: Python<'_>,
        players: Vec<String>,
        guilds: Vec<String>,
        bases: Vec<String>,
        offline_for: Option<Duration>,
    ) -> Outcome<Plan> {
        self.only_a_plan(py, |Opened { world, .. }| {
            let players = players.iter().map(|player| Ok(world.player(player)?.into()));
            let guilds = guilds.iter().map(|guild| Ok(Target::Guild(world.guild(guild)?.id)));
            let bases = bases.iter().map(|base| Ok(Target::Base(world.base(base)?.id)));
            let offline = offline_for.map(|time| Ok(Target::OfflineFor(time)));
            let targets = players.chain(guilds).chain(bases).chain(offline).collect::<Result<Vec<_>>>()?;
            world.delete(&targets)
        })
    }
}

/// In Python a duplicate would be a `MismatchError`, which is about types.
fn if_the_id_is_in_use(error: Error, advice: &str) -> Error {
    match error.kind() {
        ErrorKind::Duplicate => Error::new(ErrorKind::Refused, format!("{error}; {advice}")),
        _ => error,
    }
}

#[pymethods]
impl Plan {
    /// Returns the backups, and the warnings that only replacing the files can show.
    fn commit(&self, py: Python<'_>, backup: bool) -> Outcome<(Vec<PathBuf>, Vec<String>)> {
        let plan = self.plan.lock().unwrap_or_else(PoisonError::into_inner).take();
        let plan = plan.ok_or_else(|| Error::new(ErrorKind::Refused, "this job is already done"))?;
        let done = apart(py, || Ok(plan.commit(backup_if(backup))?))?;
        Ok((done.backups, done.warnings.iter().map(ToString::to_string).collect()))
    }
}
