//! The steps that every job takes: it starts a plan, changes the tree, and checks the result before it is written.

use super::account::IdSearch;
use super::check::{Problem, check};
use super::folder::PlayerFile;
use super::ids::FreshIds;
use super::model::Model;
use super::model::records::WORLD;
use super::model::structs::PlayerData;
use super::{Player, World, id_text, tree};
use gvas_runtime::edit::Plan;
use gvas_runtime::{Error, ErrorKind, Guid, Properties, Remedy, Result, Warning, WarningKind, side_by_side};
use std::collections::HashMap;

/// A refusal names at most this many problems.
const MOST_PROBLEMS: usize = 3;

impl World {
    pub(super) fn new_plan(&self) -> Result<Plan> {
        if self.folder.is_a_level_alone {
            let message = "a job needs the players' files too; give the folder that holds them and Level.sav";
            return Err(self.folder.error(ErrorKind::Refused, message));
        }
        Ok(Plan::new(self.folder.path()).forced(self.is_forced))
    }

    pub(super) fn player_with(&self, id: Guid) -> Result<&Player> {
        self.model.player(id).map_or_else(|| self.player(&id_text(id)), Ok)
    }

    /// What a player's file says. `needed` is what the job wants of it.
    pub(super) fn data_of(&self, id: Guid, needed: &str) -> Result<&PlayerData> {
        let Some(file) = self.model.own_file(id) else {
            let message =
                format!("{} has no file, and only that names their {needed}", self.player_with(id)?);
            return Err(self.folder.error(ErrorKind::Refused, message));
        };
        self.folder.require_sound(file)
    }

    pub(super) fn fresh_ids(&self) -> FreshIds {
        FreshIds::new(&self.file.bytes, self.model.ids_in_use())
    }

    /// Refuses if a group that is not decoded may list one of these ids. A job could not keep that group right.
    pub(super) fn require_in_no_undecoded_group(&self, ids: &[Guid]) -> Result<()> {
        let search = IdSearch::new(ids);
        for group in self.file.save.properties().matches("worldSaveData.GroupSaveDataMap[*].value.RawData")? {
            if search
                .count_in(group.value().as_array().and_then(|array| array.as_bytes()).unwrap_or_default())
                > 0
            {
                let message =
                    "this group may list what the job changes, and no layout fits it; `gvas check` says why";
                let error = Error::new(ErrorKind::Unsupported, message).in_path(group.path());
                return Err(self.folder.explain(&self.folder.level, error));
            }
        }
        Ok(())
    }

    /// The members of `worldSaveData`.
    pub(super) fn sections(&self) -> Result<&Properties> {
        let sections =
            self.file.save.properties().property(WORLD).and_then(|world| world.value().as_properties());
        sections.ok_or_else(|| self.folder.error(ErrorKind::Mismatch, "the level has no worldSaveData"))
    }

    /// Gives `change` the members of `worldSaveData`. The model goes on describing them as they were.
    pub(super) fn change_the_level<T>(
        &mut self,
        change: impl FnOnce(&mut Properties, &Model) -> Result<T>,
    ) -> Result<T> {
        let sections = tree::struct_at(self.file.save.properties_mut(), WORLD);
        sections
            .and_then(|sections| change(sections, &self.model))
            .map_err(|error| self.folder.explain(&self.folder.level, error))
    }

    /// `files` are the players' files as they will be.
    pub(super) fn model_with(&self, files: Vec<PlayerFile>) -> Result<Model> {
        Model::of(&self.file.save, files).map_err(|error| self.folder.explain(&self.folder.level, error))
    }

    /// Adds the changed level to the plan, unless it has a problem that it did not have.
    pub(super) fn finish(&self, mut plan: Plan, files: &[PlayerFile]) -> Result<Plan> {
        let [before, after] = self.encode_and_check(&mut plan, files)?;
        self.require_nothing_new(&before, &after)?;
        Ok(plan)
    }

    /// The same for a copy, which has the problems of its original. With force it may bring them along.
    pub(super) fn finish_a_copy(&self, mut plan: Plan, files: &[PlayerFile]) -> Result<Plan> {
        let [before, after] = self.encode_and_check(&mut plan, files)?;
        if let Err(error) = self.require_nothing_new(&before, &after) {
            if !self.is_forced {
                return Err(error
                    .with_hint("check the original, and fix it first")
                    .with_remedy(Remedy::WriteAnyway));
            }
            plan.warn(Warning::of_the_save(WarningKind::Forced, format!("{}; forced", error.message())));
        }
        Ok(plan)
    }

    /// Puts the level into the plan, and returns the problems from before and after the change.
    fn encode_and_check(&self, plan: &mut Plan, files: &[PlayerFile]) -> Result<[Vec<Problem>; 2]> {
        let (encoded, problems) = side_by_side(
            || plan.replace(&self.folder.level, &self.file.bytes, &self.file.save),
            || Ok([check(&self.model).problems, check(&self.model_with(files.to_vec())?).problems]),
        );
        encoded.and(problems)
    }

    /// A problem is new unless the same record had one of that kind before.
    pub(super) fn require_nothing_new(&self, before: &[Problem], after: &[Problem]) -> Result<()> {
        let mut known = HashMap::<_, usize>::new();
        before.iter().for_each(|problem| *known.entry((problem.kind, problem.ids[0])).or_default() += 1);
        let is_new = |problem: &&Problem| match known.get_mut(&(problem.kind, problem.ids[0])) {
            Some(count) if *count > 0 => {
                *count -= 1;
                false
            }
            _ => true,
        };
        let new = Vec::from_iter(after.iter().filter(is_new));
        if new.is_empty() {
            return Ok(());
        }
        let shown = Vec::from_iter(new.iter().take(MOST_PROBLEMS).map(ToString::to_string)).join("; ");
        Err(self.folder.error(
            ErrorKind::Refused,
            format!("the world would have new problems, {} in all ({shown})", new.len()),
        ))
    }
}
