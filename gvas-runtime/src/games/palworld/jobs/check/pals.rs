//! The rules on a character's handle, and on the slot that a pal is in.

use super::super::model::structs::{Character, Handle};
use super::super::model::{Container, Kind, Link, Model, Tie};
use super::super::{HOST, id_text};
use super::{Fix, ProblemKind, Report};
use gvas_runtime::Guid;
use std::collections::{HashMap, HashSet};

pub fn check(model: &Model, report: &mut Report) {
    let repeated: HashSet<_> = model.repeated.iter().collect();
    let mut used_indexes = HashMap::new();
    // Nothing shows which of two characters with one id a place means.
    for (key, character) in model
        .level
        .decoded_characters()
        .filter(|(key, _)| !repeated.contains(&Kind::Character.with(key.instance)))
    {
        has_one_handle(model, key, character, report);
        if !character.parameters.is_player {
            is_in_its_slot(model, key, character, &mut used_indexes, report);
        }
    }
    let count = pals_under_a_missing_host(model);
    if count > 0 {
        report.warnings.push(format!(
            "{count} pals have the host's id in their handle, and the world has no host; a server is reported to delete such pals, so fix the world before it goes to one"
        ));
    }
}

/// A co-op world whose host was deleted has such pals too, and there they do no harm.
pub fn pals_under_a_missing_host(model: &Model) -> usize {
    let pals = model.level.decoded_characters().filter(|(_, character)| !character.parameters.is_player);
    pals.filter(|(key, _)| key.player == HOST && model.default_player() != HOST).count()
}

fn has_one_handle(model: &Model, key: Handle, character: &Character, report: &mut Report) {
    let record = Kind::Character.with(key.instance);
    let mut copies = model.links_to(record).filter_map(|link| Some((link.from, link.player_in_the_handle?)));
    let Some((place, player)) = copies.find(|(_, player)| *player != key.player) else { return };
    let right = if character.parameters.is_player {
        // The key is right only if the player's file agrees with it.
        model.player_data(key.player).is_some_and(|data| data.character == key).then_some(key.player)
    } else {
        Some(if key.player == Guid::ZERO { key.player } else { model.default_player() })
    };
    let message = format!(
        "{record} has the player {} in its key, and {} in {place}",
        id_text(key.player),
        id_text(player)
    );
    let fix = right.map(|player| Fix::SetTheHandle(Handle { player, ..key }));
    report.add(ProblemKind::HandleDiffers, &[key.instance, place.id], message, fix);
}

/// `stored` has the handles that the storage files give their pals.
pub fn check_the_locker(model: &Model, stored: &[Handle], report: &mut Report) {
    let by_instance: HashMap<_, _> = stored.iter().map(|pal| (pal.instance, *pal)).collect();
    for listed in model.level.locker.iter().filter(|pal| !model.has(Kind::Character.with(pal.instance))) {
        match by_instance.get(&listed.instance) {
            None => report.count("mentions of what is gone"),
            Some(pal) if pal != listed => {
                let message = format!(
                    "the stored pal {} has the player {} in its file, and {} in Level.sav",
                    id_text(pal.instance),
                    id_text(pal.player),
                    id_text(listed.player)
                );
                let is_a_default = [Guid::ZERO, HOST].contains(&pal.player);
                report.add(
                    ProblemKind::HandleDiffers,
                    &[pal.instance],
                    message,
                    is_a_default.then_some(Fix::SetTheHandle(*pal)),
                );
            }
            Some(_) => {}
        }
    }
}

/// `used_indexes` keeps those of each container that has been asked about.
fn is_in_its_slot(
    model: &Model,
    key: Handle,
    pal: &Character,
    used_indexes: &mut HashMap<Guid, HashSet<Option<i32>>>,
    report: &mut Report,
) {
    let record = Kind::Character.with(key.instance);
    let (container, index) = (pal.parameters.slot_id.container_id.id, pal.parameters.slot_id.slot_index);
    let slots = Vec::from_iter(
        model.links_to(record).filter(|link| link.tie == Tie::Holds && link.slot_index.is_some()),
    );
    let is_the_stated_one = |slot: &&&Link| slot.from.id == container && slot.slot_index == Some(index);
    let stated = format!("the slot {index} of {}", id_text(container));

    if slots.is_empty() {
        // A container that is missing is a problem of its own.
        let Some(slots) = model.character_container(container) else { return };
        let used =
            used_indexes.entry(container).or_insert_with(|| slots.used_indexes().into_iter().collect());
        let is_free = (0..slots.capacity()).contains(&index) && used.insert(Some(index));
        let fix = is_free.then_some(Fix::FillTheSlot { container, index, pal: key });
        report.add(
            ProblemKind::MisplacedPal,
            &[key.instance, container],
            format!("{record} is not in {stated}, nor in any other"),
            fix,
        );
    } else if slots.len() > 1 || container != Guid::ZERO {
        let is_also_where_it_says = slots.iter().any(|slot| is_the_stated_one(&slot));
        for slot in slots.iter().filter(|slot| !is_the_stated_one(slot)) {
            let index = slot.slot_index.unwrap_or_default();
            let message = format!(
                "{record} is in the slot {index} of {}, and says that it is in {stated}",
                id_text(slot.from.id)
            );
            let fix = Fix::EmptyTheSlot { container: slot.from.id, index, pal: key.instance };
            report.add(
                ProblemKind::MisplacedPal,
                &[key.instance, slot.from.id],
                message,
                is_also_where_it_says.then_some(fix),
            );
        }
    }
}
