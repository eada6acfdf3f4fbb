use crate::tables::Schema;
use crate::{render, workspace};
use std::fs;

#[test]
fn generated_code_is_current() {
    let schema = Schema::load(&workspace().join("schema")).unwrap();
    for (path, text) in render::files(&schema) {
        let committed = fs::read_to_string(workspace().join(&path)).unwrap_or_default();
        assert!(committed == text, "{path} is stale: run `cargo regenerate`");
    }
}

const GUID: &str = "guid = '00000001-00000002-00000003-00000004'";

fn load(releases: &str, tables: &[String]) -> Result<Schema, String> {
    let folder = tempfile::tempdir().unwrap();
    let write =
        |name: &str, text: &str| fs::write(folder.path().join(name), format!("format = 1\n{text}")).unwrap();
    fs::create_dir(folder.path().join("versions")).unwrap();
    fs::create_dir(folder.path().join("games")).unwrap();
    write("engines.toml", &format!("releases = [{releases}]"));
    write("names.toml", "[guids]");
    for (number, table) in tables.iter().enumerate() {
        write(&format!("versions/{number}.toml"), table);
    }
    Schema::load(folder.path()).map_err(|error| error.to_string())
}

const TWO_RELEASES: &str = "{engine = '4.9', ue4 = 482}, {engine = '4.10', ue4 = 482}";

fn table(name: &str, members: &str) -> String {
    format!("name = '{name}'\n{GUID}\nversions = [{members}]")
}

#[test]
fn a_table_becomes_an_enum() {
    let schema =
        load(TWO_RELEASES, &[table("FMine", "{number = 2, name = 'ADDED_MANA', engine = '4.10'}")]).unwrap();
    let (_, code) = render::files(&schema).into_iter().find(|(path, _)| path.ends_with("fmine.rs")).unwrap();
    assert!(code.contains("    AddedMana = 2,\n") && code.contains("EngineRelease::V4_10, 2)"), "{code}");
}

#[test]
fn mistakes_are_refused() {
    let refused = |releases, tables: &[String], cause| {
        let message = load(releases, tables).err().unwrap_or_default();
        assert!(message.contains(cause), "{message:?} should mention {cause:?}");
    };
    refused(TWO_RELEASES, &[table("A", ""), table("B", "")], "duplicate GUID");
    refused(TWO_RELEASES, &[table("A", ""), table("A", "")], "duplicate name A");
    refused(
        TWO_RELEASES,
        &[table("A", "{number = 0, name = 'X'}, {number = 1, name = 'X'}")],
        "duplicate name X",
    );
    refused(TWO_RELEASES, &[table("A", "{number = 0, name = 'X', colour = 1}")], "unknown field `colour`");
    refused(
        TWO_RELEASES,
        &[table("A", "{number = 1, name = 'X'}, {number = 1, name = 'Y'}")],
        "must increase",
    );
    refused(
        TWO_RELEASES,
        &[table("A", "{number = 0, name = 'X', engine = '5.0'}")],
        "add 5.0 to engines.toml",
    );
    let backwards = "{number = 0, name = 'X', engine = '4.10'}, {number = 1, name = 'Y', engine = '4.9'}";
    refused(TWO_RELEASES, &[table("A", backwards)], "go backwards");
    refused("{engine = '4.10', ue4 = 482}, {engine = '4.9', ue4 = 482}", &[], "go backwards");
}
