use super::{folder_of, job, refused, rows, server};
use gvas_codec::palworld::Generation::{Current, Early};
use gvas_codec::palworld::server::{DAY, Part, player};
use gvas_codec::palworld::{GENERATIONS, hex};
use serde_json::json;

#[test]
fn guilds_bases_and_pals_are_listed_with_what_they_belong_to() {
    for generation in GENERATIONS {
        let world = server(generation);
        let folder = folder_of(&world);
        let [guild, base] = [Part::Guild, Part::Base].map(|part| hex(part.of(3)));
        let [third, fourth] = [3, 4].map(|number| hex(player(number)));
        assert_eq!(
            rows(&folder, "guilds W")[1],
            json!({
                "id": guild, "name": "G3", "level": 5, "players": 2, "bases": 1, "pals": 7,
                "last_online": world.now - 30 * DAY, "offline_seconds": 30 * 24 * 3600,
                "admin_id": third, "player_ids": [third, fourth], "base_ids": [base],
            })
        );
        let objects = if generation == Current { 3 } else { 2 };
        assert_eq!(
            folder.run("palworld bases W --csv").ok().lines().nth(2).unwrap(),
            format!("{base},G3,100,-200,30,{objects},1,{guild}")
        );

        let pals = rows(&folder, "pals W P3");
        let places = Vec::from_iter(pals.iter().map(|pal| pal["place"].as_str().unwrap()));
        // Only in an early world does a worker have an owner.
        assert_eq!(places, ["base", "party", "box", "box"][usize::from(generation != Early)..]);
        assert_eq!(
            rows(&folder, "pals W")[7],
            json!({
                "id": hex(Part::Worker.of(3)), "species": "Sheep", "name": null, "level": 9, "place": "base",
                "owner_id": (generation == Early).then_some(&third), "guild_id": guild, "base_id": base,
                "container_id": hex(Part::Workers.of(3)),
            })
        );
        assert_eq!(rows(&folder, "players W")[3]["guild_id"], guild);
    }
}

#[test]
fn a_player_is_named_by_either_id_of_a_steam_account() {
    const ACCOUNT: &str = "76561190000000001";
    let folder = folder_of(&server(Current));
    refused(&folder, &format!("give W {ACCOUNT} Wood"), &[ACCOUNT]);

    folder.run(&format!("palworld move W P2 {ACCOUNT}")).fails(0, &["a guess", "0B389C37"]);
    assert_eq!(rows(&folder, "players W")[1]["id"], "D775665B000000000000000000000000");
    assert!(job(&folder, &format!("give W {ACCOUNT} Wood")).contains("(P2) gets 1 of Wood"));

    job(&folder, "move W D775665B 0B389C37000000000000000000000000");
    assert!(job(&folder, &format!("delete W {ACCOUNT}")).contains("(P2) is deleted"));
}

#[test]
fn a_level_of_another_name_is_listed_and_checked_alone_and_not_changed() {
    let folder = folder_of(&server(Current));
    folder.write("W/Level.sav.bak", &folder.read("W/Level.sav"));
    assert_eq!(rows(&folder, "guilds W/Level.sav.bak").len(), 2);
    folder.run("palworld check W/Level.sav.bak").fails(0, &["are not checked"]);
    refused(&folder, "delete W/Level.sav.bak --guild G1", &["give the folder"]);
}
