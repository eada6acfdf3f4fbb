//! A game's own list of its classes, structs and enums.

mod additions;
pub(crate) mod layouts;
mod lookup;
mod read;

pub(crate) use lookup::{DeclaredMember, DeclaredStruct};

use crate::error::{Error, ErrorKind, Result};
use crate::property::PropertyType;
use crate::wire::FString;
use additions::Additions;
use layouts::{Enum, NameIndex, StoredName, Struct};
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

/// The engine's own limit is 1,024 letters, which take up to three bytes each.
const LONGEST_NAME: usize = 3 * 1024;

/// A `.usmap` file, which modders dump from a running game. It says what a save cannot: the members that were
/// omitted, the struct types in old maps and sets, every name of an enum, and packages. A clone costs next to nothing.
///
/// Give it to [`Codec::with_mappings`](crate::Codec::with_mappings) or
/// [`Save::apply_mappings`](crate::Save::apply_mappings). A packed file needs the feature `mappings`.
///
/// ```no_run
/// use gvas_runtime::Mappings;
///
/// let mappings = Mappings::from_bytes(&std::fs::read("Mappings.usmap")?)?;
/// let level = mappings.member_type("PalIndividualCharacterSaveParameter", "Level");
/// assert_eq!(level.unwrap().name(), "ByteProperty");
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Mappings(Arc<Tables>);

struct Tables {
    names: Vec<FString>,
    enums: Vec<Enum>,
    structs: Vec<Struct>,
    additions: Additions,
    enums_by_name: ByName,
    structs_by_name: ByName,
}

/// Positions by name in lower case. A name can occur in several packages.
type ByName = HashMap<String, Vec<usize>>;

impl Mappings {
    /// Reads a file of any version and packing, which may inflate to at most 64 MiB.
    pub fn from_bytes(file: &[u8]) -> Result<Self> {
        let content = read::content(file)?;
        let mut names = content.names.into_iter().map(text_of).collect::<Result<Vec<_>>>()?;
        let additions = Additions::read(&content.additions, &mut names);
        Ok(Self(Arc::new(Tables {
            enums_by_name: by_name(&names, content.enums.iter().map(|one| one.name)),
            structs_by_name: by_name(&names, content.structs.iter().map(|one| one.name)),
            names,
            enums: content.enums,
            structs: content.structs,
            additions,
        })))
    }

    /// Reads a file. The error names it.
    #[cfg(feature = "fs")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        use std::io::Read;
        let read = || {
            let mut bytes = Vec::new();
            std::fs::File::open(&path)?.take(read::MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Self::from_bytes(&bytes)
        };
        read().map_err(|error| error.in_file(&path))
    }

    /// The name of each struct and class, in file order.
    pub fn struct_names(&self) -> impl Iterator<Item = &str> {
        self.structs().map(DeclaredStruct::name)
    }

    /// The type of a member of a struct or a class, or of one of its parents. Case is ignored.
    pub fn member_type(&self, owner: &str, member: &str) -> Option<PropertyType> {
        self.find_struct(owner, None)?.member_type(member)
    }

    /// The names of an enum, without their prefix and without the closing `_MAX`. Case is ignored.
    pub fn enumerators(&self, enum_name: &str) -> Option<Vec<&str>> {
        let namesakes = self.0.enums_by_name.get(&enum_name.to_ascii_lowercase())?;
        let of_one = |position: &usize| {
            let Enum { few, many, .. } = &self.0.enums[*position];
            let listed = || few.iter().chain(many).map(|one| one.name).collect();
            let members = self.0.additions.enumerators.get(*position).cloned().unwrap_or_else(listed);
            let mut names: Vec<_> = members.into_iter().map(|name| without_prefix(self.name(name))).collect();
            names.pop_if(|last| last.ends_with("_MAX"));
            names
        };
        Some(namesakes.iter().flat_map(of_one).collect())
    }

    /// Whether an enum may have more names than are listed, because an older file has room for only 255.
    #[cfg(feature = "json")]
    pub(crate) fn may_be_cut_short(&self, enum_name: &str) -> bool {
        let is_full = |position: &usize| {
            self.0.enums[*position].few.len() == usize::from(u8::MAX)
                && self.0.additions.enumerators.len() <= *position
        };
        self.0
            .enums_by_name
            .get(&enum_name.to_ascii_lowercase())
            .is_some_and(|namesakes| namesakes.iter().any(is_full))
    }

    fn name(&self, index: NameIndex) -> &str {
        name_at(&self.0.names, index)
    }
}

fn name_at(names: &[FString], index: NameIndex) -> &str {
    usize::try_from(index.name_index).map_or("", |position| &names[position])
}

/// `Red` for `EColor::Red`.
pub(crate) fn without_prefix(enumerator: &str) -> &str {
    enumerator.rsplit_once("::").map_or(enumerator, |(_, own)| own)
}

fn text_of(StoredName { short, long }: StoredName) -> Result<FString> {
    let bytes = if short.is_empty() { long } else { short };
    if bytes.len() > LONGEST_NAME {
        return Err(Error::new(ErrorKind::Limit, format!("a name may have at most {LONGEST_NAME} bytes")));
    }
    Ok(String::from_utf8_lossy(&bytes).as_ref().into())
}

/// Looking a name up goes through its namesakes, so only the first few are kept.
fn by_name(names: &[FString], indexes: impl Iterator<Item = NameIndex>) -> ByName {
    const MOST_NAMESAKES: usize = 16;
    let mut by_name = ByName::new();
    for (position, index) in indexes.enumerate() {
        let namesakes = by_name.entry(name_at(names, index).to_ascii_lowercase()).or_default();
        if namesakes.len() < MOST_NAMESAKES {
            namesakes.push(position);
        }
    }
    by_name
}

impl fmt::Debug for Mappings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Mappings({} enums, {} structs)", self.0.enums.len(), self.0.structs.len())
    }
}
