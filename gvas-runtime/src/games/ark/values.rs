//! The game's references to objects, and the structs that have a binary form of their own.

use gvas_runtime::version::Ue5;
use gvas_runtime::wire::{self, Name, ReferenceForm};
use gvas_runtime::{Error, ErrorKind, FString, Fields, Properties, Result, Wire};

/// It is shown as `#12` for an object of this file, `None` for none, or a class and a path.
#[derive(Wire)]
pub struct Reference {
    kind: i32,
    /// A few properties have only the first four bytes. They are shown as `short:` and that number.
    #[gvas(trailing, pass = *kind)]
    target: Option<Target>,
}

#[derive(Wire)]
#[gvas(context(kind: i32), select = kind)]
pub enum Target {
    #[gvas(is = 0)]
    Index(i32),
    #[gvas(is = 1)]
    Path(Name),
}

const SHORT: &str = "short:";

/// It stands before a path that would pass for one of the other forms.
const PATH: &str = "path:";

impl ReferenceForm for Reference {
    fn into_text(self) -> Result<FString> {
        let is_misleading =
            |path: &str| path == "None" || ["#", SHORT, PATH].iter().any(|start| path.starts_with(start));
        Ok(match self.target {
            None => format!("{SHORT}{}", self.kind).into(),
            Some(Target::Index(index)) => wire::Reference::Index(index).into_text(),
            Some(Target::Path(Name(path))) if is_misleading(&path) => format!("{PATH}{path}").into(),
            Some(Target::Path(Name(path))) => path,
        })
    }

    fn of_text(text: &FString) -> Result<Self> {
        if let Some(digits) = text.strip_prefix(SHORT) {
            let no_number = |_| Error::new(ErrorKind::Mismatch, format!("expected a number after `{SHORT}`"));
            return Ok(Self { kind: digits.parse().map_err(no_number)?, target: None });
        }
        let marked = text.strip_prefix(PATH).map(|path| wire::Reference::Path(path.into()));
        Ok(match marked.unwrap_or_else(|| wire::Reference::of_text(text)) {
            wire::Reference::Index(index) => Self { kind: 0, target: Some(Target::Index(index)) },
            wire::Reference::Path(path) => Self { kind: 1, target: Some(Target::Path(Name(path))) },
        })
    }
}

/// An account in Survival Evolved.
#[derive(Wire, Fields)]
pub struct EarlyNetId {
    /// The size of the id in memory.
    size: i32,
    #[gvas(trailing)]
    id: Option<FString>,
}

/// An item that a player has uploaded to a cluster.
#[derive(Wire, Fields)]
pub struct TributeItem {
    #[gvas(flatten)]
    properties: Properties,
    #[gvas(since = Ue5::PropertyTagCompleteTypeName, magic = b"\0\0\0\0")]
    end: (),
}
