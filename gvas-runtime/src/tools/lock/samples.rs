//! Values that pass through the codecs that are written by hand, with the bytes that they give.

use super::hex;
use crate::error::Result;
use crate::guid::Guid;
use crate::property::{Array, History, InstancedStruct, Map, Opaque, Properties, Property, Set, Text, Value};
use crate::save::{Codec, Save};
use crate::structs::Vector;
use crate::version::{EngineRelease, FFortniteMainBranchObjectVersion, Versions};
use crate::wire;

pub fn all() -> Vec<String> {
    let mut lines = Vec::new();
    // One release for each generation of tags.
    for (label, release) in [("classic", EngineRelease::V4_27), ("complete", EngineRelease::V5_4)] {
        let versions =
            Versions::for_release(release).with(FFortniteMainBranchObjectVersion::AddDevNotesToFText);
        for (ty, value) in values(&versions).expect("the samples are valid values") {
            let list = Property::typed("P", ty, value).map(|property| Properties::from_iter([property]));
            let bytes = list.and_then(|list| wire::to_bytes(&list, &versions));
            lines.push(line(&format!("{label} {ty}"), bytes));
        }
        lines.push(line(&format!("{label} save with a changed blob"), save_with_a_changed_blob(release)));
    }
    // The other wrappers add only a derived header to what a compression library gives.
    for wrapper in
        Codec::new().wrappers().filter(|wrapper| ["plz0", "plm", "chunked-oodle"].contains(&wrapper.name()))
    {
        lines.push(line(wrapper.name(), wrapper.wrap(b"GVAS").map(|encoded| encoded.bytes)));
    }
    lines
}

fn line(label: &str, bytes: Result<Vec<u8>>) -> String {
    format!("{label} = {}", bytes.map_or_else(|error| format!("refused: {error}"), |bytes| hex(&bytes)))
}

fn save_with_a_changed_blob(release: EngineRelease) -> Result<Vec<u8>> {
    let mut save = Save::new(release, "S");
    let list = wire::to_bytes(&Properties::from_iter([Property::new("M", "a")?]), save.versions())?;
    let with_its_length = wire::to_bytes(&list, save.versions())?;
    save.properties_mut().push(Property::new("P", Array::from_bytes(with_its_length))?);
    save.expand();
    save.set("P.M", "ab")?;
    save.to_payload()
}

fn values(versions: &Versions) -> Result<Vec<(&'static str, Value)>> {
    let members = Properties::from_iter([Property::new("M", 1)?]);
    let with_notes =
        History::Base { namespace: "n".into(), key: "k".into(), source: "s".into(), notes: Some("x".into()) };
    Ok(vec![
        ("BoolProperty", true.into()),
        ("Int64Property", (-2_i64).into()),
        ("FloatProperty", 1.5_f32.into()),
        ("EnumProperty(E(/Game/E),ByteProperty)", Value::Enum("E::A".into())),
        ("Utf8StrProperty", Value::Utf8Str("\u{E9}".into())),
        ("AnsiStrProperty", Value::AnsiStr("\u{E9}".into())),
        ("TextProperty", Text::from(with_notes).into()),
        ("StructProperty(Vector)", Vector { x: 1.0, y: 2.0, z: 3.0 }.into()),
        (
            "StructProperty(InstancedStruct(/Script/StructUtils))",
            InstancedStruct::new("/Game/S.S", members.clone()).into(),
        ),
        ("ArrayProperty(StrProperty)", Array::from_iter(["", "a", "\u{E9}"]).into()),
        ("ArrayProperty(ByteProperty)", Array::from_bytes([1, 2]).into()),
        ("ArrayProperty(StructProperty(S(/Game/S)))", Array::from_iter([members]).into()),
        ("SetProperty(StructProperty(Guid))", Set::try_from(vec![Guid::new(1, 2, 3, 4).into()])?.into()),
        ("MapProperty(IntProperty,BoolProperty)", Map::try_from(vec![(1.into(), true.into())])?.into()),
        ("OptionalProperty(IntProperty)", Value::Optional(Some(Box::new(1.into())))),
        ("UnknownProperty", Opaque::new([7], versions).into()),
    ])
}
