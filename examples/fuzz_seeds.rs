//! Writes made-up inputs for the fuzz targets of packs and mappings, each into its target's folder below `fuzz/corpus`.

use gvas_codec::bytes::*;
use gvas_codec::games::{ALL, Game, ark, satisfactory, spud};
use gvas_runtime::{Codec, json};
use std::error::Error;

fn seed(target: &str, name: &str, bytes: &[u8]) -> std::io::Result<()> {
    let folder = gvas_codec::workspace("fuzz/corpus").join(target);
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join(name), bytes)
}

/// Each layout that `own_layouts` declares, in each of its places.
fn own_layouts() -> Vec<u8> {
    let crop = [vec![1, 0], string("rye")].concat();
    let inner = list(&[structure("A", "Crop", &crop)]);
    let things = [
        vec![0],
        [vec![3, inner.len() as u8], inner.clone()].concat(),
        [vec![5], ints(&[0]), inner.clone()].concat(),
    ];
    save(&[
        structs("Row", "Crop", std::slice::from_ref(&crop)),
        structure("One", "Thing", &[vec![1], counted(&things)].concat()),
        map("Plots", "Int", "Struct", &[[ints(&[7]), crop.clone()].concat()]),
        map("Prices", "Struct", "Struct", &[[crop, inner.clone()].concat()]),
        tag("Seen", "Set", &string("StructProperty"), &[ints(&[0]), counted(&things)].concat()),
        byte_array("Data", &[vec![4], zlib(&inner)].concat()),
    ])
}

/// Mappings, and a save whose maps they name.
fn mappings() -> Vec<u8> {
    let content = gvas_codec::usmap::of_the_test_game(4).content();
    let pet = list(&[tag("Mood", "Enum", &string("EMood"), &string("EMood::Calm"))]);
    let file = save(&[
        map("Tints", "Int", "Struct", &[ints(&[7, 1, 2, 3, 4])]),
        map("Bounds", "Int", "Struct", &[[ints(&[7; 7]), vec![1]].concat()]),
        map("Pets", "Name", "Struct", &[[string("Rex"), pet.clone()].concat()]),
        array("Moods", "Enum", &[string("EMood::Calm")]),
        byte_array("Blob", &body(&[structure("Best", "Pet", &pet), structure("Home", "Vector", &[0; 12])])),
    ]);
    [(content.len() as u16).to_le_bytes().to_vec(), content, file].concat()
}

fn main() -> Result<(), Box<dyn Error>> {
    for game in ALL {
        let file = game.file("axe");
        let content = (game.content)("axe");
        let target = match game.pack {
            "Enhanced Input" => "enhanced_input",
            "Atomic Heart" => "atomic_heart",
            "Astroneer" => "astroneer",
            "Remnant" => "remnant",
            "ARK: Survival Evolved" | "ARK: Survival Ascended" => "ark",
            "RuneScape: Dragonwilds" | "SPUD" => "spud",
            "Rama Save System" => "rama",
            "Icarus" => "icarus",
            _ => "pack_wrappers",
        };
        seed(target, &format!("{}-content", game.name), &content)?;
        seed("pack_wrappers", game.name, &file)?;

        let mut text = Vec::new();
        json::write(&Codec::built_in().from_bytes(&file)?, &mut text)?;
        seed("json", game.name, &text)?;
    }
    for (position, release) in (0_u8..).zip(satisfactory::RELEASES) {
        let (body, objects) = (release.body("axe"), release.blueprint_body("axe"));
        seed("satisfactory_save", &format!("{position}"), &[&[position], &body[..]].concat())?;
        seed("satisfactory_save", &format!("{position}-file"), &release.seal(&body))?;
        seed("satisfactory_blueprint", &format!("{position}"), &[&[position], &objects[..]].concat())?;
        seed("satisfactory_blueprint", &format!("{position}-file"), &release.seal_blueprint(&objects))?;
    }
    for (position, config) in satisfactory::configs("axe").iter().enumerate() {
        seed("satisfactory_blueprint", &format!("config-{position}"), config)?;
    }
    for version in [5, 6, 11] {
        seed("ark", &format!("world-{version}"), &ark::world(version, "axe", "Rover", &[]))?;
    }
    for (position, system) in (0_u8..).zip(spud::WITH_THE_OFFSETS_IN_THE_CHUNK) {
        let values = &system.properties(&system.chest("axe"))[8..];
        seed("spud", &format!("values-{position}"), &[&[position], values].concat())?;
        seed("spud", &format!("world-{position}"), &system.world("axe"))?;
    }
    seed("spud", "first-version", &spud::System::Plugin(1).world("axe"))?;
    seed("icarus", "text", &Game::named("icarus").file("axe"))?;
    seed("mappings", "test-game", &mappings())?;
    Ok(seed("own_layouts", "every-place", &own_layouts())?)
}
