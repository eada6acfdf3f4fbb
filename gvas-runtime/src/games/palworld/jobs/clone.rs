//! Cloning a pal into a player's box.

use super::account::Tally;
use super::model::records::{CHARACTER_CONTAINERS, CHARACTERS};
use super::model::structs::Handle;
use super::model::{Container, Kind};
use super::tree::parcel::Parcel;
use super::tree::references::{Meaning, change_ids};
use super::tree::slots::{self, SlotPattern};
use super::tree::{self, guilds, record_mut};
use super::{World, id_text};
use gvas_runtime::edit::Plan;
use gvas_runtime::{ErrorKind, Guid, Result, Warning, WarningKind};

/// Returns the plan, and the id of the clone.
pub fn plan(mut world: World, pal: Guid, receiver: Option<Guid>) -> Result<(Plan, Guid)> {
    let mut plan = world.new_plan()?;
    let model = &world.model;
    let refusal = |why: String| world.folder.error(ErrorKind::Refused, why);
    let original = model.character(pal).filter(|character| !character.parameters.is_player);
    let original = original.ok_or_else(|| {
        world.folder.error(ErrorKind::NotFound, format!("no pal has the id {}", id_text(pal)))
    })?;

    let keeper = model.keeper(pal).filter(|keeper| keeper.kind == Kind::Player).map(|keeper| keeper.id);
    let owner = receiver.or(model.player(original.parameters.owner).map(|owner| owner.id)).or(keeper);
    let owner = world.player_with(owner.ok_or_else(|| {
        refusal("the pal has no owner, so name the player who gets the clone".to_owned())
    })?)?;
    let guild = owner.guild_id.ok_or_else(|| refusal(format!("{owner} is in no guild that is decoded")))?;
    if owner.has_a_file {
        world.data_of(owner.id, "box")?;
    } else {
        let reason = format!("{owner} has no file, so their box is a guess from the pals in it");
        plan.warn(Warning::of_the_save(WarningKind::Guess, reason));
    }
    let pal_box = model.box_of(owner.id).and_then(|id| Some((id, model.character_container(id)?)));
    let (pal_box, slots) =
        pal_box.ok_or_else(|| refusal(format!("the world does not show the box of {owner}")))?;
    let index = slots.free_indexes().next().ok_or_else(|| refusal(format!("the box of {owner} is full")))?;

    let records = model.with_all_they_hold([Kind::Character.with(pal)]);
    let mut new_ids = world.fresh_ids().for_each_of(&records);
    let handle = Handle { player: model.default_player(), instance: new_ids[&pal] };
    new_ids.extend((original.group_id != Guid::ZERO).then_some((original.group_id, guild)));
    plan.say(format!(
        "{owner} gets the pal {}, a clone of {}, in the slot {index} of the box",
        id_text(handle.instance),
        id_text(pal)
    ));

    let (owner, mut added) = (owner.id, Tally::default());
    world.change_the_level(|sections, model| {
        let mut parcel = Parcel::of(sections, &model.level, &records)?;
        change_ids(&mut parcel.sections, &mut |reference, id| match reference.meaning {
            Meaning::Handle { instance } if instance == pal => handle.player,
            _ => new_ids.get(&id).copied().unwrap_or(id),
        })?;
        tree::parameters_mut(&mut parcel.sections).for_each(tree::end_the_expedition);
        for clone in tree::entries_mut(&mut parcel.sections, CHARACTERS) {
            clone.set("RawData.group_id", guild)?;
            tree::set_the_owner(clone, owner)?;
            slots::tell_the_pal(clone, pal_box, index)?;
        }
        let pattern = SlotPattern::of(sections, CHARACTER_CONTAINERS);
        pattern.put_a_pal(
            record_mut(sections, model, Kind::CharacterContainer.with(pal_box))?,
            index,
            handle,
        )?;
        guilds::add_a_member(record_mut(sections, model, Kind::Group.with(guild))?, handle)?;
        ["Slots", "members"].into_iter().for_each(|list| added.add(list, 1));
        parcel.add_to(sections, &mut added)
    })?;
    added.say(&mut plan, &world.folder.level, "added to");
    Ok((world.finish_a_copy(plan, &world.model.files)?, handle.instance))
}
