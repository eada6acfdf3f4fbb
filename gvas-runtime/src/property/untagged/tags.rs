//! The tags that are made up for values with none. A tag is far larger than most values, so alike values share one.

use crate::error::Result;
use crate::property::tag::Role;
use crate::property::{PropertyType, Tag};
use crate::wire::FString;
use std::collections::HashMap;
use std::sync::Arc;

/// A name nearly always has one type or two. Further ones are not shared, so that no search grows long.
const MOST_TAGS_OF_A_NAME: usize = 16;

#[derive(Default)]
pub(crate) struct MadeUpTags {
    /// A tag with no name for each type that has been asked for, as its text declares it.
    of_types: HashMap<String, Arc<Tag>>,
    by_name: HashMap<FString, Vec<Arc<Tag>>>,
}

impl MadeUpTags {
    pub(super) fn of_type(&mut self, ty: &str) -> Result<Arc<Tag>> {
        if let Some(tag) = self.of_types.get(ty) {
            return Ok(tag.clone());
        }
        let tag = Arc::new(Tag::new("", ty.parse::<PropertyType>()?));
        self.of_types.insert(ty.to_owned(), tag.clone());
        Ok(tag)
    }

    /// The tag for a value whose type is not in doubt.
    pub(super) fn known(&mut self, name: &FString, ty: &str) -> Result<Arc<Tag>> {
        let ty = self.of_type(ty)?.ty.clone();
        Ok(self.shared(Tag::of_field(name.clone(), ty, Role::Field)))
    }

    pub(super) fn shared(&mut self, tag: Tag) -> Arc<Tag> {
        let is_alike = |other: &&Arc<Tag>| {
            (other.layout, other.role, other.spans.inner_tag_size())
                == (tag.layout, tag.role, tag.spans.inner_tag_size())
                && other.ty == tag.ty
                && other.element.is_none()
                && tag.element.is_none()
        };
        let namesakes = self.by_name.entry(tag.name.clone()).or_default();
        if let Some(known) = namesakes.iter().find(is_alike) {
            return known.clone();
        }
        let tag = Arc::new(tag);
        if namesakes.len() < MOST_TAGS_OF_A_NAME {
            namesakes.push(tag.clone());
        }
        tag
    }

    /// The tags that earlier values of this name have had, the latest first.
    pub(super) fn earlier(&self, name: &FString) -> Vec<Arc<Tag>> {
        self.by_name.get(name).into_iter().flatten().rev().cloned().collect()
    }
}
