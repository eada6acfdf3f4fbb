//! Giving a player an item.
//!
//! A save does not say which items there are, or which of them have a state of their own. So an item of that id in the
//! world is the pattern.

use super::account::Tally;
use super::lists::distance;
use super::model::records::ITEM_CONTAINERS;
use super::model::structs::Item;
use super::model::{Container, Kind, Model};
use super::tree::parcel::Parcel;
use super::tree::slots::{SlotPattern, Stack};
use super::tree::{record_mut, references::change_ids};
use super::{World, id_text};
use gvas_runtime::edit::Plan;
use gvas_runtime::{ErrorKind, Guid, Remedy, Result, Warning, WarningKind};
use std::collections::{BTreeSet, HashSet};

/// The most that a slot holds of most items, by descriptions of the game. A larger stack in the world outranks it.
const USUAL_STACK_LIMIT: i32 = 9999;
/// A message suggests this many ids.
const SUGGESTIONS: usize = 5;

/// What the world shows of an item.
enum Pattern<'a> {
    Plain {
        item: &'a str,
        largest_stack: i32,
    },
    /// Gear or an egg, each of which has a dynamic item.
    Dynamic {
        item: &'a str,
        id: Guid,
        state: &'a Item,
    },
}

pub fn plan(mut world: World, player: Guid, item: &str, count: u32) -> Result<Plan> {
    let mut plan = world.new_plan()?;
    let receiver = world.player_with(player)?.to_string();
    let refusal = |why: String| world.folder.error(ErrorKind::Refused, why);
    if count == 0 || item.is_empty() || item.eq_ignore_ascii_case("None") {
        return Err(refusal("that would give nothing".to_owned()));
    }
    let bag = world.data_of(player, "bag")?.inventory.bag.id;
    let slots = world
        .model
        .item_container(bag)
        .ok_or_else(|| refusal(format!("the world does not have the bag of {receiver}")))?;

    let mut origin = None;
    let (item, stack_limit, original) = match pattern_of(&world, item)? {
        Pattern::Plain { item, largest_stack } => {
            let limit = largest_stack.max(USUAL_STACK_LIMIT);
            if largest_stack == 0 {
                let reason = format!(
                    "it is a guess that the game knows {item:?}, and that it is no weapon, armour or egg"
                );
                plan.warn(Warning::of_the_save(WarningKind::Guess, reason));
            } else if count.min(limit as u32) > largest_stack as u32 {
                let reason = format!(
                    "the world's largest stack of {item} is {largest_stack}, so it is a guess that a slot holds more"
                );
                plan.warn(Warning::of_the_save(WarningKind::Guess, reason));
            }
            (item.to_owned(), limit as u32, None)
        }
        Pattern::Dynamic { item, id, state } => {
            let hatches = state.character_id.as_ref().map(|pal| format!(", from which a {pal} hatches"));
            origin = Some(format!(
                "each is a copy of the dynamic item {}{}",
                id_text(id),
                hatches.unwrap_or_default()
            ));
            (item.to_owned(), 1, Some(id))
        }
    };
    let needed = count.div_ceil(stack_limit) as usize;
    let indexes = Vec::from_iter(slots.free_indexes().take(needed));
    if indexes.len() < needed {
        let is_known = slots.used_indexes().iter().all(Option::is_some);
        return Err(refusal(match indexes.len() {
            _ if !is_known => {
                format!("no layout fits a slot in the bag of {receiver}, so it is not known which are free")
            }
            0 => format!("the bag of {receiver} is full"),
            free => {
                format!("the bag of {receiver} is too full: this needs {needed} slots, and {free} are free")
            }
        }));
    }
    let listed = Vec::from_iter(indexes.iter().map(ToString::to_string)).join(", ");
    plan.say(format!("{receiver} gets {count} of {item} (slots of the bag: {listed})"));
    origin.into_iter().for_each(|line| plan.say(line));

    let mut fresh = world.fresh_ids();
    let mut added = Tally::default();
    world.change_the_level(|sections, model| {
        let pattern = SlotPattern::of(sections, ITEM_CONTAINERS);
        let state = Parcel::of(
            sections,
            &model.level,
            &HashSet::from_iter(original.map(|id| Kind::DynamicItem.with(id))),
        )?;
        let mut left = count;
        for index in indexes {
            let dynamic_id = original.map_or(Guid::ZERO, |_| fresh.take());
            let stack = Stack { item: &item, count: left.min(stack_limit) as i32, dynamic_id };
            left = left.saturating_sub(stack_limit);
            pattern.put_items(record_mut(sections, model, Kind::ItemContainer.with(bag))?, index, &stack)?;
            added.add("Slots", 1);

            let mut state = state.clone();
            change_ids(&mut state.sections, &mut |reference, id| match reference.name {
                "created_world_id" | "CreatedWorldId" => Guid::ZERO,
                _ if Some(id) == original => dynamic_id,
                _ => id,
            })?;
            state.add_to(sections, &mut added)?;
        }
        Ok(())
    })?;
    added.say(&mut plan, &world.folder.level, "added to");
    world.finish(plan, &world.model.files)
}

/// The game ignores the case of an id, and the pattern has it as the world spells it.
fn pattern_of<'a>(world: &'a World, wanted: &'a str) -> Result<Pattern<'a>> {
    let level = &world.model.level;
    let repeated: HashSet<_> = world.model.repeated.iter().map(|record| record.id).collect();
    let states =
        level.dynamic_items.iter().filter_map(|item| Some((item.local_id(), item.raw_data.0.as_ref()?)));
    let of_that_id = states.filter_map(|(id, state)| {
        let item = state.item_id.as_deref().filter(|item| item.eq_ignore_ascii_case(wanted))?;
        (id != Guid::ZERO && !repeated.contains(&id)).then_some((item, id, state))
    });
    // The one that is least worn is nearest to a new one.
    let durability = |state: &Item| state.durability.unwrap_or(0.0);
    if let Some((item, id, state)) =
        of_that_id.max_by(|one, other| durability(one.2).total_cmp(&durability(other.2)))
    {
        return Ok(Pattern::Dynamic { item, id, state });
    }

    let slots = level.item_containers.iter().flat_map(|(_, container)| &container.slots);
    let slots =
        Vec::from_iter(slots.filter(|slot| slot.item().eq_ignore_ascii_case(wanted) && slot.count() > 0));
    if slots.iter().any(|slot| slot.dynamic_id() != Guid::ZERO) {
        let message =
            format!("{wanted:?} has a state of its own, and the world has none that could be copied");
        return Err(world.folder.error(ErrorKind::Unsupported, message));
    }
    match slots.iter().max_by_key(|slot| slot.count()) {
        Some(slot) => Ok(Pattern::Plain { item: slot.item(), largest_stack: slot.count() }),
        None if world.is_forced => Ok(Pattern::Plain { item: wanted, largest_stack: 0 }),
        None => {
            let nearest = nearest_items(&world.model, wanted);
            let message = format!(
                "the world has no item {wanted:?} to take as the pattern; the nearest that it has are {nearest}; without a pattern it could only be given as an item that stacks, which no weapon, armour or egg is"
            );
            Err(world.folder.error(ErrorKind::NotFound, message).with_remedy(Remedy::WriteAnyway))
        }
    }
}

/// Ids that hold the wanted text come first, since people know a part of an id more often than all of it.
fn nearest_items(model: &Model, wanted: &str) -> String {
    let slots = model.level.item_containers.iter().flat_map(|(_, container)| &container.slots);
    let in_slots = slots.filter(|slot| slot.count() > 0).map(|slot| slot.item());
    let dynamic =
        model.level.dynamic_items.iter().filter_map(|item| item.raw_data.0.as_ref()?.item_id.as_deref());
    let mut items = Vec::from_iter(BTreeSet::from_iter(in_slots.chain(dynamic)));
    let lower = wanted.to_lowercase();
    items.sort_by_cached_key(|item| (!item.to_lowercase().contains(&lower), distance(item, wanted)));
    let nearest = Vec::from_iter(items.iter().take(SUGGESTIONS).map(|item| format!("{item:?}")));
    if nearest.is_empty() { "none".to_owned() } else { nearest.join(", ") }
}
