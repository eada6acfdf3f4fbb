//! The files of a [`Server`], byte by byte.

use super::Generation::{Current, Early, Middle};
use super::server::*;
use super::*;

const INVENTORY: [&str; 6] =
    ["Common", "DropSlot", "Essential", "WeaponLoadOut", "PlayerEquipArmor", "FoodEquip"];

fn each<T>(items: &[T], bytes: impl Fn(&T) -> Vec<u8>) -> Vec<Vec<u8>> {
    items.iter().map(bytes).collect()
}

fn ids(all: &[Id]) -> Vec<u8> {
    counted(&each(all, |id| ints(id)))
}

fn handle((player, instance): &Handle) -> Vec<u8> {
    [ints(player), ints(instance)].concat()
}

fn tagged_handle((player, instance): &Handle) -> Vec<u8> {
    list(&[id_of("PlayerUId", *player), id_of("InstanceId", *instance)])
}

fn container(name: &str, id: Id) -> Vec<u8> {
    structure(name, "PalContainerId", &list(&[id_of("ID", id)]))
}

fn name(property: &str, value: &str) -> Vec<u8> {
    tag(property, "Name", &[], &string(value))
}

fn dynamic_id(property: &str, id: Id) -> Vec<u8> {
    inner(property, &[id_of("CreatedWorldId", NOBODY), id_of("LocalIdInCreatedWorld", id)])
}

fn struct_map(name: &str, entries: &[Vec<u8>]) -> Vec<u8> {
    map(name, "Struct", "Struct", entries)
}

impl Server {
    /// Each file, by its path below the folder.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let mut files = vec![("Level.sav".to_owned(), self.level())];
        for player in &self.players {
            let id = player.character.0;
            files.push((format!("Players/{}.sav", hex(id)), self.player_file(player)));
            files.extend(player.stored.map(|pal| (format!("Players/{}_dps.sav", hex(id)), storage(id, pal))));
        }
        files.sort();
        files
    }

    fn level(&self) -> Vec<u8> {
        let since_middle = |section: Vec<u8>| self.generation.since(Middle, section);
        let invader = |base: &Base| [ints(&base.id), list(&[int("Count", 1)])].concat();
        let locker = [ints(&[0]), counted(&each(&self.locker, tagged_handle))].concat();
        let locker = tag("InLockerCharacterInstanceIDArray", "Set", &string("StructProperty"), &locker);
        level(&[
            struct_map("CharacterSaveParameterMap", &each(&self.characters, |one| self.character_entry(one))),
            structs(
                "MapObjectSaveData",
                "PalMapObjectSaveData",
                &each(&self.objects, |one| self.map_object(one)),
            ),
            structs("WorkSaveData", "PalWorkSaveData", &each(&self.works, |one| self.work(one))),
            struct_map("BaseCampSaveData", &each(&self.bases, |one| self.base(one))),
            struct_map("ItemContainerSaveData", &each(&self.item_containers, |one| self.item_container(one))),
            structs(
                "DynamicItemSaveData",
                "PalItem",
                &each(&self.dynamic_items, |one| self.dynamic_item(*one)),
            ),
            struct_map(
                "CharacterContainerSaveData",
                &each(&self.pal_containers, |one| self.pal_container(one)),
            ),
            struct_map("GroupSaveDataMap", &each(&self.guilds, |one| self.guild(one))),
            since_middle(struct_map(
                "GuildExtraSaveDataMap",
                &each(&self.guilds, |one| self.guild_extra(one)),
            )),
            since_middle(struct_map("InvaderSaveData", &each(&self.bases, invader))),
            inner("GameTimeSaveData", &[tag("RealDateTimeTicks", "Int64", &[], &long(self.now))]),
            if self.locker.is_empty() { Vec::new() } else { locker },
        ])
    }

    fn player_file(&self, player: &PlayerFiles) -> Vec<u8> {
        let inventory = INVENTORY
            .iter()
            .zip(player.inventory)
            .map(|(name, id)| container(&format!("{name}ContainerId"), id));
        let data = [
            id_of("PlayerUId", player.character.0),
            structure("IndividualId", "PalInstanceID", &tagged_handle(&player.character)),
            container("OtomoCharacterContainerId", player.party),
            container("PalStorageContainerId", player.pal_box),
            inner(
                if self.generation == Early { "inventoryInfo" } else { "InventoryInfo" },
                &Vec::from_iter(inventory),
            ),
        ];
        file("PalWorldPlayerSaveGame", &[inner("SaveData", &data)])
    }

    fn character_entry(&self, character: &Character) -> Vec<u8> {
        let items = if self.generation == Early { "EquipItemContainerId" } else { "ItemContainerId" };
        let expedition = "MapObjectConcreteInstanceIdAssignedToExpedition";
        let (place, index) = character.slot;
        let parameters = match &character.name {
            Some(name) => vec![text("NickName", name), tag("IsPlayer", "Bool", &[1], &[])],
            None => vec![
                name("CharacterID", "Sheep"),
                int("Level", 9),
                inner(
                    if self.generation == Current { "SlotId" } else { "SlotID" },
                    &[
                        container("ContainerId", place),
                        if index == 0 { Vec::new() } else { int("SlotIndex", index) },
                    ],
                ),
                character.items.map(|id| container(items, id)).unwrap_or_default(),
                character.expedition.map(|id| id_of(expedition, id)).unwrap_or_default(),
                character.owner.map(|id| id_of("OwnerPlayerUId", id)).unwrap_or_default(),
            ],
        };
        let fields = [body(&[inner("SaveParameter", &parameters)]), ints(&character.guild)];
        [tagged_handle(&character.key), list(&[self.generation.raw_data(&[], &fields)])].concat()
    }

    fn map_object(&self, object: &Object) -> Vec<u8> {
        let generation = self.generation;
        let own_ids = [ints(&concrete(object.id)), ints(&object.id)];
        let model = [
            [ints(&object.id), ints(&concrete(object.id)), ints(&object.base), ints(&object.guild)].concat(),
            [ints(&[5, 9]), vec![0; 80], id(0), ints(&object.spawner), id(0), ints(&object.builder)].concat(),
            [vec![1], id(0), ints(&[1]), long(77), generation.since(Middle, long(88))].concat(),
        ];
        let neighbours = counted(&each(&object.neighbours, |id| [ints(id), vec![2]].concat()));
        let connector = inner("Connector", &[generation.raw_data(&[], &[ints(&[0]), vec![1], neighbours])]);
        let storage = |id: Id| generation.module("ItemContainer", &[ints(&id), ints(&[0, 0, 1]), vec![0]]);
        let (kind, fields) = match &object.team {
            Some(team) => {
                let mission = [string("Desert"), counted(&each(team, handle)), vec![1], long(7)].concat();
                ("Expedition", [own_ids.concat(), generation.zeros(), mission].concat())
            }
            None => ("Thing", own_ids.concat()),
        };
        let modules = map("ModuleMap", "Enum", "Struct", &Vec::from_iter(object.items.map(storage)));
        list(&[
            name("MapObjectId", kind),
            inner("Model", &[connector, generation.raw_data(&[], &model)]),
            inner("ConcreteModel", &[modules, generation.raw_data(&[], &[fields])]),
        ])
    }

    fn work(&self, work: &Work) -> Vec<u8> {
        let generation = self.generation;
        let assignment = |(number, worker): (i32, &Handle)| {
            let fields = [ints(&work.id), ints(&[0]), vec![1], handle(worker), vec![2], ints(&[0])];
            [ints(&[number]), list(&[generation.raw_data(&[], &fields)])].concat()
        };
        let fields = [
            [
                ints(&work.id),
                vec![0; 112],
                ints(&work.base),
                ints(&work.object),
                ints(&concrete(work.object)),
            ]
            .concat(),
            [vec![1], ints(&[0]), vec![2], string("Job"), vec![3, 4], ints(&[1, 0, 1]), generation.zeros()]
                .concat(),
            [vec![2], ints(&work.object), generation.zeros()].concat(),
        ];
        list(&[
            enumerator("WorkableType", "EPalWorkableType", "Repair"),
            map("WorkAssignMap", "Int", "Struct", &Vec::from_iter((0..).zip(&work.workers).map(assignment))),
            generation.raw_data(&[], &fields),
        ])
    }

    fn base(&self, base: &Base) -> Vec<u8> {
        let raw_data = |fields: &[Vec<u8>]| self.generation.raw_data(&[], fields);
        let place = doubles(&[0.0, 0.0, 0.0, 1.0, 100.4, -200.0, 30.0, 1.0, 1.0, 1.0]);
        let camp =
            [ints(&base.id), string("Camp"), vec![1], place, floats(&[35.0]), ints(&base.guild), vec![0; 80]];
        let members = [
            inner("WorkerDirector", &[raw_data(&[ints(&base.id), vec![0; 82], ints(&base.workers)])]),
            inner("WorkCollection", &[raw_data(&[ints(&base.id), ids(&base.works)])]),
            raw_data(&[camp.concat(), ints(&base.pal_box)]),
        ];
        [ints(&base.id), list(&members)].concat()
    }

    /// The slots, and after them the capacity. An early world lists the empty ones too.
    fn slots<T: Clone>(
        &self,
        capacity: i32,
        filled: &[(i32, T)],
        slot: impl Fn(i32, Option<T>) -> Vec<u8>,
    ) -> Vec<u8> {
        if self.generation != Early {
            let slots = each(filled, |(index, content)| slot(*index, Some(content.clone())));
            return [structs("Slots", "PalSlot", &slots), int("SlotNum", capacity)].concat();
        }
        let content =
            |index| filled.iter().find(|(own, _)| *own == index).map(|(_, content)| content.clone());
        structs("Slots", "PalSlot", &Vec::from_iter((0..capacity).map(|index| slot(index, content(index)))))
    }

    fn item_container(&self, own: &ItemContainer) -> Vec<u8> {
        let generation = self.generation;
        let filled = Vec::from_iter(
            own.slots.iter().map(|&(index, item, count, dynamic)| (index, (item, count, dynamic))),
        );
        let slots = self.slots(own.capacity, &filled, |index, content| {
            let (item, count, dynamic) = content.unwrap_or(("None", 0, NOBODY));
            let permission_and_spoilage = vec![0; 16];
            if generation != Early {
                let fields =
                    [ints(&[index, count]), string(item), id(0), ints(&dynamic), permission_and_spoilage];
                return list(&[generation.raw_data(&[SLOT_VERSION], &fields)]);
            }
            list(&[
                int("SlotIndex", index),
                inner("ItemId", &[name("StaticId", item), dynamic_id("DynamicId", dynamic)]),
                int("StackCount", count),
                generation.raw_data(&[], &[permission_and_spoilage]),
            ])
        });
        let members = [
            inner("BelongInfo", &[id_of("GroupId", own.guild)]),
            slots,
            generation.raw_data(&[], &[vec![0; 12]]),
        ];
        [list(&[id_of("ID", own.id)]), list(&members)].concat()
    }

    fn dynamic_item(&self, (own, item): (Id, &str)) -> Vec<u8> {
        let generation = self.generation;
        let tags = if generation == Early {
            [dynamic_id("ID", own), name("StaticItemId", item)].concat()
        } else {
            Vec::new()
        };
        let weapon = [id(0), ints(&own), string(item), generation.zeros(), floats(&[150.0]), ints(&[0, 0])];
        list(&[tags, generation.raw_data(&[], &weapon)])
    }

    fn pal_container(&self, own: &PalContainer) -> Vec<u8> {
        let generation = self.generation;
        let slots = self.slots(own.capacity, &own.slots, |index, pal| {
            let fields = [handle(&pal.unwrap_or_default()), vec![0], generation.since(Current, [0])];
            list(&[generation.since(Middle, int("SlotIndex", index)), generation.raw_data(&[], &fields)])
        });
        [list(&[id_of("ID", own.id)]), list(&[slots])].concat()
    }

    fn guild(&self, guild: &Guild) -> Vec<u8> {
        let generation = self.generation;
        let in_current = |numbers: &[i32]| generation.since(Current, ints(numbers));
        let row = |(id, online, name, role): &(Id, i64, String, u8)| {
            [ints(id), long(*online), string(name), generation.since(Current, [*role])].concat()
        };
        let fields = [
            [ints(&guild.id), string(&hex(guild.admin)), counted(&each(&guild.members, handle)), vec![0]]
                .concat(),
            [
                in_current(&[0]),
                ids(&guild.bases),
                in_current(&[0]),
                ints(&[guild.level]),
                ids(&guild.pal_boxes),
            ]
            .concat(),
            [
                string(&guild.name),
                generation.since(Middle, id(0)),
                in_current(&[0, 0, 0]),
                ints(&guild.admin),
            ]
            .concat(),
            [counted(&each(&guild.players, row)), in_current(&[0])].concat(),
        ];
        let [a, b, c, d] = GUILD_VERSION;
        let raw_data =
            generation.raw_data(&[[a, b, c, d, if generation == Current { 4 } else { 1 }]], &fields);
        [ints(&guild.id), list(&[enumerator("GroupType", "EPalGroupType", "Guild"), raw_data])].concat()
    }

    fn guild_extra(&self, guild: &Guild) -> Vec<u8> {
        let raw_data = |fields: &[Vec<u8>]| self.generation.raw_data(&[], fields);
        let research = counted(&[[string("Handcraft1"), floats(&[guild.research])].concat()]);
        let current = string(if guild.research > 0.0 { "Handcraft1" } else { "None" });
        let members = [
            inner("GuildItemStorage", &[raw_data(&[ints(&guild.chest)])]),
            inner("Lab", &[raw_data(&[research, current])]),
        ];
        [ints(&guild.id), list(&members)].concat()
    }
}

/// It has an empty slot after the pal.
fn storage(owner: Id, pal: Handle) -> Vec<u8> {
    let slot = |(owner, pal): &(Id, Handle)| {
        let handle = structure("InstanceId", "PalInstanceID", &tagged_handle(pal));
        list(&[inner("SaveParameter", &[id_of("OwnerPlayerUId", *owner)]), handle])
    };
    let slots = each(&[(owner, pal), Default::default()], slot);
    file("PalDimensionPalStorageSaveGame", &[structs("SaveParameterArray", "PalStored", &slots)])
}
