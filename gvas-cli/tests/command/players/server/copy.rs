use super::{assert_holds, folder_of, job, last_ids, put, refused, rows, server};
use gvas_codec::palworld::Generation::{Current, Early, Middle};
use gvas_codec::palworld::server::{Guild, ItemContainer, Part, Server, household, player};
use gvas_codec::palworld::{GENERATIONS, HOST, Id, NOBODY, hex};

/// Adds the household of the source's player 11, in a new guild with a new chest.
fn with_the_copy(mut world: Server, mut source: Server, [guild, chest]: [Id; 2]) -> Server {
    let own = household(11);
    source.characters.retain(|character| own.contains(&character.key.1));
    for character in &mut source.characters {
        (character.guild, character.expedition) = (guild, None);
    }
    world.guilds.push(Guild {
        id: guild,
        name: "G11".to_owned(),
        level: 1,
        admin: player(11),
        players: vec![(player(11), world.now, "P11".to_owned(), 1)],
        members: source.characters.iter().map(|character| character.key).collect(),
        chest,
        ..Guild::default()
    });
    world.characters.extend(source.characters);
    world.pal_containers.extend(source.pal_containers.into_iter().filter(|one| own.contains(&one.id)));
    world.item_containers.extend(source.item_containers.into_iter().filter(|one| own.contains(&one.id)));
    if world.generation != Early {
        world.item_containers.push(ItemContainer { id: chest, guild, capacity: 2, slots: Vec::new() });
    }
    world.dynamic_items.extend(source.dynamic_items.into_iter().filter(|(id, _)| own.contains(id)));
    world.locker.extend(source.locker.into_iter().filter(|(_, id)| own.contains(id)));
    world.players.push(source.players.remove(0));
    world
}

#[test]
fn a_copy_brings_the_household_and_a_delete_gives_the_first_bytes() {
    for generation in GENERATIONS {
        let (world, source) = (server(generation), Server::with_players(generation, 11..=12));
        let folder = folder_of(&world);
        put(&folder, "S", &source);
        assert!(job(&folder, "copy S P11 W").contains("CharacterSaveParameterMap 4"));

        let [guild] = last_ids(&folder, "GroupSaveDataMap[*].key");
        let [chest] = last_ids(&folder, "ItemContainerSaveData[*].key.ID");
        assert_holds(&folder, &with_the_copy(world.clone(), source.clone(), [guild, chest]));
        assert!(source.files().iter().all(|(name, bytes)| folder.read(&format!("S/{name}")) == *bytes));
        folder.run("palworld check W").ok();

        job(&folder, "delete W P11 --force");
        assert_holds(&folder, &world);
    }
}

#[test]
fn a_copy_within_a_world_gets_ids_of_its_own() {
    for generation in GENERATIONS {
        let world = server(generation);
        let folder = folder_of(&world);
        refused(&folder, "copy W P2 W", &["in use", "(P2)", "--as"]);
        let new = hex(player(9));
        assert!(job(&folder, &format!("copy W P2 W --as {new}")).contains("get new ids"));

        folder.run("palworld check W").ok();
        let pals = rows(&folder, &format!("pals W {new}"));
        assert_eq!(pals.len(), 3);
        assert!(pals.iter().all(|pal| household(2).into_iter().all(|old| pal["id"] != hex(old))));
        assert_eq!(rows(&folder, "guilds W")[2]["name"], "Unnamed Guild");
        job(&folder, &format!("delete W {new} --force"));
        assert_holds(&folder, &world);
    }
}

#[test]
fn the_pals_of_a_co_op_world_get_a_servers_handles() {
    let mut source = Server::with_players(Current, 11..=12);
    let (world, expected) = (server(Current), source.clone());
    source.change_handles(|handle| handle.0 = HOST);
    let folder = folder_of(&world);
    put(&folder, "S", &source);
    job(&folder, "copy S P11 W");
    let [guild] = last_ids(&folder, "GroupSaveDataMap[*].key");
    let [chest] = last_ids(&folder, "ItemContainerSaveData[*].key.ID");
    assert_holds(&folder, &with_the_copy(world, expected, [guild, chest]));
}

#[test]
fn a_copy_between_generations_is_refused_even_with_force() {
    for (from, to, name) in
        [(Early, Current, "early"), (Current, Middle, "current"), (Middle, Early, "middle")]
    {
        let folder = folder_of(&server(to));
        put(&folder, "S", &Server::with_players(from, 11..=12));
        refused(&folder, "copy S P11 W --force", &[&format!("is of the {name} generation")]);
    }
}

#[test]
fn a_copy_does_not_bring_a_problem_along() {
    let mut source = Server::with_players(Current, 11..=12);
    source.remove(&[Part::Sword.of(11)]);
    source.remove(&[player(12)]);
    let folder = folder_of(&server(Current));
    put(&folder, "S", &source);
    refused(&folder, "copy S P11 W", &["missing_item", "check the original", "--force"]);
    refused(&folder, "copy S P12 W --force", &["(P12) has no file"]);
    refused(&folder, &format!("copy S P11 W --as {}", hex(NOBODY)), &["nobody"]);
}
