//! Finds a struct in the mappings, and gives its members the types that tags would state.

use super::Mappings;
use super::layouts::{Member, NameIndex, Type, plain_type_name};
use crate::guid::Guid;
use crate::property::PropertyType;

/// Real classes have about ten ancestors. The limit also ends a chain that leads in a circle.
const MOST_ANCESTORS: usize = 32;

/// A struct or a class of the mappings.
#[derive(Clone, Copy)]
pub(crate) struct DeclaredStruct<'a> {
    mappings: &'a Mappings,
    position: usize,
}

pub(crate) struct DeclaredMember<'a> {
    pub name: &'a str,
    pub ty: PropertyType,
    /// More than one for a fixed C array.
    pub length: u8,
}

impl Mappings {
    pub(crate) fn structs(&self) -> impl Iterator<Item = DeclaredStruct<'_>> {
        (0..self.0.structs.len()).map(|position| DeclaredStruct { mappings: self, position })
    }

    /// Of several with this name, the one in `package` if there is such a one, and else the first.
    pub(crate) fn find_struct(&self, name: &str, package: Option<&str>) -> Option<DeclaredStruct<'_>> {
        let namesakes = self.0.structs_by_name.get(&name.to_ascii_lowercase())?;
        let mut found = namesakes.iter().map(|&position| DeclaredStruct { mappings: self, position });
        found.clone().find(|one| one.package() == package).or_else(|| found.next())
    }

    /// The package of a struct. Of several with this name only one in the package `near` counts, since any other
    /// choice would be a guess.
    pub(crate) fn package_of_struct(&self, name: &str, near: Option<&str>) -> Option<&str> {
        self.package_among(
            self.0.structs_by_name.get(&name.to_ascii_lowercase())?,
            &self.0.additions.packages.of_structs,
            near,
        )
    }

    /// The same for an enum.
    pub(crate) fn package_of_enum(&self, name: &str, near: Option<&str>) -> Option<&str> {
        self.package_among(
            self.0.enums_by_name.get(&name.to_ascii_lowercase())?,
            &self.0.additions.packages.of_enums,
            near,
        )
    }

    fn package_among(&self, namesakes: &[usize], packages: &[NameIndex], near: Option<&str>) -> Option<&str> {
        match namesakes {
            [only] => self.package_at(packages, *only),
            several => several
                .iter()
                .filter_map(|one| self.package_at(packages, *one))
                .find(|one| Some(*one) == near),
        }
    }

    fn package_at(&self, packages: &[NameIndex], position: usize) -> Option<&str> {
        packages.get(position).map(|index| self.name(*index)).filter(|package| !package.is_empty())
    }
}

impl<'a> DeclaredStruct<'a> {
    pub fn name(self) -> &'a str {
        self.mappings.name(self.mappings.0.structs[self.position].name)
    }

    pub fn package(self) -> Option<&'a str> {
        self.mappings.package_at(&self.mappings.0.additions.packages.of_structs, self.position)
    }

    /// Whether the file says that it may be written as something other than a property list.
    #[cfg(feature = "json")]
    pub fn is_binary(self) -> bool {
        self.mappings.0.additions.is_binary.get(self.position) == Some(&true)
    }

    /// The members that it does not inherit, less those of a type that the dumper did not know.
    pub fn own_members(self) -> impl Iterator<Item = DeclaredMember<'a>> {
        self.stored_members().iter().filter_map(move |member| {
            let ty = self.property_type(&member.ty)?;
            Some(DeclaredMember { name: self.mappings.name(member.name), ty, length: member.length })
        })
    }

    /// Its own members, and then those of each ancestor.
    pub fn members(self) -> impl Iterator<Item = DeclaredMember<'a>> {
        self.lineage().flat_map(Self::own_members)
    }

    pub fn member_type(self, name: &str) -> Option<PropertyType> {
        let is_it = |member: &&Member| self.mappings.name(member.name).eq_ignore_ascii_case(name);
        self.lineage().find_map(|owner| owner.property_type(&owner.stored_members().iter().find(is_it)?.ty))
    }

    #[cfg(feature = "generate")]
    pub fn descends_from(self, ancestor: &str) -> bool {
        self.lineage().skip(1).any(|one| one.name() == ancestor)
    }

    fn stored_members(self) -> &'a [Member] {
        &self.mappings.0.structs[self.position].members
    }

    fn lineage(self) -> impl Iterator<Item = Self> {
        let parent = |child: &Self| {
            let name = child.mappings.name(child.mappings.0.structs[child.position].parent);
            let parent = child.mappings.find_struct(name, child.package());
            parent.filter(|parent| !name.is_empty() && parent.position != child.position)
        };
        std::iter::successors(Some(self), parent).take(1 + MOST_ANCESTORS)
    }

    fn property_type(self, ty: &Type) -> Option<PropertyType> {
        let mappings = self.mappings;
        let inner = |ty: &Type| self.property_type(ty);
        Some(match ty {
            Type::Plain(number) => PropertyType::leaf(plain_type_name(*number)?),
            Type::Array(element) => PropertyType::new("ArrayProperty", [inner(element)?]),
            Type::Set(element) => PropertyType::new("SetProperty", [inner(element)?]),
            Type::Optional(value) => PropertyType::new("OptionalProperty", [inner(value)?]),
            Type::Map(key, value) => PropertyType::new("MapProperty", [inner(key)?, inner(value)?]),
            Type::Struct(name) => {
                let name = Some(mappings.name(*name)).filter(|name| !name.is_empty())?;
                PropertyType::of_struct(name, mappings.package_of_struct(name, self.package()), Guid::ZERO)
            }
            Type::Enum(integer, name) => {
                let name = Some(mappings.name(*name)).filter(|name| !name.is_empty())?;
                let package = mappings.package_of_enum(name, self.package()).map(PropertyType::leaf);
                PropertyType::new("EnumProperty", [PropertyType::new(name, package), inner(integer)?])
            }
        })
    }
}
