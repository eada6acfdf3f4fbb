//! Finds what makes a world fail. Each function here is one rule, and reads only the model.

mod guilds;
mod pals;
mod players;
mod problem;

pub use pals::pals_under_a_missing_host;
pub use problem::{Fix, Problem, ProblemKind, Report};

use super::folder::Folder;
use super::id_text;
use super::model::structs::Handle;
use super::model::{Container, Kind, Link, Model, Record};
use std::collections::HashSet;

/// Checks `Level.sav` and the players' own files.
pub fn check(model: &Model) -> Report {
    let mut report = Report::default();
    players::check(model, &mut report);
    guilds::check(model, &mut report);
    pals::check(model, &mut report);
    ids_are_unique(model, &mut report);
    links_lead_somewhere(model, &mut report);
    containers_are_sound(model, &mut report);
    count_what_is_unused(model, &mut report);
    say_what_is_not_decoded(model, &mut report);
    report
}

pub fn check_a_level_alone(model: &Model) -> Report {
    let mut report = check(model);
    report.problems.retain(|problem| problem.kind != ProblemKind::PlayerWithoutFile);
    report
        .warnings
        .push("the level is not named Level.sav, so the players' files beside it are not checked".to_owned());
    report
}

/// Adds what the storage files show. Each takes as long to read as a large world, so the other jobs leave them out.
pub fn check_the_storages(model: &Model, folder: &Folder, mut report: Report) -> Report {
    let mut stored = Vec::<Handle>::new();
    for file in model.files.iter().filter(|file| file.is_storage) {
        match folder.stored_pals(&file.name) {
            Ok(pals) => stored.extend(pals.iter().map(|pal| pal.handle)),
            Err(error) => report.add(ProblemKind::UnreadableFile, &[file.owner], error.to_string(), None),
        }
    }
    pals::check_the_locker(model, &stored, &mut report);
    report
}

fn ids_are_unique(model: &Model, report: &mut Report) {
    for record in &model.repeated {
        let message = format!("{record} is there more than once");
        match record.kind {
            Kind::Character => report.add(ProblemKind::DuplicateCharacter, &[record.id], message, None),
            // These are elements of arrays, and it is not known that the game minds.
            Kind::MapObject | Kind::Work | Kind::DynamicItem => {
                report.count("repeated objects, works and dynamic items")
            }
            _ => report.add(ProblemKind::DuplicateId, &[record.id], message, None),
        }
    }
}

fn links_lead_somewhere(model: &Model, report: &mut Report) {
    for link in model.links.iter().filter(|link| !model.has(link.to)) {
        if !link.tie.is_required() || !is_in_use(model, link.from) {
            report.count("mentions of what is gone");
            continue;
        }
        let kind = match link.to.kind {
            Kind::Group => ProblemKind::MissingGuild,
            Kind::Base => ProblemKind::MissingBase,
            Kind::Player => ProblemKind::MissingPlayer,
            Kind::MapObject | Kind::Work => ProblemKind::MissingObject,
            Kind::CharacterContainer | Kind::ItemContainer => ProblemKind::MissingContainer,
            Kind::Character => ProblemKind::MissingPal,
            Kind::DynamicItem => ProblemKind::MissingItem,
        };
        let message = format!("{} names {}, which is missing", link.from, link.to);
        report.add(kind, &[link.from.id, link.to.id], message, fix_for_a_missing(model, link));
    }
}

/// A link can be dropped where that loses nothing. What is missing cannot be made again.
fn fix_for_a_missing(model: &Model, link: &Link) -> Option<Fix> {
    let (from, to) = (link.from.id, link.to.id);
    match (link.from.kind, link.to.kind) {
        (Kind::CharacterContainer, _) => {
            Some(Fix::EmptyTheSlot { container: from, index: link.slot_index?, pal: to })
        }
        (Kind::Group, Kind::Base) => Some(Fix::StrikeOff { guild: from, id: to }),
        (Kind::Group, Kind::MapObject) => {
            let is_a_bases = model.links_to(link.to).any(|other| other.from.kind == Kind::Base);
            (!is_a_bases).then_some(Fix::StrikeOff { guild: from, id: to })
        }
        _ => None,
    }
}

/// Whether the game would come to a record. What is wrong inside any other does no harm.
fn is_in_use(model: &Model, record: Record) -> bool {
    match record.kind {
        Kind::CharacterContainer | Kind::ItemContainer | Kind::DynamicItem => {
            model.holders(record).chain(model.wholes(record)).any(|owner| model.has(owner))
        }
        // A file without its character is a problem of its own.
        Kind::Player => model.player(record.id).is_some_and(|player| player.level.is_some()),
        _ => model.has(record),
    }
}

fn containers_are_sound(model: &Model, report: &mut Report) {
    for (key, container) in &model.level.character_containers {
        container_is_sound(model, Kind::CharacterContainer.with(key.id), container, report);
    }
    for (key, container) in &model.level.item_containers {
        container_is_sound(model, Kind::ItemContainer.with(key.id), container, report);
    }
}

fn container_is_sound(model: &Model, record: Record, container: &impl Container, report: &mut Report) {
    if !is_in_use(model, record) {
        return;
    }
    let mut met = HashSet::new();
    for index in container.used_indexes().into_iter().flatten() {
        let is_inside = (0..container.capacity()).contains(&index);
        if !is_inside || !met.insert(index) {
            let fault = if is_inside { "two slots" } else { "no room for its slot" };
            report.add(
                ProblemKind::BadSlotIndex,
                &[record.id],
                format!("{record} has {fault} at the index {index}"),
                None,
            );
        }
    }
    let mut keepers = model.holders(record).filter(|keeper| matches!(keeper.kind, Kind::Player | Kind::Base));
    if let Some(first) = keepers.next()
        && let Some(second) = keepers.find(|other| *other != first)
    {
        let message = format!("{record} is that of {first}, and of {second}");
        report.add(ProblemKind::SharedContainer, &[record.id, first.id, second.id], message, None);
    }
}

fn count_what_is_unused(model: &Model, report: &mut Report) {
    for &record in model.records.iter().filter(|record| !is_in_use(model, **record)) {
        match record.kind {
            Kind::CharacterContainer => report.count("unused containers of pals"),
            Kind::ItemContainer => report.count("unused item containers"),
            Kind::DynamicItem => report.count("unused dynamic items"),
            _ => {}
        }
    }
}

fn say_what_is_not_decoded(model: &Model, report: &mut Report) {
    let level = &model.level;
    let unread_keys = level.characters.iter().filter(|(_, character)| character.raw_data.0.is_none());
    let unread_groups = level.groups.iter().filter(|(_, group)| group.raw_data.0.is_none());
    let unread_bases = level.bases.iter().filter(|(_, base)| base.raw_data.0.is_none());
    let kinds = [
        ("characters", Vec::from_iter(unread_keys.map(|(key, _)| key.instance))),
        ("groups", unread_groups.map(|(id, _)| *id).collect()),
        ("bases", unread_bases.map(|(id, _)| *id).collect()),
    ];
    for (what, ids) in kinds.iter().filter(|(_, ids)| !ids.is_empty()) {
        report.warnings.push(format!(
            "no layout fits {} of the {what}, such as {}, so what they name is unverified",
            ids.len(),
            id_text(ids[0])
        ));
    }
}
