//! The commands on Satisfactory's files, and the recipes of its page.

use crate::common::Folder;
use gvas_codec::games::satisfactory::{Release, audit, configs};

fn save(release: Release) -> Vec<u8> {
    release.seal(&release.body("axe"))
}

#[test]
fn a_folder_has_blueprints_and_their_configs_too() {
    let (folder, release) = (Folder::with(&save(Release::of(46))), Release::of(58));
    folder.write("Hall.sbp", &release.seal_blueprint(&release.blueprint_body("axe")));
    folder.write("Hall.sbpcfg", &configs("A hall")[4]);
    assert!(folder.run("check .").ok().ends_with("3 of 3 saves are exact\n"));
}

#[test]
fn an_object_is_removed_by_its_name_and_a_name_is_replaced_everywhere() {
    let release = Release::of(25);
    let folder = Folder::with(&save(release));
    folder.run("remove a.sav levels[*].objects[name=Persistent_Level:PersistentLevel.Wire]").ok();
    let mut objects = release.objects("axe");
    objects.remove(2);
    assert_eq!(audit(&folder.read("a.sav")), release.body_of(&objects, ""));

    let [old, new] =
        ["Inventory", "Store"].map(|name| format!("Persistent_Level:PersistentLevel.Box.{name}"));
    folder.run(&format!("replace a.sav --text {old} {new}")).ok();
    for path in ["[0].components[0]", "[0].properties.mInventory", "[1].name"] {
        assert_eq!(folder.get(&format!("levels[0].objects{path}")), format!("{new:?}"));
    }
}

#[test]
fn a_property_is_added_to_the_object_that_its_name_picks() {
    let folder = Folder::with(&save(Release::of(46)));
    let path = "levels[*].objects[name=Persistent_Level:PersistentLevel.Wire].properties.mLength";
    folder.run(&format!("set a.sav {path} 7 --type Int")).ok();
    assert_eq!(folder.get(path), "7");
}

#[test]
fn an_object_of_a_later_game_needs_force() {
    let folder = Folder::with(&save(Release::of(51)));
    folder.write("later.sav", &save(Release::of(52)));
    let wire = "levels[*].objects[name=Persistent_Level:PersistentLevel.Wire]";
    folder.run(&format!("copy later.sav {wire} a.sav")).fails(2, &["52 lies inside data of 51", "--force"]);
}

#[test]
fn bytes_after_the_archive_are_reported_where_they_start() {
    let whole = save(Release::of(46));
    let folder = Folder::with(&[&whole[..], &[0; 16]].concat());
    folder.run("check a.sav").fails(2, &[&format!("at byte {:#x}", whole.len())]);
}

#[test]
fn each_command_says_that_a_version_is_newer_than_it_knows() {
    let folder = Folder::with(&save(Release { header: 14, save: 60 }));
    for line in [
        "check a.sav",
        "info a.sav",
        "get a.sav build",
        "show a.sav",
        "to-json a.sav",
        "set a.sav build 200001",
    ] {
        folder.run(line).fails(0, &["SaveCustomVersion 60 is newer", "tried as 58"]);
    }
}

#[test]
fn a_cut_save_is_called_damaged_and_salvage_says_what_to_do() {
    let whole = save(Release::of(46));
    let folder = Folder::with(&whole[..whole.len() - 9]);
    folder.run("check a.sav").fails(2, &["a.sav", "at byte", "damaged"]);
    folder.run("salvage a.sav -o b.sav").fails(2, &["backup"]);
}

#[test]
#[cfg(unix)]
fn the_recipes_of_the_docs_run() {
    let Some(corpus) = gvas_codec::corpus() else { return };
    let folder = Folder::new();
    folder.write(
        "Factory.sav",
        &std::fs::read(corpus.join("../more-samples/satisfactory/Release-46.sav")).unwrap(),
    );
    // The last recipe finds differences.
    let ran = folder.run_the_recipes_of("docs/satisfactory.md");
    let outputs = Vec::from_iter(ran.stdout.split("---\n"));
    let ([players, stack, name, sizes, changes], 1) = (&outputs[..], ran.code) else {
        panic!("{}{}", ran.stdout, ran.stderr)
    };
    assert!(players.contains("Player1xxx\t") && players.contains("Desc_Shroom_C\t3\n"), "{players}");
    assert!(stack.contains("NumItems: 3 -> 100") && stack.contains("Desc_IronPlate_C"), "{stack}");
    assert_eq!(name.matches("\"Release\" -> \"Second Try\"").count(), 3);
    assert!(sizes.lines().next().unwrap().ends_with("levels[671].objects"), "{sizes}");
    assert_eq!(changes.lines().count(), 5, "{changes}");
    audit(&folder.read("Factory.sav"));
}
