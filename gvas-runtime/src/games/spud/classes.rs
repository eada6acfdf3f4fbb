//! `META`: the table of classes, and the members that each has. Nothing in it may be moved, since the objects hold positions.

use gvas_runtime::pack::Table;
use gvas_runtime::wire::OtherChunk;
use gvas_runtime::{Error, ErrorKind, FString, Fields, Result, Wire};
use std::collections::HashMap;

/// The engine's own limit. It also bounds how much text four bytes of index can stand for.
const LONGEST_NAME: usize = 1024;

/// Plain structs are shown inside each other up to this depth. The rest of a deeper path is one name.
pub const DEEPEST_PREFIX: usize = 8;

pub const NO_PREFIX: u32 = u32::MAX;

#[derive(Wire, Clone)]
pub struct Meta {
    #[gvas(chunk = b"VERS")]
    game_version: Option<i32>,
    #[gvas(chunk = b"CNIX", assert = classes.iter().all(|class| class.len() <= LONGEST_NAME))]
    pub classes: Vec<FString>,
    /// Each belongs to the class at its own position.
    #[gvas(chunk = b"CLST", rest)]
    pub definitions: Vec<DefinitionChunk>,
    #[gvas(chunk = b"PNIX", assert = names.iter().all(|name| name.len() <= LONGEST_NAME))]
    pub names: Vec<FString>,
    #[gvas(other_chunks)]
    other_chunks: Option<Vec<OtherChunk>>,
}

/// Dragonwilds' version 7 has a chunk around each definition.
#[derive(Wire, Clone)]
pub struct DefinitionChunk {
    #[gvas(chunk = b"CDVE")]
    pub enveloped: Option<Envelope>,
    #[gvas(chunk = b"CDEF", assert = bare.is_some() != enveloped.is_some())]
    pub bare: Option<Definition>,
    #[gvas(other_chunks)]
    pub chunks_beside: Option<Vec<OtherChunk>>,
}

#[derive(Wire, Clone)]
pub struct Envelope {
    pub version: u8,
    #[gvas(chunk = b"CDEF")]
    pub definition: Definition,
}

#[derive(Wire, Clone)]
pub struct Definition {
    pub class: FString,
    #[gvas(count = u16)]
    pub members: Vec<Member>,
}

/// The name and the prefix are positions in `names`. The prefix is the path of the plain struct that the member is in.
#[derive(Wire, Clone)]
pub struct Member {
    pub name: u32,
    pub prefix: u32,
    pub kind: u16,
}

/// A class, which is stored as its position and shown as its path.
#[derive(Wire, Fields, Clone)]
#[gvas(context(classes: &Classes))]
pub struct Class(#[gvas(with = position, pass = classes)] pub FString);

mod position {
    use super::Classes;
    use gvas_runtime::wire::{Reader, Writer};
    use gvas_runtime::{FString, Result, Wire};

    pub fn read(reader: &mut Reader<'_>, classes: &Classes) -> Result<FString> {
        classes.path_of(u32::read(reader, ())?).cloned()
    }

    pub fn write(class: &FString, writer: &mut Writer<'_>, classes: &Classes) -> Result<()> {
        classes.position_of(class)?.write(writer, ())
    }
}

/// The table, made ready for looking things up.
#[derive(Clone)]
pub struct Classes {
    pub meta: Meta,
    pub by_path: HashMap<FString, u32>,
    by_short_name: HashMap<String, u32>,
    /// Each of the names, cut at its slashes.
    prefixes: Vec<Vec<FString>>,
}

impl From<Table<Meta>> for Classes {
    fn from(Table(meta): Table<Meta>) -> Self {
        let by_path: HashMap<_, _> =
            meta.classes.iter().cloned().zip(0..meta.classes.len() as u32).rev().collect();
        let short_names =
            meta.classes.iter().map(|path| path.rsplit('.').next().unwrap_or_default().to_owned());
        let by_short_name = short_names.zip(0..).collect();
        let parts = |name: &FString| name.splitn(DEEPEST_PREFIX, '/').map(FString::from).collect();
        Self { by_path, by_short_name, prefixes: meta.names.iter().map(parts).collect(), meta }
    }
}

impl From<Classes> for Table<Meta> {
    fn from(classes: Classes) -> Self {
        Self(classes.meta)
    }
}

impl Classes {
    pub fn path_of(&self, class: u32) -> Result<&FString> {
        self.meta.classes.get(class as usize).ok_or_else(|| lacks("class", class))
    }

    pub fn position_of(&self, class: &FString) -> Result<u32> {
        self.by_path.get(class).copied().ok_or_else(|| lacks("class", class))
    }

    pub fn members_of(&self, class: u32) -> Result<&[Member]> {
        let chunk = self.meta.definitions.get(class as usize);
        let definition = chunk.and_then(|chunk| {
            chunk.enveloped.as_ref().map(|envelope| &envelope.definition).or(chunk.bare.as_ref())
        });
        definition.map(|definition| &definition.members[..]).ok_or_else(|| lacks("definition", class))
    }

    /// The names of the structs that a member is in, and its own name.
    pub fn place_of(&self, member: &Member) -> Result<(&[FString], &FString)> {
        let prefix = match member.prefix {
            NO_PREFIX => &[][..],
            prefix => self.prefixes.get(prefix as usize).ok_or_else(|| lacks("name", prefix))?,
        };
        Ok((prefix, self.meta.names.get(member.name as usize).ok_or_else(|| lacks("name", member.name))?))
    }

    /// The classes that an object is named after, as `BP_Door_C_12` is after `/Game/BP_Door.BP_Door_C`, the longest first.
    pub fn namesakes_of(&self, object: &str) -> Vec<u32> {
        const MOST_WORDS: usize = 16;
        let ends = object.match_indices('_').map(|(end, _)| end).take(MOST_WORDS).chain([object.len()]);
        let mut classes =
            Vec::from_iter(ends.filter_map(|end| self.by_short_name.get(&object[..end]).copied()));
        classes.reverse();
        classes
    }
}

fn lacks(what: &str, which: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, format!("the table of this level has no {what} {which}"))
}
