//! A whole world as plain records, with all that a player, a pal, an item, a base and a guild consist of.
//!
//! A test changes the records by hand, and compares their bytes with what a job has written.

#![allow(missing_docs, reason = "each field is the record's field of that name")]

use super::Generation::{Current, Early};
use super::{Generation, HOST, Id, NOBODY};

/// A day of the world's clock.
pub const DAY: i64 = 24 * 3600 * 10_000_000;

/// The player and the instance.
pub type Handle = (Id, Id);

#[derive(Clone)]
pub struct Server {
    pub generation: Generation,
    pub now: i64,
    pub characters: Vec<Character>,
    pub objects: Vec<Object>,
    pub works: Vec<Work>,
    pub bases: Vec<Base>,
    pub item_containers: Vec<ItemContainer>,
    pub dynamic_items: Vec<(Id, &'static str)>,
    pub pal_containers: Vec<PalContainer>,
    pub guilds: Vec<Guild>,
    pub locker: Vec<Handle>,
    pub players: Vec<PlayerFiles>,
}

#[derive(Clone, Default)]
pub struct Character {
    pub key: Handle,
    pub guild: Id,
    /// Only a player has one.
    pub name: Option<String>,
    pub owner: Option<Id>,
    pub slot: (Id, i32),
    pub items: Option<Id>,
    pub expedition: Option<Id>,
}

#[derive(Clone, Default)]
pub struct Object {
    pub id: Id,
    pub base: Id,
    pub guild: Id,
    pub spawner: Id,
    pub builder: Id,
    pub items: Option<Id>,
    pub neighbours: Vec<Id>,
    /// Only an expedition's station has one.
    pub team: Option<Vec<Handle>>,
}

#[derive(Clone)]
pub struct Work {
    pub id: Id,
    pub base: Id,
    pub object: Id,
    pub workers: Vec<Handle>,
}

#[derive(Clone)]
pub struct Base {
    pub id: Id,
    pub guild: Id,
    pub pal_box: Id,
    pub workers: Id,
    pub works: Vec<Id>,
}

#[derive(Clone, Default)]
pub struct ItemContainer {
    pub id: Id,
    pub guild: Id,
    pub capacity: i32,
    /// The index, the item, the count and the dynamic item.
    pub slots: Vec<(i32, &'static str, i32, Id)>,
}

#[derive(Clone)]
pub struct PalContainer {
    pub id: Id,
    pub capacity: i32,
    pub slots: Vec<(i32, Handle)>,
}

#[derive(Clone, Default)]
pub struct Guild {
    pub id: Id,
    pub name: String,
    pub level: i32,
    pub admin: Id,
    /// The id, the time last online, the name and the role.
    pub players: Vec<(Id, i64, String, u8)>,
    pub members: Vec<Handle>,
    pub bases: Vec<Id>,
    pub pal_boxes: Vec<Id>,
    pub chest: Id,
    pub research: f32,
}

#[derive(Clone)]
pub struct PlayerFiles {
    pub character: Handle,
    pub party: Id,
    pub pal_box: Id,
    /// The bag comes first.
    pub inventory: [Id; 6],
    /// The pal in the storage file, if there is such a file.
    pub stored: Option<Handle>,
}

/// The parts of the household of a player, and of a guild. With that one's number, each makes an id.
#[derive(Clone, Copy)]
pub enum Part {
    Body = 1,
    Party,
    Box,
    PartyPal,
    /// It has an item container with a `Saddle` in it.
    BoxPal,
    /// It is on an expedition, in a current world.
    SecondBoxPal,
    PalItems,
    Saddle,
    StoredPal,
    Sword,
    Campfire,
    Guild,
    GuildChest,
    Base,
    PalBox,
    Chest,
    ChestItems,
    ChestSword,
    Station,
    Workers,
    Worker,
    Work,
    /// The five after it are the other item containers of the player.
    Bag,
}

impl Part {
    pub fn of(self, number: i32) -> Id {
        [(self as i32) << 24 | number, 7, 7, 7]
    }
}

/// The id of the player with a number.
pub fn player(number: i32) -> Id {
    [0x7A00_0000 | number, 0, 0, 0]
}

/// The id of a map object's concrete model.
pub fn concrete(object: Id) -> Id {
    [object[0], 8, 8, 8]
}

/// The ids of a player, and of all that they hold.
pub fn household(number: i32) -> Vec<Id> {
    use Part::*;
    let parts = [Body, Party, Box, PartyPal, BoxPal, SecondBoxPal, PalItems, Saddle, StoredPal, Sword];
    [&[player(number)][..], &parts.map(|part| part.of(number)), &inventory(number)].concat()
}

fn inventory(number: i32) -> [Id; 6] {
    [0, 1, 2, 3, 4, 5].map(|offset| [Part::Bag.of(number)[0] + (offset << 24), 7, 7, 7])
}

impl Server {
    /// Each two players are a guild with a base, which has the number of the first. The player `n` is called `Pn`, and was
    /// last online `10 * n` days ago.
    pub fn with_players(generation: Generation, numbers: std::ops::RangeInclusive<i32>) -> Self {
        let rock =
            Object { id: [0x60, 7, 7, 7], spawner: [0x61, 7, 7, 7], builder: HOST, ..Object::default() };
        let mut world = Self {
            generation,
            now: 100_000 * DAY,
            characters: Vec::new(),
            objects: vec![rock],
            works: Vec::new(),
            bases: Vec::new(),
            item_containers: Vec::new(),
            dynamic_items: vec![([0x62, 7, 7, 7], "Bow")],
            pal_containers: Vec::new(),
            guilds: Vec::new(),
            locker: Vec::new(),
            players: Vec::new(),
        };
        for pair in Vec::from_iter(numbers).chunks(2) {
            world.add_a_guild(pair[0]);
            pair.iter().for_each(|number| world.add_a_player(*number, pair[0]));
        }
        world
    }

    fn add_a_guild(&mut self, number: i32) {
        let id = |part: Part| part.of(number);
        let (guild, base, worker) = (id(Part::Guild), id(Part::Base), (NOBODY, id(Part::Worker)));
        self.guilds.push(Guild {
            id: guild,
            name: format!("G{number}"),
            level: 5,
            admin: player(number),
            players: Vec::new(),
            members: vec![worker],
            bases: vec![base],
            pal_boxes: vec![id(Part::PalBox)],
            chest: id(Part::GuildChest),
            research: 70.0,
        });
        if self.generation != Early {
            let slots = vec![(1, "Stone", 12_000, NOBODY)];
            self.item_containers.push(ItemContainer { id: id(Part::GuildChest), guild, capacity: 2, slots });
        }
        let works = vec![id(Part::Work)];
        self.bases.push(Base {
            id: base,
            guild,
            pal_box: id(Part::PalBox),
            workers: id(Part::Workers),
            works,
        });

        let built = Object { base, guild, builder: player(number), ..Object::default() };
        self.objects.push(Object { id: id(Part::PalBox), ..built.clone() });
        let neighbours = vec![id(Part::Campfire)];
        self.objects.push(Object {
            id: id(Part::Chest),
            items: Some(id(Part::ChestItems)),
            neighbours,
            ..built.clone()
        });
        if self.generation == Current {
            self.objects.push(Object {
                id: id(Part::Station),
                team: Some(vec![(NOBODY, id(Part::SecondBoxPal))]),
                ..built
            });
        }
        self.add_gear(id(Part::ChestItems), "Sword", id(Part::ChestSword));
        self.works.push(Work { id: id(Part::Work), base, object: id(Part::Chest), workers: vec![worker] });
        self.pal_containers.push(PalContainer {
            id: id(Part::Workers),
            capacity: 2,
            slots: vec![(1, worker)],
        });
        let owner = (self.generation == Early).then_some(player(number));
        self.characters.push(Character {
            key: worker,
            guild,
            owner,
            slot: (id(Part::Workers), 1),
            ..Character::default()
        });
    }

    fn add_gear(&mut self, container: Id, item: &'static str, dynamic: Id) {
        let slots = vec![(0, item, 1, dynamic)];
        self.item_containers.push(ItemContainer { id: container, guild: NOBODY, capacity: 1, slots });
        self.dynamic_items.push((dynamic, item));
    }

    fn add_a_player(&mut self, number: i32, guild_number: i32) {
        let id = |part: Part| part.of(number);
        let (own, guild, is_the_admin) =
            (player(number), Part::Guild.of(guild_number), number == guild_number);
        let (character, name) = ((own, id(Part::Body)), format!("P{number}"));
        let pals = [Part::PartyPal, Part::BoxPal, Part::SecondBoxPal].map(|pal| (NOBODY, id(pal)));

        let pal = Character { guild, owner: Some(own), ..Character::default() };
        let expedition = (is_the_admin && self.generation == Current).then(|| concrete(id(Part::Station)));
        self.characters.extend([
            Character { key: character, guild, name: Some(name.clone()), ..Character::default() },
            Character { key: pals[0], slot: (id(Part::Party), 0), ..pal.clone() },
            Character {
                key: pals[1],
                slot: (id(Part::Box), 0),
                items: Some(id(Part::PalItems)),
                ..pal.clone()
            },
            Character { key: pals[2], slot: (id(Part::Box), 2), expedition, ..pal },
        ]);
        self.pal_containers.extend([
            PalContainer { id: id(Part::Party), capacity: 2, slots: vec![(0, pals[0])] },
            PalContainer { id: id(Part::Box), capacity: 6, slots: vec![(0, pals[1]), (2, pals[2])] },
        ]);

        let inventory = inventory(number);
        self.item_containers.extend(inventory.map(|container| ItemContainer {
            id: container,
            capacity: 5,
            ..Default::default()
        }));
        let bag = self.item_containers.len() - inventory.len();
        self.item_containers[bag].slots = vec![(0, "Wood", 30, NOBODY), (2, "Sword", 1, id(Part::Sword))];
        self.dynamic_items.push((id(Part::Sword), "Sword"));
        self.add_gear(id(Part::PalItems), "Saddle", id(Part::Saddle));

        let neighbours = Vec::from_iter(is_the_admin.then(|| id(Part::Chest)));
        self.objects.push(Object { id: id(Part::Campfire), builder: own, neighbours, ..Object::default() });
        let stored = (self.generation == Current).then(|| (NOBODY, id(Part::StoredPal)));
        self.locker.extend(stored);
        self.players.push(PlayerFiles {
            character,
            party: id(Part::Party),
            pal_box: id(Part::Box),
            inventory,
            stored,
        });

        let guild = self.guilds.last_mut().unwrap();
        guild.players.push((
            own,
            self.now - 10 * i64::from(number) * DAY,
            name,
            if is_the_admin { 1 } else { 3 },
        ));
        guild.members.extend([character].into_iter().chain(pals));
    }

    pub fn character(&mut self, instance: Id) -> &mut Character {
        self.characters.iter_mut().find(|character| character.key.1 == instance).unwrap()
    }

    pub fn object(&mut self, id: Id) -> &mut Object {
        self.objects.iter_mut().find(|object| object.id == id).unwrap()
    }

    pub fn items(&mut self, id: Id) -> &mut ItemContainer {
        self.item_containers.iter_mut().find(|container| container.id == id).unwrap()
    }

    pub fn pals(&mut self, id: Id) -> &mut PalContainer {
        self.pal_containers.iter_mut().find(|container| container.id == id).unwrap()
    }

    /// Takes the records with these ids out of their sections, and leaves all that names them.
    pub fn remove(&mut self, ids: &[Id]) {
        let stays = |id: &Id| !ids.contains(id);
        self.characters.retain(|character| stays(&character.key.1));
        self.objects.retain(|object| stays(&object.id));
        self.works.retain(|work| stays(&work.id));
        self.bases.retain(|base| stays(&base.id));
        self.item_containers.retain(|container| stays(&container.id));
        self.dynamic_items.retain(|(id, _)| stays(id));
        self.pal_containers.retain(|container| stays(&container.id));
        self.guilds.retain(|guild| stays(&guild.id));
        self.locker.retain(|(_, id)| stays(id));
        self.players.retain(|files| stays(&files.character.0));
    }

    /// Changes the handle of each pal, in every place.
    pub fn change_handles(&mut self, change: impl Fn(&mut Handle)) {
        let pals = self.characters.iter_mut().filter(|character| character.name.is_none());
        pals.map(|pal| &mut pal.key)
            .chain(
                self.pal_containers.iter_mut().flat_map(|container| &mut container.slots).map(|(_, pal)| pal),
            )
            .chain(
                self.guilds
                    .iter_mut()
                    .flat_map(|guild| &mut guild.members)
                    .filter(|(player, _)| *player == NOBODY),
            )
            .chain(self.works.iter_mut().flat_map(|work| &mut work.workers))
            .chain(self.objects.iter_mut().flat_map(|object| object.team.iter_mut().flatten()))
            .chain(&mut self.locker)
            .chain(self.players.iter_mut().flat_map(|files| &mut files.stored))
            .for_each(change);
    }
}
