//! The tables and constants that the layouts depend on, one line for each row.

use super::{hex, layouts};
use crate::property::kind::{INSTANCED_STRUCT, type_names};
use crate::property::list::infer;
use crate::property::own_layout::OwnLayout;
use crate::property::tag::record::FLAGS;
use crate::property::{Kind, TERMINATOR};
use crate::structs::NativeKind;
use crate::version::Axis;
use crate::wire::Floats;
use std::collections::BTreeSet;

/// A test checks that every constant which a layout names is here.
pub fn constants() -> Vec<String> {
    let flags = FLAGS.iter().map(|(name, bit)| format!("{name} = {bit:#04X}"));
    let others = [
        format!("REPLACE_MARK = {}", crate::property::head::REPLACE_MARK),
        format!("BLOCK_VERSION_2 = {:#X}", crate::container::layouts::BLOCK_VERSION_2),
        format!("TERMINATOR = {}", hex(TERMINATOR)),
        format!("TRAILER = {}", hex(&crate::save::body::TRAILER)),
        #[cfg(feature = "gamepass")]
        format!("gamepass index VERSION = {}", crate::tools::gamepass::index::VERSION),
        #[cfg(feature = "gamepass")]
        format!("gamepass manifest VERSION = {}", crate::tools::gamepass::manifest::VERSION),
    ];
    flags.chain(others).chain(crate::games::lock::constants()).collect()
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

pub fn packs() -> Vec<String> {
    let mut lines = Vec::new();
    for pack in crate::save::Codec::built_in().packs() {
        let mut add = |place: String, layout: &OwnLayout| {
            lines.push(format!("{}: {place} = {}", pack.name(), layout.name))
        };
        pack.wrappers.iter().for_each(|(_, layout)| add("wrapper".into(), layout));
        pack.files.iter().for_each(|(_, release, layout)| add(format!("file of {release:?}"), layout));
        let body = if pack.has_a_sized_body { " before a sized body" } else { "" };
        pack.preambles.iter().for_each(|(_, layout)| add(format!("preamble{body}"), layout));
        pack.trailers.iter().for_each(|layout| add("trailer".into(), layout));
        pack.structures.iter().for_each(|(name, layout)| add(format!("struct {name}"), layout));
        pack.blobs.iter().for_each(|rule| add(rule.place.names.join("."), &rule.layout));
    }
    lines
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
