//! The jobs on a Palworld world.

use crate::errors::{Failure, Outcome};
use crate::save::backup_if;
use crate::setup::Setup;
use crate::shared::apart;
use crate::values::number_of;
use gvas_runtime::palworld::{self, LastMember, Player, World};
use gvas_runtime::{Error, ErrorKind};
use pyo3::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// The fields of `gvas_codec.palworld.Player`, in their order.
type PlayerFields = (
    u128,
    Option<String>,
    Option<i32>,
    Option<String>,
    usize,
    Option<Duration>,
    Option<bool>,
    Option<u128>,
    Vec<String>,
);

#[pyfunction]
pub fn players(py: Python<'_>, world: PathBuf) -> Outcome<Vec<PlayerFields>> {
    let codec = Setup::codec(py).map_err(Failure::Python)?;
    apart(py, || {
        let is_a_folder = world.is_dir();
        let players = palworld::list_players(&world, &codec)?;
        let fields = |Player {
                          id,
                          name,
                          level,
                          guild,
                          pals,
                          offline_for,
                          has_a_file,
                          stray_character,
                          problems,
                          ..
                      }| {
            (
                number_of(id),
                name,
                level,
                guild,
                pals,
                offline_for,
                is_a_folder.then_some(has_a_file),
                stray_character.map(number_of),
                problems,
            )
        };
        Ok(players.into_iter().map(fields).collect())
    })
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

impl Plan {
    fn of(
        py: Python<'_>,
        folder: &Path,
        player: &str,
        may_recover: bool,
        job: impl FnOnce(World, &Player) -> Result<palworld::Plan, Error> + Send,
    ) -> Outcome<Self> {
        let codec = Setup::codec(py).map_err(Failure::Python)?;
        apart(py, || {
            let mut warnings = Vec::new();
            if may_recover && gvas_runtime::file::recover(folder)? {
                warnings.push(format!("{}: an interrupted job was undone", folder.display()));
            }
            let world = World::open(folder, &codec)?;
            let player = world.player(player)?.clone();
            let plan = job(world, &player)?;
            warnings.extend(plan.warnings().iter().map(ToString::to_string));
            Ok(Self {
                account: plan.account().map(str::to_owned).collect(),
                warnings,
                plan: Mutex::new(Some(plan)),
            })
        })
    }
}

#[pymethods]
impl Plan {
    #[staticmethod]
    fn to_move(
        py: Python<'_>,
        world: PathBuf,
        player: &str,
        new_id: &str,
        swap: bool,
        may_recover: bool,
    ) -> Outcome<Self> {
        let new_id = new_id.parse()?;
        Self::of(py, &world, player, may_recover, |world, &Player { id, .. }| {
            if swap && world.players().iter().any(|other| other.id == new_id) {
                return world.swap_players(id, new_id);
            }
            world.move_player(id, new_id).map_err(|error| match error.kind() {
                ErrorKind::Duplicate => {
                    Error::new(ErrorKind::Refused, format!("{error}; swap=True exchanges the two"))
                }
                _ => error,
            })
        })
    }

    #[staticmethod]
    fn to_delete(
        py: Python<'_>,
        world: PathBuf,
        player: &str,
        force: bool,
        may_recover: bool,
    ) -> Outcome<Self> {
        let last_member = if force { LastMember::LeaveGuild } else { LastMember::Refuse };
        Self::of(py, &world, player, may_recover, |world, player| world.delete(player, last_member))
    }

    /// Returns the backups, and the warnings that only replacing the files can show.
    fn commit(&self, py: Python<'_>, backup: bool, force: bool) -> Outcome<(Vec<PathBuf>, Vec<String>)> {
        let plan = self.plan.lock().unwrap_or_else(PoisonError::into_inner).take();
        let plan = plan.ok_or_else(|| Error::new(ErrorKind::Refused, "this job is already done"))?;
        let done = apart(py, || Ok(plan.forced(force).commit(backup_if(backup))?))?;
        Ok((done.backups, done.warnings.iter().map(ToString::to_string).collect()))
    }
}
