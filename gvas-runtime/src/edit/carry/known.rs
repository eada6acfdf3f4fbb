//! All that is known about a game's types, for the tags of UE 5.4, which state them whole.

use crate::catalog::Collected;
use crate::mappings::Mappings;
use crate::property::retype::TypeName;
use crate::property::{Kind, PropertyType, Tag, base_name};
use crate::save::Save;
use crate::version::Versions;
use std::collections::HashMap;

const CORE: &str = "/Script/CoreUObject";
const ENGINE: &str = "/Script/Engine";

/// The engine's own structs that saves often hold, where the table of native structs does not give their package.
const ENGINE_STRUCTS: &[(&str, &str)] = &[
    ("Transform", CORE),
    ("PrimaryAssetId", CORE),
    ("PrimaryAssetType", CORE),
    ("RandomStream", CORE),
    ("DataTableRowHandle", ENGINE),
    ("TimerHandle", ENGINE),
    ("Vector_NetQuantize", ENGINE),
    ("Vector_NetQuantize10", ENGINE),
    ("Vector_NetQuantize100", ENGINE),
    ("Vector_NetQuantizeNormal", ENGINE),
    ("GameplayTag", "/Script/GameplayTags"),
    ("Key", "/Script/InputCore"),
    ("InputChord", "/Script/Slate"),
    ("DeprecateSlateVector2D", "/Script/SlateCore"),
];

#[derive(Default)]
pub(crate) struct KnownTypes {
    mappings: Option<Mappings>,
    /// By the owner's name and the member's, in lower case and without a Blueprint suffix.
    members: HashMap<(String, String), PropertyType>,
    /// The structs and the enums whose packages a tag states, by name in lower case.
    structs: HashMap<String, PropertyType>,
    enums: HashMap<String, PropertyType>,
}

impl KnownTypes {
    /// `like` and `tags` state whole types, each with the name of its struct or class.
    pub fn of(mappings: Option<&Mappings>, like: Option<&Save>, tags: &[(String, Tag)]) -> Self {
        let mut known = Self { mappings: mappings.cloned(), ..Self::default() };
        for scope in like.into_iter().flat_map(|like| Collected::of(like).catalog.scopes) {
            scope.members.iter().for_each(|member| known.add_tag(&scope.name, &member.tag));
        }
        tags.iter().for_each(|(owner, tag)| known.add_tag(owner, tag));
        known
    }

    fn add_tag(&mut self, owner: &str, tag: &Tag) {
        let owner = owner.to_ascii_lowercase();
        self.members.entry((owner, tag.base_name().to_ascii_lowercase())).or_insert_with(|| tag.ty.clone());
        for side in tag.ty.sides() {
            if let Some(named) = side.parameters.first().filter(|named| !named.parameters.is_empty())
                && TypeName::of_type(side).is_some()
            {
                let table = if side.may_be_an_enum() { &mut self.enums } else { &mut self.structs };
                table.entry(named.name().to_ascii_lowercase()).or_insert_with(|| side.clone());
            }
        }
    }

    pub fn member_type(&self, owner: &str, member: &str) -> Option<PropertyType> {
        self.members.get(&(owner.to_ascii_lowercase(), base_name(member).to_ascii_lowercase())).cloned()
    }

    /// The package of a struct, and its GUID if it has one.
    pub fn of_struct(&self, name: &str, versions: &Versions) -> Option<(&str, Option<&PropertyType>)> {
        if let Some(stated) = self.structs.get(&name.to_ascii_lowercase()) {
            return Some((TypeName::of_type(stated)?.package?, stated.parameters.get(1)));
        }
        let declared = || self.mappings.as_ref()?.package_of_struct(name, None);
        Some((package_in_the_engine(name, versions).or_else(declared)?, None))
    }

    /// The package of an enum, and the integer beneath it if a tag has stated that.
    pub fn of_enum(&self, name: &str) -> Option<(&str, Option<&PropertyType>)> {
        if let Some(stated) = self.enums.get(&name.to_ascii_lowercase()) {
            return Some((TypeName::of_type(stated)?.package?, stated.parameters.get(1)));
        }
        Some((self.mappings.as_ref()?.package_of_enum(name, None)?, None))
    }

    /// The integer beneath the enum of a member, where the mappings declare it.
    pub fn integer_of(&self, owner: TypeName<'_>, member: &str) -> Option<PropertyType> {
        let declared = self.mappings.as_ref()?.find_struct(owner.name, owner.package)?.member_type(member)?;
        declared.parameters.get(1).filter(|_| declared.name == "EnumProperty").cloned()
    }
}

fn package_in_the_engine(name: &str, versions: &Versions) -> Option<&'static str> {
    let listed = ENGINE_STRUCTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    match (listed, Kind::of_struct(name)) {
        (Some((_, package)), _) => Some(package),
        (_, Kind::Native(native, _)) => Some(native.package()),
        (_, Kind::Instanced) => Some(package_of_instanced_structs(versions)),
        _ => None,
    }
}

/// UE 5.5 moved `InstancedStruct` from a plugin into the core.
pub(super) fn package_of_instanced_structs(versions: &Versions) -> &'static str {
    if versions.engine_at_least(5, 5) { CORE } else { "/Script/StructUtils" }
}
