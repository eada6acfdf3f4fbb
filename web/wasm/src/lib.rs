//! The library as the page's worker calls it. Results are JSON, in the shapes of `src/types.ts`, and so is an error.

mod comparing;
mod editing;
mod explaining;
mod folder;
mod listing;
mod sample;
mod searching;
mod world;

use gvas_runtime::Document;
use gvas_runtime::compat::Profiles;
use gvas_runtime::edit::{Handle, Row};
use gvas_runtime::{Codec, Error, Limits, Mappings, Pack, Remedy, printable};
use serde_json::json;
use std::cell::OnceCell;
use wasm_bindgen::prelude::*;

#[doc(hidden)]
pub use wasm_bindgen;

/// The packs that the page opens saves with.
#[wasm_bindgen]
pub struct Packs(Codec);

impl From<Codec> for Packs {
    fn from(codec: Codec) -> Self {
        Self(codec)
    }
}

#[wasm_bindgen]
impl Packs {
    /// Their names.
    pub fn names(&self) -> Vec<String> {
        self.0.packs().map(Pack::name).map(str::to_owned).collect()
    }

    /// The same packs, with the mappings of a `.usmap` file.
    pub fn with_mappings(&self, file: &[u8]) -> Outcome<Self> {
        Ok(Self(self.0.clone().with_mappings(Mappings::from_bytes(file)?)))
    }
}

/// Makes a crate the module of a page that opens every save with this [`Codec`]. `gvas new --page` writes the rest.
#[macro_export]
macro_rules! page {
    ($codec:expr) => {
        /// The packs that the page opens saves with.
        #[$crate::wasm_bindgen::prelude::wasm_bindgen(wasm_bindgen = $crate::wasm_bindgen, js_name = packs)]
        pub fn packs_of_the_page() -> $crate::Packs {
            $codec.into()
        }
    };
}

#[cfg(feature = "built-in")]
page!(Codec::built_in());

/// An error on its way to JavaScript.
pub struct Refusal(Error);

type Outcome<T> = Result<T, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(error): Refusal) -> Self {
        let refusal = json!({
            "message": error.to_string(),
            "cause": printable(error.message()),
            "isDamage": error.is_damage(),
            "canBeForced": matches!(error.remedy(), Some(Remedy::AllowResizing | Remedy::WriteAnyway)),
        });
        refusal.to_string().into()
    }
}

/// A file, with what its user must be told first.
#[wasm_bindgen(getter_with_clone)]
pub struct Written {
    /// The file.
    pub bytes: Vec<u8>,
    /// One line each.
    pub warnings: Vec<String>,
}

/// What can be recovered of a damaged file.
#[wasm_bindgen]
pub fn salvage(packs: &Packs, file: &[u8]) -> Outcome<Written> {
    let salvaged = packs.0.salvage(file, &Limits::default())?;
    let encoded = salvaged.encode()?;
    let lines =
        salvaged.warnings.iter().chain(&encoded.warnings).map(ToString::to_string).chain(salvaged.account());
    Ok(Written { warnings: lines.map(|line| printable(&line).into_owned()).collect(), bytes: encoded.bytes })
}

/// One open save.
#[wasm_bindgen]
pub struct Editor {
    document: Document,
    /// For each change that stands, where the history was before it, and the row that shows it.
    changes: Vec<(usize, Handle)>,
    /// How many reasons to refuse the download the user has been told of.
    objections: usize,
    /// The file as it was opened, and the size of its uncompressed stream.
    file: Vec<u8>,
    size: OnceCell<usize>,
}

#[wasm_bindgen]
impl Editor {
    /// Opens a file with these packs, and the built-in profiles.
    #[wasm_bindgen(constructor)]
    pub fn open(packs: &Packs, file: Vec<u8>) -> Outcome<Self> {
        let save = packs.0.from_bytes(&file)?;
        Ok(Self {
            document: Document::new(save, &Profiles::built_in()),
            changes: Vec::new(),
            objections: 0,
            file,
            size: OnceCell::new(),
        })
    }

    /// A `Summary`.
    pub fn summary(&self) -> String {
        let save = self.document.save();
        let judgement = self.document.judgement();
        let (damage, census) = (save.damage(), save.census());
        let size =
            || *self.size.get_or_init(|| self.document.row(&Handle::default()).map_or(0, |root| root.bytes));
        let share = |bytes: usize| {
            if bytes == 0 { 0.0 } else { bytes as f64 / (size() + census.extra_bytes).max(bytes) as f64 }
        };
        json!({
            "game": self.document.game(),
            "className": printable(save.class_name()),
            "engine": save.header().map(|header| printable(&header.engine.to_string()).into_owned()),
            "wrapper": save.wrapper().name(),
            "verdict": judgement.as_ref().map(|judgement| judgement.verdict().to_string().to_lowercase()),
            "reason": judgement.as_ref().map(|judgement| printable(judgement.reason())),
            "undecodedBytes": census.undecoded_bytes(),
            "byteArrayBytes": census.byte_array_bytes,
            "shareNotUnderstood": share(census.undecoded_bytes() + census.byte_array_bytes),
            "notices": Vec::from_iter(save.notices().iter().map(ToString::to_string)),
            "damage": damage.first().map(ToString::to_string),
        })
        .to_string()
    }

    /// The `Row` at the end of a trail.
    pub fn row(&self, trail: &[usize]) -> Outcome<String> {
        let row = self.document.row(&self.document.row_handle(trail)?)?;
        let shown = |text: &str| printable(text).into_owned();
        let row = Row {
            label: shown(&row.label),
            title: row.title.as_deref().map(shown),
            type_name: shown(&row.type_name),
            preview: shown(&row.preview),
            ..row
        };
        Ok(json!(row).to_string())
    }

    /// The file, once it has been read back.
    pub fn encode(&self, force: bool) -> Outcome<Written> {
        let output = self.document.encode(force)?;
        Ok(Written {
            bytes: output.bytes,
            warnings: output.warnings.iter().map(ToString::to_string).collect(),
        })
    }
}
