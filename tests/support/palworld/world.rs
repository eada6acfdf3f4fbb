//! A small co-op world, in which Ann is referred to from every place that can refer to a player.
//!
//! It is built for any ids, and also without Ann. So a job's result can be compared with bytes that no job has made.

use super::Generation::{Current, Early, Middle};
use super::*;

/// The id of the one guild.
pub const GUILD: Id = [0x51, 0, 0, 0];

// The instance ids. A player's containers are numbered from their instance id on.
const ANN: i32 = 0x100;
const BOB: i32 = 0x200;
const ANNS_PAL: i32 = 0x11;
const BOBS_PAL: i32 = 0x12;
const WORKER: i32 = 0x13;
/// Ann's pal in Bob's box.
const LENT_PAL: i32 = 0x14;
const STORED_PAL: i32 = 0x15;
const BASE_CONTAINER: i32 = 0x62;

/// The world, by its players' ids.
#[derive(Clone, Copy)]
pub struct World {
    /// Its format.
    pub generation: Generation,
    /// The admin of the guild.
    pub ann: Id,
    /// The other member.
    pub bob: Id,
    /// Whether it is the world after Ann has been deleted.
    pub is_without_ann: bool,
    /// The player in the handle of every pal: the host in a co-op world, and nobody on a server.
    pub pals_under: Id,
}

fn container(name: &str, number: i32) -> Vec<u8> {
    inner(name, &[guid("ID", number)])
}

fn tagged_handle(player: Id, instance: i32) -> Vec<u8> {
    list(&[id_of("PlayerUId", player), guid("InstanceId", instance)])
}

impl World {
    /// Each file, by its path below the folder.
    pub fn files(self) -> Vec<(String, Vec<u8>)> {
        let path = |id, suffix| format!("Players/{}{suffix}.sav", hex(id));
        let mut files = vec![
            ("Level.sav".to_owned(), self.level()),
            (path(self.bob, ""), self.player_file(self.bob, BOB)),
            (path(self.bob, "_dps"), self.storage(self.bob, 0x16)),
        ];
        if !self.is_without_ann {
            files.push((path(self.ann, ""), self.player_file(self.ann, ANN)));
            files.push((path(self.ann, "_dps"), self.storage(self.ann, STORED_PAL)));
        }
        files.sort();
        files
    }

    /// A pal's handle does not name its owner.
    fn pal(self, instance: i32) -> Vec<u8> {
        [ints(&self.pals_under), id(instance)].concat()
    }

    /// Ann's id, or what takes its place once she has gone.
    fn ann_or(self, other: Id) -> Id {
        if self.is_without_ann { other } else { self.ann }
    }

    /// What goes with Ann, and then the rest.
    fn with_anns(self, hers: &[Vec<u8>], others: &[Vec<u8>]) -> Vec<Vec<u8>> {
        [if self.is_without_ann { &[] } else { hers }, others].concat()
    }

    fn player_file(self, player: Id, instance: i32) -> Vec<u8> {
        let inventory = if self.generation == Early { "inventoryInfo" } else { "InventoryInfo" };
        let data = [
            id_of("PlayerUId", player),
            structure("IndividualId", "PalInstanceID", &tagged_handle(player, instance)),
            container("OtomoCharacterContainerId", instance + 1),
            container("PalStorageContainerId", instance + 2),
            inner(
                inventory,
                &[
                    container("CommonContainerId", instance + 3),
                    container("DropSlotContainerId", instance + 4),
                ],
            ),
        ];
        file("PalWorldPlayerSaveGame", &[inner("SaveData", &data)])
    }

    fn storage(self, owner: Id, instance: i32) -> Vec<u8> {
        let stored = [
            self.parameters(owner, 0),
            structure("InstanceId", "PalInstanceID", &tagged_handle(self.pals_under, instance)),
        ];
        file(
            "PalDimensionPalStorageSaveGame",
            &[structs("SaveParameterArray", "PalStored", &[list(&stored)])],
        )
    }

    /// Ann has once owned every pal.
    fn parameters(self, owner: Id, place: i32) -> Vec<u8> {
        let slot = if self.generation == Current { "SlotId" } else { "SlotID" };
        let members = [
            id_of("OwnerPlayerUId", owner),
            structs("OldOwnerPlayerUIds", "Guid", &[ints(&self.ann)]),
            id_of("LastNickNameModifierPlayerUid", self.ann),
            inner(slot, &[container("ContainerId", place)]),
            container(
                if self.generation == Early { "EquipItemContainerId" } else { "ItemContainerId" },
                place + 0x10,
            ),
        ];
        inner("SaveParameter", &members)
    }

    fn characters(self) -> Vec<u8> {
        let entry = |key: Vec<u8>, parameters: Vec<u8>| {
            [key, list(&[self.generation.raw_data(&[], &[body(&[parameters]), ints(&GUILD)])])].concat()
        };
        let player = |id, instance, name, level: &[Vec<u8>]| {
            let members = [text("NickName", name), tag("IsPlayer", "Bool", &[1], &[]), level.concat()];
            entry(tagged_handle(id, instance), inner("SaveParameter", &members))
        };
        let pal = |instance, owner, place| {
            entry(tagged_handle(self.pals_under, instance), self.parameters(owner, place))
        };
        let workers_owner = if self.generation == Early { self.ann_or(self.bob) } else { NOBODY };
        let entries = self.with_anns(
            &[player(self.ann, ANN, "Ann", &[int("Level", 12)]), pal(ANNS_PAL, self.ann, ANN + 1)],
            &[
                player(self.bob, BOB, "Bob", &[]),
                pal(BOBS_PAL, self.bob, BOB + 1),
                pal(WORKER, workers_owner, BASE_CONTAINER),
                pal(LENT_PAL, self.ann_or(self.bob), BOB + 2),
            ],
        );
        map("CharacterSaveParameterMap", "Struct", "Struct", &entries)
    }

    fn character_containers(self) -> Vec<u8> {
        let entry = |number, pals: &[i32]| {
            let slot = |instance: &i32| {
                list(&[self
                    .generation
                    .raw_data(&[], &[self.pal(*instance), vec![0], self.generation.since(Current, [0])])])
            };
            [
                list(&[guid("ID", number)]),
                list(&[structs("Slots", "PalSlot", &Vec::from_iter(pals.iter().map(slot)))]),
            ]
            .concat()
        };
        let entries = self.with_anns(
            &[entry(ANN + 1, &[ANNS_PAL]), entry(ANN + 2, &[])],
            &[entry(BOB + 1, &[BOBS_PAL]), entry(BOB + 2, &[LENT_PAL]), entry(BASE_CONTAINER, &[WORKER])],
        );
        map("CharacterContainerSaveData", "Struct", "Struct", &entries)
    }

    /// Ann has the dynamic items 0x91 and 0x92, and a copy of Bob's 0x93.
    fn items(self) -> Vec<u8> {
        let generation = self.generation;
        let slot = |item: &i32| match generation {
            Early => list(&[
                inner("ItemId", &[inner("DynamicId", &[guid("LocalIdInCreatedWorld", *item)])]),
                generation.raw_data(&[], &[vec![0; 16]]),
            ]),
            _ => list(&[generation.raw_data(
                &[SLOT_VERSION],
                &[ints(&[0, 1]), string("Shield"), id(0), id(*item), vec![0; 16]],
            )]),
        };
        let entry = |number, items: &[i32]| {
            let raw_data =
                generation.raw_data(&[], &[vec![0; 12], generation.since(Middle, counted(&[string("Ore")]))]);
            let slots = structs("Slots", "PalSlot", &Vec::from_iter(items.iter().map(slot)));
            [list(&[guid("ID", number)]), list(&[slots, raw_data])].concat()
        };
        let item = |number| {
            list(&[generation
                .raw_data(&[], &[id(0), id(number), string("Shield"), generation.zeros(), floats(&[9.0])])])
        };
        let containers = self.with_anns(
            &[entry(ANN + 3, &[0x91, 0x93]), entry(ANN + 4, &[]), entry(ANN + 0x11, &[0x92])],
            &[entry(BOB + 3, &[0x93]), entry(BOB + 4, &[]), entry(BOB + 0x11, &[])],
        );
        let items = self.with_anns(&[item(0x91), item(0x92)], &[item(0x93)]);
        [
            map("ItemContainerSaveData", "Struct", "Struct", &containers),
            structs("DynamicItemSaveData", "PalItem", &items),
        ]
        .concat()
    }

    fn groups(self) -> Vec<u8> {
        let generation = self.generation;
        let members = self.with_anns(
            &[[ints(&self.ann), id(ANN)].concat(), self.pal(ANNS_PAL)],
            &[[ints(&self.bob), id(BOB)].concat(), self.pal(BOBS_PAL), self.pal(WORKER), self.pal(LENT_PAL)],
        );
        let row = |id: Id, online, name, role| {
            [ints(&id), long(online), string(name), generation.since(Current, [role])].concat()
        };
        let bobs_role = if self.is_without_ann { 1 } else { 3 };
        let players =
            self.with_anns(&[row(self.ann, 900, "Ann", 1)], &[row(self.bob, 500, "Bob", bobs_role)]);
        let marker = [id(0x53), doubles(&[1.0, 2.0, 3.0]), ints(&[4]), ints(&self.ann_or(NOBODY))].concat();
        let admin = self.ann_or(self.bob);
        let parts = [
            [ints(&GUILD), string(&hex(admin)), counted(&members), vec![0], generation.zeros()].concat(),
            [counted(&[id(0x61)]), generation.since(Current, ints(&[0])), ints(&[2, 0]), string("Farmers")]
                .concat(),
            generation.since(Middle, ints(&self.ann_or(NOBODY))),
            generation.since(Current, [counted(&[marker]), ints(&[0, 0])].concat()),
            [ints(&admin), counted(&players), generation.since(Current, ints(&[0]))].concat(),
        ];
        let [a, b, c, d] = GUILD_VERSION;
        let raw_data =
            generation.raw_data(&[[a, b, c, d, if generation == Current { 4 } else { 1 }]], &parts);
        let guild = [ints(&GUILD), list(&[enumerator("GroupType", "EPalGroupType", "Guild"), raw_data])];
        let wild = generation.raw_data(&[], &[id(0x52), ints(&[0]), counted(&[self.pal(0x19)])]);
        let neutral = [id(0x52), list(&[enumerator("GroupType", "EPalGroupType", "Neutral"), wild])];
        map("GroupSaveDataMap", "Struct", "Struct", &[guild.concat(), neutral.concat()])
    }

    fn objects(self) -> Vec<u8> {
        let generation = self.generation;
        let ann = ints(&self.ann_or(NOBODY));
        let built = generation.model(GUILD, NOBODY, self.ann_or(self.bob));
        let wild = generation.model(NOBODY, [0x55, 0, 0, 0], HOST);
        let object =
            |name, gates: &[Gate], parts: &[Vec<u8>]| generation.object(name, &built, gates, parts, &[]);
        let attempts = self.with_anns(
            &[[ints(&self.ann), ints(&[2, 1])].concat()],
            &[[ints(&self.bob), ints(&[0, 1])].concat()],
        );
        let lock = generation.module("PasswordLock", &[vec![1], string("1234"), counted(&attempts)]);
        let dropped = [
            id(0x56),
            generation.since(Current, long(5)),
            generation.zeros(),
            ann.clone(),
            generation.since(Current, ints(&[1])),
        ];
        let mut objects = vec![
            generation.object("TreasureBox", &wild, &[], &[vec![2]], &[]),
            generation.object("ItemChest_02", &built, &[], &[generation.since(Middle, &ann)], &[lock]),
            object("WallSignboard", &[], &[string("Keep out"), generation.since(Middle, &ann)]),
            object("DeathPenaltyChest", &[], &[ann.clone(), generation.since(Middle, long(6))]),
            object("DroppedCharacter", &[], &dropped),
        ];
        if generation == Current {
            let stack = [string("Ore"), id(0), id(0), ints(&[3])].concat();
            let team = counted(&self.with_anns(&[self.pal(ANNS_PAL)], &[self.pal(BOBS_PAL)]));
            objects.extend([
                object("Expedition", &[], &[string("Desert"), team, vec![1], long(7)]),
                object(
                    "ItemBooth",
                    &[],
                    &[id(0x57), counted(&[[stack.clone(), stack, ann.clone()].concat()]), ann.clone()],
                ),
                object("PalEgg_Fire", &[PICK], &[ints(&[0]), ann]),
            ]);
        }
        structs("MapObjectSaveData", "PalMapObjectSaveData", &objects)
    }

    fn base_and_work(self) -> Vec<u8> {
        let generation = self.generation;
        let director = generation.raw_data(&[], &[id(0x61), vec![0; 82], id(BASE_CONTAINER)]);
        let base = [id(0x61), list(&[inner("WorkerDirector", &[director])])].concat();
        let assigned = |number, instance| {
            [
                ints(&[number]),
                list(&[generation.raw_data(
                    &[],
                    &[id(0x82), ints(&[0]), vec![1], self.pal(instance), vec![2], ints(&[0])],
                )]),
            ]
            .concat()
        };
        let work = generation.work(
            "Repair",
            &[vec![2], id(0x72)],
            &self.with_anns(&[assigned(0, ANNS_PAL)], &[assigned(1, WORKER)]),
        );
        [
            map("BaseCampSaveData", "Struct", "Struct", &[base]),
            structs("WorkSaveData", "PalWorkSaveData", &[work]),
        ]
        .concat()
    }

    fn level(self) -> Vec<u8> {
        let times =
            self.with_anns(&[[ints(&self.ann), long(1)].concat()], &[[ints(&self.bob), long(2)].concat()]);
        let locker = counted(&self.with_anns(
            &[tagged_handle(self.pals_under, STORED_PAL)],
            &[tagged_handle(self.pals_under, 0x16)],
        ));
        level(&[
            self.characters(),
            self.objects(),
            self.base_and_work(),
            self.items(),
            self.character_containers(),
            self.groups(),
            inner("GameTimeSaveData", &[tag("RealDateTimeTicks", "Int64", &[], &long(500 + 36_000_000_000))]),
            inner("RecoverParty", &[map("PlayerLastUsedTimes", "Struct", "Int64", &times)]),
            inner(
                "Dungeon",
                &[structs(
                    "ReceivedBonusExpPlayerIds",
                    "Guid",
                    &self.with_anns(&[ints(&self.ann)], &[ints(&self.bob)]),
                )],
            ),
            inner("StoredParameterInfo", &[id_of("LostPlayerUId", self.ann_or(NOBODY))]),
            tag(
                "InLockerCharacterInstanceIDArray",
                "Set",
                &string("StructProperty"),
                &[ints(&[0]), locker].concat(),
            ),
        ])
    }
}
