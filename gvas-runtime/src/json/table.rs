//! The `types` table: a catalog as JSON.

use super::migrate;
use super::packs::LayoutName;
use crate::catalog::{Catalog, ScopeMember, plain_key};
use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use crate::property::own_layout::OwnLayouts;
use crate::property::tag::record::Extension;
use crate::property::tag::{Role, TagOptions};
use crate::property::{Kind, PropertyType, Tag, ValueLayout};
use crate::save::Codec;
use crate::structs::NativeKind;
use crate::version::Versions;
use crate::wire::exact::Exact;
use crate::wire::{FString, Floats};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) type Table = BTreeMap<String, Vec<TagEntry>>;

/// All that a tag says.
#[derive(Serialize, Deserialize, Clone, PartialEq, Eq, Hash)]
#[serde(deny_unknown_fields)]
pub(crate) struct TagEntry {
    name: FString,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    #[serde(rename = "type")]
    ty: StatedType,
    /// What inference found, where the type does not say it.
    #[serde(rename = "as", default, skip_serializing_if = "Vec::is_empty")]
    read_as: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    index: Option<Exact<i32>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    guid: Option<Guid>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    flags: Option<Exact<u8>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extension: Option<Extension>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    inner_tag: Option<Box<TagEntry>>,
    /// What a member of a pack's view is. No file holds such a tag.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    role: Option<Role>,
    /// The layout that a pack gives each place of the type, in the order of `as`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    layouts: Vec<Option<LayoutName>>,
}

#[derive(Serialize, Deserialize, Clone, PartialEq, Eq, Hash)]
#[serde(untagged, expecting = "a type such as \"ArrayProperty(IntProperty)\"")]
enum StatedType {
    Text(String),
    /// For names that the text cannot carry: each node and its number of parameters, depth first.
    Nodes(Vec<(FString, Exact<u32>)>),
}

impl TagEntry {
    pub fn of(tag: &Tag) -> Self {
        let text = tag.ty.to_string();
        let ty = if text.parse::<PropertyType>().is_ok_and(|parsed| parsed == tag.ty) {
            StatedType::Text(text)
        } else {
            StatedType::Nodes(nodes(&tag.ty))
        };
        let TagOptions { index, guid, extension, flags } = tag.options.clone();
        Self {
            name: tag.name.clone(),
            key: None,
            ty,
            read_as: Vec::new(),
            index: index.map(Exact),
            guid,
            flags: flags.map(Exact),
            extension,
            inner_tag: tag.element.as_deref().map(Self::of).map(Box::new),
            role: tag.role,
            layouts: tag
                .own_layouts
                .iter()
                .flat_map(|own| own.iter().take(tag.ty.sides().len()))
                .map(|own| own.as_ref().map(LayoutName::of))
                .collect(),
        }
    }

    fn of_member(ScopeMember { key, tag, .. }: &ScopeMember) -> Self {
        Self { key: Some(key.clone()).filter(|key| *key != plain_key(tag)), ..Self::with_its_layout(tag) }
    }

    /// The same as [`of`](Self::of), and what inference found.
    pub fn with_its_layout(tag: &Tag) -> Self {
        let read_as = match tag.layout {
            layout if layout == tag.declared => Vec::new(),
            ValueLayout::UNKNOWN => vec![kind_name(Kind::Unknown)],
            layout => layout.0.into_iter().take_while(|kind| *kind != Kind::Unknown).map(kind_name).collect(),
        };
        Self { read_as, ..Self::of(tag) }
    }

    /// The tag, ready to be written under these versions.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn to_tag(&self, versions: &Versions, depth: usize, codec: &Codec) -> Result<Arc<Tag>> {
        let mut tag = self.tag(depth)?;
        tag.role = self.role;
        tag.own_layouts = self.own_layouts(codec)?;
        // The fields of a binary layout have tags that are never written, and need not encode.
        let mut tag = tag.encoded_for(versions).unwrap_or(tag);
        if !self.read_as.is_empty() {
            tag.layout = self.layout(tag.declared)?;
        } else if migrate::is_under_way(codec) {
            tag.layout = migrate::unstated_layout(&tag, tag.layout);
        }
        Ok(Arc::new(tag))
    }

    fn tag(&self, depth: usize) -> Result<Tag> {
        let ty = match &self.ty {
            StatedType::Text(text) => text.parse()?,
            StatedType::Nodes(nodes) => tree(&mut nodes.iter(), depth)
                .ok_or_else(|| Error::new(ErrorKind::Syntax, "the type's nodes do not make a tree"))?,
        };
        let options = TagOptions {
            index: self.index.map(|index| index.0),
            guid: self.guid,
            extension: self.extension,
            flags: self.flags.map(|flags| flags.0),
        };
        let mut tag = Tag::with_options(self.name.clone(), ty, options);
        tag.element = self.inner_tag.as_ref().map(|inner| inner.tag(depth).map(Box::new)).transpose()?;
        Ok(tag)
    }

    fn own_layouts(&self, codec: &Codec) -> Result<Option<Box<OwnLayouts>>> {
        let mut own = OwnLayouts::default();
        for (own, name) in own.iter_mut().zip(&self.layouts) {
            *own = name.as_ref().map(|name| name.resolve(codec)).transpose()?;
        }
        Ok(own.iter().any(Option::is_some).then(|| Box::new(own)))
    }

    fn layout(&self, declared: ValueLayout) -> Result<ValueLayout> {
        if self.read_as == [kind_name(Kind::Unknown)] {
            return Ok(ValueLayout::UNKNOWN);
        }
        let mut layout = declared;
        for (side, name) in layout.0.iter_mut().zip(&self.read_as) {
            let is_struct = |kind| matches!(kind, Kind::List | Kind::Native(..));
            let fits = |kind: &Kind| side.admits(*kind) || (is_struct(*side) && is_struct(*kind));
            *side = kinds()
                .chain([*side])
                .find(|kind| kind_name(*kind) == *name)
                .filter(fits)
                .ok_or_else(|| Error::mismatch("an `as` that suits the type", name))?;
        }
        Ok(layout)
    }
}

fn kinds() -> impl Iterator<Item = Kind> {
    let natives = NativeKind::ALL.iter().flat_map(|kind| {
        [Floats::ByVersion, Floats::F32, Floats::F64].map(|floats| Kind::Native(*kind, floats))
    });
    [Kind::List, Kind::Instanced, Kind::Byte, Kind::Enum, Kind::Object].into_iter().chain(natives)
}

fn kind_name(kind: Kind) -> String {
    match kind {
        Kind::Unknown => "Opaque".to_owned(),
        Kind::Native(native, Floats::F32) => format!("{}:f32", native.name()),
        Kind::Native(native, Floats::F64) => format!("{}:f64", native.name()),
        _ if kind.is_open() => "?".to_owned(),
        _ => kind.label().to_owned(),
    }
}

fn nodes(ty: &PropertyType) -> Vec<(FString, Exact<u32>)> {
    [(ty.name.clone(), Exact(ty.parameters.len() as u32))]
        .into_iter()
        .chain(ty.parameters.iter().flat_map(nodes))
        .collect()
}

fn tree(nodes: &mut std::slice::Iter<'_, (FString, Exact<u32>)>, depth: usize) -> Option<PropertyType> {
    let (name, count) = nodes.next()?;
    let parameters = (0..count.0).map(|_| tree(nodes, depth.checked_sub(1)?)).collect::<Option<Vec<_>>>()?;
    Some(PropertyType::new(name.clone(), parameters))
}

pub(super) fn of(catalog: &Catalog) -> Table {
    let scopes = catalog.scopes.iter().filter(|scope| !scope.members.is_empty());
    scopes
        .map(|scope| (scope.name.clone(), scope.members.iter().map(TagEntry::of_member).collect()))
        .collect()
}

pub(super) fn catalog(table: Table, versions: &Versions, depth: usize, codec: &Codec) -> Result<Catalog> {
    let mut catalog = Catalog::default();

    for (name, entries) in table {
        let scope = catalog.add_scope(name.clone());
        for entry in entries {
            let tag = entry
                .to_tag(versions, depth, codec)
                .map_err(|error: Error| error.in_field(&entry.name).in_field(&name).in_field("types"))?;
            catalog.add_member(scope, entry.key, tag);
        }
    }
    Ok(catalog)
}
