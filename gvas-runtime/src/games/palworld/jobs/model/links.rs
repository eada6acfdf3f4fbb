//! Which record names which, and what that means. The check, and what a job copies or deletes, all follow from this file.

use super::super::Player;
use super::super::folder::PlayerFile;
use super::records::Kind::{self, *};
use super::records::Record;
use super::structs::{Handle, Level, Part};
use Tie::*;
use gvas_runtime::Guid;
use gvas_runtime::typed::Decoded;
use std::collections::{HashMap, HashSet};

/// What a record is to the one that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// The other is copied with it, and goes once all that hold it have gone.
    Holds,
    /// It goes with the other, unless something else holds it.
    BelongsTo,
    /// The same, where it does no known harm if the other is missing.
    IsPartOf,
    /// Neither goes with the other.
    Needs,
    /// The same, where real worlds name much that is missing.
    Mentions,
}

impl Tie {
    /// Whether it is a problem if the other record is missing. Otherwise it is a leftover.
    pub fn is_required(self) -> bool {
        matches!(self, Holds | BelongsTo | Needs)
    }

    pub fn goes_with_the_other(self) -> bool {
        matches!(self, BelongsTo | IsPartOf)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub from: Record,
    pub tie: Tie,
    pub to: Record,
    /// The other half of the handle, if a character is named by one. It must be the same everywhere.
    pub player_in_the_handle: Option<Guid>,
    /// The index of the slot, if one names a pal.
    pub slot_index: Option<i32>,
}

pub fn links_of(level: &Level, files: &[PlayerFile], players: &[Player]) -> Vec<Link> {
    let mut links = Links::default();
    links.of_guilds(level);
    links.of_bases(level);
    links.of_players(level, files, players);
    links.of_objects_and_works(level);
    links.of_containers(level);
    links.of_characters(level);
    links.guess_the_containers_of_players_without_a_file(level, players);
    links.0
}

#[derive(Default)]
struct Links(Vec<Link>);

/// Takes down the links that one record states.
struct Statement<'a> {
    links: &'a mut Vec<Link>,
    from: Record,
}

impl Statement<'_> {
    fn add(&mut self, tie: Tie, to: Record, player_in_the_handle: Option<Guid>, slot_index: Option<i32>) {
        // The zero id names nothing.
        if self.from.id != Guid::ZERO && to.id != Guid::ZERO {
            self.links.push(Link { from: self.from, tie, to, player_in_the_handle, slot_index });
        }
    }

    fn names(&mut self, tie: Tie, kind: Kind, ids: impl IntoIterator<Item = Guid>) {
        ids.into_iter().for_each(|id| self.add(tie, kind.with(id), None, None));
    }

    fn names_characters(&mut self, tie: Tie, handles: impl IntoIterator<Item = Handle>) {
        handles
            .into_iter()
            .for_each(|one| self.add(tie, Character.with(one.instance), Some(one.player), None));
    }

    fn has_the_part(&mut self, part: &Decoded<Part>) {
        let Some(part) = &part.0 else { return };
        self.names(Holds, CharacterContainer, [part.character_container_id]);
        self.names(
            Holds,
            ItemContainer,
            part.item_container_ids.iter().copied().chain([part.item_container_id]),
        );
        self.names(Holds, DynamicItem, [part.local_id]);
        self.names(Mentions, Work, part.work_ids.iter().copied());
        self.names_characters(Mentions, part.team.iter().copied());
    }
}

impl Links {
    fn stated_by(&mut self, kind: Kind, id: Guid) -> Statement<'_> {
        Statement { links: &mut self.0, from: kind.with(id) }
    }

    fn of_guilds(&mut self, level: &Level) {
        for (id, guild) in level.guilds() {
            let mut stated = self.stated_by(Group, id);
            stated.names(Needs, Base, guild.base_ids.iter().copied());
            stated.names(Needs, MapObject, guild.base_point_ids.iter().copied());
            stated.names_characters(Mentions, guild.members.iter().copied());
        }
        for (id, extra) in &level.guild_extras {
            self.stated_by(Group, *id).has_the_part(&extra.chest.raw_data);
        }
    }

    fn of_bases(&mut self, level: &Level) {
        let listed =
            level.guilds().flat_map(|(id, guild)| guild.base_ids.iter().map(move |base| (*base, id)));
        let listed_by: HashMap<_, _> = listed.collect();
        for (id, base) in &level.bases {
            let camp = base.raw_data.0.as_ref();
            let mut stated = self.stated_by(Base, *id);
            stated.names(BelongsTo, Group, camp.map(|camp| camp.group_id).or(listed_by.get(id).copied()));
            stated.names(Needs, MapObject, camp.map(|camp| camp.pal_box_model_id));
            stated.has_the_part(&base.worker_director.raw_data);
            stated.has_the_part(&base.work_collection.raw_data);
        }
    }

    fn of_players(&mut self, level: &Level, files: &[PlayerFile], players: &[Player]) {
        for player in players {
            self.stated_by(Player, player.id).names(BelongsTo, Group, player.guild_id);
        }
        for (key, _) in level.decoded_characters().filter(|(_, character)| character.parameters.is_player) {
            self.stated_by(Player, key.player).names(Holds, Character, [key.instance]);
        }
        // Only a player's file names their containers.
        for (player, data) in files.iter().filter_map(PlayerFile::described) {
            let mut stated = self.stated_by(Player, player);
            stated.names(Holds, CharacterContainer, [data.party.id, data.pal_box.id]);
            stated.names(Holds, ItemContainer, data.inventory.containers());
        }
    }

    fn of_objects_and_works(&mut self, level: &Level) {
        for object in &level.objects {
            let Some(head) = &object.model.raw_data.0 else { continue };
            let mut stated = self.stated_by(MapObject, head.instance_id);
            stated.names(IsPartOf, Base, [head.base_camp_id]);
            stated.names(IsPartOf, Group, [head.group_id]);
            stated.has_the_part(&object.concrete_model.raw_data);
            object
                .concrete_model
                .module_map
                .iter()
                .for_each(|(_, module)| stated.has_the_part(&module.raw_data));
        }
        for work in &level.works {
            let Some(head) = &work.raw_data.0 else { continue };
            let mut stated = self.stated_by(Work, head.id);
            stated.names(IsPartOf, Base, [head.base_camp_id]);
            stated.names(IsPartOf, MapObject, [head.model_id]);
            stated
                .names_characters(Mentions, work.workers.iter().filter_map(|(_, worker)| worker.raw_data.0));
        }
    }

    fn of_containers(&mut self, level: &Level) {
        for (key, container) in &level.character_containers {
            let tie = if container.only_refers { Mentions } else { Holds };
            let mut stated = self.stated_by(CharacterContainer, key.id);
            for (index, pal) in container.pals() {
                stated.add(tie, Character.with(pal.instance), Some(pal.player), Some(index));
            }
        }
        for (key, container) in &level.item_containers {
            let mut stated = self.stated_by(ItemContainer, key.id);
            stated.names(IsPartOf, Group, [container.belong_info.group_id]);
            stated.names(Holds, DynamicItem, container.slots.iter().map(|slot| slot.dynamic_id()));
        }
    }

    fn of_characters(&mut self, level: &Level) {
        let held: HashSet<_> = self.holdings().map(|link| link.to).collect();
        let containers: HashSet<_> = level.character_containers.iter().map(|(key, _)| key.id).collect();
        for (key, character) in level.decoded_characters() {
            let parameters = &character.parameters;
            let container = parameters.slot_id.container_id.id;
            let mut stated = self.stated_by(Character, key.instance);
            stated.names(BelongsTo, Group, [character.group_id]);
            stated.names(IsPartOf, Player, [parameters.owner]);
            stated.names(Needs, CharacterContainer, [container]);
            stated.names(Holds, ItemContainer, parameters.item_containers());
            // A slot that holds the pal outranks what the pal says itself.
            if !held.contains(&Character.with(key.instance)) && containers.contains(&container) {
                self.stated_by(CharacterContainer, container).names(Holds, Character, [key.instance]);
            }
        }
    }

    /// A container that nothing else holds is taken for such a player's if they own most of its pals.
    fn guess_the_containers_of_players_without_a_file(&mut self, level: &Level, players: &[Player]) {
        let real = players.iter().filter(|player| player.stray_character.is_none());
        let without_a_file: HashSet<_> =
            real.filter(|player| !player.has_a_file).map(|player| player.id).collect();
        let held: HashSet<_> = self.holdings().map(|link| link.to).collect();
        let owner_of: HashMap<_, _> =
            level.decoded_characters().map(|(key, pal)| (key.instance, pal.parameters.owner)).collect();

        let mut owners_in = HashMap::<Guid, Vec<Guid>>::new();
        for link in
            self.holdings().filter(|link| link.from.kind == CharacterContainer && !held.contains(&link.from))
        {
            owners_in.entry(link.from.id).or_default().extend(owner_of.get(&link.to.id));
        }
        for (key, _) in &level.character_containers {
            let owner = owners_in.remove(&key.id).and_then(majority_of);
            if let Some(owner) = owner.filter(|owner| without_a_file.contains(owner)) {
                self.stated_by(Player, owner).names(Holds, CharacterContainer, [key.id]);
            }
        }
    }

    fn holdings(&self) -> impl Iterator<Item = &Link> {
        self.0.iter().filter(|link| link.tie == Holds)
    }
}

/// The id that more than half of them are. If there is one, it stands in the middle once they are sorted.
fn majority_of(mut ids: Vec<Guid>) -> Option<Guid> {
    ids.sort();
    let middle = *ids.get(ids.len() / 2)?;
    (2 * ids.iter().filter(|id| **id == middle).count() > ids.len()).then_some(middle)
}
