use super::{assert_holds, folder_of, job, refused, server};
use gvas_codec::palworld::Generation::Current;
use gvas_codec::palworld::server::{Part, Server, household, player};
use gvas_codec::palworld::{GENERATIONS, NOBODY, hex};

#[test]
fn a_guild_goes_with_its_players_its_bases_and_what_they_built_elsewhere() {
    for generation in GENERATIONS {
        for (guild, rest) in [(1, 3..=4), (3, 1..=2)] {
            let folder = folder_of(&server(generation));
            let account = job(&folder, &format!("delete W --guild {}", hex(Part::Guild.of(guild))));
            assert!(account.contains(&format!("(G{guild}) is deleted")), "{account}");
            assert_holds(&folder, &Server::with_players(generation, rest));
        }
    }
}

#[test]
fn a_base_goes_with_its_buildings_and_workers_and_the_guild_stays() {
    use Part::*;
    for generation in GENERATIONS {
        let mut world = server(generation);
        let folder = folder_of(&world);
        job(&folder, &format!("delete W --base {}", hex(Base.of(3))));

        let parts = [Base, PalBox, Chest, ChestItems, ChestSword, Station, Workers, Worker, Work];
        world.remove(&parts.map(|part| part.of(3)));
        let guild = &mut world.guilds[1];
        guild.bases.clear();
        guild.pal_boxes.clear();
        guild.members.remove(0);
        world.object(Campfire.of(3)).neighbours.clear();
        world.character(SecondBoxPal.of(3)).expedition = None;
        assert_holds(&folder, &world);
    }
}

#[test]
fn those_who_were_away_so_long_go_and_so_does_a_guild_that_has_no_others() {
    for generation in GENERATIONS {
        let folder = folder_of(&server(generation));
        assert!(job(&folder, "delete W --offline-for 41d").contains("nobody is deleted"));
        assert_holds(&folder, &server(generation));

        // The second player has been away for exactly twenty days.
        assert!(job(&folder, "delete W --offline-for 480h").contains("(P2) is deleted, after 20 d 0 h away"));
        let mut world = Server::with_players(generation, 1..=2);
        world.remove(&household(2));
        world.guilds[0].players.truncate(1);
        world.guilds[0].members.truncate(5);
        world.object(Part::Campfire.of(2)).builder = NOBODY;
        assert_holds(&folder, &world);
    }
}

#[test]
fn a_pal_of_a_guild_that_goes_stays_with_the_player_who_keeps_it() {
    let mut world = server(Current);
    let guest = (NOBODY, Part::BoxPal.of(4));
    world.pals(Part::Box.of(4)).slots.remove(0);
    world.pals(Part::Box.of(2)).slots.push((5, guest));
    world.character(guest.1).slot = (Part::Box.of(2), 5);
    let folder = folder_of(&world);
    job(&folder, "delete W --guild G3");

    let mut expected = Server::with_players(Current, 1..=2);
    let mut pal = world.character(guest.1).clone();
    (pal.guild, pal.owner) = (Part::Guild.of(1), Some(player(2)));
    expected.characters.push(pal);
    expected.item_containers.push(world.items(Part::PalItems.of(4)).clone());
    expected.dynamic_items.push((Part::Saddle.of(4), "Saddle"));
    expected.pals(Part::Box.of(2)).slots.push((5, guest));
    expected.guilds[0].members.push(guest);
    assert_holds(&folder, &expected);
}

#[test]
fn what_is_not_there_or_not_a_time_is_refused() {
    let folder = folder_of(&server(Current));
    refused(&folder, "delete W --guild G2", &["(G1)", "(G3)"]);
    refused(&folder, &format!("delete W P2 --base {}", hex(Part::Guild.of(1))), &[&hex(Part::Base.of(1))]);
    refused(&folder, "delete W --offline-for 30", &["such as 2w, 30d or 12h"]);
    refused(&folder, "delete W --offline-for=-3d", &["such as 2w, 30d or 12h"]);
    refused(&folder, "delete W --offline-for 6m", &["months or minutes"]);
    refused(&folder, "delete W", &["--guild"]);
}
