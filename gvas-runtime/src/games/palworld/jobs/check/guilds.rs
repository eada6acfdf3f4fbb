//! The rules on guilds.

use super::super::id_text;
use super::super::model::structs::{Group, GuildPlayer};
use super::super::model::{Kind, MASTER, Model};
use super::{Fix, ProblemKind, Report};
use gvas_runtime::Guid;
use std::collections::{HashMap, HashSet};

pub fn check(model: &Model, report: &mut Report) {
    let listed = model.level.guilds().flat_map(|(_, guild)| &guild.members).map(|member| member.instance);
    let in_any_guild: HashSet<_> = listed.collect();
    // A character that is not decoded may be a player's.
    let undecoded = model.level.characters.iter().filter(|(_, character)| character.raw_data.0.is_none());
    let perhaps_players: HashSet<_> = undecoded.map(|(key, _)| key.player).collect();
    for (id, guild) in model.level.guilds() {
        let roster = guild.roster();
        has_an_admin(id, guild, &roster, report);
        lists_only_players_who_exist(model, id, guild, &perhaps_players, report);
        lists_all_that_is_its_own(model, id, guild, &in_any_guild, report);
    }
    nothing_is_listed_twice(model, report);
    each_player_names_their_guild(model, report);
}

fn nothing_is_listed_twice(model: &Model, report: &mut Report) {
    let mut first_guilds = HashMap::new();
    for (id, guild) in model.level.guilds() {
        let players = guild.roster().into_iter().map(|row| Kind::Player.with(row.player_id));
        for listed in players.chain(guild.base_ids.iter().map(|base| Kind::Base.with(*base))) {
            if let Some(first) = first_guilds.insert(listed, id).filter(|_| listed.id != Guid::ZERO) {
                let message = format!(
                    "{listed} is listed by the guild {}, and again by {}",
                    id_text(first),
                    id_text(id)
                );
                report.add(ProblemKind::ListedTwice, &[listed.id, first, id], message, None);
            }
        }
    }
}

fn each_player_names_their_guild(model: &Model, report: &mut Report) {
    for (key, character) in model.level.decoded_characters() {
        let is_listed = || model.player(key.player).is_some_and(|player| player.guild_id.is_some());
        if character.parameters.is_player && character.group_id == Guid::ZERO && is_listed() {
            let message =
                format!("a guild lists the player {}, whose character names none", id_text(key.player));
            report.add(ProblemKind::MissingGuild, &[key.instance, key.player], message, None);
        }
    }
}

fn has_an_admin(id: Guid, guild: &Group, roster: &[GuildPlayer], report: &mut Report) {
    if roster.is_empty() {
        return report.count("guilds with no players");
    }
    if roster.iter().all(|row| row.player_id != guild.admin()) {
        let masters = Vec::from_iter(roster.iter().filter(|row| row.role == Some(MASTER)));
        let admin = match (roster, &masters[..]) {
            ([only], _) | (_, &[only]) => Some(only.player_id),
            _ => None,
        };
        let message =
            format!("none of the players of the guild {} ({}) is its admin", id_text(id), guild.title());
        report.add(
            ProblemKind::GuildWithoutAdmin,
            &[id],
            message,
            admin.map(|admin| Fix::SetTheAdmin { guild: id, admin }),
        );
    }
}

fn lists_only_players_who_exist(
    model: &Model,
    id: Guid,
    guild: &Group,
    perhaps_players: &HashSet<Guid>,
    report: &mut Report,
) {
    let roster = guild.roster();
    let players = roster.iter().filter_map(|row| model.player(row.player_id));
    for player in players.filter(|player| {
        player.level.is_none() && !player.has_a_file && !perhaps_players.contains(&player.id)
    }) {
        // Of several other players, none is the one right heir. An independent guild cannot be without its player.
        let has_an_heir = guild.admin_id.is_some() && (guild.admin() != player.id || roster.len() <= 2);
        // Once they are struck off, no job could name them, and their pals would stay for ever.
        let may_go = has_an_heir && player.pals == 0;
        let pals = if player.pals == 0 { String::new() } else { format!(", and {} pals", player.pals) };
        let message =
            format!("the guild {} lists the player {player}, who has no character{pals}", id_text(id));
        report.add(
            ProblemKind::MissingPlayer,
            &[id, player.id],
            message,
            may_go.then_some(Fix::StrikeOff { guild: id, id: player.id }),
        );
    }
}

fn lists_all_that_is_its_own(
    model: &Model,
    id: Guid,
    guild: &Group,
    in_any_guild: &HashSet<Guid>,
    report: &mut Report,
) {
    let members: HashSet<_> = guild.members.iter().map(|member| member.instance).collect();
    let players: HashSet<_> = guild.roster().iter().map(|row| row.player_id).collect();
    let bases: HashSet<_> = guild.base_ids.iter().collect();
    for part in model.parts(Kind::Group.with(id)) {
        let mut add = |unlisted, fix| {
            let message = format!("{unlisted} is of the guild {}, which does not list it", id_text(id));
            report.add(ProblemKind::NotInItsGuild, &[part.id, id], message, fix);
        };
        if part.kind == Kind::Base && !bases.contains(&part.id) {
            add(part, None);
        }
        let Some(key) = model.key_of(part.id).filter(|_| part.kind == Kind::Character) else { continue };
        let is_a_player = model.character(part.id).is_some_and(|character| character.parameters.is_player);
        if is_a_player && key.player != Guid::ZERO && !players.contains(&key.player) {
            add(Kind::Player.with(key.player), None);
        } else if !members.contains(&part.id) {
            // If another guild lists it or its owner, either could be right.
            let owner = model.character(part.id).and_then(|pal| model.player(pal.parameters.owner));
            let is_of_another = owner.and_then(|owner| owner.guild_id).is_some_and(|guild| guild != id);
            add(
                part,
                (!in_any_guild.contains(&part.id) && !is_of_another)
                    .then_some(Fix::AddTheMember { guild: id, member: key }),
            );
        }
    }
}
