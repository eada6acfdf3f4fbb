//! What stands in front of a container's contents.
//!
//! Decoding, stepping over a value, scanning and salvage all read these records. After a set's or a
//! map's head comes the count of its contents. An array has a head only in an old save, where it
//! belongs with the tag: see [`StructArrayHead`](super::tag::record::StructArrayHead).

use super::{Array, Kind, ValueContext};
use crate::error::Result;
use crate::version::FInstancedStructCustomVersion as Instanced;
use crate::wire::{FString, Located, Reader, Wire};

/// How the removed keys of a head are taken: decoded into an [`Array`], or stepped over.
pub(crate) trait RemovedKeys: Wire<Self::Context> {
    type Context: Copy;
}

impl RemovedKeys for Array {
    type Context = ValueContext;
}

#[derive(gvas_derive::Wire, Clone, Default, PartialEq)]
#[gvas(context(context: K::Context))]
pub(crate) struct SetHead<K: RemovedKeys> {
    /// The elements of the class default that the set drops.
    #[gvas(pass = context)]
    pub removed: K,
}

#[derive(gvas_derive::Wire, Clone, PartialEq)]
#[gvas(context(context: K::Context))]
pub(crate) struct MapHead<K: RemovedKeys> {
    /// In place of the removed keys, -1 says that the whole default is replaced.
    #[gvas(peek(count: i32), when = count == REPLACE_MARK)]
    pub replace_mark: Option<i32>,
    /// The keys of the class default that the map drops.
    #[gvas(when = replace_mark.is_none(), pass = context)]
    pub removed: Option<K>,
}

pub(crate) const REPLACE_MARK: i32 = -1;

impl MapHead<Array> {
    /// With `None`, the map replaces its default.
    pub fn removing(removed: Option<Array>) -> Self {
        Self { replace_mark: removed.is_none().then_some(REPLACE_MARK), removed }
    }
}

impl Default for MapHead<Array> {
    fn default() -> Self {
        Self::removing(Some(Array::new()))
    }
}

/// The bytes of a container that removes nothing and holds nothing, which are only zero counts.
#[inline(always)]
pub(crate) fn empty_container(kind: Kind) -> Option<&'static [u8]> {
    match kind {
        Kind::Array | Kind::Optional => Some(&[0; size_of::<i32>()]),
        Kind::Set | Kind::Map => Some(&[0; 2 * size_of::<i32>()]),
        _ => None,
    }
}

/// The size of the instance follows.
#[derive(gvas_derive::Wire, gvas_derive::Fingerprint, Clone, Debug, Default, PartialEq)]
pub(crate) struct InstanceHead {
    #[gvas(until = Instanced::CustomVersionAdded, peek(next: u32), when = next == 0xABAB_ABAB)]
    pub marker: Option<u32>,
    #[gvas(until = Instanced::CustomVersionAdded)]
    pub version: u8,
    pub path: FString,
}

impl InstanceHead {
    /// Reads the head and the size, and leaves the reader at the instance.
    pub fn read_with_size(reader: &mut Reader<'_>) -> Result<(Self, Located<i32>)> {
        Ok((Self::read(reader, ())?, Located::read(reader, ())?))
    }

    pub fn struct_name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    pub fn kind(&self) -> Kind {
        Kind::of_struct(self.struct_name())
    }

    pub(super) fn looks_like_a_path(&self) -> bool {
        self.path.starts_with('/') || self.path == "None"
    }
}
