//! The places of a tree, each of which is a distinct chain of tags from the root.
//!
//! A world has a million properties in a few hundred places. So what the packs have for a place is looked up once.

use super::choices::BlobPlace;
use crate::address_map::AddressMap;
use crate::pack::PlaceInTree;
use crate::property::Tag;
use crate::property::own_layout::OwnLayouts;
use std::sync::Arc;

/// A position in [`Places`]. The root has none.
pub(super) type PlaceId = usize;

#[derive(Default)]
pub(super) struct Places<'a> {
    all: Vec<KnownPlace<'a>>,
    /// By the parent and the address of the tag. Each place keeps its tag alive, so no address is used again.
    ids: AddressMap<(Option<PlaceId>, usize), PlaceId>,
}

pub(super) struct KnownPlace<'a> {
    parent: Option<PlaceId>,
    depth: usize,
    tag: Arc<Tag>,
    /// The rules for a byte array here, once one has been met.
    pub blobs: Option<Box<BlobPlace<'a>>>,
    /// The layouts of its structs, if it has any, once that has been asked.
    pub structs: Option<Option<Box<OwnLayouts>>>,
}

impl<'a> Places<'a> {
    #[inline]
    pub fn child(&mut self, parent: Option<PlaceId>, tag: &Arc<Tag>) -> PlaceId {
        match self.ids.get(&(parent, Arc::as_ptr(tag).addr())) {
            Some(id) => *id,
            None => self.add(parent, tag),
        }
    }

    #[cold]
    fn add(&mut self, parent: Option<PlaceId>, tag: &Arc<Tag>) -> PlaceId {
        let depth = 1 + parent.map_or(0, |parent| self.all[parent].depth);
        self.all.push(KnownPlace { parent, depth, tag: tag.clone(), blobs: None, structs: None });
        self.ids.insert((parent, Arc::as_ptr(tag).addr()), self.all.len() - 1);
        self.all.len() - 1
    }

    pub fn get(&mut self, place: PlaceId) -> &mut KnownPlace<'a> {
        &mut self.all[place]
    }

    /// The tags that lead to a place, the innermost first.
    fn tags(&self, place: Option<PlaceId>) -> impl Iterator<Item = &Arc<Tag>> {
        std::iter::successors(place, |place| self.all[*place].parent).map(|place| &self.all[place].tag)
    }

    /// The same, the outermost first.
    pub fn path_to(&self, place: Option<PlaceId>) -> Vec<Arc<Tag>> {
        let mut tags = Vec::from_iter(self.tags(place).cloned());
        tags.reverse();
        tags
    }

    /// Whether a pack's path means this place.
    pub fn is_at(&self, place: PlaceId, wanted: &PlaceInTree) -> bool {
        wanted.names.len() <= self.all[place].depth
            && wanted.agrees_with(self.tags(Some(place)).map(|tag| &**tag))
    }
}
