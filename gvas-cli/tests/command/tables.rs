//! `get` for people and for spreadsheets, selection by content, and `show --sizes`.

use crate::common::Folder;
use gvas_codec::bytes::*;

/// Bob omits his level, as a game does with a default.
fn players() -> Folder {
    let home = |x| structure("Home", "Home", &list(&[int("X", x)]));
    let rows = [
        list(&[text("Name", "Ada"), int("Level", 9), home(-4)]),
        list(&[text("Name", "Bob, \"B\""), home(2)]),
        list(&[text("Name", "=1+1"), int("Level", 5), home(7)]),
    ];
    let tags = array("Tags", "Str", &[string("Boss"), string("Calm")]);
    Folder::with(&save(&[structs("Players", "Player", &rows), tags, text("Note", "a\nb\x1b[2J")]))
}

#[test]
fn fields_make_a_row_for_each_match() {
    let table = players().run("get a.sav Players[*] --fields Name,Level,Home.X").ok();
    assert_eq!(table, "Name\tLevel\tHome.X\nAda\t9\t-4\nBob, \"B\"\t\t2\n=1+1\t5\t7\n");
    let with_paths = players().run("get a.sav Players[0] --fields Level --paths").ok();
    assert_eq!(with_paths, "path\tLevel\nPlayers[0]\t9\n");
}

#[test]
fn csv_keeps_a_formula_as_text_and_a_negative_number_as_a_number() {
    let csv = players().run("get a.sav Players[*] --fields Name,Level,Home.X --csv").ok();
    assert_eq!(csv, "Name,Level,Home.X\nAda,9,-4\n\"Bob, \"\"B\"\"\",,2\n'=1+1,5,7\n");

    let rows = ["+A1", "-A1", "@SUM(A1)", " =A1"].map(|name| list(&[text("Name", name)]));
    let csv = Folder::with(&save(&[structs("L", "Row", &rows)])).run("get a.sav L[*] --fields Name --csv");
    assert_eq!(csv.ok(), "Name\n'+A1\n'-A1\n'@SUM(A1)\n' =A1\n");
}

#[test]
fn a_table_that_cannot_be_made_says_why() {
    let folder = players();
    folder.run("get a.sav Players[*] --csv").fails(2, &["--fields"]);
    folder.run("get a.sav Players[*] --fields Name,").fails(2, &["a field has no name"]);
    folder.run("get a.sav Players[*] --fields Name --raw").fails(2, &["--raw"]);
    folder.run("get a.sav Player[*] --fields Name").fails(1, &["a.sav", "Players"]);
    folder
        .run("get a.sav Players[*] --fields Name,Levle")
        .fails(0, &["no match of `Players[*]` has `Levle`"]);
}

#[test]
fn text_has_no_quotes_and_cannot_act_on_a_terminal() {
    let folder = players();
    assert_eq!(folder.get("Players[1].Name --text"), "Bob, \"B\"");
    assert_eq!(folder.get("Players[0].Level --text"), "9");
    let note = folder.get("Note --text");
    assert!(note.starts_with('a') && !note.contains(['\n', '\x1b']), "{note:?}");
    folder.run("get a.sav Note --text").fails(0, &["`set` would not take this back"]);
    folder.run("get a.sav Note --text --raw").fails(2, &["--raw"]);
}

#[test]
fn a_large_number_has_no_quotes_as_text() {
    let folder = Folder::with(&save(&[tag("Id", "Int64", &[], &i64::MIN.to_le_bytes())]));
    assert_eq!(folder.get("Id --text"), "-9223372036854775808");
}

#[test]
fn an_output_file_gets_the_exact_text_and_an_older_one_is_kept() {
    let folder = players();
    assert_eq!(folder.run("get a.sav Note --text -o out.txt").ok(), "");
    assert_eq!(folder.read("out.txt"), b"a\nb\x1b[2J\n");
    folder.run("get a.sav Tags -o out.txt").ok();
    assert_eq!(folder.read("out.txt"), b"[\"Boss\",\"Calm\"]\n");
    folder.run("get a.sav Tags[0] -o out.txt --no-backup").ok();
    assert_eq!(folder.names(""), ["a.sav", "out.txt", "out.txt.bak"]);
    assert_eq!(folder.read("out.txt.bak"), b"a\nb\x1b[2J\n");
}

#[test]
fn an_output_file_is_never_the_save_and_is_left_alone_by_a_miss() {
    let folder = players();
    let before = folder.read("a.sav");
    folder.write("b.sav", &save(&[]));
    folder.write("out.txt", b"mine");
    folder.run("get a.sav Tags -o a.sav").fails(2, &["the output would replace the save itself"]);
    folder.run("diff b.sav a.sav -o a.sav").fails(2, &["the output would replace the save itself"]);
    folder.run("get a.sav Nothing -o out.txt").fails(1, &["Nothing"]);
    folder.run("get a.sav Tags --no-backup").fails(2, &["--output"]);
    assert_eq!((folder.read("a.sav"), folder.read("out.txt")), (before, b"mine".to_vec()));
}

#[test]
fn conditions_pick_by_content() {
    let folder = players();
    for (conditions, homes) in [
        ("[Level>5]", "-4"),
        ("[Level>=5]", "-4\n7"),
        ("[Level<9]", "7"),
        ("[Level<=9]", "-4\n7"),
        ("[Level!=9]", "2\n7"),
        ("[Name!='Ada']", "2\n7"),
        ("[Name='Ada']", "-4"),
        ("[Home.X<0.5]", "-4"),
        ("[Home.X>0][Level!=5]", "2"),
    ] {
        assert_eq!(folder.get(&format!("Players{conditions}.Home.X")), homes, "{conditions}");
    }
    assert_eq!(gvas!("get", folder.path("a.sav"), "Players[Name != Ada ].Home.X").ok(), "2\n7\n");
    assert_eq!(folder.get("Tags[=Calm] --paths"), "Tags[1]\t\"Calm\"");
}

#[test]
fn a_condition_that_makes_no_sense_picks_nothing() {
    let folder = players();
    let before = folder.read("a.sav");
    folder.run("get a.sav Players[Level>9]").fails(1, &["nothing matches `[Level>9]`"]);
    folder.run("get a.sav Players[Level>many]").fails(2, &["number"]);
    folder.run("remove a.sav Players[Levle!=9] --all").fails(1, &["Levle"]);
    folder.run("remove a.sav Players[Level!=nine] --all").fails(1, &["nothing matches"]);
    folder.run("set a.sav Players[Level>1].Level 1").fails(2, &["--all"]);
    assert_eq!(folder.read("a.sav"), before);
}

#[test]
fn sizes_count_each_value_with_its_tag_and_list_the_largest_first() {
    let (picture, day) = (byte_array("Picture", &[7; 900]), int("Day", 1));
    let world = structure("World", "World", &list(&[day.clone(), picture.clone()]));
    let file = save(&[int("Gold", 1), world.clone()]);
    let folder = Folder::with(&file);
    let sizes = |arguments: &str| -> Vec<(usize, String)> {
        let row = |line: &str| {
            let words: Vec<_> = line.split_whitespace().collect();
            (words[0].parse().unwrap(), words[2..].join(" "))
        };
        folder.run(&format!("show a.sav {arguments}")).ok().lines().map(row).collect()
    };
    let expected = [
        (file.len(), "(the whole save, uncompressed)"),
        (world.len(), "World"),
        (picture.len(), "Picture"),
        (day.len(), "Day"),
        (int("Gold", 1).len(), "Gold"),
    ]
    .map(|(bytes, name)| (bytes, name.to_owned()));
    assert_eq!(sizes("--sizes"), expected);
    assert_eq!(sizes("World --sizes"), expected[1..4]);
    assert_eq!(sizes("--sizes --depth 1").len(), 3);
    folder.run("show a.sav Wrold --sizes").fails(1, &["World"]);
}
