//! Takes in a value that another save has held, as `convert` would have made it, or refuses it.
//!
//! Three things can differ between two saves: their versions, the table that names are indexes into, and the type that
//! the game gave a member when it wrote each. Copies, patches and scripts all come through here.

use super::Editor;
use super::name_table::NameTableMark;
use super::script_value::{Copied, ScriptValue};
use crate::catalog::Catalog;
use crate::edit::carry::{Converter, KnownTypes, Retagger, with_the_new_widths};
use crate::error::{Error, ErrorKind, Result};
use crate::path::{Held, Hop, Node, Warning};
use crate::property::retype::Retyper;
use crate::property::walk::PackedElements;
use crate::property::{Properties, Property, PropertyType, Tag, Value, ValueLayout, coerce};
use crate::version::Versions;
use crate::warning_kind::WarningKind;
use std::sync::Arc;

/// Where a value comes from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Home {
    /// `None` if they are those of the save that takes the value in.
    pub versions: Option<Arc<Versions>>,
    pub names: NameTableMark,
}

/// A value with what its old place said about it.
pub(crate) struct Cargo {
    pub value: Value,
    /// The tag that it had, if it was a property. It is `None` afterwards if the new versions cannot hold it.
    pub tag: Option<Arc<Tag>>,
    pub ty: Option<PropertyType>,
    pub layout: ValueLayout,
}

impl Cargo {
    /// `None` for the root, and for a whole entry.
    pub fn of(node: Node<'_>) -> Option<Self> {
        // The field of a layout has a tag that no file may hold.
        let tag = node.tag.filter(|tag| tag.role.is_none()).cloned();
        let value = node.value()?.clone();
        // The layout that a tag promises is the one that opaque bytes did not fit.
        let is_opaque = matches!(value, Value::Opaque(_));
        let tag =
            tag.map(|tag| Arc::new(if is_opaque { tag.with_layout(ValueLayout::UNKNOWN) } else { tag }));
        Some(Self { value, tag, ty: node.ty.cloned(), layout: node.layout })
    }
}

impl Editor<'_> {
    /// Makes a value fit for the place that `hops` lead to or into, and returns what cannot be known about that.
    pub(crate) fn receive(&mut self, cargo: &mut Cargo, home: &Home, hops: &[Hop]) -> Result<Vec<Warning>> {
        if !home.names.holds_at(Node::root(self.save.properties()), hops) {
            let message = "the value has bytes that are not understood, which may hold indexes into a table of names, \
                           and its new place has another table";
            return Err(Error::new(ErrorKind::Refused, message));
        }
        match home.versions.as_deref().filter(|from| from.stamp() != self.save.versions().stamp()) {
            Some(from) => self.convert(cargo, from, hops),
            None => Ok(Vec::new()),
        }
    }

    fn convert(&mut self, cargo: &mut Cargo, from: &Versions, hops: &[Hop]) -> Result<Vec<Warning>> {
        let save = &*self.save;
        let to = save.versions();
        let find_types = || KnownTypes::of(save.mappings(), Some(save), self.options.known);
        let known = &*self.type_sources.known_types.get_or_insert_with(find_types);

        let unnamed = || {
            let ty = cargo.ty.clone().unwrap_or_else(|| PropertyType::leaf("StructProperty"));
            Arc::new(Tag::new("value", ty).with_layout(cargo.layout))
        };
        let old_tag = cargo.tag.clone().unwrap_or_else(unnamed);
        let is_a_list =
            &mut |node: Node<'_>| matches!(node.held, Held::Root(_) | Held::Value(Value::Struct(_)));
        let becomes_a_property =
            cargo.tag.is_some() && Node::root(save.properties()).at(hops, is_a_list) == Some(true);
        let too_new =
            old_tag.ty.sides().into_iter().find_map(|side| Retagger { from, to, known }.too_new(side));
        too_new.filter(|_| becomes_a_property).map_or(Ok(()), Err)?;
        // A property that is there keeps its own tag, so a tag that cannot be carried is no obstacle yet.
        let retag = |tag: Arc<Tag>| match tag.role {
            Some(_) => Some(tag),
            None => Retagger { from, to, known }.retag(&tag, None, &cargo.value).ok().map(Arc::new),
        };
        cargo.tag = cargo.tag.take().and_then(retag);
        let value = std::mem::replace(&mut cargo.value, Value::Optional(None));
        let mut list = Properties::from_iter([Property { tag: old_tag, value }]);
        Retyper::new(&|owner, member| known.member_type(owner.name, member), from, save.limits)
            .list(&mut list, None);

        let Property { tag, value } = &mut list.items[0];
        let mut converter = Converter::new(from, to, known);
        converter.note_what_is_unknown_of(tag);
        converter.value(value, Some(&tag.ty), with_the_new_widths(tag, from, to).layout);
        let (obstacles, mut cautions) = converter.finish();
        if let Some(obstacle) = obstacles.into_iter().next() {
            return Err(obstacle.with_hint("the two saves have other versions, and this cannot be converted"));
        }
        cargo.value = std::mem::replace(value, Value::Optional(None));
        let kept = cargo.value.census();
        if kept.byte_array_bytes + kept.unknown_field_bytes > 0 {
            let reason = "the two saves have different versions, and byte arrays that are not understood are copied as they are";
            cautions.push(Warning::of_the_save(WarningKind::Conversion, reason));
        }
        Ok(cautions)
    }

    /// Gives each member inside a value the type that this save has for it. The game drops a property of any other type.
    pub(crate) fn adopt_member_types(&mut self, cargo: &mut Cargo) -> Result<()> {
        if cargo.value.census().properties == 0 {
            return Ok(());
        }
        let catalog = self.take_catalog(true);
        let outcome = adopt_types(&mut cargo.value, cargo.ty.as_ref(), &catalog);
        self.type_sources.catalog = Some(catalog);
        outcome
    }

    /// A script's value with each copy in it taken in. `None` if it needs no change.
    pub(super) fn receive_copies(
        &mut self,
        given: &ScriptValue,
        hops: &[Hop],
        cautions: &mut Vec<Warning>,
    ) -> Result<Option<ScriptValue>> {
        let ours = self.type_sources.versions.as_ref().map(Arc::as_ptr);
        let is_foreign = |copied: &Copied| copied.home.versions.as_ref().map(Arc::as_ptr) != ours;
        let has_a_table = |copied: &Copied| matches!(copied.home.names, NameTableMark::Table(..));
        let needs_a_look = |copied: &Copied| is_foreign(copied) || has_a_table(copied);
        if !given.has_a_copy(&needs_a_look) {
            return Ok(None);
        }
        let mut received = given.clone();
        received.change_copies(&mut |copied| {
            if !needs_a_look(copied) {
                return Ok(());
            }
            let value = std::mem::replace(&mut copied.value, Value::Optional(None));
            let mut cargo = Cargo { value, tag: None, ty: copied.ty.clone(), layout: copied.layout };
            cautions.extend(self.receive(&mut cargo, &copied.home, hops)?);
            if is_foreign(copied) {
                self.adopt_member_types(&mut cargo)?;
            }
            copied.value = cargo.value;
            Ok(())
        })?;
        Ok(Some(received))
    }
}

/// Only a struct that a tag names counts, since any two others may merely stand in like places.
fn adopt_types(value: &mut Value, ty: Option<&PropertyType>, catalog: &Catalog) -> Result<()> {
    if let Value::Struct(members) = value {
        let scope =
            &catalog.scopes[ty.and_then(PropertyType::struct_name).map_or(0, |name| catalog.scope_of(name))];
        for member in members.iter_mut().filter(|member| member.tag.role.is_none()) {
            let (name, index) = (member.name(), member.tag.index());
            let namesakes = scope.namesakes(name, index).into_iter().map(|at| &scope.members[at].tag);
            let ours: Vec<_> = namesakes.filter(|tag| tag.is_named(name, index)).collect();
            if let Some(tag) =
                ours.first().filter(|_| !ours.iter().any(|tag| tag.ty.agrees_with(&member.tag.ty)))
            {
                adopt_type(member, tag).map_err(|error| tag.locate(error))?;
            }
        }
    }
    value.contents_mut().try_for_each(PackedElements::Skip, |child| {
        let side = child.edge.type_parameter().and_then(|side| ty?.parameters.get(side));
        adopt_types(child.value, child.tag.map(|tag| &tag.ty).or(side), catalog)
            .map_err(|error| child.edge.locate(child.tag, error))
    })
}

/// A number or a string is converted if it fits.
fn adopt_type(member: &mut Property, tag: &Arc<Tag>) -> Result<()> {
    let is_simple = member.tag.ty.parameters.is_empty() && tag.ty.parameters.is_empty();
    let converted = coerce(member.value.clone(), tag.layout.kind()).ok().filter(|_| is_simple);
    let Some(value) = converted else {
        let wanted = format!("the type {}, which this save has elsewhere", tag.ty.summary());
        let given = format!("{} {}", member.tag.ty.summary(), member.value.key_text().unwrap_or_default());
        return Err(Error::mismatch(wanted, given.trim_end()));
    };
    *member = Property { tag: tag.clone(), value };
    Ok(())
}
