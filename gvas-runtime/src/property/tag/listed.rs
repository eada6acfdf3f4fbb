//! Engine structs that have a binary layout in some places, but are property lists in a UE5 save.
//!
//! Where there are bytes, they show which form it is. These functions decide it for a value that has none
//! yet: a new property, or the first element of an empty container.

use super::Tag;
use crate::property::{Kind, PropertyType, ValueLayout};
use crate::structs::NativeKind;
use crate::version::{Ue5, Versions};

const COORDINATES: &[(&str, &str)] =
    &[("X", "DoubleProperty"), ("Y", "DoubleProperty"), ("Z", "DoubleProperty")];

/// Each struct with the names and types of its members.
const LISTED: [(&str, &[(&str, &str)]); 5] = [
    ("Vector_NetQuantize", COORDINATES),
    ("Vector_NetQuantize10", COORDINATES),
    ("Vector_NetQuantize100", COORDINATES),
    ("Vector_NetQuantizeNormal", COORDINATES),
    ("TopLevelAssetPath", &[("PackageName", "NameProperty"), ("AssetName", "NameProperty")]),
];

/// The tag of each member, with the name of its struct.
#[cfg(feature = "json")]
pub(crate) fn members_of_listed_structs() -> impl Iterator<Item = (&'static str, Tag)> {
    let tag = |(name, ty): &(&str, &str)| Tag::new(*name, PropertyType::leaf(*ty));
    LISTED
        .into_iter()
        .flat_map(move |(owner, members)| members.iter().map(move |member| (owner, tag(member))))
}

pub(crate) fn is_listed(ty: &PropertyType) -> bool {
    ty.struct_name().is_some_and(|name| LISTED.iter().any(|(listed, _)| listed.eq_ignore_ascii_case(name)))
}

impl Tag {
    /// Whether the layout has one of these structs in its binary form.
    pub(super) fn may_hold_a_listed_struct(&self) -> bool {
        let is_candidate =
            |kind: &Kind| matches!(kind, Kind::Native(NativeKind::Vector | NativeKind::TopLevelAssetPath, _));
        self.layout.0.iter().any(is_candidate) && self.ty.sides().into_iter().any(is_listed)
    }

    /// The layout for a value that has no bytes to go by.
    pub(crate) fn layout_without_evidence(&self, versions: &Versions) -> ValueLayout {
        let mut layout = self.layout;
        // The flag of a complete tag is evidence, unless the other side of a map may have set it.
        let is_stated = self.options.flags.is_some() && layout.kind() != Kind::Map;
        if !is_stated && self.may_hold_a_listed_struct() && versions.supports(Ue5::LargeWorldCoordinates) {
            for (kind, _) in layout.0.iter_mut().zip(self.ty.sides()).filter(|(_, ty)| is_listed(ty)) {
                *kind = Kind::List;
            }
        }
        layout
    }

    /// This tag, which no save has held, for a new property.
    pub(crate) fn into_new(mut self, versions: &Versions) -> Self {
        let layout = self.layout_without_evidence(versions);
        if layout != self.layout {
            if versions.supports(Ue5::PropertyTagCompleteTypeName) {
                self.ty = self.ty.completed().unwrap_or(self.ty);
                self.options.flags = Some(if layout.has_natives() { super::record::NATIVE } else { 0 });
                self.declare();
            }
            self.layout = layout;
        }
        self
    }
}
