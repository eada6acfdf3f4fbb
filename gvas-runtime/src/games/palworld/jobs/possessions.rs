//! Works out what goes with a deleted player, and who gets the pals that stay.

use super::World;
use super::guests::{FreeSlots, ReturningGuest};
use super::model::{Level, PlayerData, Storage};
use crate::error::Result;
use crate::guid::Guid;
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub(super) struct Possessions {
    /// The instance ids of the player's character and pals, those in their storage file included.
    pub characters: HashSet<Guid>,
    pub character_containers: HashSet<Guid>,
    pub item_containers: HashSet<Guid>,
    pub dynamic_items: HashSet<Guid>,
    /// The player's pals that stay, by their instance ids. Each has the player whose party or box it is in, or
    /// `None` if it is the guild's.
    pub pals_that_stay: HashMap<Guid, Option<Guid>>,
    /// The pals of other players in the party or the box that go back to their owner.
    pub returning_guests: Vec<ReturningGuest>,
    /// How many more of those there are, for which there is no room. Their container stays.
    pub guests: usize,
    /// The same for the player's storage file, which goes all the same.
    pub stored_guests: usize,
}

/// Whose a character container is.
#[derive(Clone, Copy, PartialEq)]
enum Keeper {
    Player(Guid),
    Guild,
}

impl Possessions {
    pub fn of(world: &World, id: Guid) -> Result<Self> {
        let mut own = Self::default();
        let level = &world.level;
        let places = places_of_pals(level);
        let files = files_of_players(world, id)?;
        let keepers = keepers(world, &files, &places);
        let is_the_players = |container: &Guid| keepers.get(container) == Some(&Keeper::Player(id));
        own.character_containers = keepers.keys().copied().filter(is_the_players).collect();
        own.add_what_the_files_name(&files, id);

        let known: HashSet<_> = world.players.iter().map(|player| player.id).collect();
        own.add_the_storage(world, id, &known)?;
        let mut free_slots = FreeSlots::of(level);
        let all = level.character_save_parameter_map.iter().enumerate();
        let decoded = all.filter_map(|(position, (key, character))| {
            Some((position, key, &character.raw_data.0.as_ref()?.save_parameter))
        });
        for (position, key, character) in decoded {
            let container = places.get(&key.instance);
            let is_anothers = character.owner != id && known.contains(&character.owner);
            let goes = match container.and_then(|container| keepers.get(container)) {
                _ if character.is_player => key.player == id,
                Some(Keeper::Player(keeper)) if *keeper == id && is_anothers => {
                    let is_its_owners =
                        |container| keepers.get(&container) == Some(&Keeper::Player(character.owner));
                    if let Some(guest) = free_slots.take(position, key.instance, is_its_owners) {
                        own.returning_guests.push(guest);
                    } else {
                        own.guests += 1;
                    }
                    false
                }
                Some(Keeper::Player(keeper)) if *keeper == id => true,
                _ if character.owner != id => false,
                Some(keeper) => {
                    let keeper = if let Keeper::Player(other) = keeper { Some(*other) } else { None };
                    own.pals_that_stay.insert(key.instance, keeper);
                    false
                }
                None => true,
            };
            if goes {
                own.characters.insert(key.instance);
                own.item_containers.extend(character.item_containers());
            } else {
                // A file may name a character that is someone else's by now.
                own.characters.remove(&key.instance);
            }
        }
        // A container that stays still has every guest in its slots, so none of them may be in a second one.
        if own.guests > 0 {
            own.guests += std::mem::take(&mut own.returning_guests).len();
            let guests = level.characters().filter(|(_, pal)| pal.owner != id && known.contains(&pal.owner));
            guests
                .filter_map(|(key, _)| places.get(&key.instance))
                .for_each(|container| _ = own.character_containers.remove(container));
        }
        own.characters.remove(&Guid::ZERO);
        own.add_the_items(level);
        Ok(own)
    }

    /// What a second player's file names too is not only this player's.
    fn add_what_the_files_name(&mut self, files: &[(Guid, PlayerData)], id: Guid) {
        for (_, own) in files.iter().filter(|(owner, _)| *owner == id) {
            self.characters.insert(own.individual_id.instance);
            self.item_containers.extend(own.item_containers());
        }
        for (_, other) in files.iter().filter(|(owner, _)| *owner != id) {
            other.item_containers().iter().for_each(|container| _ = self.item_containers.remove(container));
        }
    }

    fn add_the_storage(&mut self, world: &World, id: Guid, known: &HashSet<Guid>) -> Result<()> {
        for file in world.folder.files_of(id).filter(|file| file.is_storage) {
            let storage: Result<Storage> = world.folder.open(&file.name)?.save.typed();
            let storage = storage.map_err(|error| error.in_file(world.folder.path_of(&file.name)))?;
            for pal in storage.save_parameter_array {
                let owner = pal.save_parameter.owner;
                self.stored_guests += usize::from(owner != id && known.contains(&owner));
                self.characters.insert(pal.instance_id.instance);
            }
        }
        Ok(())
    }

    /// A copied pal or item can share its container or its state with the original, and then that stays.
    fn add_the_items(&mut self, level: &Level) {
        for (_, stays) in level.characters().filter(|(key, _)| !self.characters.contains(&key.instance)) {
            stays.item_containers().iter().for_each(|container| _ = self.item_containers.remove(container));
        }
        self.item_containers.remove(&Guid::ZERO);
        let items_in = |is_the_players: bool| -> HashSet<Guid> {
            let containers = level.item_container_save_data.iter();
            let chosen =
                containers.filter(|(key, _)| self.item_containers.contains(&key.id) == is_the_players);
            chosen.flat_map(|(_, container)| &container.slots).map(|slot| slot.dynamic_id()).collect()
        };
        self.dynamic_items = &items_in(true) - &items_in(false);
        self.dynamic_items.remove(&Guid::ZERO);
    }
}

/// Each player's file with its owner. That of the player `first` comes first, so that the others' claims outrank it.
fn files_of_players(world: &World, first: Guid) -> Result<Vec<(Guid, PlayerData)>> {
    let mut files = Vec::new();
    for file in world.folder.of_players.iter().filter(|file| !file.is_storage) {
        let data = world.folder.player_data(file)?;
        // A file that was copied or renamed by hand still describes the player whose id is in it.
        let owner = Some(data.individual_id.player).filter(|id| *id != Guid::ZERO).unwrap_or(file.owner);
        files.push((owner, data));
    }
    files.sort_by_key(|(owner, _)| *owner != first);
    Ok(files)
}

/// The container of each pal that is in one. A slot that holds the pal outranks what the pal says itself.
fn places_of_pals(level: &Level) -> HashMap<Guid, Guid> {
    let containers: HashSet<_> = level.character_container_save_data.iter().map(|(key, _)| key.id).collect();
    let stated = level.characters().map(|(key, pal)| (key.instance, pal.container()));
    let mut places: HashMap<_, _> = stated.filter(|(_, container)| containers.contains(container)).collect();
    for (key, container) in level.character_container_save_data.iter() {
        places.extend(
            container.slots.iter().filter_map(|slot| slot.raw_data.0).map(|pal| (pal.instance, key.id)),
        );
    }
    places
}

/// The keeper of each container that a file, a base or a map object names, or that has a pal.
fn keepers(
    world: &World,
    files: &[(Guid, PlayerData)],
    places: &HashMap<Guid, Guid>,
) -> HashMap<Guid, Keeper> {
    let level = &world.level;
    let mut keepers = guessed_keepers(world, places);
    for (owner, data) in files {
        keepers.extend(data.character_containers().map(|container| (container, Keeper::Player(*owner))));
    }
    let of_bases = level.base_camp_save_data.iter().map(|(_, base)| &base.worker_director);
    let modules =
        level.map_object_save_data.iter().flat_map(|object| object.concrete_model.module_map.iter());
    let pens =
        of_bases.chain(modules.map(|(_, module)| module)).filter_map(|holder| holder.raw_data.0.as_ref());
    keepers.extend(pens.map(|pen| (pen.character_container_id, Keeper::Guild)));
    keepers.remove(&Guid::ZERO);
    keepers
}

/// Only a player's file names their party and box. Without the file, a container is taken for theirs if they own
/// most of its pals. Any other is taken for the guild's, which keeps it.
fn guessed_keepers(world: &World, places: &HashMap<Guid, Guid>) -> HashMap<Guid, Keeper> {
    let without_a_file: HashSet<_> =
        world.players.iter().filter(|player| !player.has_a_file).map(|player| player.id).collect();
    let mut owners = HashMap::<Guid, HashMap<Guid, usize>>::new();
    for (key, pal) in world.level.characters().filter(|(_, character)| !character.is_player) {
        if let Some(container) = places.get(&key.instance) {
            *owners.entry(*container).or_default().entry(pal.owner).or_default() += 1;
        }
    }
    let keeper = |counts: HashMap<Guid, usize>| {
        let all: usize = counts.values().sum();
        let main =
            counts.into_iter().find(|(owner, count)| 2 * count > all && without_a_file.contains(owner));
        main.map_or(Keeper::Guild, |(owner, _)| Keeper::Player(owner))
    };
    owners.into_iter().map(|(container, counts)| (container, keeper(counts))).collect()
}
