//! Turns the checked tables into the runtime's generated files.

use crate::tables::{Axis, Engine, Schema, Stream, digits};

const NOTICE: &str = "Generated from schema/ by `cargo regenerate`. Do not edit.";
const VERSIONS: &str = "gvas-runtime/src/version/generated";
const PROFILES: &str = "gvas-runtime/src/games/generated";
const DERIVES: &str =
    "#[derive(CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]\n#[non_exhaustive]";

/// Each generated file: its path in the workspace, and its text.
pub fn files(schema: &Schema) -> Vec<(String, String)> {
    let mut files = vec![
        (format!("{VERSIONS}/mod.rs"), index(schema)),
        (format!("{VERSIONS}/engine_release.rs"), releases(schema)),
        (format!("{PROFILES}/mod.rs"), profile_index(schema)),
    ];
    files.extend(
        schema.streams.iter().map(|one| (format!("{VERSIONS}/{}.rs", module(one)), stream(schema, one))),
    );
    files.extend(
        schema
            .profiles
            .iter()
            .map(|(name, text)| (format!("{PROFILES}/{name}"), format!("# {NOTICE}\n{text}"))),
    );
    files
}

fn module(stream: &Stream) -> String {
    stream.name.to_lowercase()
}

fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| line(item) + "\n").collect()
}

fn index(schema: &Schema) -> String {
    let modules = lines(&schema.streams, |one| format!("mod {0};\npub use {0}::{1};", module(one), one.name));
    let custom = schema.streams.iter().filter(|one| one.guid.is_some());
    let tabled = lines(custom, |one| format!("    Stream::of::<{}>(),", one.name));
    let names = lines(&schema.guids, |(name, guid)| {
        let digits = digits(guid);
        let words = [0, 8, 16, 24].map(|start| format!("0x{}", &digits[start..start + 8]));
        format!("    (Guid::new({}), {name:?}),", words.join(", "))
    });
    format!(
        "// {NOTICE}\n\nuse super::axis::Stream;\nuse crate::guid::Guid;\n\n\
         mod engine_release;\npub use engine_release::EngineRelease;\n{modules}\n\
         pub(super) const STREAMS: &[Stream] = &[\n{tabled}];\n\n\
         pub(super) const NAMES: &[(Guid, &str)] = &[\n{names}];\n"
    )
}

fn releases(schema: &Schema) -> String {
    let variants = lines(&schema.releases, |release| {
        let Engine(major, minor) = release.engine;
        format!("    /// Unreal Engine {major}.{minor}.\n    V{major}_{minor} = {major}{minor:02},")
    });
    format!(
        "// {NOTICE}\n\nuse gvas_derive::CustomVersion;\n\n\
         /// A release of Unreal Engine. Its number is 100 times the major version, plus the minor.\n\
         {DERIVES}\n#[gvas(__axis = Engine)]\npub enum EngineRelease {{\n{variants}}}\n"
    )
}

fn stream(schema: &Schema, stream: &Stream) -> String {
    let name = &stream.name;
    let (summary, key) = match (stream.axis, &stream.guid) {
        (Some(Axis::Ue4), _) => ("The UE4 object version".to_owned(), "__axis = Ue4Object".to_owned()),
        (Some(Axis::Ue5), _) => ("The UE5 object version".to_owned(), "__axis = Ue5Object".to_owned()),
        (None, guid) => {
            (format!("The custom version `{name}`"), format!("guid = {:?}", guid.as_deref().unwrap_or("")))
        }
    };
    let changes = lines(schema.changes(stream), |(Engine(major, minor), number)| {
        format!("    (super::EngineRelease::V{major}_{minor}, {number}),")
    });
    let variants = lines(&stream.versions, |member| {
        let since =
            member.engine.map(|Engine(major, minor)| format!(", since {major}.{minor}")).unwrap_or_default();
        format!("    /// `{}`{since}.\n    {} = {},", member.name, member.rust_name(), member.number)
    });
    format!(
        "// {NOTICE}\n\nuse gvas_derive::CustomVersion;\n\n/// {summary}.\n{DERIVES}\n\
         #[gvas({key}, releases = [\n{changes}])]\npub enum {name} {{\n{variants}}}\n"
    )
}

fn profile_index(schema: &Schema) -> String {
    let texts = lines(schema.profiles.keys(), |name| format!("    include_str!({name:?}),"));
    format!("// {NOTICE}\n\npub(super) const PROFILES: &[&str] = &[\n{texts}];\n")
}
