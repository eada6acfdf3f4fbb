//! The pack of a new crate: a layout that only keeps its bytes, for each thing that is not understood.

use gvas_runtime::property::{PropertyType, Tag};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Codec, Fields, Next, Pack, Save, Value, Wire, printable};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

/// How many of the first bytes of unknown files are taken for their magic, where all agree.
const LONGEST_MAGIC: usize = 4;

/// What `pack.rs` names itself.
const RESERVED: [&str; 8] = ["EngineRelease", "Fields", "Option", "Pack", "SaveFile", "Self", "Vec", "Wire"];

/// It stands for each of the stubs while the structs are generated, so that those are what the new crate would generate.
#[derive(Wire, Fields)]
struct Stub {
    #[gvas(rest)]
    bytes: Vec<u8>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// A struct that its tag names.
    Named(String),
    /// The path of one that no tag names.
    At(String),
}

#[derive(Default)]
pub struct Stubs {
    /// With the name for its type, and the path of the first such value.
    structs: BTreeMap<Place, (String, String)>,
    /// A stub would hide these structs wherever they are read already.
    understood: BTreeSet<Place>,
    pub built_in_packs: BTreeSet<&'static str>,
    /// Those of the saves that have such structs.
    classes: BTreeSet<String>,
    /// What all the files start with, if nothing opens them.
    magic: Option<Vec<u8>>,
    /// Those that a search of a folder would pass over.
    endings: BTreeSet<String>,
}

impl Stubs {
    pub fn add_a_save(&mut self, file: &Path, save: &Save, codec: &Codec) {
        if !codec.finds(file) {
            self.add_the_ending_of(file);
        }
        self.built_in_packs.extend(save.packs());
        save.properties().visit(|location, value| {
            let Some((place, name)) = location.tag().and_then(place_of) else { return Next::Enter };
            if let Value::Opaque(_) = value {
                if !self.understood.contains(&place) {
                    self.structs.entry(place).or_insert_with(|| (name, location.path().to_string()));
                    self.classes.insert(save.class_name().to_owned());
                }
            } else if value.as_properties().is_some()
                || value.as_array().is_some_and(|array| !array.is_empty())
                || matches!(value, Value::Native(_))
            {
                self.structs.remove(&place);
                self.understood.insert(place);
            }
            Next::Enter
        });
    }

    pub fn add_an_unknown_file(&mut self, file: &Path, payload: &[u8]) {
        // Only the first byte of a zlib stream is the same in every file.
        let payload = if payload.starts_with(b"x") { &payload[..1] } else { payload };
        let so_far = self.magic.as_deref().unwrap_or(payload);
        let shared =
            so_far.iter().zip(payload).take(LONGEST_MAGIC).take_while(|(one, other)| one == other).count();
        self.magic = Some(payload[..shared].to_vec());
        self.add_the_ending_of(file);
    }

    fn add_the_ending_of(&mut self, file: &Path) {
        let ending = file.extension().unwrap_or_default().to_string_lossy();
        self.endings.extend((!ending.eq_ignore_ascii_case("sav")).then(|| ending.into_owned()));
    }

    pub fn count(&self) -> usize {
        self.structs.len() + usize::from(self.magic.is_some())
    }

    /// A pack that reads the chosen saves as the one in [`rust`](Self::rust) does.
    pub fn pack(&self) -> Pack {
        let mut pack = Pack::new("the new pack");
        for ending in &self.endings {
            pack = pack.ending(ending.clone().leak());
        }
        pack = self.classes.iter().fold(pack, Pack::claims_class);
        for place in self.structs.keys() {
            pack = match place {
                Place::Named(name) => pack.structure::<Stub>(name),
                Place::At(path) => pack.structure_at::<Stub>(path),
            };
        }
        if self.magic.is_some() { pack.file::<Stub>(|_| true, EngineRelease::V5_4) } else { pack }
    }

    /// The text of `pack.rs`.
    pub fn rust(&self, game: &str) -> String {
        let mut calls = Vec::from_iter(self.endings.iter().map(|ending| format!("ending({ending:?})")));
        calls.extend(self.classes.iter().map(|class| format!("claims_class({class:?})")));
        let mut types = String::new();
        let mut taken = HashSet::from(RESERVED.map(str::to_owned));
        for (place, (name, example)) in &self.structs {
            let ty = free_name(name, &mut taken);
            calls.push(match place {
                Place::Named(name) => format!("structure::<{ty}>({name:?})"),
                Place::At(path) => format!("structure_at::<{ty}>({path:?})"),
            });
            types += &stub(
                &ty,
                &format!(
                    "`gvas explain` shows the bytes of one at `{}`.",
                    printable(example).replace('`', "'")
                ),
            );
        }
        let mut imports = if self.count() == 0 { "Pack" } else { "{Fields, Pack, Wire}" }.to_owned();
        if let Some(magic) = &self.magic {
            imports = format!("version::EngineRelease;\nuse gvas_runtime::{imports}");
            calls.push(format!(
                "file::<SaveFile>(|file| file.starts_with(b\"{}\"), EngineRelease::V5_4)",
                magic.escape_ascii()
            ));
            types += &stub(
                "SaveFile",
                "The whole file. Give `pack` the game's engine release, which this is read under.",
            );
        }
        let calls = String::from_iter(calls.iter().map(|call| format!("\n        .{call}")));
        format!(
            "//! What the game adds to the format.\n\nuse gvas_runtime::{imports};\n\n\
             /// The game's layouts, and where each applies.\npub fn pack() -> Pack {{\n    Pack::new({game:?}){calls}\n}}\n{types}"
        )
    }
}

/// Where the struct of an opaque value stands, and what to call it.
fn place_of(tag: &Tag) -> Option<(Place, String)> {
    let ty = tag.property_type();
    let (side, path) = match (ty.name(), ty.parameters()) {
        ("StructProperty", _) => (ty, None),
        ("MapProperty", [_, value]) if is_a_struct(value) => (value, Some("[*].value")),
        ("MapProperty", [key, _]) => (key, Some("[*].key")),
        ("ArrayProperty" | "SetProperty", [element]) => (element, Some("[*]")),
        _ => return None,
    };
    match (side.struct_name(), path) {
        (Some(name), _) => Some((Place::Named(name.to_owned()), name.to_owned())),
        (None, Some(path)) if is_a_struct(side) => {
            let property = gvas_runtime::Path::new().member(tag.base_name());
            Some((Place::At(format!("{property}{path}")), format!("{} {path}", tag.base_name())))
        }
        _ => None,
    }
}

fn is_a_struct(ty: &PropertyType) -> bool {
    ty.name() == "StructProperty"
}

fn free_name(name: &str, taken: &mut HashSet<String>) -> String {
    let capitalized = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = String::from_iter(words.map(capitalized));
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        name.insert_str(0, "Layout");
    }
    while !taken.insert(name.clone()) {
        name += "Layout";
    }
    name
}

fn stub(name: &str, about: &str) -> String {
    format!(
        "\n/// {about}\n#[derive(Wire, Fields)]\nstruct {name} {{\n    \
         /// Declare each field that you have worked out above this one, and remove it once it is empty.\n    \
         #[gvas(rest)]\n    bytes: Vec<u8>,\n}}\n"
    )
}
