//! Deleting players, guilds and bases: what only they own goes, and what others still need is handed over.

mod choice;

use super::account::{Tally, say_what_is_left};
use super::folder::Folder;
use super::model::records::CHARACTER_CONTAINERS;
use super::model::structs::Handle;
use super::model::{Kind, Model};
use super::tree::references::{Meaning, change_ids};
use super::tree::slots::{self, SlotPattern};
use super::tree::{self, guilds, parcel, prune, record_mut};
use super::{HOST, Player, World, id_text};
use choice::Choice;
use gvas_runtime::edit::Plan;
use gvas_runtime::{Guid, Properties, Result};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

/// What [`World::delete`] is to take, with all that only it owns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A player. What they built stays. The last member of a guild needs force, and the guild then stays unless it has nothing.
    Player(Guid),
    /// A [second character](Player::stray_character) with a player's id, by its own id. The player stays.
    StrayCharacter(Guid),
    /// A guild, with its players, its bases and what its players built elsewhere.
    Guild(Guid),
    /// A base, with its buildings and the pals that work there.
    Base(Guid),
    /// Each player who had been away for at least so long when the world was saved, and each guild that has only such players.
    OfflineFor(Duration),
}

impl From<&Player> for Target {
    fn from(player: &Player) -> Self {
        player.stray_character.map_or(Self::Player(player.id), Self::StrayCharacter)
    }
}

/// The admin of each guild once the players have gone, by the guild's id. It is zero if nobody is left.
type Heirs = HashMap<Guid, Guid>;

#[derive(Default)]
struct Tallies {
    removed: Tally,
    handed_over: Tally,
    cleared: Tally,
    remembered: Tally,
}

pub fn plan(mut world: World, targets: &[Target]) -> Result<Plan> {
    let mut plan = world.new_plan()?;
    // This comes first, since force is no remedy for it.
    let players =
        targets.iter().filter_map(|target| if let Target::Player(id) = target { Some(*id) } else { None });
    world.require_in_no_undecoded_group(&Vec::from_iter(players))?;
    let choice = Choice::of(&world, targets)?;
    if choice.gone.is_empty() {
        plan.say("nobody is deleted, and nothing is written");
        return Ok(plan);
    }
    let named = say_who_goes(&world.model, &choice, targets, &mut plan);
    let guilds = world
        .model
        .records
        .iter()
        .filter(|record| record.kind == Kind::Group && choice.gone.contains(record));
    let guilds = Vec::from_iter(guilds.map(|guild| guild.id));
    world.require_in_no_undecoded_group(&named)?;

    let mut tallies = Tallies::default();
    world.change_the_level(|sections, model| {
        // These find records by their positions, so they come before any removal.
        let heirs = pass_on_the_guilds(sections, model, &choice, &mut plan)?;
        hand_over_the_pals(sections, model, &choice, &heirs, &mut tallies)?;
        prune::remove_records(sections, &model.level, &choice.gone, &mut tallies.removed);
        prune::remove_mentions(sections, &choice.gone, &mut tallies.removed)?;
        if !choice.players.is_empty() {
            parcel::drop_emptied_sections(sections, &model.level);
        }
        let_go_of_the_ids(sections, &choice, &heirs, &mut tallies)
    })?;

    let level = &world.folder.level;
    tallies.removed.say(&mut plan, level, "removed from");
    tallies.handed_over.say(&mut plan, level, "handed to other players:");
    tallies.cleared.say(&mut plan, level, "set to nobody:");
    tallies.remembered.say(&mut plan, level, "still remembered by other pals:");
    say_what_is_left(&mut plan, level, &world.file.save, &[named, guilds].concat());
    choice.remarks.iter().for_each(|remark| plan.say(remark));

    let (going, staying): (Vec<_>, Vec<_>) =
        world.model.files.iter().cloned().partition(|file| choice.players.contains(&file.owner));
    if !choice.players.is_empty() {
        let storages =
            staying.iter().filter(|file| file.is_storage).map(|file| (&file.name, Some(file.owner)));
        for (name, keeper) in storages.chain(world.folder.shared.iter().map(|name| (name, None))) {
            hand_over_stored_pals(&world.folder, name, keeper, &choice.players, &mut plan)?;
        }
    }
    for file in going {
        plan.say(format!("{}: removed", file.name.display()));
        plan.remove(&file.name, &world.folder.read(&file.name)?)?;
    }
    if tallies.removed.total() + tallies.handed_over.total() + tallies.cleared.total() == 0 {
        return Ok(plan);
    }
    world.finish(plan, &staying)
}

/// Returns the ids of the players and the bases among them.
fn say_who_goes(model: &Model, choice: &Choice, targets: &[Target], plan: &mut Plan) -> Vec<Guid> {
    for (id, guild) in model.level.guilds().filter(|(id, _)| choice.gone.contains(&Kind::Group.with(*id))) {
        plan.say(format!("the guild {} ({}) is deleted", id_text(id), guild.title()));
    }
    let bases =
        model.records.iter().filter(|record| record.kind == Kind::Base && choice.gone.contains(record));
    let bases = Vec::from_iter(bases);
    bases.iter().for_each(|base| plan.say(format!("{base} is deleted")));
    let mut ids = Vec::from_iter(choice.players.iter().copied().chain(bases.iter().map(|base| base.id)));
    for player in &model.players {
        if let Some(stray) = player.stray_character {
            if targets.contains(&Target::StrayCharacter(stray)) {
                plan.say(format!("the second character {player} is deleted, and the player stays"));
                ids.push(stray);
            }
        } else if choice.players.contains(&player.id) {
            let hours = player.offline_for.map(|time| time.as_secs() / 3600);
            let away = hours.map(|hours| format!(", after {} d {} h away", hours / 24, hours % 24));
            plan.say(format!("{player} is deleted{}", away.unwrap_or_default()));
            if !player.has_a_file {
                plan.say("the player has no file, so their party and box are a guess from the pals in them, and their item containers stay");
            }
        }
    }
    ids
}

/// Passes on the role of admin. A player's own row is removed later, with all else that names them.
fn pass_on_the_guilds(
    sections: &mut Properties,
    model: &Model,
    choice: &Choice,
    plan: &mut Plan,
) -> Result<Heirs> {
    let mut heirs = Heirs::new();
    for (id, guild) in model.level.guilds().filter(|(id, _)| !choice.gone.contains(&Kind::Group.with(*id))) {
        let mut admin = guild.admin();
        if choice.players.contains(&admin) {
            let others = guild.roster().into_iter().filter(|row| !choice.players.contains(&row.player_id));
            let heir = others.min_by_key(|row| (row.role, Reverse(row.last_online)));
            admin = heir.as_ref().map_or(Guid::ZERO, |heir| heir.player_id);
            if let Some(heir) = heir {
                guilds::set_the_admin(record_mut(sections, model, Kind::Group.with(id))?, guild, admin)?;
                plan.say(format!(
                    "{} ({}) becomes the admin of the guild {:?}",
                    id_text(admin),
                    heir.name,
                    guild.title()
                ));
            }
        }
        heirs.insert(id, admin);
    }
    Ok(heirs)
}

/// Sees to each pal that stays: its slot, its guild, its owner and its expedition.
fn hand_over_the_pals(
    sections: &mut Properties,
    model: &Model,
    choice: &Choice,
    heirs: &Heirs,
    tallies: &mut Tallies,
) -> Result<()> {
    let pattern = SlotPattern::of(sections, CHARACTER_CONTAINERS);
    for guest in &choice.returning_guests {
        let Some(handle) = model.key_of(guest.pal) else { continue };
        let home = record_mut(sections, model, Kind::CharacterContainer.with(guest.container))?;
        pattern.put_a_pal(home, guest.index, handle)?;
        slots::tell_the_pal(
            record_mut(sections, model, Kind::Character.with(guest.pal))?,
            guest.container,
            guest.index,
        )?;
        tallies.handed_over.add("pals back in their owner's box", 1);
    }
    let objects = model
        .level
        .object_heads()
        .filter(|head| choice.gone.contains(&Kind::MapObject.with(head.instance_id)));
    let stations: HashSet<_> =
        objects.map(|head| head.concrete_model_id).filter(|id| *id != Guid::ZERO).collect();

    for (key, pal) in model.level.decoded_characters() {
        let record = Kind::Character.with(key.instance);
        if choice.gone.contains(&record) {
            continue;
        }
        let new_guild = choice.new_guilds.get(&key.instance).copied();
        if let Some(guild) = new_guild.filter(|guild| *guild != Guid::ZERO) {
            move_to_a_guild(sections, model, key, guild)?;
            tallies.handed_over.add("group_id", 1);
        }
        if choice.players.contains(&pal.parameters.owner) {
            // A pal in another player's party or box becomes theirs, and a worker becomes the admin's.
            let keeper = model
                .keeper(key.instance)
                .filter(|keeper| keeper.kind == Kind::Player && !choice.gone.contains(keeper));
            let admin = heirs.get(&new_guild.unwrap_or(pal.group_id)).copied();
            if let Some(owner) = keeper.map(|keeper| keeper.id).or(admin).filter(|owner| *owner != Guid::ZERO)
            {
                tree::set_the_owner(record_mut(sections, model, record)?, owner)?;
                tallies.handed_over.add("OwnerPlayerUId", 1);
            }
        }
        if stations.contains(&pal.parameters.expedition) {
            tree::end_the_expedition(tree::struct_at(
                record_mut(sections, model, record)?,
                "RawData.SaveParameter",
            )?);
            tallies.removed.add("expeditions of pals", 1);
        }
    }
    Ok(())
}

fn move_to_a_guild(sections: &mut Properties, model: &Model, character: Handle, guild: Guid) -> Result<()> {
    let record = Kind::Character.with(character.instance);
    record_mut(sections, model, record)?.set("RawData.group_id", guild)?;
    if model.links_to(record).all(|link| link.from != Kind::Group.with(guild)) {
        guilds::add_a_member(record_mut(sections, model, Kind::Group.with(guild))?, character)?;
    }
    Ok(())
}

/// Deals with every reference that is left: it gets an heir, or names nobody, or stays as a memory.
fn let_go_of_the_ids(
    sections: &mut Properties,
    choice: &Choice,
    heirs: &Heirs,
    tallies: &mut Tallies,
) -> Result<()> {
    let named_alone = [Kind::Player, Kind::Group, Kind::Base, Kind::MapObject, Kind::Work];
    let ids: HashSet<_> = choice
        .gone
        .iter()
        .filter(|record| named_alone.contains(&record.kind))
        .map(|record| record.id)
        .collect();
    change_ids(sections, &mut |reference, id| {
        let heir = match reference.meaning {
            _ if !ids.contains(&id) => return id,
            // The player's own handles have gone, so any that is left is another character's.
            Meaning::Handle { .. } | Meaning::WildBuilder if id == HOST => return id,
            Meaning::Handle { .. } | Meaning::History => {
                tallies.remembered.add(reference.name, 1);
                return id;
            }
            Meaning::Builder { guild } => heirs.get(&guild).copied().unwrap_or(Guid::ZERO),
            Meaning::WildBuilder | Meaning::Plain => Guid::ZERO,
        };
        let tally = if heir == Guid::ZERO { &mut tallies.cleared } else { &mut tallies.handed_over };
        tally.add(reference.name, 1);
        heir
    })
}

/// A pal in another player's storage becomes theirs too. Nothing else in the other files is changed.
fn hand_over_stored_pals(
    folder: &Folder,
    name: &std::path::Path,
    keeper: Option<Guid>,
    players: &BTreeSet<Guid>,
    plan: &mut Plan,
) -> Result<()> {
    let mut file = folder.open(name)?;
    let (mut handed_over, mut remembered) = (Tally::default(), Tally::default());
    change_ids(file.save.properties_mut(), &mut |reference, id| {
        if !players.contains(&id) {
            return id;
        }
        if let Some(keeper) = keeper.filter(|_| reference.name == "OwnerPlayerUId") {
            handed_over.add(reference.name, 1);
            return keeper;
        }
        let is_a_default = id == HOST && matches!(reference.meaning, Meaning::Handle { .. });
        remembered.add(reference.name, usize::from(!is_a_default));
        id
    })
    .map_err(|error| folder.explain(name, error))?;
    remembered.say(plan, name, "still remembered by other pals:");
    handed_over.say(plan, name, "handed to other players:");
    if handed_over.total() > 0 {
        plan.replace(name, &file.bytes, &file.save)?;
    }
    Ok(())
}
