//! `containers.index`.

use super::ungated;
use super::windows::{WideString, WindowsGuid};
use crate::error::{Error, ErrorKind, Result};
use crate::wire::{self, support::peek};
use gvas_derive::Wire;

pub(crate) const VERSION: u32 = 14;
const IN_CONFLICT: u32 = 16;
const DELETED: u32 = 3;

/// The file `containers.index`: which containers a store has.
///
/// ```
/// let error = gvas_runtime::gamepass::Index::from_bytes(&[13, 0, 0, 0]).unwrap_err();
/// assert!(error.to_string().contains("version 13"));
/// ```
#[derive(Wire, Clone, Debug, PartialEq, Eq)]
pub struct Index {
    pub(super) version: u32,
    #[gvas(slot(count: u32))]
    pub(super) display_name: WideString,
    pub(super) package: WideString,
    /// In units of 100 ns since 1601.
    pub(super) modified: i64,
    pub(super) sync_flags: u32,
    pub(super) store_id: WideString,
    pub(super) unknown: [u8; 8],
    #[gvas(counted_by = count)]
    pub(super) containers: Vec<Container>,
    #[gvas(rest)]
    pub(super) rest: Vec<u8>,
}

/// An entry of the [`Index`]: a name, and the folder that holds its blobs.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq)]
pub struct Container {
    pub(super) name: WideString,
    pub(super) second_name: WideString,
    /// Issued by the cloud; empty until the first upload.
    pub(super) etag: WideString,
    pub(super) manifest_number: u8,
    pub(super) state: u32,
    pub(super) folder: WindowsGuid,
    pub(super) modified: i64,
    pub(super) reserved: [u8; 8],
    pub(super) size: u64,
}

impl Index {
    /// Reads the file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        require_version(bytes, VERSION, "store index")?;
        wire::from_bytes(bytes, &ungated())
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        wire::to_bytes(self, &ungated())
    }

    /// The game's package, as `<family name>!<app id>`.
    pub fn package(&self) -> String {
        self.package.to_string()
    }

    /// Whether the Xbox app is waiting for a choice between this copy and the cloud's.
    pub fn is_in_conflict(&self) -> bool {
        self.sync_flags & IN_CONFLICT != 0
    }

    /// The containers that are not marked as deleted. `Store::containers` looks at the disk too, and
    /// knows better.
    pub fn containers(&self) -> impl Iterator<Item = &Container> {
        self.containers.iter().filter(|container| !container.is_marked_deleted())
    }
}

impl Container {
    /// The name that the game gave it, without the NUL that some end in.
    pub fn name(&self) -> String {
        self.name.to_string().trim_end_matches('\0').to_owned()
    }

    pub(super) fn is_marked_deleted(&self) -> bool {
        self.state == DELETED
    }

    /// The size of its blobs together, as the index states it.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Whether the cloud has this content.
    pub fn is_synced(&self) -> bool {
        self.state == 1
    }

    /// The folder, in the store, that holds its manifest and its blobs.
    pub fn folder_name(&self) -> String {
        self.folder.to_string()
    }

    /// The file name of its [`Manifest`](super::Manifest).
    pub fn manifest_name(&self) -> String {
        format!("container.{}", self.manifest_number)
    }
}

pub(super) fn require_version(bytes: &[u8], known: u32, what: &str) -> Result<()> {
    let version = peek::<u32>(bytes);
    if version == known || bytes.len() < 4 {
        return Ok(());
    }
    let message = format!("a {what} of version {version} is not supported, only one of version {known}");
    Err(Error::new(ErrorKind::Unsupported, message).at(0))
}
