//! The tables and constants that the layouts depend on, one line for each row.

use super::{hex, layouts};
use crate::property::kind::{INSTANCED_STRUCT, type_names};
use crate::property::list::infer;
use crate::property::tag::record::FLAGS;
use crate::property::{Kind, TERMINATOR};
use crate::structs::NativeKind;
use crate::version::Axis;
use crate::wire::Floats;
use crate::{container, gamepass, games, property, save};
use std::collections::BTreeSet;

/// A test checks that every constant which a layout names is here.
pub fn constants() -> Vec<String> {
    let flags = FLAGS.iter().map(|(name, bit)| format!("{name} = {bit:#04X}"));
    let game_pass = gamepass::CONSTANTS.iter().map(|(name, number)| format!("gamepass {name} = {number}"));
    let others = [
        format!("REPLACE_MARK = {}", property::head::REPLACE_MARK),
        format!("BLOCK_VERSION_2 = {:#X}", container::layouts::BLOCK_VERSION_2),
        format!("TERMINATOR = {}", hex(TERMINATOR)),
        format!("TRAILER = {}", hex(&save::body::TRAILER)),
    ];
    flags.chain(others).chain(game_pass).collect()
}

pub fn custom_versions() -> Vec<String> {
    let mut lines = BTreeSet::new();
    for gate in layouts::all().into_iter().flat_map(|layout| layout.gates()) {
        if let Axis::Custom(guid) = gate.axis {
            lines.insert(format!("{} = {guid}", gate.owner));
        }
    }
    lines.into_iter().collect()
}

pub fn property_types() -> Vec<String> {
    type_names().map(|(name, kind)| format!("{name} = {}", describe(kind))).collect()
}

pub fn native_structs() -> Vec<String> {
    let line = |name: &str| format!("{name} = {}", describe(Kind::of_struct(name)));
    NativeKind::STRUCT_NAMES.iter().copied().chain([INSTANCED_STRUCT]).map(line).collect()
}

pub fn inferred_structs() -> Vec<String> {
    infer::STRUCTS.iter().copied().map(describe).collect()
}

pub fn palworld_blobs() -> Vec<String> {
    let places = games::palworld::PLACES.iter();
    places.map(|(names, layout)| format!("{} = {}", names.join("."), layout.name())).collect()
}

fn describe(kind: Kind) -> String {
    let Kind::Native(native, floats) = kind else { return kind.label().to_owned() };
    let width = match floats {
        Floats::ByVersion => "",
        Floats::F32 => " with f32",
        Floats::F64 => " with f64",
    };
    format!("{}{width}, in {}", native.rust_type(), native.package())
}
