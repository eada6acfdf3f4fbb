//! Each result is compared with the world as it would have been built that way.

use super::{BOB, NEW, assert_holds, files_in, folder_of, world};
use gvas_codec::bytes::*;
use gvas_codec::palworld::Generation::{Current, Early};
use gvas_codec::palworld::hex;
use gvas_codec::palworld::world::{GUILD, World};
use gvas_codec::palworld::{GENERATIONS, HOST, NOBODY, level};

#[test]
fn players_are_listed_as_a_table_as_json_and_as_csv() {
    let folder = folder_of(world(Current));
    std::fs::remove_file(folder.path(&format!("W/Players/{}.sav", hex(BOB)))).unwrap();
    let guild = hex(GUILD);
    assert_eq!(
        folder.run("palworld players W --csv").ok(),
        format!(
            "id,name,level,guild,pals,last_online,guild_id\n{},Ann,12,Farmers,2,900,{guild}\n{},Bob,1,Farmers,1,500,{guild}\n",
            hex(HOST),
            hex(BOB)
        )
    );
    let json = folder.run("palworld players W --json").ok();
    let bob = r#""name":"Bob","level":1,"guild":"Farmers","pals":1,"last_online":500,"offline_seconds":3600,"has_file":false}"#;
    assert!(json.lines().nth(1).unwrap().ends_with(bob), "{json}");
    let table = folder.run("palworld players W").ok();
    assert!(
        table.ends_with(&format!("Bob   1      Farmers  1     1 h 0 min before the save   {guild}\n")),
        "{table}"
    );
}

const ANNS_NAME: &str = "worldSaveData.CharacterSaveParameterMap[0].value.RawData.SaveParameter.NickName";

#[test]
fn a_name_stays_text_in_every_list() {
    let folder = folder_of(world(Early));
    folder.run(&format!("set W/Level.sav {ANNS_NAME} =cmd,\u{1b}[2J\n")).ok();
    assert!(folder.run("palworld players W --csv").ok().contains(",\"'=cmd,"));
    for (format, lines) in [("", 3), (" --csv", 3), (" --json", 2)] {
        let list = folder.run(&format!("palworld players W{format}")).ok();
        assert!(!list.contains('\u{1b}') && list.lines().count() == lines, "{list}");
    }
}

#[test]
fn an_unknown_or_ambiguous_player_gets_the_candidates() {
    let folder = folder_of(world(Early));
    folder.run("palworld delete W Bbo").fails(2, &[&format!("has {} (Bob), {} (Ann)", hex(BOB), hex(HOST))]);
    folder.run(&format!("set W/Level.sav {ANNS_NAME} Bob")).ok();
    folder.run("palworld delete W bob").fails(2, &["several", &hex(BOB), &hex(HOST)]);
    folder.run("palworld delete W 00000b0b-0000-0000-0000-000000000000 --dry-run --force").ok();
    assert_eq!(folder.run("palworld players W/Level.sav").ok(), folder.run("palworld players W").ok());
    folder.run("palworld players W/Players").fails(2, &["no Level.sav"]);
}

#[test]
fn a_move_of_the_host_changes_every_reference_and_gives_the_pals_the_servers_convention() {
    for before in GENERATIONS.map(world) {
        let folder = folder_of(before);
        let account = folder.run(&format!("palworld move W Ann {} --no-backup", hex(NEW))).ok();
        assert!(account.contains("only the default") && !account.contains("undecoded"), "{account}");
        assert_holds(&folder, World { ann: NEW, pals_under: NOBODY, ..before });

        folder.run(&format!("palworld move W Bob {} --no-backup", hex(HOST))).ok();
        assert_holds(&folder, World { ann: NEW, bob: HOST, pals_under: NOBODY, ..before });
    }
}

#[test]
fn an_id_in_use_needs_a_swap() {
    for before in GENERATIONS.map(world) {
        let folder = folder_of(before);
        let line = format!("palworld move W {} {} --no-backup", hex(HOST), hex(BOB));
        folder.run(&line).fails(2, &["(Bob)", "--swap"]);
        folder.run(&format!("palworld move W Ann {} --swap", hex(HOST))).fails(2, &["already"]);
        folder.run(&format!("palworld move W Ann {}", hex(NOBODY))).fails(2, &["nobody"]);
        folder.run(&format!("{line} --swap")).ok();
        assert_holds(&folder, World { ann: BOB, bob: HOST, pals_under: NOBODY, ..before });
        folder.run(&format!("{line} --swap")).ok();
        assert_holds(&folder, World { pals_under: NOBODY, ..before });
    }
}

#[test]
fn a_delete_takes_what_only_the_player_owns_and_passes_the_guild_on() {
    for host in GENERATIONS.map(world) {
        for before in [host, World { ann: NEW, bob: HOST, ..host }] {
            let folder = folder_of(before);
            assert!(folder.run("palworld delete W Ann --no-backup").ok().contains("(Bob) becomes the admin"));
            assert_holds(&folder, World { is_without_ann: true, ..before });
        }
    }
}

#[test]
fn the_last_member_of_a_guild_goes_only_by_force() {
    let alone = World { is_without_ann: true, ..world(Early) };
    let folder = folder_of(alone);
    folder
        .run("palworld delete W Bob")
        .fails(2, &["\"Farmers\" with no players (bases 1, map objects 4, pals 1)", "--force"]);
    assert_holds(&folder, alone);

    assert!(folder.run("palworld delete W Bob --force --no-backup").ok().contains("left behind"));
    assert_eq!(files_in(&folder).len(), 1);
    assert_eq!(folder.run("palworld players W --json").ok(), "");
    assert_eq!(folder.run("find W/Level.sav 00000b0b-").code, 1);
}

#[test]
fn a_player_without_a_file_is_moved_and_deleted() {
    let before = World { bob: NEW, ..world(Current) };
    let folder = folder_of(before);
    std::fs::remove_file(folder.path(&format!("W/Players/{}.sav", hex(HOST)))).unwrap();
    assert!(folder.run(&format!("palworld move W Ann {}", hex(BOB))).ok().contains("has no file"));
    assert_eq!(folder.read("W/Level.sav"), World { ann: BOB, pals_under: NOBODY, ..before }.files()[0].1);

    assert!(folder.run("palworld delete W Ann").ok().contains("a guess"));
    let keys = folder.run("get W/Level.sav worldSaveData.CharacterSaveParameterMap[*].key.InstanceId").ok();
    assert_eq!(Vec::from_iter(keys.lines().map(|key| &key[6..9])), ["200", "012", "013", "014"]);
}

#[test]
fn an_id_in_bytes_that_are_not_decoded_is_left_and_reported() {
    let folder = folder_of(world(Early));
    let booth = Early.object("PalBooth", &Early.model(NOBODY, NOBODY, NOBODY), &[], &[ints(&BOB)], &[]);
    let file = level(&[structs("MapObjectSaveData", "PalMapObjectSaveData", &[booth])]);
    folder.write("W/Level.sav", &file);
    let left = format!(
        "Level.sav: 1 of {} left in undecoded bytes at worldSaveData.MapObjectSaveData[*].ConcreteModel.RawData.tail",
        hex(BOB)
    );
    assert!(folder.run(&format!("palworld delete W {} --dry-run", hex(BOB))).ok().contains(&left));
    assert!(folder.run(&format!("palworld move W {} {}", hex(BOB), hex(NEW))).ok().contains(&left));
    assert_eq!(folder.read("W/Level.sav"), file);
}

#[test]
fn replace_warns_of_the_hosts_id() {
    let folder = folder_of(world(Early));
    let warnings = |old| {
        folder
            .run(&format!("replace W --guid {} {} --dry-run", hex(old), hex(NEW)))
            .stderr
            .matches("palworld move")
            .count()
    };
    assert_eq!([warnings(HOST), warnings(BOB)], [1, 0]);
}

#[test]
fn the_bytes_of_an_array_are_set_with_no_decode() {
    let folder = folder_of(world(Early));
    let record = "worldSaveData.MapObjectSaveData[0].ConcreteModel.RawData";
    folder.run(&format!("set W/Level.sav {record}[32] 4")).fails(1, &["grade"]);
    folder.run(&format!("set W/Level.sav {record}[32] 4 --no-decode")).ok();
    assert_eq!(folder.run(&format!("get W/Level.sav {record}.grade")).ok(), "4\n");
}

#[test]
fn a_copy_of_a_players_file_owns_nothing() {
    let folder = folder_of(world(Current));
    let anns = folder.read(&format!("W/Players/{}.sav", hex(HOST)));
    folder.write(&format!("W/Players/{}.sav", hex(NEW)), &anns);
    folder.run(&format!("palworld delete W {} --no-backup", hex(NEW))).ok();
    assert_holds(&folder, world(Current));

    let stray = format!("W/{}.sav", hex(HOST));
    folder.write(&stray, &anns);
    folder.run("palworld delete W Ann --no-backup").ok();
    assert_eq!(folder.read(&stray), anns);
}

#[test]
fn a_pal_in_anothers_storage_becomes_theirs() {
    let folder = folder_of(world(Current));
    let [anns, bobs] = [HOST, BOB].map(|id| format!("W/Players/{}_dps.sav", hex(id)));
    for (file, owner) in [(anns, BOB), (bobs, HOST)] {
        folder
            .run(&format!(
                "set {file} SaveParameterArray[0].SaveParameter.OwnerPlayerUId {} --no-backup",
                hex(owner)
            ))
            .ok();
    }
    folder.run("palworld delete W Ann").fails(2, &["pals of other players", "--force"]);
    assert!(
        folder.run("palworld delete W Ann --no-backup --force").ok().contains("other players' pals in it: 1")
    );
    assert_holds(&folder, World { is_without_ann: true, ..world(Current) });
}

#[test]
fn a_guild_that_no_layout_fits_stops_both_jobs() {
    let folder = folder_of(world(Early));
    folder.write("guild", &[vec![0xFF; 21], ints(&BOB)].concat());
    folder.run("set W/Level.sav worldSaveData.GroupSaveDataMap[0].value.RawData --from-file guild").ok();
    folder.run("palworld delete W Bob").fails(2, &["GroupSaveDataMap", "no layout fits"]);
    folder.run(&format!("palworld move W Bob {}", hex(NEW))).fails(2, &["no layout fits"]);
}

#[test]
#[cfg(target_os = "linux")]
fn two_names_that_differ_only_in_case_are_refused() {
    for twin in
        ["LEVEL.sav".to_owned(), "players/a".to_owned(), format!("Players/{}.sav", hex(BOB).to_lowercase())]
    {
        let folder = folder_of(world(Early));
        folder.write(&format!("W/{twin}"), b"");
        folder.run("palworld delete W Ann").fails(2, &["another case"]);
    }
}

#[test]
fn the_quick_list_has_the_players_of_the_whole_world() {
    use gvas_runtime::palworld::{World, list_players};
    let codec = gvas_runtime::Codec::built_in();
    // In an early world, Ann also owns the pal that works at the base.
    for (generation, pals) in [(Early, 3), (Current, 2)] {
        let folder = folder_of(world(generation));
        let players = list_players(folder.path("W"), &codec).unwrap();
        assert_eq!(players, World::open(folder.path("W"), &codec).unwrap().players());
        folder.write("W/Backup.sav", &folder.read("W/Level.sav"));
        let alone = list_players(folder.path("W/Backup.sav"), &codec).unwrap();
        let ann = &alone[0];
        assert_eq!((ann.name.as_deref(), ann.pals, ann.has_a_file), (Some("Ann"), pals, false));
        let error = list_players(folder.path(&format!("W/Players/{}.sav", hex(BOB))), &codec).unwrap_err();
        assert!(error.message().contains("PalWorldSaveGame"), "{error}");
    }
}
