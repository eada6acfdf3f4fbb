//! Each kind of problem is named, and `--fix` gives the sound world back where there is one right answer.

use super::{assert_holds, files_in, folder_of, rows, server};
use crate::common::Folder;
use gvas_codec::palworld::Generation::{Current, Early};
use gvas_codec::palworld::server::Part::*;
use gvas_codec::palworld::server::{Server, player};
use gvas_codec::palworld::{GENERATIONS, HOST, Id, NOBODY, hex};

const GONE: Id = [9; 4];

/// The problem, the id that it names first, and what causes it.
type Damage = (&'static str, Id, fn(&mut Server));

fn problems(folder: &Folder) -> Vec<(String, String, bool)> {
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    let found = rows(folder, "check W");
    found.iter().map(|row| (text(&row["problem"]), text(&row["ids"][0]), row["fixable"] == true)).collect()
}

#[test]
fn a_sound_world_passes_and_its_leftovers_are_counted_apart() {
    for generation in GENERATIONS {
        let mut world = server(generation);
        world.guilds[0].members.push((NOBODY, GONE));
        let folder = folder_of(&world);
        folder.run("palworld check W").fails(0, &["mentions of what is gone 1", "unused dynamic items 1"]);
        assert_eq!(folder.run("palworld check W --fix").ok(), "");
        assert_holds(&folder, &world);
    }
}

#[test]
fn a_problem_with_one_right_answer_is_named_and_mended() {
    let damages: [Damage; 10] = [
        ("handle_differs", BoxPal.of(2), |world| world.pals(Box.of(2)).slots[0].1.0 = HOST),
        ("handle_differs", Worker.of(3), |world| world.works[1].workers[0].0 = player(1)),
        ("handle_differs", Body.of(1), |world| world.guilds[0].members[1].0 = player(2)),
        ("misplaced_pal", BoxPal.of(2), |world| _ = world.pals(Box.of(2)).slots.remove(0)),
        ("misplaced_pal", BoxPal.of(2), |world| {
            world.pals(Box.of(1)).slots.push((4, (NOBODY, BoxPal.of(2))))
        }),
        ("missing_pal", Party.of(4), |world| world.pals(Party.of(4)).slots.push((1, (NOBODY, GONE)))),
        ("not_in_its_guild", SecondBoxPal.of(2), |world| _ = world.guilds[0].members.pop()),
        ("missing_player", Guild.of(1), |world| world.guilds[0].players.push((GONE, 0, "Ghost".into(), 3))),
        ("missing_base", Guild.of(3), |world| world.guilds[1].bases.push(GONE)),
        ("missing_object", Guild.of(3), |world| world.guilds[1].pal_boxes.push(GONE)),
    ];
    for generation in GENERATIONS {
        for (problem, id, damage) in damages {
            let mut world = server(generation);
            damage(&mut world);
            let folder = folder_of(&world);
            assert_eq!(problems(&folder), [(problem.to_owned(), hex(id), true)], "{generation:?}");
            assert_eq!(folder.run("palworld check W").code, 1);
            let account = folder.run("palworld check W --fix --no-backup").ok();
            assert!(account.starts_with(&format!("mended {problem}: ")), "{account}");
            assert_holds(&folder, &server(generation));
        }
    }
}

#[test]
fn a_problem_without_one_right_answer_is_named_and_left() {
    let damages: [Damage; 16] = [
        ("listed_twice", Base.of(1), |world| world.guilds[1].bases.push(Base.of(1))),
        ("missing_guild", Body.of(2), |world| world.character(Body.of(2)).guild = NOBODY),
        ("not_in_its_guild", SecondBoxPal.of(2), |world| {
            world.guilds[0].members.pop();
            world.character(SecondBoxPal.of(2)).guild = Guild.of(3);
        }),
        ("player_without_file", player(2), |world| world.remove(&[player(2)])),
        ("file_without_player", player(2), |world| world.remove(&[Body.of(2)])),
        ("duplicate_character", Worker.of(1), |world| world.characters.push(world.characters[0].clone())),
        ("duplicate_character", player(1), |world| {
            world.characters.push(world.characters[1].clone());
            world.characters.last_mut().unwrap().key.1 = GONE;
            world.guilds[0].members.push((player(1), GONE));
        }),
        ("duplicate_id", Workers.of(1), |world| world.pal_containers.push(world.pal_containers[0].clone())),
        ("misplaced_pal", BoxPal.of(2), |world| world.character(BoxPal.of(2)).slot.1 = 4),
        ("shared_container", Bag.of(1), |world| world.players[1].inventory[0] = Bag.of(1)),
        ("not_in_its_guild", Base.of(1), |world| world.guilds[0].bases.clear()),
        ("missing_item", Bag.of(3), |world| world.remove(&[Sword.of(3)])),
        ("missing_container", player(3), |world| world.remove(&[Bag.of(3)])),
        ("missing_container", Chest.of(1), |world| world.remove(&[ChestItems.of(1)])),
        ("missing_guild", Worker.of(1), |world| world.character(Worker.of(1)).guild = GONE),
        ("missing_object", Base.of(1), |world| world.bases[0].pal_box = GONE),
    ];
    for generation in GENERATIONS {
        for (problem, id, damage) in damages {
            let mut world = server(generation);
            damage(&mut world);
            let folder = folder_of(&world);
            assert_eq!(problems(&folder), [(problem.to_owned(), hex(id), false)], "{generation:?}");
            let ran = folder.run("palworld check W --fix");
            assert!(ran.code == 1 && ran.stdout.starts_with(&format!("{problem}: ")), "{}", ran.stdout);
            assert_holds(&folder, &world);
        }
    }
}

#[test]
fn a_guild_gets_an_admin_only_if_one_player_can_be_meant() {
    for (generation, is_fixable) in [(Early, false), (Current, true)] {
        let mut world = server(generation);
        world.guilds[0].admin = NOBODY;
        let folder = folder_of(&world);
        assert_eq!(problems(&folder), [("guild_without_admin".to_owned(), hex(Guild.of(1)), is_fixable)]);
        folder.run("palworld check W --fix --no-backup");
        // Only a current guild gives its players roles.
        let expected = if is_fixable { server(generation) } else { world };
        assert_holds(&folder, &expected);
    }
}

#[test]
fn what_a_fix_would_strand_is_left_for_a_delete() {
    let mut world = server(Current);
    world.remove(&[player(2), Body.of(2), PalBox.of(3)]);
    let folder = folder_of(&world);
    assert_eq!(folder.run("palworld check W --fix").stdout.lines().count(), 3);
    assert_holds(&folder, &world);
    folder.run(&format!("palworld delete W P2 --base {}", hex(Base.of(3)))).ok();
    assert_eq!(problems(&folder), []);
    assert_eq!(rows(&folder, "pals W").len(), 10);
}

#[test]
fn slots_at_one_index_or_past_the_end_are_named() {
    for index in [0, 5] {
        let mut world = server(Current);
        world.items(Bag.of(1)).slots.push((index, "Wood", 1, NOBODY));
        assert_eq!(problems(&folder_of(&world)), [("bad_slot_index".to_owned(), hex(Bag.of(1)), false)]);
    }
}

#[test]
fn a_file_that_is_damaged_or_misnamed_is_named() {
    let folder = folder_of(&server(Current));
    let name = |id| format!("W/Players/{}.sav", hex(id));
    let lower_case = format!("W/Players/{}.sav", hex(player(1)).to_lowercase());
    std::fs::rename(folder.path(&name(player(1))), folder.path(&lower_case)).unwrap();
    assert_eq!(problems(&folder), [("misnamed_file".to_owned(), hex(player(1)), true)]);
    folder.run("palworld check W --fix --no-backup").ok();
    assert_holds(&folder, &server(Current));

    folder.write(&name(GONE), &folder.read(&name(player(1))));
    folder.write(&name(player(2)), b"GVAS");
    let before = files_in(&folder);
    assert_eq!(
        problems(&folder),
        [
            ("misnamed_file".to_owned(), hex(GONE), false),
            ("unreadable_file".to_owned(), hex(player(2)), false)
        ]
    );
    assert_eq!(folder.run("palworld check W --fix").code, 1);
    assert!(files_in(&folder) == before);
}

#[test]
fn a_world_that_has_lost_its_host_gets_a_servers_handles() {
    for generation in GENERATIONS {
        let mut world = server(generation);
        world.change_handles(|handle| handle.0 = HOST);
        let folder = folder_of(&world);
        folder.run("palworld check W").fails(0, &["14 pals have the host's id"]);
        folder.run("palworld check W --fix --no-backup").ok();
        assert_holds(&folder, &server(generation));
    }
}
