//! Mending the problems that have one right answer.

use super::World;
use super::check::{Fix, Problem, Report, check, check_the_storages, pals_under_a_missing_host};
use super::exchange::about_zeroed_handles;
use super::model::records::CHARACTER_CONTAINERS;
use super::model::{Kind, Model};
use super::tree::host::ServerConvention;
use super::tree::references::{Meaning, change_ids};
use super::tree::slots::{self, SlotPattern};
use super::tree::{guilds, record_mut};
use gvas_runtime::edit::Plan;
use gvas_runtime::{Properties, Result};
use std::collections::HashMap;
use std::path::Path;

/// One answer can make the next certain, as when a slot that is emptied is the one that a pal belongs in.
const ROUNDS: usize = 3;

/// What [`World::fix`] does about each problem.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Fixed {
    /// The problems that its plan mends.
    pub mended: Vec<Problem>,
    /// The problems that the world still has then.
    pub left: Vec<Problem>,
}

pub fn plan(mut world: World) -> Result<(Plan, Fixed)> {
    let mut plan = world.new_plan()?;
    let files_as_read = world.model.files.clone();
    let fixed = mend_the_level(&mut world)?;
    fixed.mended.iter().for_each(|problem| plan.say(format!("mended {problem}")));

    let convention =
        (pals_under_a_missing_host(&world.model) > 0).then(|| ServerConvention::of(&world.model));
    if let Some(convention) = &convention {
        let zeroed = convention.apply(&mut world.file.save, &mut |_, id| id);
        let zeroed = zeroed.map_err(|error| world.folder.explain(&world.folder.level, error))?;
        plan.say(about_zeroed_handles(&world.folder.level, zeroed));
    }
    for name in &world.folder.shared {
        mend_a_file(&world, [name, name], convention.as_ref(), &mut plan)?;
    }
    for (read, mended) in files_as_read.iter().zip(&world.model.files) {
        mend_a_file(&world, [&read.name, &mended.name], convention.as_ref(), &mut plan)?;
    }
    let is_in_the_level = |problem: &Problem| !matches!(problem.fix, Some(Fix::RenameTheFile(_)));
    if convention.is_some() || fixed.mended.iter().any(is_in_the_level) {
        plan.replace(&world.folder.level, &world.file.bytes, &world.file.save)?;
    }
    Ok((plan, fixed))
}

/// It also gives the files their right names, in the model.
fn mend_the_level(world: &mut World) -> Result<Fixed> {
    let before = check(&world.model).problems;
    let of_storages = check_the_storages(&world.model, &world.folder, Report::default()).problems;
    let (of_the_locker, of_storages): (Vec<_>, Vec<_>) =
        of_storages.into_iter().partition(Problem::is_fixable);
    let mut fixed = Fixed { mended: Vec::new(), left: [before.clone(), of_the_locker].concat() };
    for _ in 0..ROUNDS {
        let fixes = Vec::from_iter(fixed.left.iter().filter_map(|problem| problem.fix));
        if fixes.is_empty() {
            break;
        }
        let mut files = world.model.files.clone();
        for fix in &fixes {
            if let Fix::RenameTheFile(position) = *fix {
                files[position].name = files[position].name_for(files[position].owner);
            }
        }
        world.change_the_level(|sections, model| apply(sections, model, &fixes))?;
        world.model = world.model_with(files)?;
        let found = std::mem::replace(&mut fixed.left, check(&world.model).problems);
        fixed.mended.extend(found.into_iter().filter(Problem::is_fixable));
    }
    world.require_nothing_new(&before, &fixed.left)?;
    fixed.left.extend(of_storages);
    Ok(fixed)
}

fn mend_a_file(
    world: &World,
    [name, new_name]: [&Path; 2],
    convention: Option<&ServerConvention>,
    plan: &mut Plan,
) -> Result<()> {
    if let Some(convention) = convention {
        let mut file = world.folder.open(name)?;
        let zeroed = convention
            .apply(&mut file.save, &mut |_, id| id)
            .map_err(|error| world.folder.explain(name, error))?;
        if zeroed > 0 {
            plan.say(about_zeroed_handles(name, zeroed));
            plan.remove(name, &file.bytes)?;
            return plan.add(new_name, name, &file.save);
        }
    }
    if name != new_name {
        let bytes = world.folder.read(name)?;
        plan.remove(name, &bytes)?;
        plan.add_bytes(new_name, name, bytes);
    }
    Ok(())
}

fn apply(sections: &mut Properties, model: &Model, fixes: &[Fix]) -> Result<()> {
    let pattern = SlotPattern::of(sections, CHARACTER_CONTAINERS);
    let mut players_in_handles = HashMap::new();
    // Striking a player off moves the rows of the others, by which an admin is found.
    let (last, first): (Vec<Fix>, Vec<Fix>) =
        fixes.iter().partition(|fix| matches!(fix, Fix::StrikeOff { .. }));
    for fix in first.into_iter().chain(last) {
        match fix {
            Fix::SetTheHandle(handle) => _ = players_in_handles.insert(handle.instance, handle.player),
            Fix::EmptyTheSlot { container, index, pal } => {
                slots::take_out(
                    record_mut(sections, model, Kind::CharacterContainer.with(container))?,
                    index,
                    pal,
                )?;
            }
            Fix::FillTheSlot { container, index, pal } => {
                pattern.put_a_pal(
                    record_mut(sections, model, Kind::CharacterContainer.with(container))?,
                    index,
                    pal,
                )?;
            }
            Fix::AddTheMember { guild, member } => {
                guilds::add_a_member(record_mut(sections, model, Kind::Group.with(guild))?, member)?;
            }
            Fix::SetTheAdmin { guild, admin } => {
                let Some(read) = model.guild(guild) else { continue };
                guilds::set_the_admin(record_mut(sections, model, Kind::Group.with(guild))?, read, admin)?;
            }
            Fix::StrikeOff { guild, id } => {
                guilds::strike_off(record_mut(sections, model, Kind::Group.with(guild))?, id)?
            }
            Fix::RenameTheFile(_) => {}
        }
    }
    change_ids(sections, &mut |reference, id| match reference.meaning {
        Meaning::Handle { instance } => players_in_handles.get(&instance).copied().unwrap_or(id),
        _ => id,
    })
}
