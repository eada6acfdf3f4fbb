//! A made-up file for each built-in pack, built byte by byte. Nothing here shares code with the library, so each size,
//! offset and checksum is a second calculation.

pub mod ark;
pub mod frames;
pub mod icarus;
pub mod indexed;
pub mod rama;
pub mod satisfactory;
pub mod spud;
pub mod trailers;

use crate::bytes::{int, ints, list, save, structs, text};
use spud::System;

/// One kind of file.
pub struct Game {
    /// A name that serves as a file's too.
    pub name: &'static str,
    /// The pack that reads it.
    pub pack: &'static str,
    /// The path of a string that lies deep inside.
    pub path: &'static str,
    /// What the file holds under its compression and its checksum, given that string.
    pub content: fn(&str) -> Vec<u8>,
    /// The file for some content.
    pub seal: fn(&[u8]) -> Vec<u8>,
    /// The content of a file. It asserts every size and checksum on the way.
    pub open: fn(&[u8]) -> Vec<u8>,
}

impl Game {
    /// The whole file, with this string at [`path`](Self::path).
    pub fn file(&self, label: &str) -> Vec<u8> {
        (self.seal)(&(self.content)(label))
    }

    /// The one of this name.
    pub fn named(name: &str) -> &'static Self {
        ALL.iter().find(|game| game.name == name).expect("a game of this name")
    }
}

/// A string under two sizes, and a number after it that must move.
fn items(label: &str) -> Vec<Vec<u8>> {
    vec![structs("Items", "Item", &[list(&[text("Label", label)])]), int("Gold", 7)]
}

fn plain_save(label: &str) -> Vec<u8> {
    save(&items(label))
}

/// Every kind of file that a built-in pack opens and a plain read does not decode.
pub const ALL: &[Game] = &[
    Game {
        name: "persona",
        pack: "Persona 3 Reload",
        path: "Items[0].Label",
        content: plain_save,
        seal: frames::scramble,
        open: frames::unscramble,
    },
    Game {
        name: "bus-stored",
        pack: "Bus Simulator 21",
        path: "Items[0].Label",
        content: |label| list(&items(label)),
        seal: frames::seal_stored_bus,
        open: frames::open_bus,
    },
    Game {
        name: "bus-compressed",
        pack: "Bus Simulator 21",
        path: "Items[0].Label",
        content: |label| list(&items(label)),
        seal: frames::seal_compressed_bus,
        open: frames::open_bus,
    },
    Game {
        name: "days-gone",
        pack: "Days Gone",
        path: "Items[0].Label",
        content: plain_save,
        seal: frames::seal_days_gone,
        open: frames::open_days_gone,
    },
    Game {
        name: "quarry-first",
        pack: "The Quarry",
        path: "Items[0].Label",
        content: plain_save,
        seal: |first| frames::seal_quarry(&[first, &plain_save("other")]),
        open: |file| frames::open_quarry(file).remove(0),
    },
    Game {
        name: "quarry-later",
        pack: "The Quarry",
        path: "wrapper.later[0].save.properties.Items[0].Label",
        content: plain_save,
        seal: |later| frames::seal_quarry(&[&plain_save("other"), later]),
        open: |file| frames::open_quarry(file).remove(1),
    },
    Game {
        name: "enhanced-input",
        pack: "Enhanced Input",
        path: "trailer.profiles[1].Items[0].Label",
        content: trailers::key_profiles,
        seal: trailers::seal_input_settings,
        open: trailers::open_input_settings,
    },
    Game {
        name: "atomic-heart",
        pack: "Atomic Heart",
        path: "trailer.sublevels[0].actors[0].components[0].data.Items[0].Label",
        content: trailers::atomic_heart_world,
        seal: |world| trailers::seal_atomic_heart("Slot", world),
        open: trailers::open_atomic_heart,
    },
    Game {
        name: "astroneer",
        pack: "Astroneer",
        path: "trailer.objects[1].data.Items[0].Label",
        content: |label| indexed::astroneer_world(label, "Rover"),
        seal: indexed::seal_astroneer,
        open: indexed::open_astroneer,
    },
    Game {
        name: "remnant-world",
        pack: "Remnant",
        path: "data[0].properties.Blob.world.actors[0].data[0].components[0].properties.Items[0].Label",
        content: |label| indexed::remnant_world(label, "Rover"),
        seal: indexed::seal_remnant,
        open: indexed::open_remnant,
    },
    Game {
        name: "remnant-2-profile",
        pack: "Remnant",
        path: "data[0].properties.Blob.character.data[0].components[0].properties.Items[0].Label",
        content: indexed::remnant_2_profile,
        seal: indexed::seal_remnant_2,
        open: indexed::open_remnant_2,
    },
    Game {
        name: "ark-profile",
        pack: "ARK: Survival Evolved",
        path: "objects[0].properties.Items[0].Label",
        content: |label| ark::evolved_profile(&ints(&[1]), label),
        seal: <[u8]>::to_vec,
        open: <[u8]>::to_vec,
    },
    Game {
        name: "ark-world",
        pack: "ARK: Survival Evolved",
        path: "objects[0].properties.Items[0].Label",
        content: |label| ark::world(9, label, "Rover", &[]),
        seal: <[u8]>::to_vec,
        open: <[u8]>::to_vec,
    },
    Game {
        name: "ark-sleeper",
        pack: "ARK: Survival Evolved",
        path: "hibernation.content.sleepers[0].objects[0].properties.Items[0].Label",
        content: |label| ark::world(9, "saw", "Rover", &ark::hibernation(label, "Rover")),
        seal: <[u8]>::to_vec,
        open: <[u8]>::to_vec,
    },
    Game {
        name: "ark-ascended",
        pack: "ARK: Survival Ascended",
        path: "objects[0].properties.Items[0].Label",
        content: ark::ascended_profile,
        seal: <[u8]>::to_vec,
        open: <[u8]>::to_vec,
    },
    Game {
        name: "ark-cluster",
        pack: "ARK: Survival Ascended",
        path: "objects[0].properties.Items[0].Label",
        content: ark::cluster,
        seal: <[u8]>::to_vec,
        open: <[u8]>::to_vec,
    },
    Game {
        name: "dragonwilds-3",
        pack: "RuneScape: Dragonwilds",
        path: "levels[0].placed[0].properties.Bag.Label",
        content: |label| System::Dragonwilds(3).world(label),
        seal: <[u8]>::to_vec,
        open: <[u8]>::to_vec,
    },
    Game {
        name: "dragonwilds-7",
        pack: "RuneScape: Dragonwilds",
        path: "levels[0].placed[0].properties.Bag.Label",
        content: |label| System::Dragonwilds(7).world(label),
        seal: <[u8]>::to_vec,
        open: <[u8]>::to_vec,
    },
    Game {
        name: "spud",
        pack: "SPUD",
        path: "levels[0].placed[0].properties.Bag.Label",
        content: |label| System::Plugin(3).world(label),
        seal: <[u8]>::to_vec,
        open: <[u8]>::to_vec,
    },
    Game {
        name: "rama-ue4",
        pack: "Rama Save System",
        path: "actors[0].data.variables.Items[0].Label",
        content: |label| rama::world(label, false),
        seal: rama::seal,
        open: rama::open,
    },
    Game {
        name: "rama-ue5",
        pack: "Rama Save System",
        path: "actors[0].data.variables.Items[0].Label",
        content: |label| rama::world(label, true),
        seal: rama::seal,
        open: rama::open,
    },
    Game {
        name: "icarus",
        pack: "Icarus",
        path: "StateRecorderBlobs[0].BinaryData.Items[0].Label",
        content: icarus::content,
        seal: icarus::seal,
        open: icarus::open,
    },
];
