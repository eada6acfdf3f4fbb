//! A document on its way to a file.

use super::Document;
use crate::container::Encoded;
use crate::edit::verdict::Judgement;
use crate::edit::write::encode_checked;
use crate::error::Result;

impl Document {
    /// The verdict on writing the save as it is now. `None` if no profile knows the game.
    pub fn judgement(&self) -> Option<Judgement> {
        let touched = Vec::from_iter(self.touched.iter().cloned());
        let now = self.profile.as_ref()?.assess(&self.save).changing(&touched);
        Some(self.first_judgement.iter().cloned().fold(now, Judgement::or_worse))
    }

    /// The file, once it has passed the checks of `Save::write_file`. With `force`, what would be refused gets a warning
    /// instead. A save that was never changed needs no verdict.
    pub fn encode(&self, force: bool) -> Result<Encoded> {
        let is_changed = self.is_changed_as_a_whole || !self.touched.is_empty();
        encode_checked(&self.save, self.judgement().filter(|_| is_changed), force)
    }

    /// Stages what [`encode`](Self::encode) gave for `path`. If that is the file that the save was opened from, the
    /// commit is refused if anyone else has written there since.
    #[cfg(feature = "fs")]
    pub fn stage(&self, encoded: &Encoded, path: impl AsRef<std::path::Path>) -> Result<crate::file::Staged> {
        self.save.stage(&encoded.bytes, path.as_ref())
    }
}
