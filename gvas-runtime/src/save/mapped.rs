//! A save with its game's mappings.

use super::Save;
use crate::mappings::Mappings;
use crate::property::retype::{Declarations, Retyper, TypeName};

impl Save {
    /// Gives the sets and maps of a save from before UE 5.4 their true struct types in place of guesses, wherever the
    /// bytes agree. No byte changes.
    ///
    /// The save keeps the mappings. An [`edit`](crate::edit) can then add any declared member, and checks the names
    /// of enums. [`convert`](Self::convert) takes packages from them.
    pub fn apply_mappings(&mut self, mappings: &Mappings) {
        self.mappings = Some(mappings.clone());
        self.retype_by_mappings();
    }

    /// The mappings that were [applied](Self::apply_mappings).
    pub fn mappings(&self) -> Option<&Mappings> {
        self.mappings.as_ref()
    }

    pub(super) fn retype_by_mappings(&mut self) {
        if let Some(mappings) = self.mappings.clone() {
            self.retype(&|owner, member| {
                mappings.find_struct(owner.name, owner.package)?.member_type(member)
            });
        }
    }

    pub(crate) fn retype(&mut self, declarations: Declarations<'_>) {
        let versions = self.earlier_versions.as_ref().unwrap_or(&self.front.versions);
        let class = TypeName::of_path(&self.front.class_name);
        Retyper::new(declarations, versions, self.limits)
            .list(&mut self.body.object_mut().properties, Some(class));
    }
}
