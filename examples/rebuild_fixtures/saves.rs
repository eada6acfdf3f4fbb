//! What each fixture holds.

use gvas_runtime::property::{Array, History, InstancedStruct, Map, Set, Text};
use gvas_runtime::structs::{
    DateTime, Delegate, FieldPath, GameplayTagContainer, LinearColor, MulticastDelegate, Rotator,
    SoftObjectPath, Vector,
};
use gvas_runtime::version::EngineRelease::{self, V4_27, V5_1, V5_4, V5_6};
use gvas_runtime::{Guid, Properties, Property, Result, Save, Value};

const ITEM: &str = "StructProperty(Item(/Script/Demo))";

/// Each file name, with its save.
pub fn all() -> Result<Vec<(&'static str, Save)>> {
    Ok(vec![
        ("player-ue4.sav", player(V4_27, "none")?),
        ("player-ue5.sav", player(V5_4, "none")?),
        ("player-plz2.sav", player(V5_1, "plz2")?),
        ("player-chunked.sav", player(V5_4, "chunked")?),
        ("player-save-zlib.sav", player(V4_27, "save-zlib")?),
        ("every-type-ue4.sav", every_type(V4_27)?),
        ("every-type-ue5.sav", every_type(V5_6)?),
    ])
}

fn name(text: &str) -> Value {
    Value::Name(text.into())
}

fn item(id: &str, count: i32) -> Result<Properties> {
    [Property::new("Id", name(id)), Property::new("Count", count)].into_iter().collect()
}

fn player(release: EngineRelease, wrapper: &str) -> Result<Save> {
    let inventory: Array = [item("Sword", 1)?, item("Potion", 5)?].into_iter().collect();
    let mut quests = Map::new();
    quests.insert(name("FindTheKey"), true)?;
    quests.insert(name("OpenTheGate"), false)?;

    let mut save = Save::new(release, "/Script/Demo.PlayerSave");
    save.set_wrapper(gvas_codec::wrapper(wrapper));
    save.properties_mut().extend([
        Property::new("Name", "Ada")?,
        Property::new("Gold", 120)?,
        Property::new("Health", 87.5_f32)?,
        Property::new("Location", Vector { x: 1024.0, y: -256.5, z: 90.0 })?,
        Property::typed("Inventory", &format!("ArrayProperty({ITEM})"), inventory)?,
        Property::new("Quests", quests)?,
    ]);
    Ok(save)
}

fn every_type(release: EngineRelease) -> Result<Save> {
    let mut save = Save::new(release, "/Script/Demo.EveryType");
    let is_recent = save.versions().engine_at_least(5, 6);
    let id = Guid::new(0x0A1B_2C3D, 1, 2, 3);
    let greeting =
        History::Base { namespace: "UI".into(), key: "Greeting".into(), source: "Hello".into(), notes: None };
    let on_death = Delegate { object: "/Game/Town.Town:Hero".into(), function: "OnDeath".into() };
    let level = match is_recent {
        true => SoftObjectPath { path: "/Game/Town".into(), asset: "Town".into(), ..Default::default() },
        false => SoftObjectPath { path: "/Game/Town.Town".into(), ..Default::default() },
    };
    let chests = Map::try_from(vec![(id.into(), item("Gem", 3)?.into())])?;

    save.properties_mut().extend([
        Property::new("Bool", true)?,
        Property::new("Byte", 200_u8)?,
        Property::new("Int8", -8_i8)?,
        Property::new("Int16", -16_i16)?,
        Property::new("Int", -32)?,
        Property::new("Int64", i64::MIN)?,
        Property::new("UInt16", 16_u16)?,
        Property::new("UInt32", 32_u32)?,
        Property::new("UInt64", u64::MAX)?,
        Property::new("Float", 0.5_f32)?,
        Property::new("Double", 0.1)?,
        Property::new("Str", "Zoë")?,
        Property::new("Name", name("Hero"))?,
        Property::new("Text", Text::from(greeting))?,
        Property::new("Object", Value::Object("/Game/Items/Axe.Axe".into()))?,
        Property::typed("Enum", "EnumProperty(EMode(/Script/Demo))", Value::Enum("EMode::Hard".into()))?,
        Property::typed("SoftObject", "SoftObjectProperty", level)?,
        Property::new("Delegate", on_death.clone())?,
        Property::new("MulticastDelegate", MulticastDelegate(vec![on_death]))?,
        Property::new(
            "FieldPath",
            FieldPath { path: vec!["Gold".into()], owner: "/Script/Demo.Hero".into() },
        )?,
        Property::new("Guid", id)?,
        Property::new("Rotator", Rotator { pitch: 0.0, yaw: 90.0, roll: 0.0 })?,
        Property::new("Color", LinearColor { r: 1.0, g: 0.5, b: 0.0, a: 1.0 })?,
        Property::new("DateTime", DateTime(621_355_968_000_000_000))?,
        Property::new("Tags", GameplayTagContainer(vec!["Status.Rested".into()]))?,
        Property::typed("Struct", ITEM, item("Shield", 1)?)?,
        Property::new("Array", Array::from_iter([2, 3, 5]))?,
        Property::new("Bytes", Array::from_bytes([1, 2, 3]))?,
        Property::new("Set", Set::try_from(vec![name("Apple"), name("Banana")])?)?,
        Property::typed("Map", &format!("MapProperty(StructProperty(Guid), {ITEM})"), chests)?,
    ]);
    if is_recent {
        let instance = InstancedStruct::new("/Script/Demo.Item", item("Map", 1)?);
        save.properties_mut().extend([
            Property::new("Utf8Str", Value::Utf8Str("世界".into()))?,
            Property::new("AnsiStr", Value::AnsiStr("plain".into()))?,
            Property::new("Optional", Value::Optional(Some(Box::new(7.into()))))?,
            Property::typed("Instanced", "StructProperty(InstancedStruct(/Script/CoreUObject))", instance)?,
        ]);
    }
    Ok(save)
}
