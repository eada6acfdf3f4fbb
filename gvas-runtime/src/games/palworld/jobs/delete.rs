//! Deleting a player: their guild goes on, their belongings go, and what the guild keeps is handed over.

use super::files::Folder;
use super::model::{Guild, Level};
use super::plan::{Plan, Tally};
use super::possessions::Possessions;
use super::prune::{self, Pruner};
use super::references::{Meaning, change_ids};
use super::{HOST, Player, World, id_text};
use crate::error::{ErrorKind, Result};
use crate::guid::Guid;
use crate::save::Save;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// The role of every admin in the saves that have roles.
const MASTER: u8 = 1;

/// What to do if the deleted player is the last of a guild, or keeps pals of other players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LastMember {
    /// Fail with [`ErrorKind::Refused`] and [`Remedy::WriteAnyway`](crate::Remedy::WriteAnyway), and say what would be left or lost.
    Refuse,
    /// Leave the guild with no players, and with its bases, buildings and workers. Other players lose the pals that are in
    /// this player's storage file, and those in the party or the box for which their own box has no room.
    LeaveGuild,
}

pub(super) fn plan(mut world: World, id: Guid, last_member: LastMember) -> Result<Plan> {
    let player = world.player_to_change(id)?.clone();
    let own = Possessions::of(&world, id)?;
    require_no_loss(&world, &player, &own, last_member)?;
    let mut plan = Plan::new(world.folder.path());
    plan.say(format!("{player} is deleted"));
    let heirs = leave_the_guilds(&mut world, &player, &own, last_member, &mut plan)?;

    let World { folder, mut file, level, .. } = world;
    let in_the_file = |error: crate::error::Error| error.in_file(folder.path_of(&folder.level));
    let mut removed = Tally::default();
    let mut handed_over = Tally::default();
    hand_over_pals(&mut file.save, &level, &own, &heirs, &mut handed_over).map_err(in_the_file)?;
    for guest in &own.returning_guests {
        guest.go_home(&mut file.save).map_err(in_the_file)?;
        handed_over.add("pals back in their owner's box", 1);
    }
    prune::containers_and_items(&mut file.save, &level, &own, &mut removed).map_err(in_the_file)?;
    Pruner { player: Some(id), own: &own, removed: &mut removed }
        .list(file.save.properties_mut())
        .map_err(in_the_file)?;
    let [cleared, kept] = let_go_of(id, &mut file.save, &heirs, &mut handed_over);

    let tallies = [
        ("removed from", removed),
        ("handed to other players:", handed_over),
        ("set to nobody:", cleared),
        ("still remembered by other pals:", kept),
    ];
    for (what, tally) in tallies.iter().filter(|(_, tally)| tally.total() > 0) {
        plan.say(format!("{}: {what} {tally}", folder.level.display()));
    }
    plan.say_what_is_left(&folder.level, &file.save, &[id]);
    if own.guests > 0 {
        plan.say(format!(
            "the party or the box stays, because other players' pals are in it: {}",
            own.guests
        ));
    }
    if own.stored_guests > 0 {
        plan.say(format!(
            "the player's storage file goes with other players' pals in it: {}",
            own.stored_guests
        ));
    }
    if !player.has_a_file {
        plan.say("the player has no file, so their party and box are a guess from the pals in them, and their item containers stay");
    }
    if tallies[..3].iter().any(|(_, tally)| tally.total() > 0) {
        plan.write(&folder.level, &folder.level, file)?;
    }
    hand_over_stored_pals(&folder, id, &mut plan)?;
    for file in folder.files_of(id) {
        plan.say(format!("{}: removed", file.name.display()));
        plan.remove(&file.name, &crate::file::read(folder.path_of(&file.name))?)?;
    }
    Ok(plan)
}

/// Refuses to take anything that is another player's.
fn require_no_loss(world: &World, player: &Player, own: &Possessions, last_member: LastMember) -> Result<()> {
    for file in world.folder.files_of(player.id).filter(|file| !file.is_storage) {
        let inside = world.folder.player_data(file)?.individual_id.player;
        // A mere copy may go, since the player in it has their own file too.
        if world.folder.files_of(inside).all(|other| other.is_storage) {
            world.folder.require_its_own_name(file, inside)?;
        }
    }
    let guests = own.guests + own.stored_guests;
    if guests > 0 && last_member == LastMember::Refuse {
        let message =
            format!("{player} keeps pals of other players that cannot be put back into their box: {guests}");
        return Err(world.error(ErrorKind::Refused, message).with_remedy(crate::error::Remedy::WriteAnyway));
    }
    Ok(())
}

/// Removes a second character with a player's id, and each handle of it. Nothing else names it.
pub(super) fn plan_for_a_stray(world: World, stray: &Player, character: Guid) -> Result<Plan> {
    world.player_to_change(stray.id)?;
    let World { folder, mut file, .. } = world;
    let mut plan = Plan::new(folder.path());
    plan.say(format!("the second character {stray} is deleted, and the player stays"));
    let own = Possessions { characters: [character].into(), ..Possessions::default() };
    let mut removed = Tally::default();
    Pruner { player: None, own: &own, removed: &mut removed }
        .list(file.save.properties_mut())
        .map_err(|error| error.in_file(folder.path_of(&folder.level)))?;
    plan.say(format!("{}: removed from {removed}", folder.level.display()));
    plan.write(&folder.level, &folder.level, file)?;
    Ok(plan)
}

/// The admin of each guild once the player has gone, by the guild's id. It is zero if nobody is left.
type Heirs = HashMap<Guid, Guid>;

/// Passes on the role of admin. The player's own row is removed later, with all else that names them.
fn leave_the_guilds(
    world: &mut World,
    player: &Player,
    own: &Possessions,
    last_member: LastMember,
    plan: &mut Plan,
) -> Result<Heirs> {
    let mut heirs = Heirs::new();
    for (position, guild) in world.level.guilds() {
        let roster = guild.roster();
        let is_the_admin = guild.admin() == player.id;
        heirs.insert(guild.group_id, guild.admin());
        if !is_the_admin && roster.iter().all(|row| row.player_id != player.id) {
            continue;
        }
        let others = roster.iter().enumerate().filter(|(_, row)| row.player_id != player.id);
        let Some((row, heir)) = others.min_by_key(|(_, row)| (row.role, Reverse(row.last_online))) else {
            let left = what_stays_of(guild, &world.level, own);
            if last_member == LastMember::Refuse {
                let message =
                    format!("{player} is the last member of a guild, so deleting them would leave {left}");
                return Err(world
                    .error(ErrorKind::Refused, message)
                    .with_remedy(crate::error::Remedy::WriteAnyway));
            }
            plan.say(format!("left behind: {left}"));
            heirs.insert(guild.group_id, Guid::ZERO);
            continue;
        };
        if is_the_admin {
            let save = &mut world.file.save;
            save.set(&Level::path_in_a_group(position, "admin_id"), heir.player_id)?;
            if guild.name == id_text(player.id) {
                save.set(&Level::path_in_a_group(position, "name"), id_text(heir.player_id))?;
            }
            if heir.role.is_some() {
                save.set(&Level::path_in_a_group(position, &format!("players[{row}].role")), MASTER)?;
            }
            plan.say(format!(
                "{} ({}) becomes the admin of the guild {:?}",
                id_text(heir.player_id),
                heir.name,
                guild.title()
            ));
            heirs.insert(guild.group_id, heir.player_id);
        }
    }
    Ok(heirs)
}

fn what_stays_of(guild: &Guild, level: &Level, own: &Possessions) -> String {
    let models = level.map_object_save_data.iter().filter_map(|object| object.model.raw_data.0.as_ref());
    let objects = models.filter(|model| model.group_id == guild.group_id).count();
    let members: HashSet<_> = guild.members.iter().map(|member| member.instance).collect();
    let stays = |instance: &Guid| members.contains(instance) && !own.characters.contains(instance);
    let pals = level.characters().filter(|(key, _)| stays(&key.instance)).count();
    format!(
        "the guild {:?} with no players (bases {}, map objects {objects}, pals {pals})",
        guild.title(),
        guild.base_ids.len()
    )
}

/// A pal in another player's party or box becomes theirs, and a worker becomes the admin's.
fn hand_over_pals(
    save: &mut Save,
    level: &Level,
    own: &Possessions,
    heirs: &Heirs,
    handed_over: &mut Tally,
) -> Result<()> {
    for (position, (key, character)) in level.character_save_parameter_map.iter().enumerate() {
        let Some(keeper) = own.pals_that_stay.get(&key.instance) else { continue };
        let admin = character.raw_data.0.as_ref().and_then(|pal| heirs.get(&pal.group_id));
        if let Some(owner) = keeper.or(admin.copied()).filter(|owner| *owner != Guid::ZERO) {
            let pal =
                format!("worldSaveData.CharacterSaveParameterMap[{position}].value.RawData.SaveParameter");
            save.set(&format!("{pal}.OwnerPlayerUId"), owner)?;
            handed_over.add("OwnerPlayerUId", 1);
        }
    }
    Ok(())
}

/// A pal in another player's storage becomes theirs too. Nothing else in the other files is changed.
fn hand_over_stored_pals(folder: &Folder, player: Guid, plan: &mut Plan) -> Result<()> {
    let storages = folder.of_players.iter().filter(|file| file.is_storage && file.owner != player);
    let with_keepers = storages.map(|file| (&file.name, Some(file.owner)));
    for (name, keeper) in with_keepers.chain(folder.shared.iter().map(|name| (name, None))) {
        let mut file = folder.open(name)?;
        let mut handed_over = 0;
        let mut kept = Tally::default();
        change_ids(file.save.properties_mut(), &[player], &mut |reference, id| {
            if let Some(keeper) = keeper.filter(|_| reference.name == "OwnerPlayerUId") {
                handed_over += 1;
                return keeper;
            }
            let is_a_default = id == HOST && matches!(reference.meaning, Meaning::Handle { .. });
            kept.add(reference.name, usize::from(!is_a_default));
            id
        });
        if kept.total() > 0 {
            plan.say(format!("{}: still remembered by other pals: {kept}", name.display()));
        }
        if handed_over > 0 {
            plan.say(format!("{}: handed to other players: OwnerPlayerUId {handed_over}", name.display()));
            plan.write(name, name, file)?;
        }
    }
    Ok(())
}

/// Deals with every reference that is left, and returns those that were set to zero and those that were kept.
fn let_go_of(player: Guid, save: &mut Save, heirs: &Heirs, handed_over: &mut Tally) -> [Tally; 2] {
    let mut cleared = Tally::default();
    let mut kept = Tally::default();
    change_ids(save.properties_mut(), &[player], &mut |reference, id| {
        let heir = match reference.meaning {
            // The player's own handles have gone, so any that is left is another character's.
            Meaning::Handle { .. } | Meaning::WildBuilder if id == HOST => return id,
            Meaning::Handle { .. } | Meaning::History => {
                kept.add(reference.name, 1);
                return id;
            }
            Meaning::Builder { guild } => heirs.get(&guild).copied().unwrap_or(Guid::ZERO),
            Meaning::WildBuilder | Meaning::Plain => Guid::ZERO,
        };
        let tally = if heir == Guid::ZERO { &mut cleared } else { &mut *handed_over };
        tally.add(reference.name, 1);
        heir
    });
    [cleared, kept]
}
