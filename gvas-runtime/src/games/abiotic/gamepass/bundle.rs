//! Abiotic Factor's bundle: a whole world in one blob.

use super::member::Member;
use crate::container::{Encoded, header_versions, oodle};
use crate::error::{Error, ErrorKind, Result};
use crate::games::gamepass::safe_parts;
use crate::limits::Limits;
use crate::save::Save;
use crate::warning_kind::WarningKind;
use crate::wire::inflating::allowed;
use crate::wire::{self, FString, Reader, Wire};

pub(crate) const OODLE: i32 = 1;

#[derive(gvas_derive::Wire)]
#[gvas(magic = b"\x11\0\0\0ABF_SAVE_VERSION\0")]
pub struct BundleRecord {
    pub version: i32,
    /// The game inflates to this size. Some editors leave it at zero.
    pub total_size: u32,
    pub unknown: i32,
    pub members: Vec<MemberRecord>,
    pub method: i32,
    /// Every member, joined in the order of the table.
    pub stream: Vec<u8>,
}

#[derive(gvas_derive::Wire)]
pub struct MemberRecord {
    pub path: FString,
    pub size: u32,
    pub class_name: FString,
    pub flag: i32,
}

/// The blob in which Abiotic Factor keeps one world on Game Pass.
///
/// ```
/// use gvas_runtime::gamepass::Bundle;
/// use gvas_runtime::version::EngineRelease;
/// use gvas_runtime::{Limits, Property, Save};
///
/// let mut save = Save::new(EngineRelease::V5_4, "/Game/Blueprints/Saves/Abiotic_WorldSave.Abiotic_WorldSave_C");
/// save.properties_mut().push(Property::new("SaveVersion", 3)?);
/// let mut bundle = Bundle::new();
/// bundle.add_save("Cascade", "WorldSave_Facility", &save)?;
///
/// let bundle = Bundle::from_bytes(&bundle.encode()?.bytes, &Limits::default())?;
/// let member = bundle.members()[0].save()?;
/// assert_eq!(member.get("SaveVersion")?.as_i64(), Some(3));
/// assert!(member.header().is_none());
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    version: i32,
    unknown: i32,
    members: Vec<Member>,
}

impl Bundle {
    /// A bundle with no members.
    pub fn new() -> Self {
        Self { version: 3, unknown: 16, members: Vec::new() }
    }

    /// Whether a blob starts as a bundle does.
    pub fn detect(blob: &[u8]) -> bool {
        crate::games::abiotic::pack::starts_a_world(blob)
    }

    /// Reads a blob. One that the game compressed needs the `oodle` feature.
    pub fn from_bytes(blob: &[u8], limits: &Limits) -> Result<Self> {
        let versions = header_versions();
        let mut reader = Reader::new(blob, &versions).with_limits(*limits);
        let record = reader.window(blob.len(), |reader| BundleRecord::read(reader, ()))?;
        let stream_at = blob.len() - record.stream.len();
        if record.method != OODLE {
            let message = format!("the bundle's compression method {} is not known", record.method);
            return Err(Error::new(ErrorKind::Unsupported, message).at(stream_at - 8));
        }
        let size = allowed(record.members.iter().map(|member| u64::from(member.size)).sum(), 0, limits)?;
        let mut joined = Vec::new();
        oodle::decompress(&record.stream, size, &mut joined).map_err(|error| error.at(stream_at))?;
        let mut reader = Reader::new(&joined, &versions);
        let members = record.members.into_iter().map(|MemberRecord { path, size, class_name, flag }| {
            Ok(Member {
                path,
                class_name,
                flag,
                bytes: reader.take(size as usize)?.to_vec(),
                limits: *limits,
            })
        });
        Ok(Self {
            version: record.version,
            unknown: record.unknown,
            members: members.collect::<Result<_>>()?,
        })
    }

    /// The blob. Its Oodle stream is of stored blocks, and the warnings say so.
    pub fn encode(&self) -> Result<Encoded> {
        let joined = self.members.iter().map(Member::bytes).collect::<Vec<_>>().concat();
        let total_size = allowed(joined.len() as u64, 0, &Limits::default())? as u32;
        let members = self.members.iter().map(|member| MemberRecord {
            path: member.path.clone(),
            size: member.bytes.len() as u32,
            class_name: member.class_name.clone(),
            flag: member.flag,
        });
        let record = BundleRecord {
            version: self.version,
            total_size,
            unknown: self.unknown,
            members: members.collect(),
            method: OODLE,
            stream: oodle::store(&joined, oodle::KRAKEN),
        };
        Ok(Encoded {
            bytes: wire::to_bytes(&record, &header_versions())?,
            warnings: vec![WarningKind::StoredOodleBlocks.into()],
        })
    }

    /// The members in order.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Adds the body of a Steam save. `name` is its path in the world's folder without `.sav`, such
    /// as `PlayerData/Player_1`.
    pub fn add_save(&mut self, world: &str, name: &str, save: &Save) -> Result<()> {
        self.add(Member::of_save(member_path(world, name)?, save)?)
    }

    /// Adds the text of `SandboxSettings.ini`.
    pub fn add_settings(&mut self, world: &str, text: &[u8]) -> Result<()> {
        self.add(Member::of_settings(member_path(world, "SandboxSettings.ini")?.into(), text))
    }

    /// Takes over what only the game can supply from the bundle that this one replaces: its fields of
    /// unknown meaning, and the path of its settings. Returns the members that have no successor.
    pub fn succeed<'a>(&mut self, old: &'a Self) -> Vec<&'a Member> {
        self.version = old.version;
        self.unknown = old.unknown;
        let ours = self.members.iter_mut().find(|member| member.is_settings());
        if let (Some(ours), Some(theirs)) = (ours, old.members.iter().find(|member| member.is_settings())) {
            ours.path = theirs.path.clone();
            ours.class_name = theirs.class_name.clone();
        }
        old.members.iter().filter(|member| !self.has(member.path())).collect()
    }

    fn has(&self, path: &str) -> bool {
        self.members.iter().any(|member| member.path().eq_ignore_ascii_case(path))
    }

    fn add(&mut self, member: Member) -> Result<()> {
        if self.has(member.path()) {
            return Err(Error::new(
                ErrorKind::Duplicate,
                format!("the bundle already has {}", member.path()),
            ));
        }
        self.members.push(member);
        Ok(())
    }
}

impl Default for Bundle {
    fn default() -> Self {
        Self::new()
    }
}

fn member_path(world: &str, name: &str) -> Result<String> {
    if safe_parts(world)?.len() > 1 {
        return Err(Error::mismatch("a world's name", format_args!("the path {world:?}")));
    }
    Ok(format!("Profile/Worlds/{world}/{}", safe_parts(name)?.join("/")))
}
