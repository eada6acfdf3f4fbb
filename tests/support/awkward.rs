//! A save whose names and types are as hard as can be for generated code.

use gvas_runtime::property::{Array, Tag};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Properties, Property, Save, Value};
use std::path::{Path, PathBuf};

/// Writes the save into a folder. In the `second` one, a property has another type.
pub fn awkward_save(folder: &Path, second: bool) -> PathBuf {
    let list = |properties: Vec<Property>| properties.into_iter().collect::<Properties>();
    let of = |name: &str, ty: &str, members| {
        Property::typed(name, &format!("StructProperty({ty})"), list(members)).unwrap()
    };
    let int = |name: &str| Property::new(name, 1).unwrap();
    let names = [
        "type",
        "Self",
        "crate",
        "Rest",
        "Max HP",
        "MaxHP",
        "max_hp",
        "3D",
        "名前",
        "?",
        "a\n```\u{202e}\"\\",
    ];
    let mut members: Vec<_> = names.into_iter().map(int).collect();
    members.extend(["1", "2"].map(|number| int(&format!("Twin_{number}_{}", number.repeat(32)))));
    members.extend(
        ["Option", "Vec", "Self", "Result", "u8", "名"].map(|ty| of(&format!("A{ty}"), ty, vec![int("X")])),
    );
    members.push(of(
        "Tree",
        "Node",
        vec![of("Left", "Node", vec![of("Via", "Link", vec![of("To", "Node", vec![])])])],
    ));
    members.push(Property::with_tag(Tag::new("Long", "IntProperty".parse().unwrap()).with_index(40), 7));
    members.push(Property::typed("Nothing", "ArrayProperty(ByteProperty)", Array::new()).unwrap());
    members.push(if second { Property::new("Varies", "text").unwrap() } else { int("Varies") });
    let enumerator = |name: &str| Value::Enum(format!("Option::{name}").into());
    let enumerators = Array::from_iter(names.into_iter().chain(["Other", "other", "None"]).map(enumerator));
    members.push(Property::typed("Names", "ArrayProperty(EnumProperty)", enumerators).unwrap());
    let mut save = Save::new(EngineRelease::V4_27, "/Game/My Save.My Save_C");
    *save.properties_mut() = list(members);
    let path = folder.join(format!("{second}.sav"));
    std::fs::write(&path, save.to_bytes().unwrap()).unwrap();
    path
}
