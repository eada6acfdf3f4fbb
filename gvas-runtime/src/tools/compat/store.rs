//! The saves of a Game Pass store, for the matrix.

use super::{Family, Profiles};
use crate::error::Result;
use crate::tools::gamepass::{Store, StoredFile};

impl Family {
    /// Tries every save in a Game Pass store: plain blobs, and each member of a bundle on its own.
    pub fn add_store(&mut self, profiles: &Profiles, store: &Store) {
        for container in store.containers() {
            let blobs =
                store.blobs(container).inspect_err(|error| self.add_unreadable(&container.name(), error));
            for blob in blobs.unwrap_or_default() {
                if let Err(error) = self.add_blob(profiles, &blob) {
                    self.add_unreadable(&blob.name, &error);
                }
            }
        }
    }

    fn add_blob(&mut self, profiles: &Profiles, blob: &StoredFile) -> Result<()> {
        let Some(bundle) = blob.bundle()? else {
            if blob.save()?.is_some() {
                self.add_file(profiles, &blob.name, &blob.bytes);
            }
            return Ok(());
        };
        for member in bundle.members().iter().filter(|member| !member.is_settings()) {
            let name = format!("{}/{}", blob.name, member.path());
            match member.save() {
                Ok(save) => self.add_save(profiles, &name, &save, member.bytes()),
                Err(error) => self.add_unreadable(&name, &error),
            }
        }
        Ok(())
    }
}
