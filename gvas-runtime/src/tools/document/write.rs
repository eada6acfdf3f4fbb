//! Every check that a document passes before it becomes a file.

use super::Document;
use crate::compat::{Judgement, Verdict};
use crate::error::{Error, ErrorKind, Remedy, Result};

/// A file that has been read back.
#[derive(Clone, Debug)]
pub struct Output {
    /// Its bytes, in the save's wrapper.
    pub bytes: Vec<u8>,
    /// What the user must be told before they rely on it.
    pub warnings: Vec<String>,
}

impl Document {
    /// The verdict on writing the save as it is now. `None` if no profile knows the game.
    pub fn judgement(&self) -> Option<Judgement> {
        let touched = Vec::from_iter(self.touched.iter().cloned());
        let now = self.profile.as_ref()?.assess(&self.save).changing(&touched);
        Some(self.first_judgement.clone().filter(|first| first.verdict() < now.verdict()).unwrap_or(now))
    }

    /// Encodes the save and reads that back. An unsupported change is refused, and so is a new size for nested data
    /// whose old size may be stored beside it, unless `force` is set. A save that was never changed needs no verdict.
    pub fn encode(&self, force: bool) -> Result<Output> {
        let mut warnings = self.import_warnings.clone().unwrap_or_default();
        let is_changed = self.import_warnings.is_some() || !self.touched.is_empty();
        if let Some(judgement) = self.judgement().filter(|_| is_changed) {
            match judgement.verdict() {
                Verdict::Supported => {}
                Verdict::Unverified => warnings.push(judgement.to_string()),
                Verdict::Unsupported if force => warnings.push(format!("{judgement}; forced")),
                Verdict::Unsupported => {
                    return Err(Error::new(ErrorKind::Refused, judgement.to_string())
                        .with_remedy(Remedy::WriteAnyway));
                }
            }
        }
        let encoded = match self.save.encode_verified() {
            // A copy is forced, so that the next write is asked about again.
            Err(error) if force && error.remedy() == Some(Remedy::AllowResizing) => {
                warnings.push(format!("{error}; forced"));
                let mut copy = self.save.clone();
                copy.allow_resizing();
                copy.encode_verified()?
            }
            outcome => outcome?,
        };
        warnings.extend(encoded.warnings.iter().map(ToString::to_string));
        Ok(Output { bytes: encoded.bytes, warnings })
    }

    /// Puts an output at `path`, in one step. If that is the file that the save was opened from, it is refused if anyone
    /// else has written there since.
    #[cfg(feature = "fs")]
    pub fn write(
        &self,
        output: &Output,
        path: &std::path::Path,
        backup: crate::file::Backup,
    ) -> Result<crate::file::Written> {
        self.save.put(path, &output.bytes, backup, true)
    }
}
