//! One model of a world, which serves every job: its records, and the links between them.
//!
//! `structs.rs` declares what is read, `records.rs` says where each kind of record lies, and `links.rs` which names which.
//! The model is only read. A job decides from it what to do, and then changes the save's tree.

mod generations;
mod links;
pub mod records;
pub mod structs;

pub use generations::{Container, MASTER};
pub use links::{Link, Tie};
pub use records::{Kind, Record};

use super::folder::PlayerFile;
use super::{HOST, Player, lists};
use gvas_runtime::{Guid, Result, Save};
use records::SECTIONS;
use std::collections::{HashMap, HashSet};
use structs::{Character, CharacterContainer, Group, Handle, ItemContainer, Level, LevelFile, PlayerData};

pub struct Model {
    pub level: Level,
    pub files: Vec<PlayerFile>,
    pub players: Vec<Player>,
    pub links: Vec<Link>,
    /// Every record, by kind and then in the order of the file.
    pub records: Vec<Record>,
    /// Each record whose id an earlier one of its kind has too.
    pub repeated: Vec<Record>,
    /// It also has the records that are named, and missing.
    nodes: HashMap<Record, Node>,
    /// The position in `files` of each player's own file.
    own_files: HashMap<Guid, usize>,
}

#[derive(Default)]
struct Node {
    /// Its position in its main section, or for a player in `players`.
    position: Option<usize>,
    /// Positions in `links`.
    outgoing: Vec<usize>,
    incoming: Vec<usize>,
}

impl Model {
    pub fn of(level: &Save, files: Vec<PlayerFile>) -> Result<Self> {
        let level = level.typed::<LevelFile>()?.world_save_data;
        let players = lists::players_of(&level, &files);
        let links = links::links_of(&level, &files, &players);
        let own = files.iter().enumerate().filter(|(_, file)| !file.is_storage);
        let own_files = own.map(|(position, file)| (file.owner, position)).collect();
        let (records, repeated, nodes) = Default::default();
        let mut model = Self { level, files, players, links, records, repeated, nodes, own_files };

        for section in SECTIONS.iter().filter(|section| section.is_the_main_one) {
            model.add_records(section.kind, (section.ids)(&model.level));
        }
        let real_players = model.players.iter().filter(|player| player.stray_character.is_none());
        model.add_records(Kind::Player, real_players.map(|player| player.id).collect());
        model.records.sort_by_key(|record| record.kind);
        for (position, link) in model.links.iter().enumerate() {
            model.nodes.entry(link.from).or_default().outgoing.push(position);
            model.nodes.entry(link.to).or_default().incoming.push(position);
        }
        Ok(model)
    }

    fn add_records(&mut self, kind: Kind, ids: Vec<Guid>) {
        for (position, id) in ids.into_iter().enumerate().filter(|(_, id)| *id != Guid::ZERO) {
            let node = self.nodes.entry(kind.with(id)).or_default();
            let list = if node.position.is_none() { &mut self.records } else { &mut self.repeated };
            list.push(kind.with(id));
            node.position.get_or_insert(position);
        }
    }

    pub fn position(&self, record: Record) -> Option<usize> {
        self.nodes.get(&record)?.position
    }

    pub fn has(&self, record: Record) -> bool {
        self.position(record).is_some()
    }

    /// Every id that the world has, or only names.
    pub fn ids_in_use(&self) -> HashSet<Guid> {
        let stored = self.level.locker.iter().map(|pal| pal.instance);
        self.nodes.keys().map(|record| record.id).chain(stored).collect()
    }

    pub fn links_from(&self, record: Record) -> impl Iterator<Item = &Link> {
        self.nodes.get(&record).into_iter().flat_map(|node| &node.outgoing).map(|link| &self.links[*link])
    }

    pub fn links_to(&self, record: Record) -> impl Iterator<Item = &Link> {
        self.nodes.get(&record).into_iter().flat_map(|node| &node.incoming).map(|link| &self.links[*link])
    }

    pub fn holders(&self, record: Record) -> impl Iterator<Item = Record> {
        self.links_to(record).filter(|link| link.tie == Tie::Holds).map(|link| link.from)
    }

    pub fn held_by(&self, record: Record) -> impl Iterator<Item = Record> {
        self.links_from(record).filter(|link| link.tie == Tie::Holds).map(|link| link.to)
    }

    /// The records that this one belongs to, or is a part of.
    pub fn wholes(&self, record: Record) -> impl Iterator<Item = Record> {
        self.links_from(record).filter(|link| link.tie.goes_with_the_other()).map(|link| link.to)
    }

    /// The records that belong to this one, or are a part of it.
    pub fn parts(&self, record: Record) -> impl Iterator<Item = Record> {
        self.links_to(record).filter(|link| link.tie.goes_with_the_other()).map(|link| link.from)
    }

    /// The player, base or map object whose container a pal is in.
    pub fn keeper(&self, pal: Guid) -> Option<Record> {
        self.holders(Kind::Character.with(pal)).find_map(|container| self.holders(container).next())
    }

    /// The id of the guild that a record belongs to.
    pub fn guild_of(&self, record: Record) -> Option<Guid> {
        self.wholes(record).find(|whole| whole.kind == Kind::Group).map(|guild| guild.id)
    }

    /// What is copied with these records: all that they hold, and all that this holds in turn.
    pub fn with_all_they_hold(&self, records: impl IntoIterator<Item = Record>) -> HashSet<Record> {
        let mut all = HashSet::new();
        let mut waiting = Vec::from_iter(records);
        while let Some(record) = waiting.pop() {
            if self.has(record) && all.insert(record) {
                waiting.extend(self.held_by(record));
            }
        }
        all
    }

    /// What is deleted with these records: all that only they own, but for the `spared`.
    pub fn with_all_only_they_own(
        &self,
        records: &HashSet<Record>,
        spared: &HashSet<Record>,
    ) -> HashSet<Record> {
        let mut gone = records.clone();
        // Owners come first, so one pass decides everything.
        for &record in self.records.iter().filter(|record| !spared.contains(record)) {
            let mut holders = self.holders(record).peekable();
            let goes = match holders.peek() {
                Some(_) => holders.all(|holder| gone.contains(&holder)),
                None => self.wholes(record).any(|whole| gone.contains(&whole)),
            };
            if goes {
                gone.insert(record);
            }
        }
        gone
    }

    /// What stands for the player in the handle of a pal: the host in a co-op world, and nobody on a server.
    pub fn default_player(&self) -> Guid {
        if self.has(Kind::Player.with(HOST)) { HOST } else { Guid::ZERO }
    }

    /// The handle of each player's character, as its key has it or as a file names it.
    pub fn handles_of_players(&self) -> impl Iterator<Item = Handle> {
        let characters =
            self.level.decoded_characters().filter(|(_, character)| character.parameters.is_player);
        let named = self.files.iter().filter_map(PlayerFile::described).map(|(_, data)| data.character);
        characters.map(|(key, _)| key).chain(named).filter(|handle| handle.instance != Guid::ZERO)
    }

    pub fn player(&self, id: Guid) -> Option<&Player> {
        Some(&self.players[self.position(Kind::Player.with(id))?])
    }

    pub fn own_file(&self, player: Guid) -> Option<&PlayerFile> {
        Some(&self.files[*self.own_files.get(&player)?])
    }

    /// What a player's own file says, if there is one that can be read and that has their id inside.
    pub fn player_data(&self, player: Guid) -> Option<&PlayerData> {
        let (described, data) = self.own_file(player)?.described()?;
        (described == player).then_some(data)
    }

    /// The id of a player's box. Without their file it is a guess: the largest container that is taken for theirs.
    pub fn box_of(&self, player: Guid) -> Option<Guid> {
        let guess = || {
            let theirs =
                self.held_by(Kind::Player.with(player)).filter(|held| held.kind == Kind::CharacterContainer);
            theirs.map(|held| held.id).max_by_key(|id| self.character_container(*id).map(Container::capacity))
        };
        self.player_data(player).map(|data| data.pal_box.id).or_else(guess)
    }

    pub fn key_of(&self, character: Guid) -> Option<Handle> {
        Some(self.level.characters[self.position(Kind::Character.with(character))?].0)
    }

    /// A character, if it is there and is decoded.
    pub fn character(&self, id: Guid) -> Option<&Character> {
        self.level.characters[self.position(Kind::Character.with(id))?].1.raw_data.0.as_ref()
    }

    /// A guild, if it is there and is decoded.
    pub fn guild(&self, id: Guid) -> Option<&Group> {
        let group = self.level.groups[self.position(Kind::Group.with(id))?].1.raw_data.0.as_ref();
        group.filter(|group| group.guild_name.is_some())
    }

    pub fn character_container(&self, id: Guid) -> Option<&CharacterContainer> {
        Some(&self.level.character_containers[self.position(Kind::CharacterContainer.with(id))?].1)
    }

    pub fn item_container(&self, id: Guid) -> Option<&ItemContainer> {
        Some(&self.level.item_containers[self.position(Kind::ItemContainer.with(id))?].1)
    }
}
