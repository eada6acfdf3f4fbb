//! A made-up game in two versions, and a folder to generate in.

use gvas_codec::bytes::*;
use gvas_codec::program::{compiled, stdout_of};
use gvas_codec::usmap::*;
use gvas_runtime::shape::{self, Generated};
use gvas_runtime::{Codec, Result};
use std::path::Path;
use std::process::Command;

pub const OWN: [i32; 4] = [0x0A1B_2C3D, 1, 2, 3];

/// A save from UE 4, with this minor version, changelist and custom versions.
pub fn save_of(minor: u8, changelist: i32, custom: &[([i32; 4], i32)], properties: &[Vec<u8>]) -> Vec<u8> {
    let entries: Vec<_> =
        custom.iter().map(|(guid, number)| [ints(guid), ints(&[*number])].concat()).collect();
    let engine = [vec![4, 0, minor, 0, 0, 0], ints(&[changelist]), string("UE")].concat();
    let header = [b"GVAS".to_vec(), ints(&[2, 522]), engine, ints(&[3]), counted(&entries)].concat();
    [header, string("/Script/Test.Save"), body(properties)].concat()
}

pub fn at(version: i32, properties: &[Vec<u8>]) -> Vec<u8> {
    save_of(27, 1, &[(OWN, version)], properties)
}

pub fn byte(name: &str, value: u8) -> Vec<u8> {
    tag(name, "Byte", &string("None"), &[value])
}

/// A byte array with a pet inside.
pub fn stable(level: Vec<u8>) -> Vec<u8> {
    byte_array("Stable", &list(&[structure("Pet", "Pet", &list(&[level]))]))
}

pub const VERSIONS: &str = r#"format = 1

[[versions]]
name = "Early"
saves = ["early"]
mappings = "early.usmap"

[[versions]]
name = "Release"
saves = ["release"]
mappings = "release.usmap"
"#;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    /// Between the versions `Luck` went, `Mana` came, `Level` narrowed, and `Id` became a string.
    pub fn of_the_game() -> Self {
        let mappings = |own: &[(&str, Ty)], level: Ty, moods: &[&str]| {
            Usmap::new(4)
                .enumeration("EMood", moods)
                .enumeration("EUnused", &["A"])
                .structure("SaveGame", "", &[])
                .structure(
                    "Save",
                    "SaveGame",
                    &[own, &[("Best", Ty::Struct("Pet")), ("Stable", array_of(BYTE))]].concat(),
                )
                .structure("Pet", "", &[("Level", level), ("Mood", Ty::Enum("EMood"))])
                .structure("Options", "SaveGame", &[("Volume", FLOAT)])
                .structure("Widget", "", &[("Width", INT)])
                .file()
        };
        let folder = Self::new();
        folder.write("early.usmap", mappings(&[("Luck", INT), ("Id", INT)], INT, &["Calm", "EMood_MAX"]));
        folder.write(
            "release.usmap",
            mappings(&[("Mana", FLOAT), ("Id", STR)], BYTE, &["Calm", "Angry", "EMood_MAX"]),
        );
        folder.write("early/a.sav", at(1, &[int("Id", 7), stable(int("Level", 300))]));
        folder.write(
            "release/a.sav",
            at(3, &[text("Id", "seven"), stable(byte("Level", 9)), int("Undeclared", 1)]),
        );
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path().join(name)).unwrap()
    }

    pub fn try_generate(&self, toml: impl AsRef<[u8]>) -> Result<Generated> {
        self.write("gvas.toml", toml);
        shape::generate(self.path().join("gvas.toml"), &Codec::built_in())
    }

    /// The module, which must be formatted already.
    #[track_caller]
    pub fn generate(&self, toml: &str) -> String {
        let rust = self.try_generate(toml).unwrap().rust;
        self.write("saves.rs", &rust);
        // Without this file, `rustfmt` would take the project's own settings.
        self.write("rustfmt.toml", "");
        if Command::new("rustfmt").arg("--version").output().is_ok_and(|output| output.status.success()) {
            stdout_of(
                Command::new("rustfmt")
                    .args(["--edition=2024", "--check", "saves.rs"])
                    .current_dir(self.path()),
            );
        }
        rust
    }

    /// Runs a `main.rs` that has the last module as `saves`.
    pub fn run(&self, main: &str) {
        self.write("main.rs", format!("mod saves;\n{main}"));
        stdout_of(compiled(self.path(), "generate").current_dir(self.path()));
    }
}

#[track_caller]
pub fn assert_has(rust: &str, parts: &[&str]) {
    for part in parts {
        assert!(rust.contains(part), "{part}\nis not in\n{rust}");
    }
}
