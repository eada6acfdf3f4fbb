//! The rules on players and their files.

use super::super::id_text;
use super::super::model::{Kind, Model};
use super::{Fix, ProblemKind, Report};
use gvas_runtime::Guid;

pub fn check(model: &Model, report: &mut Report) {
    each_has_one_character_and_a_file(model, report);
    files_are_sound(model, report);
}

fn each_has_one_character_and_a_file(model: &Model, report: &mut Report) {
    for player in &model.players {
        if let Some(stray) = player.stray_character {
            let message =
                format!("{player} is a second character with a player's id; its own is {}", id_text(stray));
            report.add(ProblemKind::DuplicateCharacter, &[player.id, stray], message, None);
        } else if player.level.is_some() && !player.has_a_file {
            let message = format!("the player {player} has a character, and no file");
            report.add(ProblemKind::PlayerWithoutFile, &[player.id], message, None);
        }
    }
}

fn files_are_sound(model: &Model, report: &mut Report) {
    for (position, file) in model.files.iter().enumerate() {
        let (name, owner) = (file.name.display(), file.owner);
        if let Some(message) = file.wrong_case() {
            report.add(ProblemKind::MisnamedFile, &[owner], message, Some(Fix::RenameTheFile(position)));
        }
        let named = file.described().map(|(_, data)| data.character.instance).filter(|id| *id != Guid::ZERO);
        if let Some(Err(error)) = &file.data {
            report.add(ProblemKind::UnreadableFile, &[owner], error.to_string(), None);
        } else if let Some(message) = file.misnaming() {
            report.add(ProblemKind::MisnamedFile, &[owner], format!("{name}: {message}"), None);
        } else if let Some(named) =
            named.filter(|named| model.key_of(*named).is_none_or(|key| key.player != owner))
        {
            let message =
                format!("{name} names the character {}, which this player does not have", id_text(named));
            report.add(ProblemKind::FileWithoutPlayer, &[owner, named], message, None);
        } else if named.is_none()
            && !has_a_character(model, owner)
            && !(file.is_storage && model.own_file(owner).is_some())
        {
            report.add(
                ProblemKind::FileWithoutPlayer,
                &[owner],
                format!("{name} is of a player who has no character"),
                None,
            );
        }
    }
}

fn has_a_character(model: &Model, player: Guid) -> bool {
    model.held_by(Kind::Player.with(player)).any(|held| held.kind == Kind::Character)
}
