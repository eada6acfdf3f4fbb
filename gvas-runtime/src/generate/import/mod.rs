//! Turns an Unreal C++ custom-version enum into a `schema/` table or a Rust enum.
//!
//! This is not a C++ compiler. What it cannot number for certain is refused, with the line.

mod guid;
mod members;
mod render;
mod tokens;

use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use members::Enumerator;

/// A custom version as a C++ header declares it. Its GUID is usually in another file.
///
/// ```
/// use gvas_runtime::import::VersionEnum;
///
/// let header = "struct FMyGame { enum Type { Initial, AddedMana = 3, VersionPlusOne }; };";
/// let source = "const FGuid FMyGame::GUID(0x0A1B2C3D, 1, 2, 3);";
/// let table = VersionEnum::parse(header)?.into_table(source)?;
/// assert!(table.to_toml().contains(r#"{ number = 3, name = "AddedMana" }"#));
/// assert!(table.to_rust().contains("AddedMana = 3,"));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct VersionEnum {
    name: String,
    members: Vec<Enumerator>,
    guid: Option<Guid>,
}

/// A custom version with its GUID, ready to print. See [`VersionEnum`].
#[derive(Clone, Debug)]
pub struct VersionTable {
    name: String,
    members: Vec<Enumerator>,
    guid: Guid,
}

impl VersionEnum {
    /// Reads the one version enum in a header. An error's line is in `header`.
    pub fn parse(header: &str) -> Result<Self> {
        let code = tokens::Code::parse(header)?;
        let (name, members) = members::find(&code)?;
        Ok(Self { guid: guid::of_owner(&code, &name)?, name, members })
    }

    /// Adds the GUID that `source` defines, unless the header did. With no source file, pass the
    /// header again. An error's line is in `source`.
    pub fn into_table(self, source: &str) -> Result<VersionTable> {
        let Self { name, members, guid } = self;
        let guid = guid.map_or_else(|| guid::find(&tokens::Code::parse(source)?, &name), Ok)?;
        Ok(VersionTable { name, members, guid })
    }
}

fn refuse(line: usize, message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, message).on_line(line)
}
