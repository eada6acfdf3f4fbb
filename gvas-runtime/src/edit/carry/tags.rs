//! Makes the tag that a property has under the new versions.

use super::known::{KnownTypes, package_of_instanced_structs};
use crate::error::{Error, ErrorKind, Remedy};
use crate::property::retype::TypeName;
use crate::property::tag::record::NATIVE;
use crate::property::walk::Child;
use crate::property::{Kind, PropertyType, Tag, Value, ValueLayout};
use crate::version::{EngineRelease, Ue5, Versions};
use crate::wire::Floats;
#[cfg(feature = "json")]
use std::sync::Arc;

/// The property types that an older engine would drop on loading, each with the release that brought it.
const LATER_TYPES: &[(&str, EngineRelease)] = &[
    ("MapProperty", EngineRelease::V4_9),
    ("SetProperty", EngineRelease::V4_14),
    ("EnumProperty", EngineRelease::V4_15),
    ("SoftObjectProperty", EngineRelease::V4_18),
    ("MulticastInlineDelegateProperty", EngineRelease::V4_23),
    ("MulticastSparseDelegateProperty", EngineRelease::V4_23),
    ("FieldPathProperty", EngineRelease::V4_25),
    ("OptionalProperty", EngineRelease::V5_3),
    ("Utf8StrProperty", EngineRelease::V5_5),
    ("AnsiStrProperty", EngineRelease::V5_5),
];

/// The engine's structs that came with UE5.
const STRUCTS_OF_UE5: &str =
    "InstancedStruct Vector3d Vector4d Rotator3d Quat4d Plane4d Matrix44d Box3d Sphere3d";

pub(crate) struct Retagger<'a> {
    pub from: &'a Versions,
    pub to: &'a Versions,
    pub known: &'a KnownTypes,
}

impl Retagger<'_> {
    /// Whether vectors and their like change between four bytes a number and eight.
    pub fn changes_float_widths(&self) -> bool {
        self.from.supports(Ue5::LargeWorldCoordinates) != self.to.supports(Ue5::LargeWorldCoordinates)
    }

    /// The new tag, or everything that it lacks. `value` is one that the tag stands for.
    pub fn retag(&self, old: &Tag, owner: Option<TypeName<'_>>, value: &Value) -> Result<Tag, Vec<Error>> {
        let mut missing: Vec<_> = old.ty.sides().into_iter().filter_map(|side| self.too_new(side)).collect();
        let mut tag = old.clone();
        let mut layout = old.layout;
        if self.to.supports(Ue5::PropertyTagCompleteTypeName) && old.options.flags.is_none() {
            let mut completer = Completer { retagger: self, tag: old, owner, missing: &mut missing };
            tag.ty = completer.complete(&old.ty, Some(value));
            tag.options.flags = Some(if is_native(&tag.ty, old) { NATIVE } else { 0 });
            tag.declare();
            // An empty container has shown no layout, and now has a type that gives one.
            for (side, declared) in layout.0.iter_mut().zip(tag.declared.0).filter(|(side, _)| side.is_open())
            {
                *side = declared;
            }
        }
        if !missing.is_empty() {
            return Err(missing);
        }
        tag.ty = self.with_the_new_names(&tag.ty);
        tag.layout = layout_with_the_new_widths(layout, tag.declared, self.from, self.to);
        tag.encoded_for(self.to).map_err(|error| vec![error])
    }

    /// An enum may have a whole path only since UE 5.3, and UE 5.5 moved `InstancedStruct` to another package.
    fn with_the_new_names(&self, ty: &PropertyType) -> PropertyType {
        let crosses_5_5 = self.from.supports(EngineRelease::V5_5) != self.to.supports(EngineRelease::V5_5);
        let mut parameters: Vec<_> =
            ty.parameters.iter().map(|inner| self.with_the_new_names(inner)).collect();
        match (TypeName::of_type(ty), parameters.first_mut()) {
            (Some(TypeName { name, package: Some(_) }), Some(named))
                if ty.may_be_an_enum() && self.goes_back_before(EngineRelease::V5_3) =>
            {
                *named = PropertyType::leaf(name.to_owned());
            }
            (Some(TypeName { name: "InstancedStruct", package: Some(_) }), Some(named)) if crosses_5_5 => {
                *named = PropertyType::new(
                    "InstancedStruct",
                    [PropertyType::leaf(package_of_instanced_structs(self.to))],
                );
            }
            _ => {}
        }
        PropertyType::new(ty.name.clone(), parameters)
    }

    fn goes_back_before(&self, release: EngineRelease) -> bool {
        self.from.supports(release) && !self.to.supports(release)
    }

    /// The error for a type that the older engine does not have.
    pub fn too_new(&self, ty: &PropertyType) -> Option<Error> {
        let of_ue5 = STRUCTS_OF_UE5.split(' ').find(|name| ty.struct_name() == Some(name));
        let property = LATER_TYPES.iter().copied().find(|(name, _)| ty.name == *name);
        let (name, since) = property.or(of_ue5.map(|name| (name, EngineRelease::V5_0)))?;
        // A licensee's build may have a type early, and it stays in a save that only moves on.
        self.goes_back_before(since)
            .then(|| Error::new(ErrorKind::Version, format!("`{name}` exists only since UE {since}")))
    }
}

/// A width that was found by looking follows the engine, if it was the old engine's own.
fn layout_with_the_new_widths(
    mut layout: ValueLayout,
    declared: ValueLayout,
    from: &Versions,
    to: &Versions,
) -> ValueLayout {
    let usual = if from.supports(Ue5::LargeWorldCoordinates) { Floats::F64 } else { Floats::F32 };
    for (side, declared) in layout.0.iter_mut().zip(declared.0) {
        if let Kind::Native(native, floats) = *side
            && floats == usual
            && *side != declared
            && from.supports(Ue5::LargeWorldCoordinates) != to.supports(Ue5::LargeWorldCoordinates)
        {
            *side = Kind::native(native);
        }
    }
    layout
}

/// The same for a tag that is only borrowed. One that needs no change is shared.
#[cfg(feature = "json")]
pub(crate) fn with_the_new_widths(tag: &Arc<Tag>, from: &Versions, to: &Versions) -> Arc<Tag> {
    let layout = layout_with_the_new_widths(tag.layout, tag.declared, from, to);
    if layout != tag.layout { Arc::new(Tag::clone(tag).with_layout(layout)) } else { tag.clone() }
}

/// Whether a struct in the value has a binary form, which a complete tag must say.
fn is_native(ty: &PropertyType, old: &Tag) -> bool {
    let side_is_native = |(side, kind): (&PropertyType, Kind)| match kind {
        Kind::AnyStruct | Kind::EMPTY => side.holds_a_native_struct(),
        kind => side.struct_name().is_some() && kind != Kind::List,
    };
    old.own_layouts.is_some() || ty.sides().into_iter().zip(old.layout.0).any(side_is_native)
}

/// Adds to a classic tag's type all that a complete tag states.
struct Completer<'a> {
    retagger: &'a Retagger<'a>,
    tag: &'a Tag,
    owner: Option<TypeName<'a>>,
    missing: &'a mut Vec<Error>,
}

impl Completer<'_> {
    fn complete(&mut self, ty: &PropertyType, value: Option<&Value>) -> PropertyType {
        let holds_a_name = matches!(value, Some(Value::Enum(_)));
        let parameters = match ty.name() {
            "StructProperty" => self.struct_parameters(ty),
            "EnumProperty" => self.enum_parameters(ty, value),
            "ByteProperty" if holds_a_name || !ty.parameters.is_empty() => {
                self.enum_parameters(ty, value).map(|both| both[..1].to_vec())
            }
            _ => {
                let sample = |side| {
                    let is_there = |child: &Child<'_, _>| child.edge.type_parameter() == Some(side);
                    value?.children().find(is_there).map(|child| child.value)
                };
                let sides = ty.parameters.iter().enumerate();
                Some(sides.map(|(side, inner)| self.complete(inner, sample(side).as_deref())).collect())
            }
        };
        PropertyType::new(ty.name.clone(), parameters.unwrap_or_default())
    }

    fn struct_parameters(&mut self, ty: &PropertyType) -> Option<Vec<PropertyType>> {
        let TypeName { name, package } = TypeName::of_type(ty).or_else(|| self.lacks_a_name("struct"))?;
        let known = self.retagger.known.of_struct(name, self.retagger.to);
        let package =
            package.or(known.map(|(package, _)| package)).or_else(|| self.lacks_a_package("struct", name))?;
        let guid = ty.parameters.get(1).or(known.and_then(|(_, guid)| guid));
        Some(
            [PropertyType::new(name, [PropertyType::leaf(package)])]
                .into_iter()
                .chain(guid.cloned())
                .collect(),
        )
    }

    fn enum_parameters(&mut self, ty: &PropertyType, value: Option<&Value>) -> Option<Vec<PropertyType>> {
        let of_the_value = || Some(TypeName { name: value?.as_str()?.rsplit_once("::")?.0, package: None });
        let TypeName { name, package } =
            TypeName::of_type(ty).or_else(of_the_value).or_else(|| self.lacks_a_name("enum"))?;
        let known = self.retagger.known.of_enum(name);
        let package =
            package.or(known.map(|(package, _)| package)).or_else(|| self.lacks_a_package("enum", name))?;
        let stated = ty.parameters.get(1).or(known.and_then(|(_, integer)| integer)).cloned();
        let integer = stated.or_else(|| self.retagger.known.integer_of(self.owner?, self.tag.name()));
        let integer = integer.unwrap_or_else(|| PropertyType::leaf("ByteProperty"));
        Some(vec![PropertyType::new(name, [PropertyType::leaf(package)]), integer])
    }

    fn lacks_a_name<T>(&mut self, what: &str) -> Option<T> {
        let owner = self.owner.map(|owner| format!("{}.", owner.name)).unwrap_or_default();
        self.lacks(format!("the name of the {what} in `{owner}{}` is not known", self.tag.base_name()))
    }

    fn lacks_a_package<T>(&mut self, what: &str, name: &str) -> Option<T> {
        self.lacks(format!("the package of the {what} `{name}` is not known"))
    }

    fn lacks<T>(&mut self, message: String) -> Option<T> {
        self.missing.push(Error::new(ErrorKind::Version, message).with_remedy(Remedy::GiveMappings));
        None
    }
}
