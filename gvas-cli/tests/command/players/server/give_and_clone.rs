use super::{assert_holds, folder_of, job, last_ids, refused, server};
use gvas_codec::palworld::Generation::{Current, Early};
use gvas_codec::palworld::server::{Character, ItemContainer, Part, player};
use gvas_codec::palworld::{GENERATIONS, NOBODY, hex};

#[test]
fn items_that_stack_fill_the_first_free_slots() {
    for generation in GENERATIONS {
        let mut world = server(generation);
        let folder = folder_of(&world);
        folder.run("palworld give W P2 wood 10000 --no-backup").fails(0, &["largest stack of Wood is 30"]);
        let bag = &mut world.items(Part::Bag.of(2)).slots;
        bag.insert(1, (1, "Wood", 9999, NOBODY));
        bag.push((3, "Wood", 1, NOBODY));
        assert_holds(&folder, &world);

        refused(&folder, "give W P2 Wood 10000", &["needs 2 slots, and 1 are free"]);
        job(&folder, "give W P2 Wood 5");
        refused(&folder, "give W P2 Wood --force", &["(P2) is full"]);
    }
}

#[test]
fn a_larger_stack_in_the_world_outranks_the_usual_limit() {
    let mut world = server(Current);
    let folder = folder_of(&world);
    job(&folder, "give W P1 Stone 12000");
    world.items(Part::Bag.of(1)).slots.insert(1, (1, "Stone", 12_000, NOBODY));
    assert_holds(&folder, &world);
}

#[test]
fn each_weapon_gets_a_slot_and_a_dynamic_item_of_its_own() {
    for generation in GENERATIONS {
        let mut world = server(generation);
        let folder = folder_of(&world);
        job(&folder, "give W P4 Bow 2");
        let [first, second] = last_ids(&folder, "DynamicItemSaveData[*].RawData.local_id");
        assert_ne!(first, second);
        let bag = &mut world.items(Part::Bag.of(4)).slots;
        bag.insert(1, (1, "Bow", 1, first));
        bag.push((3, "Bow", 1, second));
        world.dynamic_items.extend([(first, "Bow"), (second, "Bow")]);
        assert_holds(&folder, &world);
    }
}

#[test]
fn an_item_without_a_pattern_needs_force_and_gets_the_nearest_ids() {
    let mut world = server(Current);
    let folder = folder_of(&world);
    refused(&folder, "give W P1 Swort", &["the nearest that it has are \"Sword\", ", "--force"]);
    refused(&folder, "give W P1 Wood 0", &["nothing"]);
    folder.run("palworld give W P1 Ingot 3 --force --no-backup").fails(0, &["it is a guess"]);
    world.items(Part::Bag.of(1)).slots.insert(1, (1, "Ingot", 3, NOBODY));
    assert_holds(&folder, &world);
}

#[test]
fn a_clone_has_its_own_ids_items_and_slot_and_the_receivers_guild() {
    for generation in GENERATIONS {
        let mut world = server(generation);
        let folder = folder_of(&world);
        job(&folder, &format!("clone W {} --to P4", hex(Part::BoxPal.of(1))));

        let [pal] = last_ids(&folder, "CharacterSaveParameterMap[*].key.InstanceId");
        let [items] = last_ids(&folder, "ItemContainerSaveData[*].key.ID");
        let [saddle] = last_ids(&folder, "DynamicItemSaveData[*].RawData.local_id");
        let key = (NOBODY, pal);
        world.characters.push(Character {
            key,
            guild: Part::Guild.of(3),
            owner: Some(player(4)),
            slot: (Part::Box.of(4), 1),
            items: Some(items),
            ..Character::default()
        });
        world.pals(Part::Box.of(4)).slots.insert(1, (1, key));
        world.guilds[1].members.push(key);
        let slots = vec![(0, "Saddle", 1, saddle)];
        world.item_containers.push(ItemContainer { id: items, guild: NOBODY, capacity: 1, slots });
        world.dynamic_items.push((saddle, "Saddle"));
        assert_holds(&folder, &world);
        folder.run("palworld check W").ok();
    }
}

#[test]
fn a_clone_goes_to_the_owner_and_is_on_no_expedition() {
    let mut world = server(Current);
    let folder = folder_of(&world);
    job(&folder, &format!("clone W {}", &hex(Part::SecondBoxPal.of(1))[..8]));
    let [pal] = last_ids(&folder, "CharacterSaveParameterMap[*].key.InstanceId");
    let (key, original) = ((NOBODY, pal), world.character(Part::SecondBoxPal.of(1)).clone());
    world.characters.push(Character { key, slot: (Part::Box.of(1), 1), expedition: None, ..original });
    world.pals(Part::Box.of(1)).slots.insert(1, (1, key));
    world.guilds[0].members.push(key);
    assert_holds(&folder, &world);

    refused(&folder, &format!("clone W {}", hex(Part::Worker.of(1))), &["no owner"]);
    refused(&folder, &format!("clone W {}", hex(Part::Body.of(1))), &["no pal"]);
}

#[test]
fn a_full_box_is_refused() {
    for generation in [Early, Current] {
        let folder = folder_of(&server(generation));
        let line = format!("clone W {}", hex(Part::PartyPal.of(2)));
        (0..4).for_each(|_| _ = job(&folder, &line));
        refused(&folder, &format!("{line} --force"), &["(P2) is full"]);
    }
}
