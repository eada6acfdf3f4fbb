//! Copying a player into another world, with all that they hold, and into a guild of their own.

mod generation;

use super::account::Tally;
use super::folder::PlayerFile;
use super::ids::FreshIds;
use super::model::structs::{Handle, PlayerSave};
use super::model::{Kind, Model, Record};
use super::tree::guilds::{self, Founder};
use super::tree::parcel::Parcel;
use super::tree::references::{Meaning, change_ids};
use super::tree::{self, prune};
use super::{HOST, Player, World, id_text};
use gvas_runtime::edit::Plan;
use gvas_runtime::{ErrorKind, Guid, Properties, Result, Warning, WarningKind, side_by_side};
use std::collections::{HashMap, HashSet};

/// What the game calls a new guild.
const NEW_GUILD: &str = "Unnamed Guild";

/// How each id changes on the way.
struct Renaming {
    /// The player's own id, and that of each record whose id the target has.
    new_ids: HashMap<Guid, Guid>,
    /// The player's new id, with the instance id that their character has in the source.
    character: Handle,
    default_player: Guid,
    guild: Guid,
}

pub fn plan(source: &World, id: Guid, mut target: World, new_id: Guid) -> Result<Plan> {
    let mut plan = target.new_plan()?;
    let player = source.player_with(id)?;
    let character = source.data_of(id, "containers")?.character;
    if source.model.key_of(character.instance) != Some(character)
        || source.model.character(character.instance).is_none()
    {
        return Err(source
            .folder
            .error(ErrorKind::Refused, format!("{player} has no character that could be copied")));
    }
    generation::require_the_same(source, &target)?.into_iter().for_each(|warning| plan.warn(warning));
    require_a_free_id(&target, new_id, &mut plan)?;

    let files = Vec::from_iter(source.model.files.iter().filter(|file| file.owner == id));
    let records = records_of(source, character, &files)?;
    let mut fresh = target.fresh_ids();
    let clashing = Vec::from_iter(records.iter().filter(|record| fresh.taken.contains(&record.id)));
    fresh.taken.extend(records.iter().map(|record| record.id));
    let mut new_ids = fresh.for_each_of(clashing.iter().copied());
    new_ids.insert(id, new_id);
    let renaming = Renaming {
        new_ids,
        character: Handle { player: new_id, ..character },
        default_player: target.model.default_player(),
        guild: fresh.take(),
    };
    plan.say(format!(
        "{player} is copied as {}, into the new guild {}",
        id_text(new_id),
        id_text(renaming.guild)
    ));
    if !clashing.is_empty() {
        plan.say(format!("{} records get new ids, since the world has theirs", clashing.len()));
    }

    let pals = records
        .iter()
        .filter(|record| record.kind == Kind::Character)
        .filter_map(|pal| source.model.character(pal.id));
    let guests = pals.filter(|pal| ![id, Guid::ZERO].contains(&pal.parameters.owner)).count();
    if guests > 0 {
        plan.say(format!(
            "pals of other players in the party or the box come along, and become the player's: {guests}"
        ));
    }

    let mut parcel = Parcel::of(source.sections()?, &source.model.level, &records)?;
    // A few slots of real worlds name a pal that is gone.
    let held = records.iter().flat_map(|record| source.model.held_by(*record));
    let missing = held.filter(|pal| pal.kind == Kind::Character && !records.contains(pal)).collect();
    prune::remove_mentions(&mut parcel.sections, &missing, &mut Tally::default())?;
    renaming.apply(&mut parcel.sections)?;
    tree::parameters_mut(&mut parcel.sections).for_each(tree::end_the_expedition);

    let keys = source.model.level.characters.iter().map(|(key, _)| key.instance);
    let members = keys.filter(|instance| records.contains(&Kind::Character.with(*instance)));
    let members = Vec::from_iter(members.map(|instance| renaming.handle_of(instance)));
    let founder = Founder {
        id: new_id,
        name: player.name.as_deref().unwrap_or_default(),
        last_online: target.model.level.clock.now.unwrap_or(0),
        guild_name: guild_name_for(&source.model, player),
        members: &members,
    };
    let guild = new_guild([&target, source], renaming.guild, &founder, &mut fresh)?;

    let mut added = Tally::default();
    target.change_the_level(|sections, _| {
        [parcel, guild].into_iter().try_for_each(|one| one.add_to(sections, &mut added))
    })?;
    added.say(&mut plan, &target.folder.level, "added to");
    let mut all_files = target.model.files.clone();
    let (storages, own_files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| file.is_storage);
    for file in own_files {
        all_files.push(copy_a_file(source, file, &target, &renaming, &mut plan)?);
    }
    // A storage takes as long as a large level, and the check does not read it.
    let copy_the_storages = || -> Result<Plan> {
        let mut plan = target.new_plan()?;
        for file in &storages {
            copy_a_file(source, file, &target, &renaming, &mut plan)?;
        }
        Ok(plan)
    };
    let (plan, of_the_storages) = side_by_side(|| target.finish_a_copy(plan, &all_files), copy_the_storages);
    let mut plan = plan?;
    plan.append(of_the_storages?);
    Ok(plan)
}

fn require_a_free_id(target: &World, id: Guid, plan: &mut Plan) -> Result<()> {
    if id == Guid::ZERO {
        return Err(target.folder.error(ErrorKind::Refused, "the zero id means nobody"));
    }
    if let Some(other) = target.model.player(id) {
        return Err(target.folder.error(
            ErrorKind::Duplicate,
            format!("the id is in use, by {other}, who must be deleted first"),
        ));
    }
    if id == HOST {
        let reason = "only the host of a co-op world has this id, so nobody could play them on a server";
        plan.warn(Warning::of_the_save(WarningKind::Value, reason));
    }
    target.require_in_no_undecoded_group(&Vec::from_iter((id != HOST).then_some(id)))
}

/// All that a player holds, and the pals in their storage. Pals are chosen by their container, so a base's workers stay.
fn records_of(source: &World, character: Handle, files: &[&PlayerFile]) -> Result<HashSet<Record>> {
    let model = &source.model;
    let mut stored = Vec::new();
    for file in files.iter().filter(|file| file.is_storage) {
        stored.extend(source.folder.stored_pals(&file.name)?);
    }
    let is_a_stray = |held: &Record| held.kind == Kind::Character && held.id != character.instance;
    let held = model.held_by(Kind::Player.with(character.player)).filter(|held| !is_a_stray(held));
    let of_stored_pals =
        stored.iter().flat_map(|pal| pal.parameters.item_containers()).map(|id| Kind::ItemContainer.with(id));
    let mut records = model.with_all_they_hold(held.chain(of_stored_pals));
    let only_stored =
        stored.iter().map(|pal| Kind::Character.with(pal.handle.instance)).filter(|pal| !model.has(*pal));
    records.extend(only_stored);
    Ok(records)
}

impl Renaming {
    fn new_id_of(&self, id: Guid) -> Guid {
        self.new_ids.get(&id).copied().unwrap_or(id)
    }

    fn handle_of(&self, instance: Guid) -> Handle {
        let player =
            if instance == self.character.instance { self.character.player } else { self.default_player };
        Handle { player, instance: self.new_id_of(instance) }
    }

    /// Returns whether anything has changed.
    fn apply(&self, root: &mut Properties) -> Result<bool> {
        let mut has_changed = false;
        change_ids(root, &mut |reference, id| {
            let new = match (reference.meaning, reference.name) {
                (Meaning::Handle { instance: Guid::ZERO }, _) => id,
                (Meaning::Handle { instance }, _) => self.handle_of(instance).player,
                (_, "group_id") => self.guild,
                _ if id == Guid::ZERO => id,
                (_, "GroupId" | "GroupID") => self.guild,
                // A pal that another player has left in the box has no other owner in the new world.
                (_, "OwnerPlayerUId") => self.character.player,
                _ => self.new_id_of(id),
            };
            has_changed |= new != id;
            new
        })?;
        Ok(has_changed)
    }
}

/// An admin brings the name of their guild.
fn guild_name_for<'a>(model: &'a Model, player: &Player) -> &'a str {
    let own = player.guild_id.and_then(|id| model.guild(id)).filter(|guild| guild.admin() == player.id);
    own.map_or(NEW_GUILD, |guild| guild.title())
}

/// A guild's records have versions of their own, so the pattern is a guild of the first of these worlds that has one.
fn new_guild(worlds: [&World; 2], id: Guid, founder: &Founder<'_>, fresh: &mut FreshIds) -> Result<Parcel> {
    let pattern = worlds.into_iter().find_map(|world| {
        let with_players = world.model.level.guilds().filter(|(_, guild)| !guild.roster().is_empty());
        let (pattern, _) = with_players.min_by_key(|(_, guild)| guild.admin_id.is_none())?;
        Some((world, Kind::Group.with(pattern)))
    });
    let (world, pattern) = pattern.ok_or_else(|| {
        worlds[0]
            .folder
            .error(ErrorKind::Unsupported, "neither world has a guild from which a new one could be made")
    })?;
    let chests = Vec::from_iter(world.model.held_by(pattern));
    let mut new_ids = fresh.for_each_of(&chests);
    new_ids.insert(pattern.id, id);
    let mut parcel =
        Parcel::of(world.sections()?, &world.model.level, &chests.into_iter().chain([pattern]).collect())?;
    parcel.rename(&new_ids)?;
    guilds::found_anew(&mut parcel.sections, founder)
        .map_err(|error| world.folder.explain(&world.folder.level, error))?;
    Ok(parcel)
}

fn copy_a_file(
    source: &World,
    file: &PlayerFile,
    target: &World,
    renaming: &Renaming,
    plan: &mut Plan,
) -> Result<PlayerFile> {
    let owner = renaming.character.player;
    let name = target.folder.players.join(file.file_name_for(owner));
    let mut opened = source.folder.open(&file.name)?;
    let has_changed = renaming
        .apply(opened.save.properties_mut())
        .map_err(|error| source.folder.explain(&file.name, error))?;
    let data = (!file.is_storage).then(|| Ok(opened.save.typed::<PlayerSave>()?.save_data));
    if has_changed {
        plan.add(&name, &target.folder.level, &opened.save)?;
    } else {
        plan.add_bytes(&name, &target.folder.level, opened.bytes);
    }
    plan.say(format!("{}: added", name.display()));
    Ok(PlayerFile { name, owner, is_storage: file.is_storage, data })
}
