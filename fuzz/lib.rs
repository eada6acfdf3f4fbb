//! What each fuzz target asserts. None may panic, hang or run out of memory.

#[path = "../tests/support/bytes.rs"]
pub mod bytes;
#[path = "../tests/support/games/mod.rs"]
pub mod games;
pub mod packs;
#[path = "../tests/support/palworld/mod.rs"]
pub mod palworld;

use gvas_runtime::compat::Profile;
use gvas_runtime::edit::{self, Input, SetOptions};
use gvas_runtime::gamepass::{Bundle, Index, Manifest};
use gvas_runtime::property::Array;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Codec, Path, Properties, Property, ReadOptions, Save, import, json, salvage as recovery};

const EVERY_TYPE: &[u8] = include_bytes!("../fixtures/every-type-ue5.sav");

fn options() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.limits.inflated_bytes = 1 << 20;
    options
}

fn assert_json_is_exact(save: &Save) {
    let mut text = Vec::new();
    json::write(save, &mut text).unwrap();
    let again = json::read(&text, &options().limits).unwrap();
    assert!(again.to_payload().unwrap() == save.to_payload().unwrap());
}

/// Whatever is accepted encodes to the same bytes, also by way of JSON.
pub fn save(file: &[u8]) {
    let Ok(save) = Save::from_bytes_with(file, &options()) else { return };
    assert!(save.to_bytes().unwrap() == file);
    assert_eq!(
        save.diagnostics().iter().map(|opaque| opaque.size).sum::<usize>(),
        save.census().opaque_bytes
    );
    assert_json_is_exact(&save);
}

fn wrapper(file: &[u8]) {
    let Ok((wrapper, payload)) = Codec::new().unwrap(file, &options().limits) else { return };
    assert!(wrapper.wrap(&payload).unwrap().bytes == file);
    if !wrapper.is_bare() {
        let changed = wrapper.wrap(EVERY_TYPE).unwrap().bytes;
        // A kept prefix may happen to read as another wrapper; a write would then be refused.
        let _ = Codec::new().unwrap(&changed, &options().limits);
    }
}

pub fn palworld_wrapper(file: &[u8]) {
    if matches!(file.get(8..11), Some(b"PlZ" | b"PlM" | b"CNK")) {
        wrapper(file);
    }
}

pub fn chunked_wrapper(file: &[u8]) {
    if file.windows(4).any(|tag| tag == b"\xC1\x83\x2A\x9E") {
        wrapper(file);
    }
}

pub fn other_wrappers(file: &[u8]) {
    wrapper(file);
}

/// The bytes go into a plain byte array, and into one of the places where Palworld has a layout.
pub fn nested(bytes: &[u8]) {
    let places = ["CharacterSaveParameterMap", "ItemContainerSaveData", "GroupSaveDataMap", "Other"];
    let release = if bytes.len() % 2 == 0 { EngineRelease::V5_1 } else { EngineRelease::V5_5 };
    let mut save = Save::new(release, "/Script/Pal.PalWorldSaveGame");
    for place in places {
        let group_type = Property::new("GroupType", "EPalGroupType::Guild").unwrap();
        let members = Properties::from_iter([
            group_type,
            Property::typed("RawData", "ArrayProperty(ByteProperty)", Array::from_bytes(bytes)).unwrap(),
        ]);
        save.properties_mut()
            .push(Property::typed(place, &format!("StructProperty({place}(/Script/Pal))"), members).unwrap());
    }
    let file = save.to_bytes().unwrap();
    let mut save = Codec::built_in().from_bytes_lazily(&file, &options()).unwrap();
    if save.expand() > 0 {
        assert!(save.to_bytes().unwrap() == file);
        assert_json_is_exact(&save);
    }
}

pub fn wgs(bytes: &[u8]) {
    if let Ok(index) = Index::from_bytes(bytes) {
        assert!(index.to_bytes().unwrap() == bytes);
        index.containers().for_each(|container| drop((container.name(), container.folder_name())));
    }
    if let Ok(manifest) = Manifest::from_bytes(bytes) {
        assert!(manifest.to_bytes().unwrap() == bytes);
    }
    for member in Bundle::from_bytes(bytes, &options().limits).iter().flat_map(Bundle::members) {
        let stays_inside = |path: std::path::PathBuf| {
            path.components().all(|part| matches!(part, std::path::Component::Normal(_)))
        };
        assert!(member.steam_path().map_or(true, stays_inside));
        let _ = member.to_steam(None);
    }
}

fn write_and_read_back(save: &Save) {
    let _ = save.encode().and_then(|encoded| save.verify(&encoded.bytes));
}

pub fn json(text: &[u8]) {
    if let Ok(save) = json::read(text, &options().limits) {
        write_and_read_back(&save);
    }
}

/// A path, a line break, and a value to set there.
pub fn path(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (path, value) = text.split_once('\n').unwrap_or((&text, "1"));
    let Ok(path) = path.parse::<Path>() else { return };
    assert_eq!(path.to_string().parse::<Path>().unwrap().to_string(), path.to_string());
    let mut save = Save::from_bytes(EVERY_TYPE).unwrap();
    let paths =
        |found: Vec<gvas_runtime::Match<'_>>| found.iter().map(|one| one.path().clone()).collect::<Vec<_>>();
    if let Some(found) = Codec::built_in().scan(std::io::Cursor::new(EVERY_TYPE), &path, &options().limits) {
        assert_eq!(paths(found), paths(save.properties().select(&path).unwrap()));
    }
    match edit::set(&mut save, &path, Input::Text(value), &SetOptions::default()) {
        Ok(_) => write_and_read_back(&save),
        Err(_) => assert!(save.encodes_to(EVERY_TYPE).unwrap()),
    }
    let _ = save.properties_mut().remove_all(&path.to_string());
}

pub fn profile(bytes: &[u8]) {
    if let Ok(profile) = Profile::from_toml(&String::from_utf8_lossy(bytes)) {
        let _ = profile.assess(&Save::from_bytes(EVERY_TYPE).unwrap());
    }
}

pub fn cpp_import(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(table) = import::VersionEnum::parse(&text).and_then(|parsed| parsed.into_table(&text)) {
        let _ = (table.to_toml(), table.to_rust());
    }
}

pub fn salvage(file: &[u8]) {
    if let Ok(salvaged) = recovery::salvage(file, &options().limits) {
        let payload = salvaged.save.to_payload().unwrap();
        assert!(Save::from_bytes(&payload).unwrap().encodes_to(&payload).unwrap());
    }
}

/// The input is a length, the content of a `.usmap` of that length, and a save. Mappings must change no byte of the
/// save, and whatever is converted with them must be writable.
pub fn mappings(bytes: &[u8]) {
    use gvas_runtime::convert::ConvertOptions;
    use gvas_runtime::shape::Shapes;
    use gvas_runtime::version::EngineRelease;

    let Some((length, rest)) = bytes.split_first_chunk() else { return };
    let Some((content, file)) = rest.split_at_checked(u16::from_le_bytes(*length).into()) else { return };
    let size = (content.len() as u32).to_le_bytes();
    let usmap = [&[0xC4, 0x30, 4, 0, 0, 0, 0, 0][..], &size, &size, content].concat();
    let Ok(mappings) = gvas_runtime::Mappings::from_bytes(&usmap) else { return };
    let shapes = Shapes::of_mappings(&mappings);
    assert!(shapes.diff(&shapes).is_empty());

    let Ok(mut save) = gvas_runtime::Save::from_bytes(file) else { return };
    let payload = save.to_payload().expect("what was read can be written");
    save.apply_mappings(&mappings);
    assert!(save.to_payload().expect("mappings keep a save writable") == payload);

    let Some(header) = save.header() else { return };
    for release in [EngineRelease::V4_27, EngineRelease::V5_4] {
        if let Ok(converted) = save.convert(header.moved_to(release), &ConvertOptions::default()).into_save()
        {
            converted.to_payload().expect("a conversion without obstacles can be written");
        }
    }
}
