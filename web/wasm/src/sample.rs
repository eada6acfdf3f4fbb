//! A made-up save for trying the page.

use crate::Outcome;
use gvas_runtime::property::{Array, Map};
use gvas_runtime::structs::{DateTime, LinearColor, Timespan, Vector};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Error, Guid, Properties, Property, Save, Value};
use wasm_bindgen::prelude::*;

const ITEMS: [(&str, i32, &str); 5] = [
    ("IronSword", 1, "Rare"),
    ("HealingPotion", 12, "Common"),
    ("MoonSeed", 48, "Common"),
    ("StarCompass", 1, "Legendary"),
    ("CopperOre", 230, "Common"),
];

fn item((id, count, rarity): (&str, i32, &str)) -> Result<Properties, Error> {
    let rarity = Value::Enum(format!("ERarity::{rarity}").into());
    Ok(Properties::from_iter([
        Property::new("Id", Value::Name(id.into()))?,
        Property::new("Count", count)?,
        Property::typed("Rarity", "EnumProperty(ERarity(/Script/MoonFarm),ByteProperty)", rarity)?,
    ]))
}

/// Its file.
#[wasm_bindgen]
pub fn sample() -> Outcome<Vec<u8>> {
    let player = Properties::from_iter([
        Property::new("Name", "Ada")?,
        Property::new("Id", Guid::new(0x5F1C_83A2, 0x4B07_49D1, 0x9E62_0C3D, 0x7A55_E810))?,
        Property::new("Health", 87.5_f32)?,
        Property::new("HairColour", LinearColor { r: 0.55, g: 0.12, b: 0.03, a: 1.0 })?,
        Property::new("Location", Vector { x: 1024.0, y: -256.5, z: 90.0 })?,
    ]);
    let inventory: Array = ITEMS.into_iter().map(item).collect::<Result<_, _>>()?;
    let mut quests = Map::new();
    for (quest, is_done) in [("FindTheKey", true), ("OpenTheGate", false), ("FeedTheGoats", true)] {
        quests.insert(Value::Name(quest.into()), is_done)?;
    }
    let mut save = Save::new(EngineRelease::V5_4, "/Script/MoonFarm.Slot");
    save.properties_mut().extend([
        Property::new("Gold", 1250)?,
        Property::new("SavedAt", DateTime(638_413_722_000_000_000))?,
        Property::new("PlayTime", Timespan(1_518_000_000_000))?,
        Property::new("IsHardMode", false)?,
        Property::typed("Player", "StructProperty(Farmer(/Script/MoonFarm))", player)?,
        Property::typed("Inventory", "ArrayProperty(StructProperty(Item(/Script/MoonFarm)))", inventory)?,
        Property::new("Quests", quests)?,
        Property::new("FieldHeights", Array::from_iter((0..200).map(|plot| plot * 7 % 23)))?,
    ]);
    Ok(save.to_bytes()?)
}
