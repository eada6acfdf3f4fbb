//! Gives the containers of an old save the struct and enum types that their tags leave out.
//!
//! The types come from outside: from mappings, or from a newer save. The save outranks them, so a type is taken
//! only if the value's bytes have it.

use super::fast::Prediction;
use super::list::{infer, write_property};
use super::{Kind, Properties, Property, PropertyType, Tag, Value, ValueContext, ValueLayout};
use crate::limits::Limits;
use crate::version::Versions;
use crate::wire::{Reader, Wire, Writer};
use std::collections::HashMap;
use std::sync::Arc;

/// A struct or a class, as a tag or a path names it.
#[derive(Clone, Copy)]
pub(crate) struct TypeName<'a> {
    pub name: &'a str,
    pub package: Option<&'a str>,
}

impl<'a> TypeName<'a> {
    /// From `/Script/Game.Slot`, or from `Slot` alone.
    pub fn of_path(path: &'a str) -> Self {
        match path.rsplit_once('.') {
            Some((package, name)) => Self { name, package: Some(package) },
            None => Self { name: path, package: None },
        }
    }

    /// The struct or the enum that a type names. A classic tag may give an enum's whole path.
    pub fn of_type(ty: &'a PropertyType) -> Option<Self> {
        let named = ty.parameters.first().filter(|_| ty.name == "StructProperty" || ty.may_be_an_enum())?;
        Some(match named.parameters.first() {
            Some(package) => Self { name: named.name(), package: Some(package.name()) },
            None => Self::of_path(named.name()),
        })
    }
}

/// Gives the type of a member, given its owner and its name.
pub(crate) type Declarations<'a> = &'a dyn Fn(TypeName<'_>, &str) -> Option<PropertyType>;

/// What replaces each tag, by the tag's address and its owner's name. The old tag is held too, which keeps that
/// address its own.
pub(crate) type Replacements<T> = HashMap<(usize, String), (Arc<Tag>, T)>;

pub(crate) struct Retyper<'a> {
    declarations: Declarations<'a>,
    versions: &'a Versions,
    limits: Limits,
    tags: Replacements<Option<Arc<Tag>>>,
}

impl<'a> Retyper<'a> {
    pub fn new(declarations: Declarations<'a>, versions: &'a Versions, limits: Limits) -> Self {
        Self { declarations, versions, limits, tags: HashMap::new() }
    }

    pub fn list(&mut self, list: &mut Properties, owner: Option<TypeName<'_>>) {
        for property in list.iter_mut() {
            if let Some(owner) = owner.filter(|_| leaves_a_type_out(&property.tag))
                && let Some(tag) = self.completed(&property.tag, owner)
            {
                self.retype(property, tag);
            }
            self.value(&mut property.value, Some(&property.tag.ty));
        }
    }

    fn value(&mut self, value: &mut Value, ty: Option<&PropertyType>) {
        match value {
            Value::Struct(list) => self.list(list, ty.and_then(TypeName::of_type)),
            Value::Instanced(instance) => {
                if let Value::Struct(list) = &mut instance.value {
                    self.list(list, Some(TypeName::of_path(&instance.head.path)));
                }
            }
            _ => value.contents_mut().for_each_unpacked(|child| {
                self.value(
                    child.value,
                    child.edge.type_parameter().and_then(|side| ty?.parameters.get(side)),
                );
            }),
        }
    }

    /// The tag with the declared type, if that adds something and has the same bytes.
    fn completed(&mut self, tag: &Arc<Tag>, owner: TypeName<'_>) -> Option<Arc<Tag>> {
        let complete = || {
            let declared = (self.declarations)(owner, tag.name())?;
            let ty = tag.ty.refined_by(&declared).filter(|ty| *ty != tag.ty)?;
            let mut named = Tag::clone(tag);
            named.ty = ty;
            named.declare();
            let named = named.encoded_for(self.versions).ok()?;
            (named.spans.end() == tag.spans.end()).then(|| Arc::new(named))
        };
        let key = (Arc::as_ptr(tag).addr(), owner.name.to_owned());
        self.tags.entry(key).or_insert_with(|| (tag.clone(), complete())).1.clone()
    }

    fn retype(&self, property: &mut Property, named: Arc<Tag>) {
        let is_opaque = matches!(property.value, Value::Opaque(_));
        let agree = |(old, new): (Kind, Kind)| old == new || old.is_open();
        if !is_opaque && property.tag.layout.0.into_iter().zip(named.layout.0).all(agree) {
            property.tag = named;
        } else if let Some((layout, value)) = self.read_again(property, &named) {
            let tag =
                if layout == named.layout { named } else { Arc::new(Tag::clone(&named).with_layout(layout)) };
            *property = Property { tag, value };
        } else if is_opaque {
            // The struct has a binary form of its own, and a pack can now find it by its name.
            property.tag = named;
        }
    }

    fn read_again(&self, property: &Property, named: &Tag) -> Option<(ValueLayout, Value)> {
        let mut writer = Writer::new(self.versions).with_limits(self.limits);
        write_property(property, &mut writer).ok()?;
        let bytes = &writer.output[property.tag.spans.value_at..];
        let mut reader = Reader::new(bytes, self.versions).with_limits(self.limits);
        let layout = infer::resolve(&mut reader, named, Prediction::default())?;
        let value =
            reader.window(bytes.len(), |reader| Value::read(reader, ValueContext::new(layout))).ok()?;
        Some((layout, value))
    }
}

/// Whether this is a classic tag of a container, whose structs or enums it does not name.
fn leaves_a_type_out(tag: &Tag) -> bool {
    let is_unnamed =
        |ty: &PropertyType| ty.parameters.is_empty() && (ty.name == "StructProperty" || ty.may_be_an_enum());
    // A tag with no format belongs to a pack's layout, or has indexes for names.
    tag.options.flags.is_none()
        && tag.format().is_some()
        && tag.layout != ValueLayout::UNKNOWN
        && tag.declared.kind().parameter_count() > 0
        && tag.ty.parameters.iter().any(is_unnamed)
}
