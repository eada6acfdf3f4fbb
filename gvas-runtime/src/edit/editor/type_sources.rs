//! What is kept from one edit to the next, so that many edits do not each go through the whole save.

use super::declared::EnumCheck;
use super::{Assignment, PlaceInfo, SetOptions, ValueSource};
use crate::catalog::Catalog;
use crate::edit::caution::Review;
use crate::path::{Check, Hop, Lookup};
use crate::save::Save;

/// What an editor has found out about its save.
#[derive(Default)]
pub(crate) struct TypeSources {
    pub catalog: Option<Catalog>,
    pub lookup: Lookup,
    pub review: Review,
    enum_check: Option<EnumCheck>,
}

impl TypeSources {
    pub fn of(save: &Save) -> Self {
        Self { enum_check: EnumCheck::of(save), ..Self::default() }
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
            enum_check: self.enum_check.as_ref(),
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
