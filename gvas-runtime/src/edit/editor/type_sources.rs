//! What is kept from one edit to the next, so that many edits do not each go through the whole save.

use super::{Assignment, PlaceInfo, SetOptions, ValueSource};
use crate::catalog::enum_rule::ListedEnums;
use crate::catalog::{Catalog, EnumNames};
use crate::edit::carry::KnownTypes;
use crate::edit::caution::Review;
use crate::path::{Check, Hop, Lookup};
use crate::save::Save;
use crate::version::Versions;
use std::sync::Arc;

/// What an editor has found out about its save.
#[derive(Default)]
pub(crate) struct TypeSources {
    pub catalog: Option<Catalog>,
    pub lookup: Lookup,
    pub review: Review,
    /// The versions that a document gives its copies, by which it knows its own.
    pub versions: Option<Arc<Versions>>,
    pub enum_names: Option<EnumNames>,
    pub listed_enums: ListedEnums,
    /// What converts a value from a save of other versions.
    pub known_types: Option<KnownTypes>,
}

impl TypeSources {
    #[cfg(feature = "compat")]
    pub fn of_a_document(save: &Save, listed_enums: ListedEnums) -> Self {
        Self { versions: Some(Arc::new(save.versions().clone())), listed_enums, ..Self::default() }
    }

    /// An assignment that checks for duplicates after each change.
    pub(super) fn assignment<'a>(
        &'a mut self,
        save: &Save,
        options: &'a SetOptions<'a>,
        catalog: &'a mut Catalog,
        source: ValueSource<'a>,
        place_info: &'a PlaceInfo<'a>,
    ) -> Assignment<'a> {
        Assignment {
            root_scope: catalog.add_scope_of(save.class_name()),
            catalog,
            lookup: &mut self.lookup,
            versions: save.versions().clone(),
            limits: save.limits,
            codec: save.codec().clone(),
            enum_names: self.enum_names.as_ref(),
            listed_enums: &self.listed_enums,
            mappings: save.mappings().cloned(),
            objections: Vec::new(),
            source,
            place_info,
            options,
            check: Check::EachChange,
            undo: Vec::new(),
        }
    }

    /// The same as [`forget`](Self::forget) after one element or entry has been taken out, but cheaper.
    pub fn note_removal(&mut self, hops: &[Hop], position: usize) {
        self.lookup.note_removal(hops, position);
        self.review.forget_places();
    }

    /// Drops what is known by position of the value at `hops`, after a change that no editor made.
    pub fn forget(&mut self, hops: &[Hop]) {
        self.lookup.forget(hops);
        self.review.forget_places();
    }
}
