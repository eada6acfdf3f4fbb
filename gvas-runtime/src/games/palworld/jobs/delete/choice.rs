//! Decides what a deletion takes, and what becomes of the pals and the guilds that it touches. It changes nothing.

use super::super::model::structs::Group;
use super::super::model::{Container, Kind, Model, Record};
use super::super::{World, id_text};
use super::Target;
use gvas_runtime::{ErrorKind, Guid, Remedy, Result};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

#[derive(Default)]
pub struct Choice {
    /// The records that go, and the characters that are not in `Level.sav` but whose handles go.
    pub gone: HashSet<Record>,
    pub players: BTreeSet<Guid>,
    /// The pals of other players that go back into their owner's box.
    pub returning_guests: Vec<ReturningGuest>,
    /// The new guild of each character that stays although its guild goes. It is zero if there is none for it.
    pub new_guilds: BTreeMap<Guid, Guid>,
    /// Lines for the account, on what is left or lost.
    pub remarks: Vec<String>,
}

pub struct ReturningGuest {
    pub pal: Guid,
    pub container: Guid,
    pub index: i32,
}

struct Chooser<'a> {
    world: &'a World,
    model: &'a Model,
    /// What goes whoever holds it.
    roots: HashSet<Record>,
    /// What stays although only deleted players hold it.
    spared: HashSet<Record>,
    choice: Choice,
}

impl Choice {
    pub fn of(world: &World, targets: &[Target]) -> Result<Self> {
        let (roots, spared, choice) = Default::default();
        let mut chooser = Chooser { world, model: &world.model, roots, spared, choice };
        targets.iter().try_for_each(|target| chooser.add(*target))?;
        chooser.add_what_whole_guilds_built();
        chooser.add_the_missing_pal_boxes();
        chooser.add_the_files()?;
        let containers_that_stay = chooser.spare_the_guests()?;
        chooser.settle_the_deserted_guilds(targets)?;
        chooser.find_new_guilds();
        chooser.choice.gone = &chooser.all_that_goes() - &containers_that_stay;
        Ok(chooser.choice)
    }
}

impl Chooser<'_> {
    fn all_that_goes(&self) -> HashSet<Record> {
        self.model.with_all_only_they_own(&self.roots, &self.spared)
    }

    fn add(&mut self, target: Target) -> Result<()> {
        match target {
            Target::Player(id) => self.add_a_player(self.world.player_with(id)?.id),
            Target::StrayCharacter(id) => self.add_a_record(Kind::Character.with(id))?,
            Target::Base(id) => self.add_a_record(Kind::Base.with(id))?,
            Target::Guild(id) => {
                let record = Kind::Group.with(id);
                if self.model.has(record) && self.model.guild(id).is_none() {
                    let message = format!("the group {} is no guild, or no layout fits it", id_text(id));
                    return Err(self.world.folder.error(ErrorKind::Unsupported, message));
                }
                self.add_a_record(record)?;
                let players = self.model.parts(record).filter(|part| part.kind == Kind::Player);
                players.for_each(|player| self.add_a_player(player.id));
            }
            Target::OfflineFor(time) => self.add_those_offline_for(time)?,
        }
        Ok(())
    }

    fn add_a_record(&mut self, record: Record) -> Result<()> {
        if !self.model.has(record) {
            return Err(self
                .world
                .folder
                .error(ErrorKind::NotFound, format!("the world does not have {record}")));
        }
        self.roots.insert(record);
        Ok(())
    }

    fn add_a_player(&mut self, id: Guid) {
        self.choice.players.insert(id);
        self.roots.insert(Kind::Player.with(id));
    }

    fn add_those_offline_for(&mut self, time: std::time::Duration) -> Result<()> {
        let level = &self.model.level;
        if level.clock.now.is_none() {
            let message = "the world has no clock, so it does not show how long anyone has been away";
            return Err(self.world.folder.error(ErrorKind::Unsupported, message));
        }
        // A player who is in two guilds must have been away by the word of both.
        let mut is_away = HashMap::new();
        for row in level.guilds().flat_map(|(_, guild)| guild.roster()) {
            *is_away.entry(row.player_id).or_insert(true) &=
                level.clock.time_since(row.last_online) >= Some(time);
        }
        is_away.iter().filter(|(_, is_away)| **is_away).for_each(|(id, _)| self.add_a_player(*id));
        for (id, guild) in level.guilds() {
            let roster = guild.roster();
            if !roster.is_empty() && roster.iter().all(|row| is_away[&row.player_id]) {
                self.roots.insert(Kind::Group.with(id));
            }
        }
        Ok(())
    }

    /// What a player built outside a base has no guild, only a builder. The host's id is a default there, and selects nothing.
    fn add_what_whole_guilds_built(&mut self) {
        for head in self.model.level.object_heads() {
            let is_built_outside = [head.base_camp_id, head.group_id, head.spawner_id] == [Guid::ZERO; 3];
            let guild = self.model.player(head.builder_id).and_then(|builder| builder.guild_id);
            let goes_with_the_guild =
                guild.is_some_and(|guild| self.roots.contains(&Kind::Group.with(guild)));
            if is_built_outside && goes_with_the_guild && head.builder_id != super::super::HOST {
                self.roots.insert(Kind::MapObject.with(head.instance_id));
            }
        }
    }

    /// A base's pal box goes from its guild's list even if the object itself has been lost.
    fn add_the_missing_pal_boxes(&mut self) {
        let model = self.model;
        let bases = self.roots.iter().filter(|root| root.kind == Kind::Base);
        let named = bases.flat_map(|base| model.links_from(*base)).map(|link| link.to);
        let missing =
            Vec::from_iter(named.filter(|record| record.kind == Kind::MapObject && !model.has(*record)));
        self.roots.extend(missing);
    }

    /// Adds what only the players' files name, and refuses if one of them cannot be trusted.
    fn add_the_files(&mut self) -> Result<()> {
        if self.choice.players.is_empty() {
            return Ok(());
        }
        let (folder, model) = (&self.world.folder, self.model);
        let mut stored_guests = 0;
        for file in &model.files {
            let goes = self.choice.players.contains(&file.owner);
            // A mere copy may go, since the player in it has their own file too.
            let is_the_only_one = |(inside, _)| goes && model.own_file(inside).is_none();
            if !file.is_storage && file.described().is_none_or(is_the_only_one) {
                folder.require_sound(file)?;
            }
            let mut named = Vec::new();
            if goes && file.is_storage {
                for pal in folder.stored_pals(&file.name)? {
                    stored_guests += usize::from(self.is_a_player_who_stays(pal.parameters.owner));
                    named.push(Kind::Character.with(pal.handle.instance));
                    let own = pal.parameters.item_containers().map(|id| Kind::ItemContainer.with(id));
                    self.roots.extend(
                        own.into_iter().filter(|own| model.has(*own) && model.holders(*own).next().is_none()),
                    );
                }
            } else if goes {
                named.extend(
                    model.player_data(file.owner).map(|data| Kind::Character.with(data.character.instance)),
                );
            }
            // A file may name a character that is someone else's by now.
            self.roots.extend(named.into_iter().filter(|named| named.id != Guid::ZERO && !model.has(*named)));
        }
        if stored_guests > 0 {
            self.require_force(format!(
                "a storage file that would go has pals of other players: {stored_guests}"
            ))?;
            self.choice.remarks.push(format!(
                "the player's storage file goes with other players' pals in it: {stored_guests}"
            ));
        }
        Ok(())
    }

    fn is_a_player_who_stays(&self, id: Guid) -> bool {
        self.model.player(id).is_some() && !self.choice.players.contains(&id)
    }

    /// Finds room for the pals of other players in each party and box that goes. Returns the containers that must stay.
    fn spare_the_guests(&mut self) -> Result<HashSet<Record>> {
        let (model, gone) = (self.model, self.all_that_goes());
        let mut free_indexes = HashMap::new();
        let (mut containers_that_stay, mut met) = (HashSet::new(), HashSet::new());
        let held =
            Vec::from_iter(self.choice.players.iter().flat_map(|id| model.held_by(Kind::Player.with(*id))));
        for container in
            held.into_iter().filter(|held| held.kind == Kind::CharacterContainer && gone.contains(held))
        {
            let mut moves = Vec::new();
            for pal in model.held_by(container).filter(|pal| gone.contains(pal) && met.insert(*pal)) {
                let owner = model.character(pal.id).map(|pal| pal.parameters.owner);
                let Some(owner) = owner.filter(|owner| self.is_a_player_who_stays(*owner)) else { continue };
                self.spared.insert(pal);
                moves.push(model.box_of(owner).and_then(|home| {
                    let slots = model.character_container(home)?;
                    let index = free_indexes.entry(home).or_insert_with(|| slots.free_indexes()).next()?;
                    Some(ReturningGuest { pal: pal.id, container: home, index })
                }));
            }
            // A container that stays still has every guest in its slots, so none of them may be in a second one.
            let guests = moves.len();
            if let Some(moves) = moves.into_iter().collect::<Option<Vec<_>>>() {
                self.choice.returning_guests.extend(moves);
            } else {
                let keeper = model.holders(container).find_map(|keeper| model.player(keeper.id));
                let keeper = keeper.map(ToString::to_string).unwrap_or_default();
                self.require_force(format!(
                    "{keeper} keeps pals of other players that cannot be put back into their box: {guests}"
                ))?;
                self.choice.remarks.push(format!(
                    "the party or the box stays, because other players' pals are in it: {guests}"
                ));
                containers_that_stay.insert(container);
            }
        }
        Ok(containers_that_stay)
    }

    /// A guild that loses its last player goes too if it has nothing, and otherwise stays. Both need force if the user has
    /// named only that player, and so may not have thought of the guild.
    fn settle_the_deserted_guilds(&mut self, targets: &[Target]) -> Result<()> {
        let (model, gone) = (self.model, self.all_that_goes());
        let targets: HashSet<_> = targets.iter().collect();
        for (id, guild) in model.level.guilds().filter(|(id, _)| !gone.contains(&Kind::Group.with(*id))) {
            let (record, roster) = (Kind::Group.with(id), guild.roster());
            if roster.is_empty() || roster.iter().any(|row| !self.choice.players.contains(&row.player_id)) {
                continue;
            }
            let is_an_empty_chest = |own: &Record| {
                own.kind == Kind::ItemContainer
                    && model.item_container(own.id).is_none_or(|chest| chest.used_indexes().is_empty())
            };
            let own = model.parts(record).chain(model.held_by(record));
            let left = Vec::from_iter(own.filter(|own| !gone.contains(own) && !is_an_empty_chest(own)));
            let has_nothing =
                left.is_empty() && guild.base_ids.iter().all(|base| gone.contains(&Kind::Base.with(*base)));

            let last = model.player(roster[0].player_id).map(ToString::to_string).unwrap_or_default();
            let is_the_last = format!("{last} is the last member of a guild, so deleting them would");
            if !has_nothing {
                let left = what_stays_of(guild, &left);
                self.require_force(format!("{is_the_last} leave {left}, unless you delete the guild"))?;
                self.choice.remarks.push(format!("left behind: {left}"));
                continue;
            }
            if roster.iter().any(|row| targets.contains(&Target::Player(row.player_id))) {
                self.require_force(format!(
                    "{is_the_last} delete the guild {:?} too, which has nothing",
                    guild.title()
                ))?;
            }
            self.roots.insert(record);
        }
        Ok(())
    }

    /// A character that stays joins the guild of whoever keeps it, or else its owner's. A pal that has neither goes.
    fn find_new_guilds(&mut self) {
        let (model, gone) = (self.model, self.all_that_goes());
        for (key, character) in model.level.decoded_characters() {
            let record = Kind::Character.with(key.instance);
            if gone.contains(&record) || !gone.contains(&Kind::Group.with(character.group_id)) {
                continue;
            }
            let player = if character.parameters.is_player { key.player } else { character.parameters.owner };
            let around = model.keeper(key.instance).into_iter().chain([Kind::Player.with(player)]);
            let staying =
                Vec::from_iter(around.filter(|record| model.has(*record) && !gone.contains(record)));
            if staying.is_empty() {
                self.roots.insert(record);
            } else {
                let mut guilds = staying.into_iter().filter_map(|record| model.guild_of(record));
                let guild =
                    guilds.find(|id| model.guild(*id).is_some() && !gone.contains(&Kind::Group.with(*id)));
                self.choice.new_guilds.insert(key.instance, guild.unwrap_or(Guid::ZERO));
            }
        }
    }

    fn require_force(&self, why: String) -> Result<()> {
        if self.world.is_forced {
            return Ok(());
        }
        Err(self.world.folder.error(ErrorKind::Refused, why).with_remedy(Remedy::WriteAnyway))
    }
}

fn what_stays_of(guild: &Group, left: &[Record]) -> String {
    let count = |kind| left.iter().filter(|record| record.kind == kind).count();
    format!(
        "the guild {:?} with no players (bases {}, map objects {}, pals {})",
        guild.title(),
        guild.base_ids.len(),
        count(Kind::MapObject),
        count(Kind::Character)
    )
}
