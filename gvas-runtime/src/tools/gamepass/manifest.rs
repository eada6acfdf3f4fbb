//! `container.<N>`.

use super::index::require_version;
use super::ungated;
use super::windows::WindowsGuid;
use crate::error::Result;
use crate::wire;
use gvas_derive::Wire;

pub(crate) const VERSION: u32 = 4;

/// The file `container.<N>`: which blobs a container has.
///
/// ```
/// let empty = gvas_runtime::gamepass::Manifest::from_bytes(&[4, 0, 0, 0, 0, 0, 0, 0])?;
/// assert_eq!(empty.blobs().count(), 0);
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    pub(super) version: u32,
    #[gvas(count = u32)]
    pub(super) blobs: Vec<BlobEntry>,
    #[gvas(rest)]
    pub(super) rest: Vec<u8>,
}

/// The two ids differ only while the blob is being transferred.
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct BlobEntry {
    /// Padded with zeros.
    pub name: [u16; 64],
    pub cloud_id: WindowsGuid,
    pub disk_id: WindowsGuid,
}

impl Manifest {
    /// Reads the file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        require_version(bytes, VERSION, "container manifest")?;
        wire::from_bytes(bytes, &ungated())
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        wire::to_bytes(self, &ungated())
    }

    /// Each blob's name, and the file names to look for it under: the first that exists counts.
    pub fn blobs(&self) -> impl Iterator<Item = (String, [String; 2])> {
        self.blobs.iter().map(|blob| {
            let name = blob.name.split(|&unit| unit == 0).next().unwrap_or_default();
            (String::from_utf16_lossy(name), [blob.disk_id, blob.cloud_id].map(|id| id.to_string()))
        })
    }
}
